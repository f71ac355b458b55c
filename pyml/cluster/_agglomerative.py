"""Hierarchical clustering from the bottom up: start with one cluster a row, and merge the closest two."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Indices
from pyml._math.ties import TIE
from pyml.base import ClusterMixin
from pyml.cluster._centres import check_cluster_count
from pyml.cluster._dendrogram import labels_after, leaf_order, node_sizes, tree_of
from pyml.cluster._fast.ward_rounds import merges_in_rounds
from pyml.cluster._linkage import (
    Merge,
    TabledClusters,
    WardClusters,
    distance_table,
    nearest_neighbour_chain,
    spanning_tree,
)
from pyml.metrics._distances import Metric, distances_to
from pyml.metrics._kernels import is_symmetric

# Their table of distances takes 1.8 GB, just under the largest array that a browser can hold.
_MOST_TABLED_ROWS = 15_000


class AgglomerativeClustering(ClusterMixin):
    """Merge the two closest clusters again and again, and cut the resulting tree (the dendrogram).

    Settings:
    - `n_clusters`: how many clusters the cut leaves. None if `distance_threshold` is given.
    - `distance_threshold`: instead, make only the merges below this distance.
    - `linkage`: the distance between two clusters. "single" is that of their closest rows, "complete" that of
      their farthest, "average" the mean over all pairs, and "ward" √(2·the rise in SSE if they merged).
    - `metric`: any that `pyml.metrics.pairwise_distances` takes. Ward needs "euclidean".

    Fitted: `labels_`, `n_clusters_`, `n_leaves_` (the number of rows, n), `children_` (n − 1, 2) and
    `distances_` (n − 1,). Merge i joins the nodes `children_[i]` at the height `distances_[i]` into the node
    n + i; nodes below n are rows.

    Time grows with n². Complete and average linkage hold an n × n table, and take at most 15,000 rows.

    Ties: the search starts at the first row, and takes the earliest of equally near clusters. Unlike in
    scikit-learn, the whole tree and `distances_` are always computed, and clusters are numbered in the order
    of their first rows.
    """

    def __init__(
        self,
        n_clusters: int | None = 2,
        *,
        metric: Metric = "euclidean",
        linkage: str = "ward",
        distance_threshold: float | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.linkage = linkage
        self.distance_threshold = distance_threshold

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        X = self._learn_input(X)
        _check_cut(self.n_clusters, self.distance_threshold, len(X))
        merges = yield from self._find_merges(X)
        self.children_, self.distances_ = tree_of(merges)
        self.n_leaves_: int = len(X)
        self.n_clusters_: int = self._clusters_left(self.n_clusters, self.distance_threshold)
        self.labels_ = labels_after(self.children_, len(X) - self.n_clusters_)
        yield Step(1.0)

    def _find_merges(self, X: Floats) -> Work[list[Merge]]:
        if check_choice("linkage", self.linkage, ("ward", "complete", "average", "single")) == "ward":
            if self.metric not in ("euclidean", "l2"):
                raise ValueError(
                    f"Ward linkage needs metric='euclidean', not {self.metric!r}. Choose another linkage."
                )
            merges = yield from within(merges_in_rounds(X), 0, 0.5)
            return merges or (yield from within(nearest_neighbour_chain(WardClusters(X)), 0.5, 1))
        distances = distances_to(X, self.metric)
        if self.metric == "precomputed" and not is_symmetric(X):
            raise ValueError("With metric='precomputed', X must be symmetric: one distance for each pair.")
        if self.linkage == "single":
            return (yield from spanning_tree(distances))
        if len(X) > _MOST_TABLED_ROWS:
            raise ValueError(
                f"{self.linkage} linkage takes at most {_MOST_TABLED_ROWS:,} rows, but X has {len(X):,}. "
                "Use ward or single linkage, or a sample of the rows."
            )
        table = yield from within(distance_table(distances), 0, 0.5)
        return (yield from within(nearest_neighbour_chain(TabledClusters(table, self.linkage)), 0.5, 1))

    def _clusters_left(self, n_clusters: int | None, height: float | None) -> int:
        if height is None:
            return check_count("n_clusters", n_clusters)
        return 1 + int(np.count_nonzero(self.distances_ >= height * (1 - TIE)))

    def _cut(self, n_clusters: int | None = None, height: float | None = None) -> Self:
        """Return the model that another `n_clusters` or `distance_threshold` gives, without refitting."""
        self._check_fitted()
        _check_cut(n_clusters, height, self.n_leaves_)
        count = self._clusters_left(n_clusters, height)
        labels = labels_after(self.children_, self.n_leaves_ - count)
        return self._copy_with(
            n_clusters=n_clusters, distance_threshold=height, n_clusters_=count, labels_=labels
        )

    def _leaf_order(self) -> Indices:
        """Return the rows as the dendrogram shows them, from left to right."""
        self._check_fitted()
        return leaf_order(self.children_)

    def _replay_steps(self) -> Iterator[Step]:
        """Yield each merge below the cut, the lowest first, so that the last step is the fitted model.

        The kind is "merge", with the facts `children` (the two nodes), `sizes` (their numbers of rows),
        `node` (the one that they become), `distance`, and `n_clusters` (how many are left).
        """
        self._check_fitted()
        sizes, n_merges = node_sizes(self.children_), self.n_leaves_ - self.n_clusters_
        for index, (left, right) in enumerate(self.children_[:n_merges].tolist()):
            remaining = self.n_leaves_ - index - 1
            facts = {
                "children": (left, right),
                "sizes": (sizes[left], sizes[right]),
                "node": self.n_leaves_ + index,
                "distance": float(self.distances_[index]),
                "n_clusters": remaining,
            }
            yield Step((index + 1) / n_merges, "merge", facts, partial(self._cut, remaining))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags


def _check_cut(n_clusters: int | None, height: float | None, n_rows: int) -> None:
    if (n_clusters is None) == (height is None):
        raise ValueError("Give exactly one of n_clusters and distance_threshold, and set the other to None.")
    if height is None:
        check_cluster_count(n_clusters, n_rows)
    else:
        check_number("distance_threshold", height, at_least=0, allow_infinity=True)
