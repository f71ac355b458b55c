"""Replace each value by the number of its bin, once, so that no split needs to sort."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import row_blocks

# Categories are numbered from 0. This number stands for a missing or an unknown one.
NO_CATEGORY = 255
_ROWS_FOR_QUANTILES = 200_000


@dataclass(frozen=True, eq=False)
class Bins:
    """The training rows in bins. A feature's last bin holds its missing values.

    Bin b of a numeric feature holds the values up to `edges[feature][b]`, and above the edge before. Bin b of
    a categorical feature holds category b. A histogram lays the bins of all features end to end.
    """

    columns: Array  # (features, rows) of uint8
    edges: list[Floats]
    is_categorical: Mask
    has_missing: Mask

    @cached_property
    def sizes(self) -> Indices:
        return np.array([len(edges) + 1 for edges in self.edges], dtype=np.intp)

    @cached_property
    def lasts(self) -> Indices:
        """The place of each feature's last bin in a histogram."""
        return np.asarray(self.sizes.cumsum() - 1)

    @cached_property
    def firsts(self) -> Indices:
        return np.append(0, self.lasts[:-1] + 1)

    @cached_property
    def feature_at(self) -> Indices:
        """The feature that each place of a histogram belongs to."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def places(self) -> Array:
        """The place of each value in a histogram: (rows, features)."""
        kind = np.min_scalar_type(self.lasts[-1])
        places: Array = np.add(self.columns.T, self.firsts.astype(kind), order="C")
        return places


def binning(
    X: Floats,
    rows: Indices,
    weights: Floats,
    is_categorical: Mask,
    max_bins: int,
    random: np.random.Generator,
) -> Work[Bins]:
    """Bin these `rows` of X, which have these `weights`."""
    sample = np.arange(len(rows))
    if len(rows) > _ROWS_FOR_QUANTILES:
        sample = np.sort(random.choice(sample, _ROWS_FOR_QUANTILES, replace=False))
    columns, has_missing = np.empty((X.shape[1], len(rows)), np.uint8), np.zeros(X.shape[1], bool)
    all_edges = []
    for feature, column in enumerate(columns):
        values = X[rows, feature]
        if is_categorical[feature]:
            edges = np.arange(values[values != NO_CATEGORY].max(initial=0) + 1)
        else:
            edges = _quantile_edges(values[sample], weights[sample], max_bins)
        for block in row_blocks(len(rows), 1, _ROWS_FOR_QUANTILES):
            yield Step(feature / len(columns))
            # NaN sorts after every edge, as NO_CATEGORY does, and so falls into the last bin.
            column[block] = edges.searchsorted(values[block])
        has_missing[feature] = column.max() == len(edges)
        all_edges.append(edges)
    return Bins(columns, all_edges, is_categorical, has_missing)


def _quantile_edges(values: Floats, weights: Floats, max_bins: int) -> Floats:
    """Give each distinct value a bin or, if there are too many, each bin an equal share of the weight."""
    is_known = ~np.isnan(values)
    distinct, codes = np.unique(values[is_known], return_inverse=True)
    if len(distinct) <= max_bins:
        below, above = distinct[:-1], distinct[1:]
    else:
        shares = np.bincount(codes, weights[is_known]).cumsum() / weights[is_known].sum()
        quantiles = np.arange(1, max_bins) / max_bins
        below, above = (distinct[shares.searchsorted(quantiles + nudge)] for nudge in (-1e-12, 1e-12))
    midpoints = below / 2 + above / 2
    # Between two adjacent floats, the midpoint may round up to the larger.
    return np.append(np.unique(np.where(midpoints < above, midpoints, below)), np.inf)
