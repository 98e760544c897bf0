"""The player's own games of the real Wordle, and what a season of them shows."""
