"""A study is many fits that do not depend on each other, so that any worker may take any of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats, Indices
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.link_settings import SHOWING
from pyml.workbench.fitting.experiment import conducting
from pyml.workbench.fitting.final_model import post_processing
from pyml.workbench.fitting.goal import MAIN_SCORES
from pyml.workbench.fitting.plain_words import in_plain_words
from pyml.workbench.fitting.plan import Plan, planning
from pyml.workbench.results.cross_validation import Spread, folds_of, scoring_fold, spread_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.goal_menus import main_score_menu
from pyml.workbench.results.metrics import LOWER_IS_BETTER, signed
from pyml.workbench.results.scores import leading_metrics, scores_of

Side: TypeAlias = Literal["validation", "train"]

_MOST_COLUMNS = 4


class Outcome(TypedDict, total=False):
    """A trial's scores by metric, or its `fault`."""

    validation: Mapping[str, float]
    train: Mapping[str, float]
    fault: str


@dataclass(frozen=True)
class Trial:
    """One fit, on a `share` of the training rows of one fold, scored on a `validation_share` of its others.

    A model without a target has no folds.
    """

    settings: Mapping[str, str]
    fold: int = 0
    share: float = 1
    with_train: bool = False
    validation_share: float = 1


@dataclass(frozen=True)
class Verdict:
    """The outcomes of one candidate on every fold, None while unfinished. It has scores once all are in."""

    outcomes: Sequence[Outcome | None]

    @property
    def fault(self) -> str:
        return next((each["fault"] for each in self.outcomes if each and "fault" in each), "")

    @property
    def is_pending(self) -> bool:
        return None in self.outcomes and not self.fault

    def scores(self, side: Side = "validation") -> list[Mapping[str, float]]:
        return [] if self.is_pending or self.fault else [each[side] for each in self.outcomes if each]

    def spread(self, metric: str, side: Side = "validation") -> Spread:
        return spread_of(self.scores(side), metric)


@dataclass(frozen=True)
class Study:
    """`conclude` takes a verdict for each batch of trials. `thumbnails` are settings to draw small."""

    plan: Plan
    batches: Sequence[Sequence[Trial]]
    conclude: Callable[[Sequence[Verdict]], Any]
    thumbnails: Sequence[Mapping[str, str]] = ()


def trying(
    settings: Mapping[str, str], fold: int, share: float, with_train: bool, validation_share: float
) -> Work[Outcome]:
    """Run one trial. Settings that these rows cannot bear are its outcome, and do not end the study."""
    try:
        plan = yield from as_part(planning(settings), 0, 100)
        if plan.task == "unsupervised":
            scores = yield from scores_of((yield from passing_scene(plan)))
            return {"validation": {each.metric: each.train for each in scores if each.train is not None}}
        whole = folds_of(plan)[fold]
        part = replace(
            whole, train=_reduced(plan, whole.train, share), test=_reduced(plan, whole.test, validation_share)
        )
        scored = yield from scoring_fold(plan, part, with_train=with_train)
        return {"validation": scored.validation, "train": scored.train}
    except ValueError as error:
        return {"fault": str((yield from in_plain_words(error, settings)))}


def judging(batch: Sequence[Trial]) -> Work[Verdict]:
    """Run the trials of one candidate in turn."""
    outcomes = []
    for place, trial in enumerate(batch):
        outcomes.append((yield from as_part(trying(**vars(trial)), place, len(batch))))
    return Verdict(outcomes)


def concluding(study: Study) -> Work[Any]:
    """Run every trial in turn, and return the conclusion."""
    count, verdicts = len(study.batches), []
    for index, batch in enumerate(study.batches):
        verdicts.append((yield from as_part(judging(batch), index, count)))
    return study.conclude(verdicts)


def passing_scene(plan: Plan) -> Work[Scene]:
    """Fit a model without keeping it, which on large data would push out the one on screen."""
    experiment = yield from conducting(plan)
    post = yield from post_processing(plan, experiment.prepared.split, experiment.model)
    return Scene(plan, experiment, experiment.last, post)


def fitting_settings(plan: Plan) -> dict[str, str]:
    """Return the given settings that decide the fit, so that equal trials are equal whatever is shown."""
    given = plan.settings.given | {"model": plan.entry.id}
    # A trial measures every metric.
    given.pop("goal.metric", None)
    return {key: given[key] for key in sorted(given) if key.partition(".")[0] not in SHOWING}


def share_of(n_rows: int, share: float) -> int:
    return min(n_rows, max(2, round(share * n_rows)))


def metrics_of(plan: Plan, first: str) -> tuple[str, ...]:
    """List the columns of a table of models, which is ordered by the `first`."""
    return tuple(dict.fromkeys([first, *leading_metrics(plan)]))[:_MOST_COLUMNS]


def deciding_metric(plan: Plan, own_key: str) -> str:
    """Return the main score, unless an older link gives the study its own, as with `compare.metric`."""
    own = plan.settings.text(own_key)
    return own if own in MAIN_SCORES[plan.task] else plan.goal.metric


def metric_menu(plan: Plan, own_key: str) -> Choice:
    return main_score_menu(plan, deciding_metric(plan, own_key))


def merit(mean: float, metric: str) -> float:
    """Return a number that is larger for a better score. Rounding lets equal scores tie."""
    return -np.inf if np.isnan(mean) else float(f"{signed(mean, metric):.12g}")


def within_bounds(scores: Floats, metric: str) -> Floats:
    """Keep the end of a spread from reaching a score that cannot be, such as an accuracy above 1."""
    return np.clip(scores, -np.inf if metric == "r2" else 0, np.inf if metric in LOWER_IS_BETTER else 1)


def _reduced(plan: Plan, rows: Indices, share: float) -> Indices:
    """Keep the latest rows in a split by time, and otherwise a random part of each class."""
    count = share_of(len(rows), share)
    if count == len(rows) or plan.settings.text("split.by") == "time":
        return rows[-count:]
    rows = np.random.default_rng(plan.seed).permutation(rows)
    codes, turns = plan.data.codes[rows], np.empty(len(rows))
    for code in np.unique(codes):
        is_own = codes == code
        turns[is_own] = np.arange(is_own.sum()) / is_own.sum()
    return rows[np.argsort(turns, kind="stable")[:count]]
