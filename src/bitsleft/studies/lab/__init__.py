"""The classic experiments, for anyone to rerun."""
