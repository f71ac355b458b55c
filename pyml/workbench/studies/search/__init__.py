"""The search for the best model: compare, tune the leaders, and average them, within a budget of work."""
