"""Pages in a terminal, drawn by Rich. Import it late: it is slow to load."""
