"""From the settings to a dataset: load the table, and decide the role of each column."""
