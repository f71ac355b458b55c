"""The local outlier factor: how much sparser a row's surroundings are than those of its neighbours."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_flag, check_number
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Steps, Work, run
from pyml._core.types import Array, Data, Floats, Indices
from pyml._math.ties import TIE
from pyml.metrics._distances import Metric
from pyml.neighbors._base import NeighborsBase


class LocalOutlierFactor(NeighborsBase):
    """Find rows that lie in sparser surroundings than their k nearest neighbours do.

    The reach from a to its neighbour b is max(d(a, b), the distance from b to b's k-th neighbour). A row's
    density is one over its mean reach, and its factor is its neighbours' mean density over its own: about 1
    inside a cluster, and well above 1 for an outlier.

    Settings:
    - `n_neighbors`: k. If there are too few rows, all the others are used, with a warning.
    - `metric`, `p`, `metric_params`: as in `KNeighborsClassifier`, whose tie rule holds here too.
    - `contamination`: the share of training rows to call outliers (at most 0.5), or "auto" for those with
      a factor above 1.5.
    - `novelty`: False judges the training rows, by `fit_predict`. True judges new rows, by `predict`,
      `decision_function` and `score_samples`.

    Fitted: `negative_outlier_factor_` (minus each training row's factor), `offset_` (rows that score below it
    are outliers), `n_neighbors_`, `n_samples_fit_`, `training_rows_`, `k_distances_` and `densities_`.

    A row with k exact copies would be infinitely dense, so its mean reach is held at 10⁻¹⁰ of the usual one.
    scikit-learn adds a fixed 10⁻¹⁰ instead, which depends on the units.
    """

    def __init__(
        self,
        n_neighbors: int = 20,
        *,
        metric: Metric = "minkowski",
        p: float = 2,
        metric_params: Mapping[str, Any] | None = None,
        contamination: float | str = "auto",
        novelty: bool = False,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.p = p
        self.metric_params = metric_params
        self.contamination = contamination
        self.novelty = novelty

    @property
    def _estimator_type(self) -> str | None:
        return "outlier_detector"

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_flag("novelty", self.novelty)
        share = self._outlier_share()
        self._remember_rows(X)
        self.n_neighbors_: int = self._usable_neighbor_count()
        distances, neighbors = yield from self._neighbor_steps(None)
        self.k_distances_: Floats = distances[:, -1].copy()
        self.densities_: Floats = self._densities(distances, neighbors)
        scores = self.negative_outlier_factor_ = -self._factors(distances, neighbors)
        self.offset_: float = -1.5 if share is None else float(np.quantile(scores, share))
        if (self.k_distances_[neighbors] == 0).any(axis=1)[self.k_distances_ > 0].any():
            warn(
                f"Some rows have {self.n_neighbors_} or more exact copies, which gives the rows near them "
                "huge outlier factors. Raise n_neighbors or drop the duplicates."
            )

    def _densities(self, distances: Floats, neighbors: Indices) -> Floats:
        mean_reach: Floats = np.maximum(distances, self.k_distances_[neighbors]).mean(axis=1)
        return 1 / np.maximum(mean_reach, 1e-10 * (self.k_distances_.mean() or 1))

    def _factors(self, distances: Floats, neighbors: Indices) -> Floats:
        factors: Floats = self.densities_[neighbors].mean(axis=1) / self._densities(distances, neighbors)
        return factors

    # These methods are properties so that `hasattr` tells which of them the `novelty` setting offers.

    @property
    def fit_predict(self) -> Callable[..., Indices]:
        """`fit_predict(X)`: fit, and return −1 for each outlier and 1 for the rest. Needs `novelty=False`."""
        if self.novelty:
            raise AttributeError("fit_predict judges the training rows, and needs novelty=False.")
        return self._fit_predict

    @property
    def predict(self) -> Callable[[Data], Array]:
        """`predict(X)`: −1 for each new row that is an outlier, and 1 for the rest. Needs `novelty=True`."""
        return self._for_new_rows("predict")

    @property
    def decision_function(self) -> Callable[[Data], Array]:
        """`decision_function(X)`: `score_samples` less `offset_`, negative for outliers."""
        return self._for_new_rows("decision_function")

    @property
    def score_samples(self) -> Callable[[Data], Array]:
        """`score_samples(X)`: minus the factor of each new row. Needs `novelty=True`."""
        return self._for_new_rows("score_samples")

    def _for_new_rows(self, method: str) -> Callable[[Data], Array]:
        if not self.novelty:
            raise AttributeError(
                f"{method} judges new rows, and needs novelty=True. For the training rows, use fit_predict "
                "and negative_outlier_factor_."
            )
        return partial(self._answer, method)

    def _answer(self, method: str, X: Data) -> Array:
        return run(self._predict_steps(X, method))

    def _predict_steps(self, X: Data, method: str) -> Work[Array]:
        check_choice("method", method, ("predict", "decision_function", "score_samples"))
        self._for_new_rows(method)
        distances, neighbors = yield from self._neighbor_steps(X)
        scores = -self._factors(distances, neighbors)
        if method == "predict":
            return self._verdicts(scores)
        return scores - self.offset_ if method == "decision_function" else scores

    def _fit_predict(self, X: Data, y: Data = None) -> Indices:
        return self._verdicts(self.fit(X).negative_outlier_factor_)

    def _verdicts(self, scores: Floats) -> Indices:
        """A score that ties with the (negative) offset is not an outlier."""
        return np.where(scores < self.offset_ * (1 + TIE), -1, 1)

    def _outlier_share(self) -> float | None:
        if isinstance(self.contamination, str) and self.contamination == "auto":
            return None
        return check_number("contamination, unless 'auto',", self.contamination, above=0, at_most=0.5)

    def _usable_neighbor_count(self) -> int:
        wanted, others = check_count("n_neighbors", self.n_neighbors), self.n_samples_fit_ - 1
        if others == 0:
            raise ValueError("LocalOutlierFactor compares rows, but X has only 1 sample. Add rows.")
        if wanted > others:
            warn(f"n_neighbors is {wanted}, but each row has only {others} others, so {others} are used.")
        return min(wanted, others)

    def _neighbor_count(self) -> int:
        return self.n_neighbors_
