"""The marks of many games at once, for those who evaluate or train bots."""
