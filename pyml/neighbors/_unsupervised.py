"""The search for nearest rows, with no target."""

from collections.abc import Mapping
from typing import Any

from pyml._core.check_params import check_count
from pyml._core.steps import Step, Steps
from pyml._core.types import Data
from pyml.metrics._distances import Metric
from pyml.neighbors._base import NeighborsBase


class NearestNeighbors(NeighborsBase):
    """Keep the training rows, so that `kneighbors` can find the `n_neighbors` nearest to any row.

    `metric`, `p` and `metric_params` are those of `KNeighborsClassifier`.

    Fitted: `n_samples_fit_` and `training_rows_`.
    """

    def __init__(
        self,
        *,
        n_neighbors: int = 5,
        metric: Metric = "minkowski",
        p: float = 2,
        metric_params: Mapping[str, Any] | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.p = p
        self.metric_params = metric_params

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_count("n_neighbors", self.n_neighbors)
        self._remember_rows(X)
        yield Step(1.0)
