"""Linear discriminant analysis (LDA): the classes differ in their means, and share one covariance."""

from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_count
from pyml._core.steps import Step, Steps, as_part
from pyml._core.types import Array, Data, Floats
from pyml._math.gaussian import as_correlations
from pyml._math.linalg import row_products
from pyml._math.ties import TIE
from pyml.base import TransformerMixin
from pyml.discriminant_analysis._base import DiscriminantAnalysis

# Rounding leaves an eigenvalue of about this size where the true one is zero.
_ROUNDING = 1e-13


class LinearDiscriminantAnalysis(DiscriminantAnalysis, TransformerMixin):
    """Scores class k by xᵀΣ⁻¹μₖ − ½·μₖᵀΣ⁻¹μₖ + ln P(k), where Σ is the covariance within the classes.

    `transform` gives Fisher's discriminants: the directions along which the class means differ most,
    relative to the spread within a class. Each has variance 1 within the classes.

    - `shrinkage`: moves each class's covariance towards a sphere by this share, which helps with few rows
      for many columns. "auto" takes Ledoit and Wolf's share, on standardised columns.
    - `priors`: P(class), in the order of `classes_`. None takes the classes' shares of the rows.
    - `n_components`: how many discriminants `transform` gives; at most min(classes − 1, columns).
    - `tol`: a direction in which the standardised columns spread less than this within the classes is
      left out. So constant and collinear columns do no harm.
    - `solver`: all compute alike, and follow scikit-learn's conventions. "svd" measures from the overall
      mean, and pools the covariances by the classes' rows. "lsqr" and "eigen" measure from zero, and pool
      by the priors. `store_covariance` has no effect.

    Fitted: `priors_`, `means_` (classes, columns), their weighted mean `xbar_`, `covariance_` (pooled by the
    priors), `coef_` and `intercept_` (a row for each class, or one for two classes), `scalings_` (columns,
    discriminants) and `explained_variance_ratio_`. Unlike in scikit-learn, every solver takes `shrinkage`
    and can transform, the discriminants always come from the class means, and the largest standardised
    weight of each is positive.
    """

    def __init__(
        self,
        solver: str = "svd",
        shrinkage: float | str | None = None,
        priors: Data = None,
        n_components: int | None = None,
        store_covariance: bool = False,
        tol: float = 1e-4,
    ) -> None:
        self.solver, self.shrinkage, self.priors = solver, shrinkage, priors
        self.n_components, self.store_covariance, self.tol = n_components, store_covariance, tol

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        is_centred = check_choice("solver", self.solver, ("svd", "lsqr", "eigen")) == "svd"
        X, codes = self._learn_rows(X, y)
        n_classes, width = len(self.classes_), X.shape[1]
        count = self._component_count(min(n_classes - 1, width))
        self.means_ = np.empty((n_classes, width))
        self.covariance_, by_rows = np.zeros((width, width)), np.zeros((width, width))
        for code, prior in enumerate(self.priors_):
            rows = X[codes == code]
            self.means_[code], covariance = yield from as_part(self._class_moments(rows), code, n_classes)
            self.covariance_ += prior * covariance
            by_rows += len(rows) / len(X) * covariance
            yield Step((code + 1) / n_classes)
        self.xbar_ = self.priors_ @ self.means_
        self._origin_ = self.xbar_ if is_centred else np.zeros(width)
        correlations, spreads = as_correlations(by_rows if is_centred else self.covariance_)
        whitener = _whitener(correlations, self.tol) / spreads[:, None]
        self._whitener_ = whitener
        self._learn_weights(whitener)
        self._learn_discriminants(whitener, spreads, count)

    def _learn_weights(self, whitener: Floats) -> None:
        means = (self.means_ - self._origin_) @ whitener
        coef = means @ whitener.T
        intercept = self._log_priors() - (means**2).sum(axis=1) / 2 - coef @ self._origin_
        if len(coef) == 2:
            coef, intercept = coef[1:] - coef[:1], intercept[1:] - intercept[:1]
        self.coef_, self.intercept_ = coef, intercept

    def _learn_discriminants(self, whitener: Floats, spreads: Floats, count: int) -> None:
        """Once Σ is the identity, the discriminants are the principal components of the class means."""
        means = np.sqrt(self.priors_)[:, None] * (self.means_ - self.xbar_) @ whitener
        # Where the means span fewer directions than were asked for, the other columns are zero.
        self.scalings_, variances = np.zeros((len(whitener), count)), np.zeros(count)
        if means.any():
            _, lengths, directions = np.linalg.svd(means, full_matrices=False)
            found = min(count, int((lengths > 1e-8 * lengths[0]).sum()))
            scalings = whitener @ directions[:found].T
            sizes = np.abs(scalings) * spreads[:, None]
            leading = (sizes >= sizes.max(axis=0) * (1 - 100 * TIE)).argmax(axis=0)
            self.scalings_[:, :found] = scalings * np.sign(scalings[leading, np.arange(found)])
            variances[:found] = lengths[:found] ** 2 / (lengths**2).sum()
        self.explained_variance_ratio_ = variances

    def _component_count(self, most: int) -> int:
        if self.n_components is not None and check_count("n_components", self.n_components) > most:
            raise ValueError(
                f"n_components is {self.n_components}, but this data has only {most} discriminant(s): one "
                "fewer than the classes, and no more than the columns. Lower n_components."
            )
        return self.n_components or most

    def transform(self, X: Data) -> Floats:
        """Return each row's position along the discriminants, of shape (rows, components)."""
        return row_products(self._check_input(X) - self._origin_, self.scalings_.T)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the columns of `transform`: lineardiscriminantanalysis0, …"""
        self._input_names(input_features)
        names = [f"lineardiscriminantanalysis{index}" for index in range(self.scalings_.shape[1])]
        return np.array(names, dtype=object)

    def _class_scores(self, X: Data) -> Floats:
        scores: Floats = row_products(self._check_input(X), self.coef_) + self.intercept_
        # The lower of two scores is −∞, and never the higher +∞, where a prior is zero.
        return np.minimum(np.hstack([-scores, scores]), 0) if len(self.coef_) == 1 else scores

    def _distances(self, X: Floats) -> Floats:
        """Return the Mahalanobis distance from each row to each class's mean, (rows, classes)."""
        distances: Floats = np.linalg.norm((X[:, None] - self.means_) @ self._whitener_, axis=2)
        return distances

    def _gaussians(self) -> tuple[Floats, Floats, Floats]:
        """Return the priors (k,), the means (k, columns) and the covariances (k, columns, columns)."""
        shared = np.broadcast_to(self.covariance_, (len(self.means_), *self.covariance_.shape))
        return self.priors_, self.means_, shared


def _whitener(correlations: Floats, tol: float) -> Floats:
    """Return W (columns, rank) with WᵀCW = I, leaving out the directions that do not vary."""
    variances, directions = np.linalg.eigh(correlations)
    varies = variances > max(tol**2, _ROUNDING * variances[-1])
    whitener: Floats = directions[:, varies] / np.sqrt(variances[varies])
    return whitener
