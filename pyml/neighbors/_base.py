"""What the neighbour models share: the remembered rows and the search among them."""

from collections.abc import Mapping
from typing import Any

from pyml._core.check_params import check_count, check_flag
from pyml._core.steps import Work, run
from pyml._core.types import Data, Floats, Indices
from pyml.base import BaseEstimator
from pyml.metrics._distances import Distances, Metric, distances_to
from pyml.neighbors._search import nearest_rows


class NeighborsBase(BaseEstimator):
    """A model that keeps its training rows, and finds the nearest of them."""

    n_neighbors: int
    metric: Metric
    p: float
    metric_params: Mapping[str, Any] | None

    def kneighbors(self, X: Data = None, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        """Return the distances and positions (rows, k) of the nearest training rows, the nearest first.

        Without X, give each training row's neighbours among the others. Of rows at the same distance (to
        ten digits) the earlier comes first. With `return_distance=False`, return the positions alone.
        """
        distances, positions = run(self._neighbor_steps(X, n_neighbors))
        return (distances, positions) if check_flag("return_distance", return_distance) else positions

    def _neighbor_steps(self, X: Data, n_neighbors: int | None = None) -> Work[tuple[Floats, Indices]]:
        self._check_fitted()
        queries = self.training_rows_ if X is None else self._check_input(X)
        k = self._neighbor_count() if n_neighbors is None else n_neighbors
        check_enough_rows(k, self.n_samples_fit_ - (X is None))
        return nearest_rows(self._distances(), queries, k, skip_self=X is None)

    def _neighbor_count(self) -> int:
        return self.n_neighbors

    def _remember_rows(self, X: Data) -> None:
        self.training_rows_: Floats = self._learn_input(X).copy()
        self.n_samples_fit_: int = len(self.training_rows_)
        # One measurement now reports a bad metric at fit, not at the first prediction.
        self._distances()(self.training_rows_[:1])

    def _distances(self) -> Distances:
        if not isinstance(self.metric_params, Mapping | None):
            raise ValueError(f"metric_params must be None or a dict, but is {self.metric_params!r}.")
        power = {"p": self.p} if self.metric == "minkowski" else {}
        return distances_to(self.training_rows_, self.metric, {**power, **(self.metric_params or {})})

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags


def check_enough_rows(n_neighbors: Any, n_rows: int) -> None:
    """Require a number of neighbours that `n_rows` rows can supply."""
    if check_count("n_neighbors", n_neighbors) > n_rows:
        raise ValueError(
            f"n_neighbors is {n_neighbors}, but there are only {n_rows} sample(s) to choose from. "
            "Lower n_neighbors or add rows."
        )
