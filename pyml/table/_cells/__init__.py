"""Parsers for the text of one cell."""
