"""From searches to a `Solution`: a strategy and a true bound, whenever it is stopped."""
