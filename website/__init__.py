"""Builds the static site: the page, and the library with its core compiled to WebAssembly."""
