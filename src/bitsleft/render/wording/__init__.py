"""What is said of each result, once for the terminal and the notebook."""
