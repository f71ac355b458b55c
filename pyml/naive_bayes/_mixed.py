"""Naive Bayes for a table: it counts the categories, and gives the numbers bell curves."""

import numpy as np

from pyml._core.check_params import check_count, check_number
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Indices, Mask
from pyml._math.linalg import centred_columns, row_blocks, squared_lengths
from pyml.naive_bayes._base import NaiveBayes, logarithms
from pyml.naive_bayes._categorical import checked_level_counts, level_counts, log_shares

# With alpha = 0, a row can be impossible in every class. The class with the fewest zero counts then wins.
_LOG_OF_ZERO = -1e4


class MixedNB(NaiveBayes):
    """Multiplies the factors of `CategoricalNB` for some features, and of `GaussianNB` for the others.

    - `categorical_features`: the positions of the features that hold level numbers from 0. A feature whose
      training values are 0 and 1 is counted too, and a new value of it is read as the nearer of the two.
    - `alpha`: the count added to every level in every class.
    - `priors`, `var_smoothing`: as in `GaussianNB`.

    A missing value (NaN), or a level that is higher than any in training, is left out of the product.

    Fitted: `classes_`, `class_count_`, `class_prior_`, `is_categorical_` (features,), the lists
    `category_count_` and `category_log_prob_` with an array (classes, levels) for each counted feature, and
    `theta_` and `var_` (classes, other features). scikit-learn has no such class.
    """

    _allows_missing = True

    def __init__(
        self,
        *,
        categorical_features: Data = None,
        alpha: float = 1.0,
        priors: Data = None,
        var_smoothing: float = 1e-9,
    ) -> None:
        self.categorical_features, self.alpha = categorical_features, alpha
        self.priors, self.var_smoothing = priors, var_smoothing

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        alpha = check_number("alpha", self.alpha, at_least=0)
        X = self._learn_input(X)
        codes, weights = self._count_classes(y, sample_weight, len(X))
        self.class_prior_ = self._priors("priors")
        self._is_declared_ = self._declared_features()
        self.is_categorical_ = self._is_declared_ | _is_binary(X[weights > 0])
        levels = self._levels(X)
        sizes = np.nan_to_num(levels[weights > 0]).max(axis=0) + 1
        self.category_count_: list[Floats] = []
        for column, n_levels in enumerate(checked_level_counts(sizes, len(self.classes_)).tolist()):
            self.category_count_.append(level_counts(levels[:, column], n_levels, codes, weights))
            yield Step(column / len(sizes) / 2)
        self.category_log_prob_ = [log_shares(counts, alpha) for counts in self.category_count_]
        yield from within(self._learn_curves(X[:, ~self.is_categorical_], codes, weights), 0.5, 1)

    def _learn_curves(self, X: Floats, codes: Indices, weights: Floats) -> Work[None]:
        smoothing = check_number("var_smoothing", self.var_smoothing, at_least=0)
        self.theta_, self.var_ = np.zeros((2, len(self.classes_), X.shape[1]))
        widest = 0.0
        for column, values in enumerate(X.T):
            known = (weights > 0) & ~np.isnan(values)
            if known.any():
                # A class that has no value keeps the curve of all the rows together.
                self.theta_[:, column], self.var_[:, column] = overall = _bell_curve(values, weights, known)
                widest = max(widest, overall[1])
            for code in np.unique(codes[known]).tolist():
                curve = _bell_curve(values, weights, known & (codes == code))
                self.theta_[code, column], self.var_[code, column] = curve
            yield Step(column / X.shape[1])
        self.var_ += smoothing * (widest or 1)
        if self.var_.min(initial=1) < 1e-300:
            raise ValueError("A column does not vary within a class. Raise var_smoothing above zero.")
        yield Step(1.0)

    def predict_joint_log_proba(self, X: Data) -> Floats:
        """Return ln P(class) + Σ ln p(xⱼ | class), of shape (rows, classes)."""
        return self._joint(self._check_input(X), np.full(self.n_features_in_, -np.inf), slice(None))

    def _class_scores(self, X: Data) -> Floats:
        X = self._check_input(X)
        # A column with one curve for all classes says nothing, yet far from that curve it drowns the rest.
        telling = self.is_categorical_.copy()
        telling[~telling] = ((self.theta_ != self.theta_[0]) | (self.var_ != self.var_[0])).any(axis=0)
        joint = self._joint(X, np.where(self.is_categorical_, _LOG_OF_ZERO, -np.inf), telling)
        if not np.isfinite(joint.max(axis=1)).all():
            raise ValueError("X holds values too far from every class to compare them. Check its units.")
        return joint

    def _joint(self, X: Floats, floors: Floats, used: Mask | slice) -> Floats:
        joint = np.tile(logarithms(self.class_prior_), (len(X), 1))
        for rows in row_blocks(len(X), self.theta_.shape[0] * X.shape[1]):
            joint[rows] += np.maximum(self._log_factors(X[rows]), floors)[..., used].sum(axis=2)
        return joint

    def _log_factors(self, X: Floats) -> Floats:
        """Return ln p(xⱼ | class), of shape (rows, classes, features). It is 0 where a value is left out."""
        logs = np.empty((len(X), len(self.classes_), X.shape[1]))
        numbers = X[:, None, ~self.is_categorical_]
        with np.errstate(over="ignore"):
            curves = -((numbers - self.theta_) ** 2 / self.var_ + np.log(2 * np.pi * self.var_)) / 2
        logs[..., ~self.is_categorical_] = np.where(np.isnan(numbers), 0, curves)
        counted = np.flatnonzero(self.is_categorical_), self._levels(X).T, self.category_log_prob_
        for column, levels, shares in zip(*counted, strict=True):
            is_known = levels < shares.shape[1]
            found = shares.T[np.where(is_known, levels, 0).astype(np.intp)]
            logs[..., column] = np.where(is_known[:, None], found, 0)
        return logs

    def _levels(self, X: Floats) -> Floats:
        """Return the level numbers of the counted features, or NaN."""
        declared = X[:, self._is_declared_]
        if (declared < 0).any() or (declared % 1 > 0).any():
            raise ValueError(
                "A categorical feature must hold level numbers from 0. Use OrdinalEncoder first."
            )
        counted = X[:, self.is_categorical_]
        return np.where(self._is_declared_[self.is_categorical_], counted, counted.clip(0, 1).round())

    def _declared_features(self) -> Mask:
        given = [] if self.categorical_features is None else self.categorical_features
        if np.ndim(given) != 1:
            raise ValueError(f"categorical_features must be a list of positions, but is {given!r}.")
        positions = [check_count("Each of categorical_features", one, at_least=0) for one in given]
        if max(positions, default=0) >= self.n_features_in_:
            raise ValueError(
                f"categorical_features has {max(positions)}, but X has only {self.n_features_in_} feature(s)."
            )
        return np.isin(np.arange(self.n_features_in_), positions)


def _is_binary(X: Floats) -> Mask:
    zeros, ones = X == 0, X == 1
    is_binary: Mask = zeros.any(axis=0) & ones.any(axis=0) & (zeros | ones | np.isnan(X)).all(axis=0)
    return is_binary


def _bell_curve(values: Floats, weights: Floats, rows: Mask) -> tuple[float, float]:
    """Return the weighted mean and variance of some of a column's values."""
    centred, mean = centred_columns(values[rows], weights=weights[rows], centre=True)
    return float(mean[0]), float(squared_lengths(centred)[0] / weights[rows].sum())
