"""The best sheet of a few second guesses, for someone who keeps one opener."""
