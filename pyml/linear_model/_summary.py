"""The table of coefficients and their uncertainty that statisticians read."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pyml._core.types import Floats, Mask
from pyml._core.wording import listed
from pyml._math.distributions import normal_p_values, student_p_values
from pyml._math.linalg import row_products, squared_lengths
from pyml.linear_model._collinearity import Basis


@dataclass(frozen=True, repr=False, eq=False)
class Summary:
    """Coefficients with their standard errors, test statistics and two-sided p-values. Prints as a table.

    The arrays follow `terms`, which begins with the intercept. A term that the data does not determine
    has an infinite standard error, and `notes` says why. `aic` is −2·ln(likelihood) + 2·(independent
    coefficients), and `df_residual` is the number of rows less that of independent coefficients.
    """

    terms: list[str]
    coef: Floats
    std_error: Floats
    aic: float
    df_residual: float
    notes: list[str]

    @property
    def statistic(self) -> Floats:
        """Each coefficient over its standard error."""
        exact = np.where(self.coef == 0, 0, np.copysign(np.inf, self.coef))
        ratios: Floats = np.divide(self.coef, self.std_error, out=exact, where=self.std_error > 0)
        return ratios

    def _table(self, letter: str, p_value: Floats, row: int = 0) -> list[str]:
        width = max(map(len, [*self.terms, "term"]))
        arrays = (np.atleast_2d(array)[row] for array in (self.coef, self.std_error, self.statistic, p_value))
        return [
            f"{'term':<{width}} {'coef':>13} {'std error':>13} {letter:>10} {'p':>10}",
            *(
                f"{term:<{width}} {coef:>13.6g} {error:>13.6g} {statistic:>10.4g} {p:>10.3g}"
                for term, coef, error, statistic, p in zip(self.terms, *arrays, strict=True)
            ),
        ]


@dataclass(frozen=True, repr=False, eq=False)
class LinearSummary(Summary):
    """A least-squares fit, tested by Student's t, with `r2`, `adjusted_r2` and `residual_sd`."""

    r2: float
    adjusted_r2: float
    residual_sd: float

    @property
    def p_value(self) -> Floats:
        """The chance of a statistic this far from zero, were the true coefficient zero."""
        return student_p_values(self.statistic, self.df_residual)

    def __repr__(self) -> str:
        fit = (
            f"R² {self.r2:.4f}, adjusted R² {self.adjusted_r2:.4f}, AIC {self.aic:.2f}, "
            f"residual SD {self.residual_sd:.6g} on {self.df_residual:.10g} degrees of freedom"
        )
        return "\n".join([*self._table("t", self.p_value), "", fit, *self.notes])


@dataclass(frozen=True, repr=False, eq=False)
class LogisticSummary(Summary):
    """A logistic fit, tested by Wald's z, with `deviance` and the `null_deviance` of a model with no columns.

    Coefficients are log-odds against `classes[0]`. With more than two classes the arrays have a row for
    each of the others: (classes − 1, terms).
    """

    deviance: float
    null_deviance: float
    classes: list[str]

    @property
    def p_value(self) -> Floats:
        """The chance of a statistic this far from zero, were the true coefficient zero."""
        return normal_p_values(self.statistic)

    def __repr__(self) -> str:
        lines = []
        for row, label in enumerate(self.classes[1:]):
            lines += [
                f"Log-odds of {label} against {self.classes[0]}",
                *self._table("z", self.p_value, row),
                "",
            ]
        fit = f"Deviance {self.deviance:.2f} (null {self.null_deviance:.2f}), AIC {self.aic:.2f}"
        return "\n".join([*lines, fit, *self.notes])


def standard_errors(root: Floats, basis: Basis, means: Floats, undetermined: Mask) -> Floats:
    """Return the standard errors of the intercept and of every column's weight.

    The covariance of (the intercept of the centred data, the kept columns' weights) is rootᵀ·root. The
    reported coefficients are linear in those, so the same map carries each row of the root over to them.
    """
    weights = basis.spread(root[:, 1:])
    intercept = root[:, :1] - row_products(weights, means[None])
    errors = np.sqrt(squared_lengths(np.hstack([intercept, weights]).T))
    errors[1:][undetermined] = errors[1:][basis.constant()] = np.inf
    # Weight can move along a dependence; the intercept moves with it unless the means cancel too.
    drift = np.abs(means[basis.dependent] - basis.combinations @ means[basis.kept])
    drifts = drift > 1e-9 * (np.abs(basis.combinations) @ np.abs(means[basis.kept]))
    if (drifts & undetermined[basis.dependent]).any():
        errors[0] = np.inf
    return errors


def notes_on_columns(names: list[str], basis: Basis, undetermined: Mask) -> list[str]:
    """Explain the terms that cannot be read in the usual way."""
    constant, levels = np.zeros((2, len(names)), dtype=bool)
    constant[basis.constant()] = True
    levels[basis.dependent] = levels[basis.kept[basis.combinations.any(axis=0)]] = True
    remarks = {
        "Constant, so without a weight": constant,
        "Collinear, so not determined": undetermined,
        "One-hot levels, each measured from the average level of its category": levels
        & ~constant
        & ~undetermined,
    }
    return [
        f"{remark}: {listed(list(compress(names, chosen)))}."
        for remark, chosen in remarks.items()
        if chosen.any()
    ]
