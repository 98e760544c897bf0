"""The page, and the HTTP that carries its requests."""
