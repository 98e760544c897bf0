"""The exact search, the strategies that it proves, and their files and checks."""
