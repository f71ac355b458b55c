"""Naive Bayes for words: by how often each occurs in a text, or by whether it occurs."""

from typing import Any

import numpy as np

from pyml._core.check_params import check_number
from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Data, Floats, Indices
from pyml._math.linalg import product, row_blocks, row_products
from pyml.naive_bayes._base import CountingBayes, logarithms

_CELLS_BETWEEN_PAUSES = 1 << 22


class MultinomialNB(CountingBayes):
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
        codes, weights = self._count_classes(y, sample_weight, len(X))
        alpha = self._smoothing()
        self.feature_count_ = yield from _sums_by_class(X, codes, weights, len(self.classes_))
        smoothed = self.feature_count_ + alpha
        if not smoothed.any(axis=1).all():
            raise ValueError("A class has no counts at all. Raise alpha above zero.")
        self._learn_priors()
        self.feature_log_prob_ = logarithms(smoothed / smoothed.sum(axis=1, keepdims=True))

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + Σ xⱼ·ln θⱼ, of shape (rows, classes)."""
        return _sums_of_logs(_as_counts(self._check_input(X)), self.feature_log_prob_) + self.class_log_prior_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags


class BernoulliNB(CountingBayes):
    """For features that are present or absent: P(class | x) ∝ P(class)·Π θⱼ^xⱼ·(1 − θⱼ)^(1 − xⱼ).

        θⱼ = (the class's rows that have feature j + alpha) / (the class's rows + 2·alpha)

    An absent feature is evidence too, which it is not in `MultinomialNB`. A value above `binarize` is
    present; with None, X must hold only 0 and 1. The other settings and the fitted attributes are those of
    `MultinomialNB`.
    """

    def __init__(
        self,
        *,
        alpha: Data = 1.0,
        force_alpha: bool = True,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Data = None,
    ) -> None:
        self.alpha, self.force_alpha, self.binarize = alpha, force_alpha, binarize
        self.fit_prior, self.class_prior = fit_prior, class_prior

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = self._presences(self._learn_input(X))
        codes, weights = self._count_classes(y, sample_weight, len(X))
        alpha = self._smoothing()
        self.feature_count_ = yield from _sums_by_class(X, codes, weights, len(self.classes_))
        totals = self.class_count_[:, None] + 2 * alpha
        if not totals.all():
            raise ValueError("A class has no counts at all. Raise alpha above zero.")
        self._learn_priors()
        self.feature_log_prob_ = logarithms(np.minimum((self.feature_count_ + alpha) / totals, 1))

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + Σ xⱼ·ln θⱼ + Σ (1 − xⱼ)·ln(1 − θⱼ), of shape (rows, classes)."""
        X = self._presences(self._check_input(X))
        absent = _sums_of_logs(1 - X, logarithms(-np.expm1(self.feature_log_prob_)))
        return _sums_of_logs(X, self.feature_log_prob_) + absent + self.class_log_prior_

    def _presences(self, X: Floats) -> Floats:
        if self.binarize is not None:
            return np.greater(X, check_number("binarize", self.binarize)).astype(np.float64)
        if not ((X == 0) | (X == 1)).all():
            raise ValueError("With binarize=None, X must hold only 0 and 1. Give binarize a threshold.")
        return X

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


def _sums_by_class(X: Floats, codes: Indices, weights: Floats, n_classes: int) -> Work[Floats]:
    sums = np.zeros((n_classes, X.shape[1]))
    for rows in row_blocks(len(X), X.shape[1] * n_classes, _CELLS_BETWEEN_PAUSES):
        memberships = weights[rows] * (codes[rows] == np.arange(n_classes)[:, None])
        sums += product(memberships, X[rows])
        yield Step(rows.stop / len(X))
    return sums


def _sums_of_logs(X: Floats, logs: Floats) -> Floats:
    """Return Σ xⱼ·ln θⱼ, (rows, classes). A θ of 0 rules a class out, but only where its feature occurs."""
    is_unseen = np.isinf(logs)
    sums = row_products(X, np.where(is_unseen, 0, logs))
    if is_unseen.any():
        sums[row_products(X, 1.0 * is_unseen) > 0] = -np.inf
    return sums


def _as_counts(X: Floats) -> Floats:
    if X.min() < 0:
        raise ValueError(
            "Negative values in data: MultinomialNB needs counts. Scale the columns with "
            "MinMaxScaler(clip=True), or use GaussianNB."
        )
    return X
