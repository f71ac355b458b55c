"""The table among a file's rows: its header, and the titles and footers around it."""
