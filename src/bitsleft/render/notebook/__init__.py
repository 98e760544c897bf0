"""Results as HTML, for a notebook."""
