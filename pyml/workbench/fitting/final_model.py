"""The one place where a fitted model gains its calibration, its threshold or its intervals.

Each is learned from cross-validated predictions of the training rows, and never from a test row. Those are
cached, so that another threshold, cost or coverage fits nothing. The result is made of the library's
estimators, as if each had been fitted with the workspace's folds as its `cv`.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Floats, Indices
from pyml.model_selection import ConformalRegressor, FixedThresholdClassifier
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Notice, Refusal
from pyml.workbench.fitting.answers import Answers, decided
from pyml.workbench.fitting.calibration import Calibration, calibrating
from pyml.workbench.fitting.cost_curve import cost_curve
from pyml.workbench.fitting.experiment import unfitted_pipeline
from pyml.workbench.fitting.folds import MOST_FOLDS, RawAnswers, cross_predicting, folds_within
from pyml.workbench.fitting.goal import CALIBRATE, INTERVAL, THRESHOLD
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split
from pyml.workbench.fitting.target_scale import fitted_scale, unfitted_copy

# Within a fold of Compare or Tune, each further fold is one more fit for every candidate.
_INNER_FOLDS = 3

_calibrations: Cache[Calibration] = Cache(64)


@dataclass(frozen=True)
class Threshold:
    """A row is predicted as the class at position `positive` if its probability is at least `value`."""

    value: float
    positive: int


@dataclass(frozen=True)
class Intervals:
    """`errors` are sorted, absolute, and on the model's scale."""

    coverage: float
    errors: Floats

    def around(self, fitted: Any) -> ConformalRegressor:
        model = ConformalRegressor(unfitted_copy(fitted), coverage=self.coverage)
        model.estimator_, model.residuals_ = fitted, self.errors
        model.half_width_ = model._half_width(self.coverage)
        return model


@dataclass(frozen=True)
class PostProcessing:
    """What follows the fitted model. `unmet` says what the goal asks for that this model cannot give."""

    calibration: Calibration | None = None
    threshold: Threshold | None = None
    intervals: Intervals | None = None
    unmet: tuple[Notice, ...] = ()

    def around(self, fitted: Any) -> Any:
        """Wrap a fitted model or pipeline. With nothing to add, return it as it is."""
        model = self.calibration.around(fitted) if self.calibration else fitted
        if self.threshold:
            label = model.classes_.tolist()[self.threshold.positive]
            # Around a fitted estimator, this one needs no fit of its own.
            model = FixedThresholdClassifier(model, threshold=self.threshold.value, pos_label=label)
        return self.intervals.around(model) if self.intervals else model

    def applied_to(self, raw: RawAnswers) -> Answers:
        """Return the answers that the wrapped model gives where the bare one gave these."""
        answers = raw.answers
        if self.calibration:
            scores = self.calibration.probabilities(np.asarray(raw.margins))
            answers = Answers(answers.rows, answers.actual, scores.argmax(axis=1), scores, True)
        if cut := self.threshold:
            answers = replace(answers, predicted=decided(np.asarray(answers.scores), cut.positive, cut.value))
        return answers


def post_processing(plan: Plan, split: Split, model: Any, n_folds: int = MOST_FOLDS) -> Work[PostProcessing]:
    """Learn what the goal asks for from the training rows of `split`. `model` says only what it offers."""
    goal, post = plan.goal, PostProcessing()
    if goal.coverage:
        return PostProcessing(intervals=(yield from _intervals(plan, split, goal.coverage)))
    if not goal.calibrates and goal.threshold is None:
        return post
    seen = np.unique(plan.data.codes[split.train])
    if goal.calibrates:
        if reason := why_not_calibrated(plan, model, seen):
            post = _with_unmet(post, f"The probabilities are not calibrated: {reason}.", CALIBRATE)
        else:
            work = _calibrations.get(
                (plan.fit_key, hash(split.train.tobytes()), n_folds),
                lambda: _calibrating(plan, split, seen, n_folds),
            )
            post = PostProcessing((yield from work))
    if goal.threshold is None:
        return post
    if len(seen) != 2:
        return _with_unmet(post, "The threshold is not in use: the training rows have one class.", THRESHOLD)
    if not (post.calibration or hasattr(model, "predict_proba")):
        message = f"The threshold is not in use: {plan.entry.name} gives no probabilities."
        cures = [] if why_not_calibrated(plan, model, seen) else [Cure("Calibrate", {CALIBRATE: "true"})]
        return _with_unmet(post, message + " Calibration gives it some." * len(cures), THRESHOLD, *cures)
    value, positive = goal.threshold, int(goal.positive or 0)
    if value == "best":
        raw = yield from cross_predicting(plan, folds_within(plan, split, n_folds))
        value = cost_curve(post.applied_to(raw), positive).cheapest(goal.costs)
    return replace(post, threshold=Threshold(value, positive))


def post_processing_of_fold(plan: Plan, fold: Split) -> Work[PostProcessing]:
    """Use folds within the fold, so that its validation rows choose nothing. Intervals change no score."""
    if not plan.goal.calibrates and plan.goal.threshold is None:
        return PostProcessing()
    return (yield from post_processing(plan, fold, unfitted_pipeline(plan), _INNER_FOLDS))


def why_not_calibrated(plan: Plan, model: Any, seen: Indices) -> str:
    """Say why a model that is trained on the classes `seen` cannot be calibrated, if it cannot."""
    if len(seen) < 2:
        return "the training rows have one class"
    if plan.entry.takes_unlabelled:
        return f"calibration needs a label for every row, and {plan.entry.name} also uses rows without one"
    if not (hasattr(model, "predict_proba") or hasattr(model, "decision_function")):
        return f"{plan.entry.name} gives no scores to start from"
    return ""


def _with_unmet(post: PostProcessing, message: str, key: str, *cures: Cure) -> PostProcessing:
    notice = Notice("not_in_use", message, cures=(*cures, Cure("Remove it", {key: None})))
    return replace(post, unmet=(*post.unmet, notice))


def _calibrating(plan: Plan, split: Split, seen: Indices, n_folds: int) -> Work[Calibration]:
    raw = yield from within(cross_predicting(plan, folds_within(plan, split, n_folds)), 0, 0.95)
    return (yield from within(calibrating(np.asarray(raw.margins), raw.answers.actual, seen), 0.95, 1))


def _intervals(plan: Plan, split: Split, coverage: float) -> Work[Intervals]:
    answers = (yield from cross_predicting(plan, folds_within(plan, split))).answers
    scale = fitted_scale(plan, plan.data.y[split.train])
    errors = np.sort(np.abs(scale.applied(answers.actual) - scale.applied(answers.predicted)))
    if round((len(errors) + 1) * coverage, 9) > len(errors):
        raise Refusal(
            f"Intervals that cover {100 * coverage:.10g}% need the errors of at least "
            f"{np.ceil(round(coverage / (1 - coverage), 6)):,.0f} training rows, and there are "
            f"{len(errors):,}. Add rows, or lower the coverage.",
            Cure("Use no interval", {INTERVAL: None}),
        )
    return Intervals(coverage, errors)


def bare(model: Any) -> Any:
    """Return the fitted model or pipeline inside any calibration, threshold, interval or target scale."""
    while hasattr(type(model), "_wrapped"):
        model = model._wrapped
    return model
