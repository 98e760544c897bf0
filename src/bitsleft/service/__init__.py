"""Each request of the page, as a plain function from a query to JSON."""
