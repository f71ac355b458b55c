"""The lasso's Hessian, computed at most once, so that a sweep never reads the rows of the data."""

from collections.abc import Callable
from functools import cache

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._math.linalg import gram_matrix, row_products

# With more columns than this, it pays to multiply out only those whose weights leave zero.
_MANY_COLUMNS = 128


def hessian_rows(X: Floats, n: float, l2: float) -> Work[Callable[[int], Floats]]:
    """Return a function that gives row j of XᵀX/n + l2·I, for the columns X (columns, rows)."""
    whole = (yield from gram_matrix(X)) if len(X) <= _MANY_COLUMNS else None

    @cache
    def row(j: int) -> Floats:
        hessian_row: Floats = (row_products(X[j : j + 1], X)[0] if whole is None else whole[j]) / n
        hessian_row[j] += l2
        return hessian_row

    return row
