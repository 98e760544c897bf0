"""Proofs that others can check: how they are written, read and checked."""
