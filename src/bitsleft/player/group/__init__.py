"""A table of a group's games, from an export of its chat."""
