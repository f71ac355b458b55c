"""What linear and quadratic discriminant analysis share: priors, class covariances and Bayes' rule."""

import numpy as np

from pyml._core.check_inputs import as_probabilities
from pyml._core.check_params import check_flag, check_number
from pyml._core.steps import Work
from pyml._core.types import Data, Floats, Indices
from pyml._math.gaussian import as_correlations, mean_and_covariance
from pyml._math.linalg import squared_lengths
from pyml._math.losses import class_log_probabilities
from pyml.base import ClassifierMixin


class DiscriminantAnalysis(ClassifierMixin):
    """P(class | x) is P(class)·N(x; mean, covariance), divided by its sum over the classes."""

    priors: Data
    shrinkage: float | str | None
    store_covariance: bool
    tol: float
    priors_: Floats

    def decision_function(self, X: Data) -> Floats:
        """Return ln P(class | x) plus a constant of the row, (rows, classes); for two, the log odds."""
        scores = self._class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_log_proba(self, X: Data) -> Floats:
        """Return ln P(class | x), of shape (rows, classes)."""
        return class_log_probabilities(self._class_scores(X).T)

    def predict_proba(self, X: Data) -> Floats:
        """Return P(class | x), of shape (rows, classes)."""
        return np.exp(self.predict_log_proba(X))

    def _learn_rows(self, X: Data, y: Data) -> tuple[Floats, Indices]:
        """Check the shared settings and the data, learn the priors, and return X and the class codes."""
        check_number("tol", self.tol, at_least=0)
        check_flag("store_covariance", self.store_covariance)
        if self.shrinkage not in (None, "auto"):
            check_number("shrinkage, unless 'auto',", self.shrinkage, at_least=0, at_most=1)
        X = self._learn_input(X)
        codes = self._learn_classes(y, len(X), needs_two=True)
        if self.priors is None:
            self.priors_ = np.bincount(codes) / len(X)
        else:
            self.priors_ = as_probabilities(self.priors, len(self.classes_), "priors")
        return X, codes

    def _log_priors(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.priors_)

    def _class_moments(self, rows: Floats) -> Work[tuple[Floats, Floats]]:
        """Return the mean of one class's rows, and their covariance after shrinkage."""
        mean, covariance = yield from mean_and_covariance(rows)
        if self.shrinkage is None:
            return mean, covariance
        if not isinstance(self.shrinkage, str):
            return mean, _shrunk(covariance, self.shrinkage)
        correlations, spreads = as_correlations(covariance)
        share = _ledoit_wolf_share((rows - mean) / spreads, correlations)
        return mean, _shrunk(correlations, share) * spreads * spreads[:, None]


def _shrunk(covariance: Floats, share: float) -> Floats:
    """Move a covariance towards the sphere with the same mean variance."""
    sphere = covariance.diagonal().mean() * np.eye(len(covariance))
    shrunk: Floats = (1 - share) * covariance + share * sphere
    return shrunk


def _ledoit_wolf_share(centred: Floats, covariance: Floats) -> float:
    """Ledoit and Wolf's (2004) share: the estimate's sampling error over its distance from the sphere."""
    distance = ((covariance - _shrunk(covariance, 1)) ** 2).sum()
    # The mean over the rows of ‖x·xᵀ − S‖² is the mean of ‖x‖⁴, less ‖S‖².
    error = ((squared_lengths(centred) ** 2).mean() - (covariance**2).sum()) / len(centred)
    return float(np.clip(error / distance, 0, 1)) if distance > 0 else 0.0
