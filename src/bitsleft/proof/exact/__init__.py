"""The exact search of one position, which bounds its least total."""
