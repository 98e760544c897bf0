"""The adversary, and the shortest win against it."""
