"""Strategies as trees: their files, and `verify`."""
