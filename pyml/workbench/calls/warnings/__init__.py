"""Reasons to doubt a score, each with its cure where there is one. One reason a file."""
