"""Other libraries' graphs and tables, to and from arrays."""
