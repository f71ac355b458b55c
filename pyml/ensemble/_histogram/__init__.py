"""Gradient boosting on binned features, whose trees find their splits in histograms."""
