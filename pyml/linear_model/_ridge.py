"""Least squares with a penalty on the squared weights."""

import numpy as np

from pyml._core.check_params import check_number
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats
from pyml._math.linalg import centred_columns, factoring, gram_matrix
from pyml.linear_model._base import LinearRegressor
from pyml.linear_model._collinearity import finding_basis, warn_of_collinearity
from pyml.linear_model._least_squares import least_squares

_MANY_COLUMNS = 200


class Ridge(LinearRegressor):
    """Least squares with shrunken weights: minimises RSS + alpha·Σw².

    The closed form is w = (XᵀX + alpha·I)⁻¹Xᵀy on centred columns, so the intercept is not penalised.

    A larger `alpha` shrinks the weights more, but never to exactly zero; 0 is `LinearRegression`. The
    penalty depends on the columns' units, so scale them first. `fit_intercept=False` holds b at 0.

    Fitted: `coef_` (columns,) and `intercept_`.
    """

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        alpha = check_number("alpha", self.alpha, at_least=0)
        X, y, weights = self._learn_rows(X, y, sample_weight)
        columns, means = centred_columns(X, y, weights=weights, centre=self.fit_intercept)
        if alpha == 0:
            triangle = yield from within(factoring(columns), 0, 0.8)
            basis = yield from within(finding_basis(triangle[:, :-1], means[:-1], weights), 0.8, 1)
            warn_of_collinearity(self._input_names(), basis.undetermined(X, self.fit_intercept))
            coef = least_squares(triangle, basis)
        elif X.shape[1] > max(len(X), _MANY_COLUMNS):
            coef = yield from _solving_by_rows(columns, alpha)
        else:
            triangle = yield from factoring(columns, ridge=np.append(np.full(X.shape[1], alpha), 0))
            coef = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1]).astype(np.float64)
        self._keep_weights(coef, means)
        yield Step(1.0)

    def _shape_for_column_target(self) -> None:
        self._make_intercept_an_array()

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        return 2, 0, 2 * self.alpha


def _solving_by_rows(columns: Floats, alpha: float) -> Work[Floats]:
    """With fewer rows than columns, the same weights are cheaper as Xᵀ(XXᵀ + alpha·I)⁻¹y."""
    kernel = yield from gram_matrix(columns[:-1].T)
    # Centring makes XXᵀ singular, and an alpha below its rounding error would not mend that.
    kernel += np.diag(np.maximum(alpha, 1e-14 * kernel.diagonal()))
    coef: Floats = columns[:-1] @ np.linalg.solve(kernel, columns[-1])
    return coef
