"""What a learner or a researcher runs: many games, many openers, and experiments."""
