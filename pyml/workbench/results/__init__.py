"""What is computed from a fitted model for every view: predictions, scores and the axes."""
