"""What every naive Bayes model shares: the priors, and Bayes' rule."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_probabilities, as_weights
from pyml._core.check_params import check_flag, check_number
from pyml._core.types import Data, Floats, Indices
from pyml._math.losses import class_log_probabilities
from pyml.base import ClassifierMixin, WeightedFitMixin


class NaiveBayes(ClassifierMixin, WeightedFitMixin):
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
        return as_probabilities(given, len(self.classes_), name)

    def _count_classes(self, y: Data, sample_weight: Data, n_rows: int) -> tuple[Indices, Floats]:
        """Learn the classes and their total weights, and return each row's class code and weight."""
        codes, weights = self._learn_classes(y, n_rows), as_weights(sample_weight, n_rows)
        self.class_count_ = np.bincount(codes, weights, len(self.classes_)).astype(np.float64)
        return codes, weights


class CountingBayes(NaiveBayes):
    """Naive Bayes whose probabilities are shares of counts, each with `alpha` added."""

    alpha: Data
    force_alpha: bool
    fit_prior: bool
    class_prior: Data

    def _learn_priors(self) -> None:
        n_classes = len(self.classes_)
        is_uniform = not check_flag("fit_prior", self.fit_prior) and self.class_prior is None
        priors = np.full(n_classes, 1 / n_classes) if is_uniform else self._priors("class_prior")
        self.class_log_prior_ = logarithms(priors)

    def _class_scores(self: Any, X: Data) -> Floats:
        joint: Floats = self.predict_joint_log_proba(X)
        if not np.isfinite(joint.max(axis=1)).all():
            raise ValueError("A row of X is impossible in every class. Raise alpha above zero.")
        return joint

    def _smoothing(self) -> Floats:
        given = [self.alpha] if np.ndim(self.alpha) == 0 else list(self.alpha)
        if len(given) not in (1, self.n_features_in_):
            raise ValueError(f"alpha must be one number, or one for each of {self.n_features_in_} features.")
        alpha = np.array([check_number("alpha", value, at_least=0) for value in given])
        return alpha if check_flag("force_alpha", self.force_alpha) else np.maximum(alpha, 1e-10)


def logarithms(probabilities: Floats) -> Floats:
    """Return ln p, which is −∞ for 0, with no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
