"""What every estimator needs and no algorithm owns: steps, types, checks and meta-estimators."""
