"""From a dataset to a fitted model: the plan, the split, preprocessing and the fit."""
