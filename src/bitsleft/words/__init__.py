"""Word lists: the shipped ones, the user's own, and a language's."""
