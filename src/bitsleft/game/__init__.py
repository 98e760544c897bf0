"""A game's options, its clues, and its positions on one board or several."""
