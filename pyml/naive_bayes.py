"""Bayes' rule, with the naive assumption that columns are independent within a class."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_targets, as_weights
from pyml._core.check_params import check_flag, check_number
from pyml._core.steps import Step, Steps
from pyml._core.types import Data, Floats, Mask
from pyml._math.linalg import centre_in_place, product, row_blocks, row_products, stacked_columns
from pyml._math.losses import class_log_probabilities
from pyml.base import ClassifierMixin, WeightedFitMixin

__all__ = ["GaussianNB", "MultinomialNB"]

_CELLS_BETWEEN_PAUSES = 1 << 22


class _NaiveBayes(ClassifierMixin, WeightedFitMixin):
    """P(class | x) is P(class)·p(x | class), divided by its sum over the classes."""

    class_count_: Floats

    def predict_log_proba(self, X: Data) -> Floats:
        """Return ln P(class | x), of shape (rows, classes)."""
        joint = self._class_scores(X)
        return class_log_probabilities(joint.T) if len(self.classes_) > 1 else np.zeros_like(joint)

    def predict_proba(self, X: Data) -> Floats:
        """Return P(class | x), of shape (rows, classes)."""
        return np.exp(self.predict_log_proba(X))

    def _priors(self, name: str) -> Floats:
        """Return the probabilities in the setting `name`, or the classes' shares if it is None."""
        if (given := getattr(self, name)) is None:
            return self.class_count_ / float(self.class_count_.sum())
        priors = as_targets(given, name=name)
        if len(priors) != len(self.classes_) or priors.min() < 0 or not np.isclose(priors.sum(), 1):
            raise ValueError(
                f"{name} must hold {len(self.classes_)} probabilities, one for each class, that sum to 1, "
                f"but is {given!r}."
            )
        return priors.copy()


class GaussianNB(_NaiveBayes):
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
        codes, weights = self._learn_classes(y, len(X)), as_weights(sample_weight, len(X))
        n_classes = len(self.classes_)
        self.class_count_ = np.bincount(codes, weights, n_classes).astype(np.float64)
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


class MultinomialNB(_NaiveBayes):
    """For counts, such as of words: P(class | x) ∝ P(class)·Π θⱼ^xⱼ, with a share θⱼ for each feature.

        θⱼ = (the class's count of feature j + alpha) / (the sum of that over all features)

    - `alpha`: the count added to every feature (or one for each), so that a word which a class never had
      does not rule it out. Without `force_alpha`, it is at least 1e-10.
    - `class_prior`: P(class). If None, the classes' shares, or without `fit_prior` equal probabilities.

    X may hold fractions, such as tf-idf, but nothing negative. Fitted: `classes_`, `class_count_` and
    `class_log_prior_` (classes,), and `feature_count_` and `feature_log_prob_` (classes, features).
    """

    def __init__(
        self, *, alpha: Data = 1.0, force_alpha: bool = True, fit_prior: bool = True, class_prior: Data = None
    ) -> None:
        self.alpha, self.force_alpha = alpha, force_alpha
        self.fit_prior, self.class_prior = fit_prior, class_prior

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = _as_counts(self._learn_input(X))
        codes, weights = self._learn_classes(y, len(X)), as_weights(sample_weight, len(X))
        alpha, n_classes = self._smoothing(), len(self.classes_)
        self.class_count_ = np.bincount(codes, weights, n_classes).astype(np.float64)
        self.feature_count_ = np.zeros((n_classes, X.shape[1]))
        for rows in row_blocks(len(X), X.shape[1] * n_classes, _CELLS_BETWEEN_PAUSES):
            memberships = weights[rows] * (codes[rows] == np.arange(n_classes)[:, None])
            self.feature_count_ += product(memberships, X[rows])
            yield Step(rows.stop / len(X))
        smoothed = self.feature_count_ + alpha
        if not smoothed.any(axis=1).all():
            raise ValueError("A class has no counts at all. Raise alpha above zero.")
        is_uniform = not check_flag("fit_prior", self.fit_prior) and self.class_prior is None
        priors = np.full(n_classes, 1 / n_classes) if is_uniform else self._priors("class_prior")
        with np.errstate(divide="ignore"):
            self.feature_log_prob_ = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
            self.class_log_prior_ = np.log(priors)

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + Σ xⱼ·ln θⱼ, of shape (rows, classes)."""
        X = _as_counts(self._check_input(X))
        # With alpha = 0, a feature that a class never had rules that class out, but only where it occurs.
        is_unseen = np.isinf(self.feature_log_prob_)
        joint: Floats = (
            row_products(X, np.where(is_unseen, 0, self.feature_log_prob_)) + self.class_log_prior_
        )
        if is_unseen.any():
            joint[row_products(X, 1.0 * is_unseen) > 0] = -np.inf
        return joint

    def _class_scores(self, X: Data) -> Floats:
        joint = self.predict_joint_log_proba(X)
        if not np.isfinite(joint.max(axis=1)).all():
            raise ValueError("A row of X is impossible in every class. Raise alpha above zero.")
        return joint

    def _smoothing(self) -> Floats:
        given = [self.alpha] if np.ndim(self.alpha) == 0 else list(self.alpha)
        if len(given) not in (1, self.n_features_in_):
            raise ValueError(f"alpha must be one number, or one for each of {self.n_features_in_} features.")
        alpha = np.array([check_number("alpha", value, at_least=0) for value in given])
        return alpha if check_flag("force_alpha", self.force_alpha) else np.maximum(alpha, 1e-10)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags


def _as_counts(X: Floats) -> Floats:
    if X.min() < 0:
        raise ValueError(
            "Negative values in data: MultinomialNB needs counts. Scale the columns with "
            "MinMaxScaler(clip=True), or use GaussianNB."
        )
    return X


def _bell_curves(X: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return the weighted mean and variance of each column."""
    columns = stacked_columns(X)
    means = centre_in_place(columns, weights)
    return means, row_products(columns**2, weights[None])[:, 0] / weights.sum()
