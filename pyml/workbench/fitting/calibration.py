"""The map from a model's cross-validated scores to probabilities, and the choice of its shape."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats, Indices
from pyml.base import ClassifierMixin, fitting
from pyml.frozen import FrozenEstimator
from pyml.workbench.fitting.target_scale import unfitted_copy

_FEWEST_FOR_ISOTONIC = 1000
# Isotonic regression gives many rows the same probability, which blurs their ranking. So it must lower the
# Brier score by this share.
_CLEAR_GAIN = 0.01


class _GivenScores(ClassifierMixin):
    """Takes the place of the model whose scores are known already: each row of X is its own answer."""

    def __init__(self, n_classes: int) -> None:
        self.classes_ = np.arange(n_classes)

    def decision_function(self, X: Floats) -> Floats:
        return X


@dataclass(frozen=True)
class Calibration:
    """`fitted` is a `CalibratedClassifierCV` of given scores, for the classes `seen` in training."""

    fitted: Any
    seen: Indices

    @property
    def method(self) -> str:
        return str(self.fitted.method)

    def probabilities(self, margins: Floats) -> Floats:
        """Map scores to probabilities. Both have a column for each class of the data."""
        probabilities = np.zeros_like(margins)
        probabilities[:, self.seen] = self.fitted.predict_proba(margins[:, self.seen])
        return probabilities

    def around(self, fitted: Any) -> Any:
        model = type(self.fitted)(unfitted_copy(fitted), method=self.method, ensemble=False)
        [pair] = self.fitted.calibrated_classifiers_
        model.calibrated_classifiers_ = [replace(pair, estimator=fitted, classes=fitted.classes_)]
        model.classes_ = fitted.classes_
        return model


def calibrating(margins: Floats, actual: Indices, seen: Indices) -> Work[Calibration]:
    """Fit a sigmoid, or isotonic regression where that is clearly better on rows that it has not seen."""
    method, errors = "sigmoid", {"sigmoid": 0.0, "isotonic": 0.0}
    if len(actual) >= _FEWEST_FOR_ISOTONIC:
        is_even, truth = np.arange(len(actual)) % 2 == 0, actual[:, None] == np.arange(margins.shape[1])
        trials = [(name, half) for name in errors for half in (is_even, ~is_even)]
        for index, (name, half) in enumerate(trials):
            trial = yield from as_part(_fitting(name, margins[half], actual[half], seen), index, 5)
            errors[name] += float(((trial.probabilities(margins[~half]) - truth[~half]) ** 2).sum())
        method = "isotonic" if errors["isotonic"] < (1 - _CLEAR_GAIN) * errors["sigmoid"] else method
    return (yield from as_part(_fitting(method, margins, actual, seen), 4, 5))


def _fitting(method: str, margins: Floats, actual: Indices, seen: Indices) -> Work[Calibration]:
    from pyml.calibration import CalibratedClassifierCV  # The first picture should not wait for this import.

    model = CalibratedClassifierCV(FrozenEstimator(_GivenScores(len(seen))), method=method)
    return Calibration((yield from fitting(model, margins[:, seen], seen.searchsorted(actual))), seen)
