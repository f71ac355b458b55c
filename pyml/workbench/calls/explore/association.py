"""How strongly two columns go together, from 0 to 1, by a measure that suits their kinds.

Numbers and dates count by their ranks, so that a curved relation shows and an outlier does not dominate.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml._core.types import Floats, Indices

RANK_CORRELATION, CORRELATION_RATIO, CRAMERS_V = "rank correlation", "correlation ratio", "Cramér's V"
_FEWEST_ROWS = 3


@dataclass(frozen=True)
class Coded:
    """A column as each row's position among its distinct values, or -1 for a row that has none."""

    codes: Indices
    is_ordered: bool

    @cached_property
    def ranks(self) -> Floats:
        """The ranks less their mean. Equal values share their mean rank."""
        counts = np.bincount(self.codes)
        ranks: Floats = (np.cumsum(counts) - counts / 2 - len(self.codes) / 2)[self.codes]
        return ranks


def association(a: Coded, b: Coded) -> tuple[str, float]:
    """Return the name of the measure, and its value on the rows that have both columns."""
    if not (known := (a.codes >= 0) & (b.codes >= 0)).all():
        a, b = Coded(a.codes[known], a.is_ordered), Coded(b.codes[known], b.is_ordered)
    if a.is_ordered and b.is_ordered:
        name, measure = RANK_CORRELATION, _rank_correlation
    elif a.is_ordered or b.is_ordered:
        name, measure = CORRELATION_RATIO, _correlation_ratio
        a, b = (a, b) if a.is_ordered else (b, a)
    else:
        name, measure = CRAMERS_V, _cramers_v
    is_defined = len(a.codes) >= _FEWEST_ROWS and np.ptp(a.codes) > 0 and np.ptp(b.codes) > 0
    return name, measure(a, b) if is_defined else 0.0


def _rank_correlation(a: Coded, b: Coded, /) -> float:
    """Spearman's: the correlation of the ranks. It is negative where one falls as the other rises."""
    return float(a.ranks @ b.ranks / np.sqrt((a.ranks @ a.ranks) * (b.ranks @ b.ranks)))


def _correlation_ratio(numbers: Coded, groups: Coded) -> float:
    """The square root of the share of the ranks' variance that lies between the groups.

    As adjusted R² does, it allows for the share that as many groups would explain by chance.
    """
    ranks, sizes = numbers.ranks, np.bincount(groups.codes)
    between = (np.bincount(groups.codes, ranks)[sizes > 0] ** 2 / sizes[sizes > 0]).sum()
    n, k = len(ranks), np.count_nonzero(sizes)
    share = 1 - (1 - between / (ranks @ ranks)) * (n - 1) / (n - k) if n > k else 0.0
    return float(np.sqrt(max(share, 0)))


def _cramers_v(a: Coded, b: Coded) -> float:
    """√(χ² / n / (the smaller number of categories − 1)), with Bergsma's allowance for chance."""
    counts = cross_counts(a.codes, b.codes, a.codes.max() + 1, b.codes.max() + 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    n, (r, c) = len(a.codes), counts.shape
    phi_squared = (counts**2 / np.outer(counts.sum(axis=1), counts.sum(axis=0))).sum() - 1
    beyond_chance = max(phi_squared - (r - 1) * (c - 1) / (n - 1), 0)
    largest = min(size - 1 - (size - 1) ** 2 / (n - 1) for size in (r, c))
    return float(np.sqrt(beyond_chance / largest)) if largest > 0 else 0.0


def cross_counts(a: Indices, b: Indices, n_a: int, n_b: int) -> Floats:
    """Count the rows with each pair of codes: (n_a, n_b). A row with a code of -1 is not counted."""
    pairs = (a * n_b + b)[(a >= 0) & (b >= 0)]
    return np.bincount(pairs, minlength=n_a * n_b).reshape(n_a, n_b).astype(np.float64)
