"""The version, apart from the package's `__init__` so that any layer may import it."""

VERSION = "1.0.0"
