"""Sets of words: those that cover the alphabet, and openers played whatever the colours."""
