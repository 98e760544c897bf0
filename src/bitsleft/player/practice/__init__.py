"""Positions to practise, and the marking of one move in them."""
