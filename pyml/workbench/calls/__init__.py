"""The calls that the page and the command line make. Each takes settings and returns plain data."""
