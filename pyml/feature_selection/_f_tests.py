"""F statistics: the variance that a column and the target share, over the variance left unexplained."""

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, as_targets, encode_labels
from pyml._core.sklearn_compat import portable
from pyml._core.types import Data, Floats
from pyml._math.distributions import f_p_values


def f_classif(X: Data, y: Data) -> tuple[Floats, Floats]:
    """Return each column's F statistic and p-value for a difference between the class means (ANOVA).

    A constant column scores 0 (NaN in scikit-learn), and one that is constant within each class infinity.
    """
    X = _centred(as_matrix(X))
    classes, codes = encode_labels(as_labels(y, len(X)))
    sizes = np.bincount(codes)
    means = np.column_stack([np.bincount(codes, column) for column in X.T]) / sizes[:, None]
    within = ((X - means[codes]) ** 2).sum(axis=0)
    return _f_test(sizes @ means**2, within, len(classes) - 1, len(X) - len(classes))


@portable
def f_regression(X: Data, y: Data) -> tuple[Floats, Floats]:
    """Return each column's F statistic and p-value for a straight-line relation with y.

    A constant column scores 0, and one that gives y exactly scores infinity.
    """
    X = _centred(as_matrix(X))
    target = _centred(as_targets(y, len(X)))
    spreads = (X**2).sum(axis=0)
    slopes = target @ X / np.where(spreads > 0, spreads, 1)
    return _f_test(slopes**2 * spreads, ((target[:, None] - X * slopes) ** 2).sum(axis=0), 1, len(X) - 2)


def _centred(values: Floats) -> Floats:
    # Measuring from the first row makes a constant exactly zero.
    shifted: Floats = values - values[0]
    shifted -= shifted.mean(axis=0)
    return shifted


def _f_test(explained: Floats, left: Floats, used: int, free: int) -> tuple[Floats, Floats]:
    if min(used, free) < 1:
        raise ValueError("An F test needs a target that varies, and more rows than it has means to estimate.")
    statistics = np.where(explained > 0, np.inf, 0.0)
    np.divide(explained / used, left / free, out=statistics, where=left > 0)
    return statistics, f_p_values(statistics, used, free)
