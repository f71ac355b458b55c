"""What every estimator needs and no algorithm owns: steps, types, checks, and working with other estimators."""
