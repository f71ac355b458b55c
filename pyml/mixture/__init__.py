"""Densities that are a weighted sum of simple ones, each of which is a cluster."""

from pyml.mixture._gaussian import GaussianMixture

__all__ = ["GaussianMixture"]
