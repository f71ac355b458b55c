"""Predictions for new rows, typed or in a file, from the workspace or from a saved model."""
