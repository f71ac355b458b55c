"""Classifiers that fit a normal distribution to each class, and apply Bayes' rule."""

from pyml.discriminant_analysis._linear import LinearDiscriminantAnalysis
from pyml.discriminant_analysis._quadratic import QuadraticDiscriminantAnalysis

__all__ = ["LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"]
