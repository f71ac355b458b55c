"""Learn, on rows that a classifier has not seen, which probability each of its scores stands for."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_labels, as_rows, as_weights
from pyml._core.check_params import check_choice, check_flag
from pyml._core.meta_estimators import by_class, class_response, first_method
from pyml._core.steps import Steps, Work, as_part, run, within
from pyml._core.types import Array, Data, Floats, Indices
from pyml._core.wrappers import Wrapper
from pyml._math.probability_scaling import fitting_platt, fitting_temperature
from pyml.base import ClassifierMixin, clone, fitting, predicting
from pyml.frozen import FrozenEstimator
from pyml.isotonic import IsotonicRegression
from pyml.model_selection._holdout import Split
from pyml.model_selection._splitters import splits_for
from pyml.model_selection._trials import Trials
from pyml.model_selection._validation import predicting_held_out
from pyml.pipeline import Pipeline

_SCORES = ("decision_function", "predict_proba")


@dataclass(frozen=True, eq=False)
class CalibratedPair:
    """A fitted classifier, and the maps from its scores to probabilities.

    Two classes need one map, for the second class. More need one each, or one temperature for all.
    """

    estimator: Any
    calibrators: list[Any]
    classes: Array
    method: str

    def predict_proba(self, X: Data) -> Floats:
        response = first_method(self.estimator, _SCORES)
        scores = class_response(self.estimator, X, response, self.classes)
        if self.method == "temperature":
            return np.asarray(self.calibrators[0].predict(_as_logits(scores, response)))
        if len(self.classes) == 2:
            second = self.calibrators[0].predict(scores[:, 1])
            return np.column_stack([1 - second, second])
        shares = np.column_stack([one.predict(x) for one, x in zip(self.calibrators, scores.T, strict=True)])
        shares[shares.sum(axis=1) == 0] = 1
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))


class CalibratedClassifierCV(ClassifierMixin, Wrapper):
    """Map a classifier's scores to probabilities that agree with how often each class occurs.

    The scores are those of `decision_function`, or else of `predict_proba`, on rows held out by `cv`.

    - `estimator`: None means `SVC(kernel="linear")`. A `FrozenEstimator` is not fitted again, and all rows
      calibrate it, so they must not be its training rows.
    - `method`: "sigmoid" fits a logistic curve (Platt scaling). "isotonic" fits any rising curve, and needs
      about a thousand rows. Both take each class against the rest, and divide by the sum. "temperature"
      divides all scores by one number before the softmax.
    - `ensemble`: True keeps each fold's classifier with its own map, and averages them. False fits one map to
      the scores of all folds, and one classifier to all rows. "auto" is True unless the estimator is frozen.
    - `cv`, `n_jobs`: as in `cross_validate`.

    Fitted: `classes_`, and `calibrated_classifiers_`, each with an `estimator` and its `calibrators`.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        method: str = "sigmoid",
        cv: Any = None,
        n_jobs: int | None = None,
        ensemble: bool | str = "auto",
    ) -> None:
        self.estimator, self.method = estimator, method
        self.cv, self.n_jobs, self.ensemble = cv, n_jobs, ensemble

    def fit(self, X: Data, y: Data = None, sample_weight: Data = None, **params: Any) -> Self:
        """Fit and calibrate. `groups` goes to the splitter, and other arguments to the classifier's `fit`."""
        return run(fitting(self, X, y, sample_weight=sample_weight, **params))

    def _fit_steps(
        self, X: Data, y: Data, sample_weight: Data = None, groups: Data = None, **params: Any
    ) -> Steps:
        """Without `ensemble`, the steps of the fit to all rows pass through, with snapshots of it alone."""
        check_choice("method", self.method, ("sigmoid", "isotonic", "temperature"))
        estimator = self._check_inner(
            "estimator", _linear_svm() if self.estimator is None else self.estimator
        )
        response, is_frozen = first_method(estimator, _SCORES), isinstance(estimator, FrozenEstimator)
        averages = not is_frozen if self.ensemble == "auto" else check_flag("ensemble", self.ensemble)
        X = as_rows(X)
        y, weights = as_labels(y, len(X)), as_weights(sample_weight, len(X))
        if is_frozen:
            self.classes_ = estimator.fit(X, y).classes_
            codes = self._known_codes(y)
        else:
            codes = self._learn_classes(y, len(X), needs_two=True)
        if sample_weight is not None:
            params[_weight_argument(estimator)] = weights
        trials = Trials(X, y, fit_params=params)
        if averages:
            splits = splits_for(self.cv, estimator, X, y, groups)
            tasks = [partial(self._fitting_fold, estimator, one, codes, weights) for one in splits]
            self.calibrated_classifiers_ = yield from trials.running(tasks, self.n_jobs)
            return
        if is_frozen:
            rows = np.arange(len(X))
            answer = yield from within(predicting(estimator, X, response), 0, 0.75)
            scores = by_class(answer, response, self.classes_, self.classes_)
        else:
            splits = splits_for(self.cv, estimator, X, y, groups)
            work = predicting_held_out(estimator, trials, splits, response, self.n_jobs)
            rows, scores = yield from within(as_part(work, 0, 1), 0, 0.75)
        model = yield from within(fitting(clone(estimator), X, y, **params), 0.75, 0.95)
        pair = yield from within(self._calibrating(model, scores, codes[rows], weights[rows]), 0.95, 1)
        self.calibrated_classifiers_ = [pair]

    def predict_proba(self, X: Data) -> Floats:
        """Return the calibrated probabilities (rows, classes)."""
        self._check_fitted()
        mean: Floats = np.mean([pair.predict_proba(X) for pair in self.calibrated_classifiers_], axis=0)
        return mean

    @property
    def _wrapped(self) -> Any:
        self._check_fitted()
        return self.calibrated_classifiers_[0].estimator

    def _fitting_fold(
        self, estimator: Any, split: Split, codes: Indices, weights: Floats, trials: Trials
    ) -> Work[CalibratedPair]:
        (train, test), response = split, first_method(estimator, _SCORES)
        model = yield from within(trials.fitting_on(estimator, train), 0, 0.8)
        answer = yield from within(predicting(model, trials.part(model, test, train)[0], response), 0.8, 0.9)
        scores = by_class(answer, response, model.classes_, self.classes_)
        return (yield from within(self._calibrating(model, scores, codes[test], weights[test]), 0.9, 1))

    def _calibrating(
        self, model: Any, scores: Floats, codes: Indices, weights: Floats
    ) -> Work[CalibratedPair]:
        """Fit the maps to held-out scores (rows, classes)."""
        if not weights.any():
            raise ValueError("Every sample_weight of a fold is zero. Leave those rows out, or change cv.")
        calibrators: list[Any] = []
        if self.method == "temperature":
            logits = _as_logits(scores, first_method(model, _SCORES))
            calibrators.append((yield from fitting_temperature(logits, codes, weights)))
        else:
            fit, n_classes = fitting_platt if self.method == "sigmoid" else _fitting_isotonic, scores.shape[1]
            for code in range(1 if n_classes == 2 else 0, n_classes):
                work: Work[Any] = fit(scores[:, code], codes == code, weights)
                calibrators.append((yield from as_part(work, code, n_classes)))
        return CalibratedPair(model, calibrators, self.classes_, self.method)


def _fitting_isotonic(scores: Floats, positive: Array, weights: Floats) -> Work[IsotonicRegression]:
    return fitting(IsotonicRegression(out_of_bounds="clip"), scores, positive, sample_weight=weights)


def _as_logits(scores: Floats, response: str) -> Floats:
    return np.log(scores + 1e-12) if response == "predict_proba" else scores


def _weight_argument(estimator: Any) -> str:
    """Name the argument of `fit` that carries row weights to the classifier, through any pipelines."""
    if isinstance(estimator, Pipeline):
        return f"{estimator.steps[-1][0]}__{_weight_argument(estimator[-1])}"
    return "sample_weight"


def _linear_svm() -> Any:
    from pyml.svm import SVC  # Only this default needs the package.

    return SVC(kernel="linear")
