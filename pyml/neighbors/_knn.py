"""k nearest neighbours: predict a row from the training rows that are most like it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_targets
from pyml._core.check_params import check_choice
from pyml._core.steps import Step, Steps, Work, run
from pyml._core.types import Array, Data, Floats, Indices
from pyml._math.ties import TIE
from pyml.base import ClassifierMixin, RegressorMixin
from pyml.metrics._distances import Metric
from pyml.neighbors._base import NeighborsBase, check_enough_rows


class _KNeighbors(NeighborsBase):
    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: str | Callable[[Floats], Floats] = "uniform",
        p: float = 2,
        metric: Metric = "minkowski",
        metric_params: Mapping[str, Any] | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.p = p
        self.metric = metric
        self.metric_params = metric_params

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        if not callable(self.weights):
            check_choice("weights", self.weights, ("uniform", "distance"))
        self._remember_rows(X)
        self._remember_targets(y)
        check_enough_rows(self.n_neighbors, self.n_samples_fit_)
        yield Step(1.0)

    def _remember_targets(self, y: Data) -> None:
        raise NotImplementedError

    def _vote_weights(self, distances: Floats) -> Floats:
        """Return how much each neighbour counts, from the sorted distances (rows, k) of `kneighbors`."""
        if callable(self.weights):
            weights = np.asarray(self.weights(distances), dtype=np.float64)
            usable = weights.shape == distances.shape and (np.isfinite(weights) & (weights >= 0)).all()
            if not usable or not weights.any(axis=1).all():
                raise ValueError(
                    "weights must return a finite weight of zero or more for each distance, not only zeros."
                )
            return weights
        if self.weights == "uniform":
            return np.ones_like(distances)
        # In proportion to 1/distance. Where the nearest is at zero, only the exact matches count.
        shares: Floats = np.divide(distances[:, :1], distances, np.ones_like(distances), where=distances > 0)
        return shares


class KNeighborsClassifier(ClassifierMixin, _KNeighbors):
    """Predict the class that wins the vote of the k nearest training rows.

    Fitting only remembers the rows. The search is exact, and works in blocks of a few megabytes.

    Settings:
    - `n_neighbors`: k, at most the number of rows. A small k follows the data closely; a large one smooths.
    - `weights`: "uniform" gives each neighbour one vote, and "distance" gives it 1/distance (exact matches
      then vote alone). A function may turn the distances (rows, k) into weights.
    - `metric`: any that `pyml.metrics.pairwise.pairwise_distances` takes. The default, "minkowski" with
      `p=2`, is Euclidean; `p=1` is Manhattan.
    - `metric_params`: the metric's own settings. "mahalanobis" takes `V` or `VI`, and without them uses the
      covariance of the training rows.

    Fitted: `classes_`, `n_samples_fit_`, `training_rows_`, and `training_codes_` (each row's position in
    `classes_`).

    Ties: of rows at the same distance the earlier is nearer, and a tied vote goes to the first in `classes_`.
    Unlike scikit-learn, a k above the number of rows is refused at `fit`.
    """

    def _remember_targets(self, y: Data) -> None:
        self.training_codes_: Indices = self._learn_classes(y, self.n_samples_fit_)

    def predict(self, X: Data) -> Array:
        """Return the label that wins each row's vote."""
        return run(self._predict_steps(X, "predict"))

    def predict_proba(self, X: Data) -> Floats:
        """Return each class's share of the vote, of shape (rows, classes)."""
        return run(self._predict_steps(X, "predict_proba"))

    def _predict_steps(self, X: Data, method: str) -> Work[Array]:
        check_choice("method", method, ("predict", "predict_proba"))
        distances, neighbors = yield from self._neighbor_steps(X)
        answer = self._shares_among if method == "predict_proba" else self._predict_from
        return answer(distances, neighbors)

    def _shares_among(self, distances: Floats, neighbors: Indices) -> Floats:
        weights = self._vote_weights(distances)
        return _vote_shares(self.training_codes_[neighbors], weights, len(self.classes_))

    def _predict_from(self, distances: Floats, neighbors: Indices) -> Array:
        shares = self._shares_among(distances, neighbors)
        winners = (shares >= shares.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        labels: Array = self.classes_[winners]
        return labels


class KNeighborsRegressor(RegressorMixin, _KNeighbors):
    """Predict the mean target of the k nearest training rows.

    The settings, the search and the tie rule are those of `KNeighborsClassifier`; `weights` makes the mean
    a weighted one.

    Fitted: `n_samples_fit_`, `training_rows_` and `training_targets_`.
    """

    _predicts_in_target_shape = True

    def _remember_targets(self, y: Data) -> None:
        self.training_targets_: Floats = as_targets(y, self.n_samples_fit_).copy()

    def predict(self, X: Data) -> Floats:
        """Return the mean target of each row's neighbours."""
        return self._in_target_shape(run(self._predict_steps(X, "predict")))

    def _predict_steps(self, X: Data, method: str) -> Work[Array]:
        check_choice("method", method, ("predict",))
        return self._predict_from(*(yield from self._neighbor_steps(X)))

    def _predict_from(self, distances: Floats, neighbors: Indices) -> Floats:
        means: Floats = np.average(self.training_targets_[neighbors], 1, self._vote_weights(distances))
        return means


def _vote_shares(codes: Indices, weights: Floats, n_classes: int) -> Floats:
    """Add the neighbours' weights (rows, k) by class, into shares (rows, classes)."""
    cells = codes + n_classes * np.arange(len(codes))[:, None]
    votes = np.bincount(cells.ravel(), weights.ravel(), len(codes) * n_classes).reshape(-1, n_classes)
    shares: Floats = votes / votes.sum(axis=1, keepdims=True)
    return shares
