"""Bayes' rule, with the naive assumption that columns are independent within a class."""

from pyml.naive_bayes._categorical import CategoricalNB
from pyml.naive_bayes._counts import BernoulliNB, MultinomialNB
from pyml.naive_bayes._gaussian import GaussianNB
from pyml.naive_bayes._mixed import MixedNB

__all__ = ["BernoulliNB", "CategoricalNB", "GaussianNB", "MixedNB", "MultinomialNB"]
