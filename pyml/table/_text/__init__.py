"""Delimited text, such as CSV, split into rows of cells."""
