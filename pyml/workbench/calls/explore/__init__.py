"""The Explore tab: how the columns are distributed and associated, and formulas for columns and rows."""
