"""Naive Bayes for categories: the share of each class's rows that has each level of each column."""

from typing import Any

import numpy as np

from pyml._core.check_params import check_count
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps
from pyml._core.types import Data, Floats, Indices
from pyml.exceptions import DataConversionWarning
from pyml.naive_bayes._base import CountingBayes, logarithms

_MOST_COUNTS = 10_000_000


class CategoricalNB(CountingBayes):
    """For categories: P(class | x) ∝ P(class)·Π P(xⱼ | class), with a table of shares for each column.

        P(level | class) = (the class's rows with that level + alpha) / (the class's rows + alpha·levels)

    X holds level numbers from 0, as `OrdinalEncoder` gives them. A fraction is rounded down, with a warning.
    `min_categories`, one number or one for each column, makes room for levels that training lacks. The other
    settings are those of `MultinomialNB`.

    Fitted: `classes_`, `class_count_`, `class_log_prior_`, `n_categories_` (columns,), and the lists
    `category_count_` and `feature_log_prob_`, with an array (classes, levels) for each column.
    """

    def __init__(
        self,
        *,
        alpha: Data = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Data = None,
        min_categories: Data = None,
    ) -> None:
        self.alpha, self.force_alpha, self.min_categories = alpha, force_alpha, min_categories
        self.fit_prior, self.class_prior = fit_prior, class_prior

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = _as_levels(self._learn_input(X))
        codes, weights = self._count_classes(y, sample_weight, len(X))
        alphas = np.broadcast_to(self._smoothing(), X.shape[1])
        sizes = np.maximum(X[weights > 0].max(axis=0) + 1, self._fewest_levels())
        self.n_categories_ = checked_level_counts(sizes, len(self.classes_))
        self._learn_priors()
        self.category_count_: list[Floats] = []
        for column, n_levels in enumerate(self.n_categories_.tolist()):
            self.category_count_.append(level_counts(X[:, column], n_levels, codes, weights))
            yield Step((column + 1) / X.shape[1])
        self.feature_log_prob_ = list(map(log_shares, self.category_count_, alphas.tolist()))

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + Σ ln P(xⱼ | class), of shape (rows, classes)."""
        X = _as_levels(self._check_input(X))
        joint = np.tile(self.class_log_prior_, (len(X), 1))
        for column, logs in enumerate(self.feature_log_prob_):
            if (highest := X[:, column].max()) >= logs.shape[1]:
                raise ValueError(
                    f"Column {column} of X has the level {highest:.0f}, but training had only 0 to "
                    f"{logs.shape[1] - 1}. Set min_categories to the number of levels."
                )
            joint += logs.T[X[:, column].astype(np.intp)]
        return joint

    def _fewest_levels(self) -> Floats:
        if self.min_categories is None:
            return np.ones(1)
        given = [self.min_categories] if np.ndim(self.min_categories) == 0 else list(self.min_categories)
        if len(given) not in (1, self.n_features_in_):
            raise ValueError(
                f"min_categories must be one number, or one for each of {self.n_features_in_} features."
            )
        return np.array([float(check_count("min_categories", count, at_least=0)) for count in given])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.categorical = True
        return tags


def checked_level_counts(sizes: Floats, n_classes: int) -> Indices:
    """Refuse level numbers so high that their tables would not fit in memory."""
    if sizes.sum() * n_classes > _MOST_COUNTS:
        raise ValueError(
            f"A categorical feature would have {sizes.max():,.0f} levels. Number the levels from 0 with "
            "OrdinalEncoder first."
        )
    return sizes.astype(np.intp)


def level_counts(levels: Floats, n_levels: int, codes: Indices, weights: Floats) -> Floats:
    """Add up the weights by class and level, (classes, levels). A row with NaN counts nowhere."""
    counted, n_classes = (weights > 0) & ~np.isnan(levels), int(codes.max()) + 1
    cells = codes[counted] * n_levels + levels[counted].astype(np.intp)
    counts = np.bincount(cells, weights[counted], n_classes * n_levels)
    return counts.reshape(n_classes, n_levels).astype(np.float64)


def log_shares(counts: Floats, alpha: float) -> Floats:
    """Return ln P(level | class). A class with no counts at all finds every level equally likely."""
    smoothed = counts + alpha
    smoothed[~smoothed.any(axis=1)] = 1
    return logarithms(smoothed / smoothed.sum(axis=1, keepdims=True))


def _as_levels(X: Floats) -> Floats:
    if X.min() < 0:
        raise ValueError(
            "Negative values in data: CategoricalNB needs level numbers from 0. Use OrdinalEncoder first."
        )
    if (X % 1).any():
        message = "X holds fractions, which CategoricalNB rounds down. Bin numbers with KBinsDiscretizer."
        warn(message, DataConversionWarning)
    return np.floor(X)
