"""Several models on the same rows and the same folds, against the baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import listed
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split
from pyml.workbench.results.cross_validation import Spread, baseline_scores, folds_in_words, folds_of
from pyml.workbench.results.metrics import METRICS, in_a_sentence, metric_label
from pyml.workbench.results.picture_types import (
    Changes,
    Key,
    Layer,
    Plot,
    Points,
    Rule,
    Segments,
    category_axis,
)
from pyml.workbench.studies import compared_models
from pyml.workbench.studies.compared_models import Contender
from pyml.workbench.studies.score_curves import score_axis
from pyml.workbench.studies.study import (
    Study,
    Trial,
    Verdict,
    deciding_metric,
    merit,
    metric_menu,
    metrics_of,
    within_bounds,
)

_AXES = ("view.x", "view.y", "view.axes", "view.frame")
# The folds lie this far below the middle of their row and the mean above it, so that neither hides the other.
_APART = 0.15


@dataclass(frozen=True)
class Standing:
    """A line of the table. `thumbnail` is a position among the study's, and `take` puts the run on screen.

    `settings` are the run's own: its model, and those of the model and the preparation.
    """

    name: str
    detail: str
    scores: Mapping[str, Spread]
    model: str | None = None
    is_current: bool = False
    is_pending: bool = False
    fault: str = ""
    cures: Sequence[Cure] = ()
    thumbnail: int | None = None
    take: Changes | None = None
    removal: Changes | None = None
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    """The `standings` come best first. `metrics` holds the name, label and meaning of each column.

    `suitable` lists the models that `compare.models=suitable` stands for.
    """

    standings: Sequence[Standing]
    metrics: Sequence[tuple[str, str, str]]
    has_folds: bool
    method: str
    picture: Plot | None
    controls: Sequence[Choice]
    suitable: Sequence[str]
    pin: Changes | None


def comparison(plan: Plan) -> Work[Study]:
    contenders = yield from compared_models.contenders_of(plan)
    able = [contender for contender in contenders if not contender.fault]
    axes = {key: plan.settings.text(key) for key in _AXES if key in plan.settings}
    folds = [] if plan.task == "unsupervised" else folds_of(plan)
    batches = [[Trial(each.settings, fold) for fold in range(len(folds) or 1)] for each in able]
    baseline = baseline_verdict(plan, folds)
    method = (
        f"Mean ± standard deviation over {folds_in_words(plan, folds)}. The test set is not used."
        if folds
        else "These models predict no target, so each is fitted and scored once, on all the examples."
    )
    if plan.data.is_sample:
        method += (
            f" This uses a random sample of {len(plan.data.table):,} of the {len(plan.data.whole):,} rows."
        )
    if others := compared_models.for_other_tasks(plan):
        method += f" Left out, because they do another task: {listed(others)}."
    conclude = partial(_concluded, plan, contenders, baseline, method, compared_models.suitable_models(plan))
    return Study(plan, batches, conclude, [{**each.settings, **axes} for each in able])


def _concluded(
    plan: Plan,
    contenders: Sequence[Contender],
    baseline: Verdict,
    method: str,
    suitable: Sequence[str],
    verdicts: Sequence[Verdict],
) -> Comparison:
    current, has_folds = contenders[0], plan.task != "unsupervised"
    found = {name for verdict in verdicts for scores in verdict.scores() for name in scores}
    metrics = tuple(name for name in METRICS if name in found)
    if has_folds:
        metrics = metrics_of(plan, deciding_metric(plan, "compare.metric"))
    places = iter(range(len(verdicts)))
    lines = []
    for contender in contenders:
        place = None if contender.fault else next(places)
        verdict = Verdict([{"fault": contender.fault}]) if place is None else verdicts[place]
        lines.append((_standing(plan, contender, current, verdict, metrics, place), verdict))
    picture, controls = None, []
    if has_folds:
        menu = metric_menu(plan, "compare.metric")
        lines.sort(key=lambda line: -merit(line[1].spread(menu.default).mean, menu.default))
        lines.append((baseline_standing(plan, baseline, metrics), baseline))
        picture, controls = _picture(lines, menu.default), [menu]
    return Comparison(
        [standing for standing, _ in lines],
        metric_columns(plan, metrics),
        has_folds,
        method,
        picture,
        controls,
        suitable,
        compared_models.keeping(plan, current) or None,
    )


def _standing(
    plan: Plan,
    contender: Contender,
    current: Contender,
    verdict: Verdict,
    metrics: Sequence[str],
    place: int | None,
) -> Standing:
    can_take = not (contender.is_current or contender.fault)
    return Standing(
        contender.name,
        contender.detail,
        spreads_of(verdict, metrics),
        contender.own["model"],
        contender.is_current,
        verdict.is_pending,
        verdict.fault,
        contender.cures,
        place,
        compared_models.taking(plan, contender, current) if can_take else None,
        contender.removal or None,
        contender.own,
    )


def baseline_verdict(plan: Plan, folds: Sequence[Split]) -> Verdict:
    return Verdict([{"validation": baseline_scores(plan, fold).validation} for fold in folds])


def baseline_standing(plan: Plan, verdict: Verdict, metrics: Sequence[str]) -> Standing:
    guess = "the mean" if plan.task == "regression" else "the most common class"
    return Standing("Baseline", f"always answers {guess}", spreads_of(verdict, metrics))


def metric_columns(plan: Plan, metrics: Sequence[str]) -> list[tuple[str, str, str]]:
    return [(name, metric_label(name, plan), METRICS[name][1]) for name in metrics]


def spreads_of(verdict: Verdict, metrics: Sequence[str]) -> dict[str, Spread]:
    spreads = {name: verdict.spread(name) for name in metrics}
    return {name: spread for name, spread in spreads.items() if np.isfinite(spread.mean)}


def _picture(lines: Sequence[tuple[Standing, Verdict]], metric: str) -> Plot | None:
    """Draw each fold's score, and the mean and spread of each run. The last line is the baseline's."""
    scored = [line for line in lines[:-1] if metric in line[0].scores]
    if not scored:
        return None
    names = [standing.name for standing, _ in scored]
    names = [
        f"{name} ({names[: index + 1].count(name)})" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
    means, deviations = np.array([[s.scores[metric].mean, s.scores[metric].deviation] for s, _ in scored]).T
    each_fold = [
        (fold[metric], row) for row, (_, v) in enumerate(scored) for fold in v.scores() if metric in fold
    ]
    values, fold_rows = np.array(each_fold).T
    low, high = within_bounds(means - deviations, metric), within_bounds(means + deviations, metric)
    verdicts = [verdict for _, verdict in scored]
    rows = np.arange(len(scored)) - _APART
    floor, label = lines[-1][1].spread(metric).mean, in_a_sentence(metric)
    layers: list[Layer] = [
        *([Rule("x", floor)] if np.isfinite(floor) else []),
        Segments(low, rows, high, rows, "test", width=2),
        Points(values, fold_rows + _APART, "muted", sizes=1.2, opacity=0.7),
        Points(means, rows, "test", sizes=2),
    ]
    return Plot(
        summary=f"Cross-validated {label}. First is {names[0]}, with {number(means[0])}.",
        caption="Where two bars overlap much, the order of those models may be due to chance.",
        legend=[
            Key("Mean ± standard deviation", "test"),
            Key("One fold", "muted"),
            Key("Baseline", "muted", "dash"),
        ],
        x=score_axis(f"Validation {label}", np.concatenate([values, low, high, [floor]]), verdicts, metric),
        y=category_axis("", names, downward=True),
        layers=layers,
    )
