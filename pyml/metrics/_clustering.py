"""How good a grouping is: by its own shape (SSE, silhouette), or against another (adjusted Rand)."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, encode_labels
from pyml._core.check_params import check_count, check_flag, random_generator
from pyml._core.steps import Step, Work, run
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml._math.linalg import squared_lengths
from pyml.metrics._distances import Metric, distances_to


def sum_of_squared_errors(X: Data, labels: Data, *, per_cluster: bool = False) -> Any:
    """Return SSE = Σ‖x − the mean of x's cluster‖², the quantity that k-means lowers.

    With `per_cluster`, return an array of each cluster's part, in the order of the sorted labels.
    """
    X = as_matrix(X)
    codes = _cluster_codes(labels, len(X))
    order, starts, sizes = _grouped(codes)
    # Offsets from a member of the cluster lose no digits far from the origin.
    offsets = X[order] - X[order[starts]].repeat(sizes, axis=0)
    offsets -= (np.add.reduceat(offsets, starts) / sizes[:, None]).repeat(sizes, axis=0)
    errors = np.add.reduceat(squared_lengths(offsets), starts)
    if not np.isfinite(errors).all():
        raise ValueError("X holds values so large that their squares overflow. Scale the columns first.")
    return errors if check_flag("per_cluster", per_cluster) else float(errors.sum())


def silhouette_samples(X: Data, labels: Data, *, metric: Metric = "euclidean", **kwds: Any) -> Floats:
    """Return each row's silhouette (b − a) / max(a, b), from −1 (misplaced) to 1 (well inside its cluster).

    a is the row's mean distance to the rest of its cluster, and b its mean distance to the nearest other
    cluster. A row that is alone in its cluster gets 0. `metric` and `kwds` are those of `pairwise_distances`.
    The distances are taken in blocks, so memory grows only with the number of rows.
    """
    return run(silhouette_steps(X, labels, metric=metric, **kwds))


def silhouette_score(
    X: Data,
    labels: Data,
    *,
    metric: Metric = "euclidean",
    sample_size: int | None = None,
    random_state: Seed = None,
    **kwds: Any,
) -> float:
    """Return the mean of `silhouette_samples`: among all rows, or `sample_size` drawn by `random_state`."""
    if sample_size is not None:
        X = as_matrix(X)
        size = check_count("sample_size", sample_size)
        drawn = random_generator(random_state).permutation(len(X))[:size]
        labels = _cluster_codes(labels, len(X))[drawn]
        X = X[np.ix_(drawn, drawn)] if metric == "precomputed" and len(X) == X.shape[1] else X[drawn]
    return float(silhouette_samples(X, labels, metric=metric, **kwds).mean())


def silhouette_steps(X: Data, labels: Data, *, metric: Metric = "euclidean", **kwds: Any) -> Work[Floats]:
    """Compute `silhouette_samples`, with a pause after each block of rows."""
    X = as_matrix(X)
    codes = _cluster_codes(labels, len(X))
    order, starts, sizes = _grouped(codes)
    if not 2 <= len(sizes) < len(X):
        raise ValueError(
            f"The silhouette needs at least 2 clusters, and fewer clusters than rows, but labels has "
            f"{len(sizes)} for {len(X)} rows."
        )
    distances = distances_to(X, metric, kwds)
    inside, outside = np.empty(len(X)), np.empty(len(X))
    for block in distances.blocks(len(X)):
        table = distances(X[block])
        np.fill_diagonal(table[:, block], 0)
        sums = np.add.reduceat(table.take(order, axis=1), starts, axis=1)
        own = np.arange(len(sums)), codes[block]
        inside[block] = sums[own] / np.maximum(sizes[codes[block]] - 1, 1)
        sums[own] = np.inf
        outside[block] = (sums / sizes).min(axis=1)
        yield Step(block.stop / len(X))
    larger = np.maximum(inside, outside)
    defined = (larger > 0) & (sizes[codes] > 1)
    silhouettes: Floats = np.divide(outside - inside, larger, out=np.zeros(len(X)), where=defined)
    return silhouettes


def adjusted_rand_score(labels_true: Data, labels_pred: Data) -> float:
    """Return how well two groupings agree on which pairs of rows belong together, whatever the labels.

    The score is (agreeing pairs − those expected by chance) / (the most possible − those expected): 1 for
    the same grouping, and about 0 for unrelated ones.
    """
    first = _cluster_codes(labels_true, None, "labels_true").astype(np.int64)
    second = _cluster_codes(labels_pred, len(first), "labels_pred")
    in_first, in_second = _pairs_together(first), _pairs_together(second)
    in_both = _pairs_together(first * len(first) + second)
    if in_first == in_second == in_both:
        return 1.0
    # Multiplied through by twice the number of pairs, so that all is exact in Python's integers.
    pairs, by_chance = len(first) * (len(first) - 1) // 2, 2 * in_first * in_second
    return (2 * in_both * pairs - by_chance) / ((in_first + in_second) * pairs - by_chance)


def _pairs_together(codes: Array) -> int:
    sizes = np.unique(codes, return_counts=True)[1].astype(np.int64)
    return int((sizes * (sizes - 1) // 2).sum())


def _cluster_codes(labels: Data, n_rows: int | None, name: str = "labels") -> Indices:
    return encode_labels(as_labels(labels, n_rows, name), name)[1]


def _grouped(codes: Indices) -> tuple[Indices, Indices, Indices]:
    """Return the rows in order of cluster, and each cluster's start in that order and its size."""
    sizes = np.bincount(codes)
    return codes.argsort(kind="stable"), sizes.cumsum() - sizes, sizes
