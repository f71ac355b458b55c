"""Models that judge a row by the training rows nearest to it."""

from typing import TYPE_CHECKING

from pyml.neighbors._knn import KNeighborsClassifier, KNeighborsRegressor
from pyml.neighbors._lof import LocalOutlierFactor

if TYPE_CHECKING:
    from pyml.neighbors._unsupervised import NearestNeighbors

__all__ = ["KNeighborsClassifier", "KNeighborsRegressor", "LocalOutlierFactor", "NearestNeighbors"]

# These are imported on first use.
_HOMES = {"NearestNeighbors": "pyml.neighbors._unsupervised"}
