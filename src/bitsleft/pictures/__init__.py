"""Reading a board from its screenshot: pixels, a grid, its tiles, and the rows that they spell."""
