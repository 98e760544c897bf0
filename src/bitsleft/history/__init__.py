"""The real game's calendar and its past answers."""
