"""Ordinary least squares."""

import copy
import math

import numpy as np

from pyml._core.steps import Step, Steps, within
from pyml._core.types import Data, Floats, Mask
from pyml._math.linalg import centred_columns, factoring
from pyml.linear_model._base import LinearRegressor
from pyml.linear_model._collinearity import Basis, finding_basis, warn_of_collinearity
from pyml.linear_model._summary import LinearSummary, notes_on_columns, standard_errors


class LinearRegression(LinearRegressor):
    """The line, or plane, with the least residual sum of squares: RSS = Σ(y − w·x − b)².

    The columns are centred and reduced to a triangle, from which the weights follow in closed form.
    Columns may differ in scale or offset by any amount. Where some are combinations of others, many weights
    fit equally well: the shortest are returned, with a `CollinearityWarning`. Constant columns (weight 0)
    and the one-hot levels of a category (weights that sum to 0) raise no warning.

    `fit_intercept=False` holds b at 0.

    Fitted: `coef_` (columns,), `intercept_`, and `rank_`, the number of independent columns. `summary()`
    gives standard errors and p-values. Unlike scikit-learn's, it has no `tol`: a column counts as dependent
    only if it is so to within rounding error.

    A y of shape (rows, 1) gives predictions of that shape, `coef_` (1, columns) and `intercept_` (1,).
    """

    _predicts_in_target_shape = True

    def __init__(self, *, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def summary(self) -> LinearSummary:
        """Return `coef`, `std_error`, `statistic` (t) and `p_value`, intercept first, with R² and AIC.

        The errors assume independent normal noise of constant variance, and a row of weight 2 counts as
        two rows. AIC does not count that variance as a coefficient, so R's is higher by 2. Without an
        intercept, R² measures y from zero rather than from its mean.
        """
        self._check_fitted()
        if self._summary_ is None:
            raise ValueError(
                "A summary needs more rows than coefficients, to estimate the noise. Add rows or leave out "
                "columns. (With sample_weight, the number of rows is the sum of the weights.)"
            )
        return copy.deepcopy(self._summary_)

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X, y, weights = self._learn_rows(X, y, sample_weight)
        columns, means = centred_columns(X, y, weights=weights, centre=self.fit_intercept)
        triangle = yield from within(factoring(columns), 0, 0.8)
        basis = yield from within(finding_basis(triangle[:, :-1], means[:-1], weights), 0.8, 1)
        self._keep_weights(least_squares(triangle, basis), means)
        self.rank_ = len(basis.kept)
        undetermined = basis.undetermined(X, self.fit_intercept)
        warn_of_collinearity(self._input_names(), undetermined)
        self._summary_ = self._summarise(triangle, basis, means[:-1], undetermined, float(weights.sum()))
        yield Step(1.0)

    def _shape_for_column_target(self) -> None:
        super()._shape_for_column_target()
        self.coef_ = self.coef_[None]
        self._make_intercept_an_array()

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        return 2, 0, 0

    def _summarise(
        self, triangle: Floats, basis: Basis, means: Floats, undetermined: Mask, n: float
    ) -> LinearSummary | None:
        degrees = n - self.rank_ - self.fit_intercept
        if degrees < 1e-9:
            return None
        rss, total = _rss(triangle, self.coef_), _rss(triangle, np.zeros_like(self.coef_))
        unexplained = rss / total if total else 0.0
        noise = math.sqrt(rss / degrees)
        # The covariance of the weights is σ²(XᵀX)⁻¹, and the mean of y has variance σ²/n.
        root = np.pad(basis.recipes, (1, 0))
        root[0, 0] = 1 / math.sqrt(n)
        minus_twice_log_likelihood = n * (math.log(2 * math.pi * rss / n) + 1) if rss else -math.inf
        names, first = self._input_names(), 0 if self.fit_intercept else 1
        return LinearSummary(
            terms=["intercept", *names][first:],
            coef=np.append(self.intercept_, self.coef_)[first:],
            std_error=standard_errors(noise * root, basis, means, undetermined)[first:],
            aic=minus_twice_log_likelihood + 2 * (n - degrees),
            df_residual=degrees,
            notes=notes_on_columns(names, basis, undetermined),
            r2=1 - unexplained,
            adjusted_r2=1 - unexplained * (n - self.fit_intercept) / degrees,
            residual_sd=noise,
        )


def least_squares(triangle: Floats, basis: Basis) -> Floats:
    """Return the shortest best weights, given the triangle of [X y] and the basis of its X part."""
    along = basis.directions @ triangle[:, -1]
    # Back-substitution keeps more digits than multiplying by the inverse would.
    kept_weights = np.linalg.solve(np.triu(basis.directions @ triangle[:, basis.kept]), along)
    plain = np.zeros(triangle.shape[1] - 1)
    plain[basis.kept] = kept_weights
    shortest: Floats = basis.spread(plain[None, basis.kept])[0]
    # High powers of a column are dependent only to rounding, and weight moved onto them can spoil the fit.
    allowance = 1e-10 * _rss(triangle, np.zeros_like(plain))
    return shortest if _rss(triangle, shortest) <= _rss(triangle, plain) + allowance else plain


def _rss(triangle: Floats, coef: Floats) -> float:
    residuals = triangle[:, -1] - triangle[:, :-1] @ coef
    return float(residuals @ residuals)
