"""What a player asks for: advice, hints and a review."""
