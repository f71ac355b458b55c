"""Naive Bayes for numbers: a bell curve for each column in each class."""

import numpy as np

from pyml._core.check_params import check_number
from pyml._core.steps import Step, Steps
from pyml._core.types import Data, Floats, Mask
from pyml._math.linalg import centre_in_place, row_blocks, row_products, stacked_columns
from pyml.naive_bayes._base import NaiveBayes


class GaussianNB(NaiveBayes):
    """Gives each column a bell curve in each class: P(class | x) ∝ P(class)·Π N(xⱼ; mean, variance).

    - `priors`: P(class), in the order of `classes_`. None takes the classes' shares of the rows.
    - `var_smoothing`: this share of the widest column's variance is added to every variance, so that none
      is zero. A larger value blurs the curves.

    Fitted: `classes_`, `class_count_` and `class_prior_` (classes,), the means `theta_` and variances `var_`
    (classes, columns), and `epsilon_`, the variance added. A tie goes to the first class. Unlike
    scikit-learn's, it has no `partial_fit`, and where every column is constant it predicts the priors.
    """

    def __init__(self, *, priors: Data = None, var_smoothing: float = 1e-9) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        smoothing = check_number("var_smoothing", self.var_smoothing, at_least=0)
        X = self._learn_input(X)
        codes, weights = self._count_classes(y, sample_weight, len(X))
        n_classes = len(self.classes_)
        self.class_prior_ = self._priors("priors")
        # A class whose rows all weigh nothing keeps the curve of all the rows together.
        means, variances = _bell_curves(X, weights)
        self.epsilon_ = smoothing * float(variances.max() or 1)
        self.theta_, self.var_ = np.tile(means, (n_classes, 1)), np.tile(variances, (n_classes, 1))
        for code in np.flatnonzero(self.class_count_).tolist():
            members = (codes == code) & (weights > 0)
            self.theta_[code], self.var_[code] = _bell_curves(X[members], weights[members])
            yield Step(code / n_classes)
        self.var_ += self.epsilon_
        if self.var_.min() < 1e-300:
            raise ValueError("A column does not vary within a class. Raise var_smoothing above zero.")
        yield Step(1.0)

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + ln p(x | class), of shape (rows, classes)."""
        return self._joint(self._check_input(X), np.ones(self.n_features_in_, bool))

    def _joint(self, X: Floats, used: Mask) -> Floats:
        """Return ln P(class) + Σ ln p(xⱼ | class) over the `used` columns."""
        variances = self.var_[:, used]
        distances, precisions = np.empty((len(self.classes_), len(X))), 1 / variances
        with np.errstate(divide="ignore", over="ignore"):
            for rows in row_blocks(len(X), X.shape[1]):
                columns = X[rows].T.compress(used, axis=0)
                for code, means in enumerate(self.theta_[:, used]):
                    distances[code, rows] = np.einsum(
                        "j,jn->n", precisions[code], (columns - means[:, None]) ** 2
                    )
            peaks = np.log(self.class_prior_) - np.log(2 * np.pi * variances).sum(axis=1) / 2
        joint: Floats = peaks[:, None] - distances / 2
        if not np.isfinite(joint.max(axis=0)).all():
            raise ValueError("X holds values too far from every class to compare them. Check its units.")
        return joint.T

    def _class_scores(self, X: Data) -> Floats:
        X = self._check_input(X)
        # A column with one curve for all classes says nothing, yet far from that curve it drowns the rest.
        telling = ((self.theta_ != self.theta_[0]) | (self.var_ != self.var_[0])).any(axis=0)
        return self._joint(X, telling)


def _bell_curves(X: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return the weighted mean and variance of each column."""
    columns = stacked_columns(X)
    means = centre_in_place(columns, weights)
    return means, row_products(columns**2, weights[None])[:, 0] / weights.sum()
