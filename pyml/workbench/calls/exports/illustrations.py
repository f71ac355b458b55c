"""Which pictures a report has, and its comparison of models."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pyml._core.steps import Work, as_part, within
from pyml.workbench.calls import workspace
from pyml.workbench.catalog import AUTO
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.link_settings import is_about_model
from pyml.workbench.fitting.plan import Plan, planning
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Picture
from pyml.workbench.studies.compare import Comparison, comparison
from pyml.workbench.studies.search.leaderboard import leaderboard
from pyml.workbench.studies.search.rounds import designing
from pyml.workbench.studies.study import Outcome, Verdict, trying
from pyml.workbench.views.explain.dependence import COLUMN
from pyml.workbench.views.explain.importance import Importances, importances_of
from pyml.workbench.views.shared.registry import Place

# What a model is compared with, where the user has chosen no other. The last is left out on large data.
_REFERENCES = {"classification": ("logistic", "tree", "forest"), "regression": ("linear", "tree", "forest")}
# Beyond this many cells, a report starts no cross-validation of its own.
_MOST_CELLS = 200_000
# It lists rows of the data, which a report's readers may not be meant to see.
_ONLY_IF_OPEN = ("worst_rows",)
_MOST_SHUFFLED_COLUMNS = 100


@dataclass(frozen=True)
class Illustration:
    """The page draws it, and adds it to the element whose id is `section`."""

    kind: str
    title: str
    picture: Picture
    section: Place | Literal["compare"] = "side"


def weighing_columns(scene: Scene) -> Work[Importances | None]:
    if scene.plan.task == "unsupervised" or scene.plan.features.shape[1] > _MOST_SHUFFLED_COLUMNS:
        return None
    try:
        return (yield from importances_of(scene))
    except Refusal:
        return None


def illustrating(
    plan: Plan, on_screen: Sequence[str], importances: Importances | None
) -> Work[list[Illustration]]:
    settings = ({COLUMN: importances.columns[0]} if importances else {}) | plan.settings.given
    run = yield from as_part(workspace.run(settings), 0, 10)
    pictures = [Illustration(run.main.kind, plan.entry.name, run.main.plot)] if run.main else []
    wanted = [*on_screen, *["permutation_importance"] * bool(importances)]
    # They show why the best threshold is the best, and their folds are fitted already.
    wanted += ["cost_curve", "lift"] * (plan.goal.threshold == "best")
    views = [view for view in run.views if view.kind in wanted or _is_usual(view)]
    for index, view in enumerate(sorted(views, key=lambda view: view.place != "side")):
        try:
            picture = yield from within(
                as_part(workspace.picture(settings, view.kind), index, len(views)), 0.1, 1
            )
        except Refusal:
            # It does not apply to these data.
            continue
        pictures.append(Illustration(view.kind, view.title, picture, view.place))
    return pictures


def comparing(plan: Plan, finished: Sequence[Sequence[Outcome | None]]) -> Work[Comparison | None]:
    """Finish what the Compare tab has begun. On very large data, only what it has `finished` is reported."""
    given, may_fit = plan.settings.given, math.prod(plan.features.shape) <= _MOST_CELLS
    if given.get("compare.models") == AUTO:
        if searched := (yield from _leaderboard_of(plan, finished)):
            return searched
        # The search is too long to repeat for a report.
        given, finished = {**given, "compare.models": ""}, []
        plan = yield from as_part(planning(given), 0, 100)
    if may_fit and not (given.get("compare.models") or given.get("compare.runs")):
        others = _REFERENCES.get(plan.task, ())[: -1 if plan.data.is_large else None]
        plan = yield from as_part(planning(given | {"compare.models": ",".join(others)}), 0, 100)
    try:
        study = yield from within(comparison(plan), 0.01, 0.02)
    except Refusal:
        return None
    if len(study.batches) < 2:
        return None
    verdicts = []
    for index, batch in enumerate(study.batches):
        known = finished[index] if index < len(finished) else [None] * len(batch)
        outcomes = []
        for place, (trial, outcome) in enumerate(zip(batch, known, strict=True)):
            if outcome is None and may_fit:
                work = as_part(trying(**vars(trial)), place, len(batch))
                outcome = yield from within(as_part(work, index, len(study.batches)), 0.02, 1)
            outcomes.append(outcome)
        verdicts.append(Verdict(outcomes))
    concluded: Comparison = study.conclude(verdicts)
    return concluded if any(verdict.scores() for verdict in verdicts) else None


def _leaderboard_of(plan: Plan, finished: Sequence[Sequence[Outcome | None]]) -> Work[Comparison | None]:
    """Return the search as far as it has come, if it has scored the model of this plan."""
    if plan.task == "unsupervised":
        return None
    design = yield from as_part(designing(plan.settings.given), 0, 100)
    board = leaderboard(design, [Verdict(batch) for batch in finished])
    own = {key: text for key, text in plan.settings.given.items() if is_about_model(key)}
    standings = [replace(line, is_current=line.settings == own) for line in board.standings]
    if not any(line.is_current for line in standings):
        return None
    method = board.method if board.is_finished else f"The search is not finished. {board.method}"
    return Comparison(standings, board.metrics, True, method, None, (), (), None)


def _is_usual(view: workspace.OfferedView) -> bool:
    """A costly diagnosis refits the model many times, so it is included only while the user has it open."""
    if view.place == "diagnose":
        return not view.costly
    return view.place == "side" or not (view.waits or view.kind in _ONLY_IF_OPEN)
