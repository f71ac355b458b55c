"""A column of cells, converted to numbers, dates, categories or text."""
