"""Turn a two-class model's scores into decisions at a threshold: a given one, or the one that scores best."""

from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, encode_labels
from pyml._core.check_params import check_choice, check_count, check_flag, check_number
from pyml._core.meta_estimators import borrowed, by_class, class_response, first_method, offered_if
from pyml._core.steps import Step, Steps, Work, as_part, within
from pyml._core.types import Array, Data, Floats, Seed
from pyml._core.wrappers import Wrapper
from pyml.base import ClassifierMixin, clone, fitting, predicting
from pyml.frozen import FrozenEstimator
from pyml.metrics._scorers import Scorer, get_scorer
from pyml.model_selection._holdout import Split
from pyml.model_selection._splitters import StratifiedShuffleSplit, splits_for
from pyml.model_selection._trials import Trials
from pyml.pipeline import _is_fitted

_SCORES = ("predict_proba", "decision_function")


def _inner_has(model: Any, method: str) -> bool:
    return hasattr(getattr(model, "estimator_", model.estimator), method)


class _ThresholdClassifier(ClassifierMixin, Wrapper):
    estimator: Any
    response_method: str

    classes_ = borrowed("_wrapped", "classes_")

    @offered_if(_inner_has)
    def predict_proba(self, X: Data) -> Any:
        """Return the inner model's probabilities, which the threshold does not change."""
        return self._wrapped.predict_proba(X)

    @offered_if(_inner_has)
    def predict_log_proba(self, X: Data) -> Any:
        """Return the logarithms of the inner model's probabilities."""
        return self._wrapped.predict_log_proba(X)

    @offered_if(_inner_has)
    def decision_function(self, X: Data) -> Any:
        """Return the inner model's decision values."""
        return self._wrapped.decision_function(X)

    def _response(self) -> str:
        method = check_choice("response_method", self.response_method, ("auto", *_SCORES))
        return first_method(self.estimator, _SCORES if method == "auto" else (method,))

    def _decide(self, X: Data, threshold: float, pos_label: Any) -> Array:
        positive = _position(self.classes_, pos_label)
        scores = class_response(self._wrapped, X, self._response(), self.classes_)[:, positive]
        return _labels_at(scores, threshold, self.classes_, positive)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class FixedThresholdClassifier(_ThresholdClassifier):
    """Predict the positive class where its score is at least `threshold`.

    - `threshold`: "auto" is 0.5 for a probability, and 0 for a decision value.
    - `pos_label`: the positive class. None means the later one in `classes_`.
    - `response_method`: "predict_proba", "decision_function", or "auto" for the first that the model has.

    Fitted: `estimator_` and `classes_`. Around an `estimator` that is fitted already, it needs no `fit`.
    """

    def __init__(
        self,
        estimator: Any,
        *,
        threshold: float | str = "auto",
        pos_label: Any = None,
        response_method: str = "auto",
    ) -> None:
        self.estimator, self.threshold = estimator, threshold
        self.pos_label, self.response_method = pos_label, response_method

    def _fit_steps(self, X: Data, y: Data, **params: Any) -> Steps:
        """Yield the inner model's own steps, whose snapshots are of it alone."""
        self._check_inner("estimator", self.estimator)
        self._threshold()
        model = yield from fitting(clone(self.estimator), X, y, **params)
        # Only the model knows its classes: for self-training, y also marks the rows that have no label.
        _position(model.classes_, self.pos_label)
        self.estimator_ = model

    def predict(self, X: Data) -> Array:
        """Return the positive class where its score reaches the threshold, and the other class elsewhere."""
        return self._decide(X, self._threshold(), self.pos_label)

    def _threshold(self) -> float:
        is_probability = self._response() == "predict_proba"
        if self.threshold == "auto":
            return 0.5 if is_probability else 0.0
        return check_number("threshold", self.threshold, allow_infinity=True)

    @property
    def _wrapped(self) -> Any:
        self._check_fitted()
        return getattr(self, "estimator_", self.estimator)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "estimator_") or _is_fitted(self.estimator)


class TunedThresholdClassifierCV(_ThresholdClassifier):
    """Choose the threshold whose decisions score best on held-out rows, on average over the folds.

    - `scoring`: a score of predicted labels. For costs, use `make_scorer(cost, greater_is_better=False)`.
      The positive class is the scorer's `pos_label`, or else the later one in `classes_`.
    - `thresholds`: those to try, or how many to spread evenly over the range of the held-out scores. Each
      fold then has its own range, and its curve is interpolated. A tie goes to the first threshold.
    - `cv`: as in `cross_validate`; or the share of the rows to hold out once, drawn by `random_state`; or
      "prefit" to tune a fitted estimator on all the rows given.
    - `refit`: fit the estimator to all rows in the end. False needs a single split, or "prefit".
    - `response_method`: as in `FixedThresholdClassifier`.

    Fitted: `estimator_`, `classes_`, `best_threshold_`, `best_score_` and, with `store_cv_results`,
    `cv_results_`, a dict of "thresholds" and "scores".
    """

    def __init__(
        self,
        estimator: Any,
        *,
        scoring: Any = "balanced_accuracy",
        response_method: str = "auto",
        thresholds: Any = 100,
        cv: Any = None,
        refit: bool = True,
        n_jobs: int | None = None,
        random_state: Seed = None,
        store_cv_results: bool = False,
    ) -> None:
        self.estimator, self.scoring, self.response_method = estimator, scoring, response_method
        self.thresholds, self.cv, self.refit = thresholds, cv, refit
        self.n_jobs, self.random_state, self.store_cv_results = n_jobs, random_state, store_cv_results

    def _fit_steps(self, X: Data, y: Data, groups: Data = None, **params: Any) -> Steps:
        """The steps of the fit to all rows pass through, with snapshots of the inner model alone."""
        self._check_inner("estimator", self.estimator)
        scorer, trials = self._scorer(), Trials(X, as_labels(y), fit_params=params)
        self._pos_label_ = scorer.options.get("pos_label") if isinstance(scorer, Scorer) else None
        _position(encode_labels(trials.y)[0], self._pos_label_)
        estimator, splits = self._plan(trials, groups)
        tasks = [partial(self._scoring_fold, estimator, split, scorer) for split in splits]
        folds = yield from within(trials.running(tasks, self.n_jobs), 0, 0.8)
        thresholds = self._candidates(np.concatenate([tried for _, tried, _ in folds]))
        if isinstance(self.thresholds, Integral) and thresholds[0] == thresholds[-1]:
            raise ValueError("The estimator gives every row the same score, so no threshold can divide them.")
        scores = np.mean([np.interp(thresholds, tried, curve) for _, tried, curve in folds], axis=0)
        self.best_threshold_, self.best_score_ = float(thresholds[scores.argmax()]), float(scores.max())
        if check_flag("store_cv_results", self.store_cv_results):
            self.cv_results_ = {"thresholds": thresholds, "scores": scores}
        if self.refit:
            self.estimator_ = yield from within(fitting(clone(estimator), X, trials.y, **params), 0.8, 1)
        else:
            self.estimator_ = self.estimator if self.cv == "prefit" else folds[0][0]

    def predict(self, X: Data) -> Array:
        """Return the positive class where its score reaches `best_threshold_`, and the other elsewhere."""
        self._check_fitted()
        return self._decide(X, self.best_threshold_, self._pos_label_)

    def _scorer(self) -> Any:
        scorer = get_scorer("accuracy" if self.scoring is None else self.scoring)
        if isinstance(scorer, Scorer) and "predict" not in scorer.methods:
            raise ValueError(
                f"scoring={self.scoring!r} ignores the threshold. Use a score of labels, such as 'f1'."
            )
        return scorer

    def _plan(self, trials: Trials, groups: Data) -> tuple[Any, list[Split]]:
        """Return the estimator to copy for each split, and the splits."""
        refit, cv = check_flag("refit", self.refit), self.cv
        if isinstance(cv, str) and cv == "prefit":
            if refit:
                raise ValueError("cv='prefit' keeps the fitted estimator. Set refit=False.")
            return FrozenEstimator(self.estimator), [(np.arange(len(trials.X)),) * 2]
        if isinstance(cv, float):
            share = check_number("cv", cv, above=0, below=1)
            cv = StratifiedShuffleSplit(1, test_size=share, random_state=self.random_state)
        splits = splits_for(cv, self.estimator, trials.X, trials.y, groups)
        if len(splits) > 1 and not refit:
            raise ValueError("With several folds there is no single fitted model to keep. Set refit=True.")
        return self.estimator, splits

    def _candidates(self, scores: Floats) -> Floats:
        if np.ndim(self.thresholds) == 0:
            return np.linspace(scores.min(), scores.max(), check_count("thresholds", self.thresholds))
        return as_targets(self.thresholds, name="thresholds")

    def _scoring_fold(
        self, estimator: Any, split: Split, scorer: Any, trials: Trials
    ) -> Work[tuple[Any, Floats, Floats]]:
        """Return a fold's model (if it is to be kept), its rising thresholds, and the score at each."""
        model = yield from as_part(trials.fitting_on(estimator, split[0]), 0, 3)
        X, y = trials.part(model, split[1], split[0])
        response, positive = self._response(), _position(model.classes_, self._pos_label_)
        answer = yield from as_part(predicting(model, X, response), 1, 3)
        scores = by_class(answer, response, model.classes_, model.classes_)[:, positive]
        thresholds, curve = np.sort(self._candidates(scores)), []
        for threshold in thresholds.tolist():
            if isinstance(scorer, Scorer):
                labels = _labels_at(scores, threshold, model.classes_, positive)
                curve.append(scorer.judge(model, "predict", labels, y))
            else:
                fixed = FixedThresholdClassifier(model, threshold=threshold, response_method=response)
                curve.append(scorer(fixed, X, y))
            yield Step((2 + len(curve) / len(thresholds)) / 3)
        return None if self.refit else model, thresholds, np.array(curve)


def _position(classes: Array, pos_label: Any) -> int:
    """Return where the positive class stands among exactly two."""
    labels = classes.tolist()
    if len(labels) != 2:
        raise ValueError(
            f"Only binary classification is supported. A threshold divides two classes, but y has "
            f"{'one class' if len(labels) == 1 else len(labels)}."
        )
    if pos_label is not None and pos_label not in labels:
        raise ValueError(f"pos_label must be one of the classes {labels}, but is {pos_label!r}.")
    return 1 if pos_label is None else int(labels.index(pos_label))


def _labels_at(scores: Floats, threshold: float, classes: Array, positive: int) -> Array:
    return classes[np.where(scores >= threshold, positive, 1 - positive)]
