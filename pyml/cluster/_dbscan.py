"""DBSCAN: a cluster is a connected region in which the rows lie close together, and the rest is noise."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_weights
from pyml._core.check_params import check_count, check_number
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Indices, Mask
from pyml._math.ties import TIE
from pyml.base import ClusterMixin, WeightedFitMixin
from pyml.metrics._distances import Distances, Euclidean, Metric, distances_to

_NOISE = -1


class DBSCAN(WeightedFitMixin, ClusterMixin):
    """Grow clusters through dense regions, and label the rows that none of them reaches as noise.

    A row's neighbours are the rows within the distance `eps`, itself included. A core point has at least
    `min_samples` neighbours. A cluster starts at a core point, and takes in the neighbours of each core point
    that it holds. Its other rows are border points. The number of clusters follows from the data.

    Settings:
    - `eps`: the radius of a neighbourhood.
    - `min_samples`: the number of neighbours, or their total `sample_weight`, that makes a core point.
    - `metric`, `metric_params`: any that `pyml.metrics.pairwise_distances` takes. `p` is the power of the
      "minkowski" metric.
    - `algorithm`, `leaf_size`, `n_jobs`: accepted as in scikit-learn, and without effect.

    Fitted: `labels_` (−1 for noise), `core_sample_indices_`, and `components_` (the core points' rows of X).

    Time grows with n². Distances are taken in blocks and not kept, so memory grows only with n.

    Ties: clusters are numbered in the order of their first core points, and a border point joins the first
    cluster that reaches it.
    """

    core_sample_indices_: Indices
    components_: Floats

    def __init__(
        self,
        eps: float = 0.5,
        *,
        min_samples: int = 5,
        metric: Metric = "euclidean",
        metric_params: Mapping[str, Any] | None = None,
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric
        self.metric_params = metric_params
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.n_jobs = n_jobs

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """The timeline's steps, in whose snapshots a row that is in no cluster yet has the label −1:

        - "core": the core points are known.
        - "seed": a new `cluster` starts at the core point `row`, which has `size` neighbours.
        - "expand": the neighbours of the core points `frontier` that had no cluster have `joined` this
          `cluster`. Of those, `n_core` are core points, and the next frontier.
        - "noise": no core point is left.
        """
        check_number("eps", self.eps, above=0)
        check_count("min_samples", self.min_samples)
        X = self._learn_input(X)
        distances, weights = self._distances_to(X), as_weights(sample_weight, len(X))

        sizes = yield from within(self._neighbourhood_sizes(distances, weights), 0, 0.5)
        is_core = sizes >= self.min_samples * (1 - TIE)
        self.core_sample_indices_, self.components_ = np.flatnonzero(is_core), X[is_core]
        labels = self.labels_ = np.full(len(X), _NOISE, dtype=np.intp)
        yield Step(0.5, "core", {}, self._snapshot)

        cluster, progress = 0, 0.5
        for seed in self.core_sample_indices_:
            if labels[seed] != _NOISE:
                continue
            labels[seed], frontier = cluster, np.array([seed])
            yield Step(
                progress, "seed", {"cluster": cluster, "row": seed, "size": sizes[seed]}, self._snapshot
            )
            while len(frontier):
                is_reached = yield from within(self._reached_from(frontier, distances), progress, progress)
                joined = np.flatnonzero(is_reached & (labels == _NOISE))
                labels[joined] = cluster
                progress += 0.5 * len(frontier) / len(self.components_)
                facts = {"cluster": cluster, "frontier": frontier, "joined": joined}
                frontier = joined[is_core[joined]]
                yield Step(progress, "expand", facts | {"n_core": len(frontier)}, self._snapshot)
            cluster += 1
        yield Step(1.0, "noise", {}, self._snapshot)

    def _snapshot(self) -> Self:
        return self._copy_with(labels_=self.labels_.copy())

    def _neighbourhood_sizes(self, distances: Distances, weights: Floats) -> Work[Floats]:
        """Return the total weight of each row's neighbours."""
        sizes = np.empty(len(weights))
        for block in distances.blocks(len(weights)):
            sizes[block] = np.einsum("ij,j->i", self._neighbours(distances.rows[block], distances), weights)
            yield Step(block.stop / len(weights))
        return sizes

    def _reached_from(self, rows: Indices, distances: Distances) -> Work[Mask]:
        """Tell, for every row, whether it is a neighbour of one of these."""
        is_reached = np.zeros(len(distances.rows), dtype=bool)
        for block in distances.blocks(len(rows)):
            is_reached |= self._neighbours(distances.rows[rows[block]], distances).any(axis=0)
            yield Step(block.stop / len(rows))
        return is_reached

    def _neighbours(self, queries: Floats, distances: Distances) -> Mask:
        """Tell, for each query and each row of X, whether they are within `eps` of each other."""
        found = distances(queries)
        if type(distances) is not Euclidean:
            return found <= self.eps
        # Rounded data has many pairs at exactly eps. A matrix product rounds those differently on each
        # platform, so they are measured again, one column after another.
        is_near = found <= self.eps * (1 + TIE)
        own, other = np.nonzero(is_near & (found >= self.eps * (1 - TIE)))
        if len(own):
            squares = sum((a[own] - b[other]) ** 2 for a, b in zip(queries.T, distances.rows.T, strict=True))
            is_near[own, other] = squares <= self.eps * self.eps
        return is_near

    def _distances_to(self, X: Floats) -> Distances:
        if not isinstance(self.metric_params, Mapping | None):
            raise ValueError(f"metric_params must be a dict or None, but is {self.metric_params!r}.")
        power = {"p": self.p} if self.metric == "minkowski" and self.p is not None else {}
        return distances_to(X, self.metric, power | dict(self.metric_params or {}))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags
