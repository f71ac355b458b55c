"""Which candidates each round of the search scores. A round follows from the scores of those before it.

Every trial is a fold of the training rows, so no choice depends on a test row.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.data import FOLDS
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.fitting.goal import CALIBRATE, THRESHOLD
from pyml.workbench.fitting.plan import Plan, planning, with_model
from pyml.workbench.fitting.split import Split, split_rows
from pyml.workbench.results.cross_validation import folds_of
from pyml.workbench.studies.compare import baseline_verdict
from pyml.workbench.studies.search.candidates import FOR_WORDS, Recipe, average_of, recipes_for
from pyml.workbench.studies.search.work import Shape, shape_of, work_of
from pyml.workbench.studies.study import Trial, Verdict, fitting_settings, merit

# The budget is a fixed part, and a part for each training row that the search uses. See work.py for the unit.
_BUDGET, _BUDGET_A_ROW = 55_000, 4
# The share of the budget that may be spent by the end of each round.
SPENT_AFTER = (0.35, 0.65, 1.0)
# The most rows that a fold trains on: in the first round, and in the others.
_ROWS_TO_COMPARE, _ROWS_TO_TUNE = 4_000, 40_000
_ROWS_FOR_FEWER_FOLDS, _FEWER_FOLDS = 2_000, 3
_LEADERS = 3
# These are compared at any cost, since they have no quick substitute.
_ALWAYS = (FOR_WORDS.model, "logistic", "ridge", "tree")


@dataclass(frozen=True)
class Candidate:
    """A model with its `own` settings, trained on `n_rows` rows in each fold."""

    own: Mapping[str, str]
    n_rows: int
    verdict: Verdict


@dataclass(frozen=True)
class Design:
    """What is fixed before any fit: the rows, the folds and the recipes.

    `omits_decisions` is whether the settings ask for a threshold or a calibration, which no candidate gets.
    """

    plan: Plan
    folds: Sequence[Split]
    recipes: Sequence[Recipe]
    shape: Shape
    baseline: Verdict
    omits_decisions: bool

    @property
    def n_rows(self) -> int:
        return max(len(fold.train) for fold in self.folds)

    @property
    def rows_to_compare(self) -> int:
        return min(self.n_rows, _ROWS_TO_COMPARE)

    @property
    def rows_to_tune(self) -> int:
        return min(self.n_rows, _ROWS_TO_TUNE)

    @property
    def budget(self) -> float:
        return _BUDGET + _BUDGET_A_ROW * self.rows_to_tune

    def work(self, candidate: Candidate) -> float:
        return len(self.folds) * work_of(candidate.own, candidate.n_rows, self.shape)

    def unscored(self, own: Mapping[str, str], n_rows: int) -> Candidate:
        return Candidate(own, n_rows, Verdict([None] * len(self.folds)))

    def trials(self, candidate: Candidate) -> list[Trial]:
        settings = with_model(fitting_settings(self.plan), candidate.own["model"]) | dict(candidate.own)
        share = candidate.n_rows / self.n_rows
        return [Trial(settings, fold, share, validation_share=share) for fold in range(len(self.folds))]


def designing(given: Mapping[str, str]) -> Work[Design]:
    """Design the search for the data of these settings, whatever model they name."""
    data_only = {key: text for key, text in with_model(given, "").items() if _matters(key)}
    plan = yield from planning(data_only)
    if plan.task == "unsupervised":
        raise Refusal("The best model is the one that predicts a column best. Choose a target.", prompt=True)
    train = split_rows(plan).train
    if len(train) > _ROWS_FOR_FEWER_FOLDS and FOLDS.key not in given:
        plan = yield from planning(data_only | {FOLDS.key: str(_FEWER_FOLDS)})
    shape = yield from shape_of(plan, train[:_ROWS_TO_TUNE])
    folds = folds_of(plan)
    recipes = recipes_for(plan.task, len(train))
    if plan.task == "classification" and "text" in plan.features.kinds.values() and not plan.embeds_text:
        recipes = [FOR_WORDS, *recipes]
    omits_decisions = THRESHOLD in given or Settings(given).flag(CALIBRATE)
    return Design(plan, folds, recipes, shape, baseline_verdict(plan, folds), omits_decisions)


def rounds_so_far(design: Design, verdicts: Sequence[Verdict]) -> list[list[Candidate]]:
    """Return the rounds up to the first that is unfinished. `verdicts` follow the order of the candidates."""
    rounds: list[list[Candidate]] = []
    given = iter(verdicts)
    for choose, share in zip(_ROUNDS, SPENT_AFTER, strict=True):
        earlier = list(chain(*rounds))
        chosen = choose(design, earlier, share * design.budget - sum(map(design.work, earlier)))
        rounds.append([replace(each, verdict=next(given, each.verdict)) for each in chosen])
        if any(each.verdict.is_pending for each in rounds[-1]):
            break
    return rounds


def ranked(candidates: Sequence[Candidate], metric: str) -> list[Candidate]:
    """Return the scored candidates, the best first. Those that trained on more rows come first."""
    left = [each for each in candidates if np.isfinite(each.verdict.spread(metric).mean)]
    order = []
    while left:
        most = max(each.n_rows for each in left)
        order.append(_best([each for each in left if each.n_rows == most], metric))
        left = [each for each in left if each is not order[-1]]
    return order


def _matters(key: str) -> bool:
    """A threshold, a calibration or an interval is added to the winner, and plays no part in choosing it."""
    return key != "model" and (not key.startswith("goal.") or key in ("goal.positive", "goal.metric"))


def _best(candidates: Sequence[Candidate], metric: str) -> Candidate:
    """Of the classifiers within one standard error of the best main score, take the least log loss."""

    def mean(candidate: Candidate, name: str) -> float:
        return merit(candidate.verdict.spread(name).mean, name)

    top = max(candidates, key=lambda each: mean(each, metric))
    error = top.verdict.spread(metric).deviation / math.sqrt(len(top.verdict.outcomes))
    tied = [each for each in candidates if mean(each, metric) >= mean(top, metric) - error]
    return max(tied, key=lambda each: (mean(each, "log_loss"), mean(each, metric)))


def _comparing(design: Design, _: Sequence[Candidate], allowance: float) -> list[Candidate]:
    """Try each model once, the cheapest first. One whose cost grows with n² is left out on many rows."""
    n_rows = len(design.plan.data.table)
    wanted = [
        design.unscored(recipe.variants[0], design.rows_to_compare)
        for recipe in design.recipes
        if n_rows <= (MODELS[recipe.model].comfortable_rows or n_rows)
    ]
    always = sum(each.own["model"] in _ALWAYS for each in wanted)
    return sorted(_affordable(design, wanted, allowance, always), key=design.work)


def _tuning(design: Design, earlier: Sequence[Candidate], allowance: float) -> list[Candidate]:
    """Give the leaders other settings in turn. After a sample, they first repeat theirs on more rows."""
    recipes = {recipe.model: recipe for recipe in design.recipes}
    is_repeat = design.rows_to_tune > design.rows_to_compare
    turns = [recipes[each.own["model"]].variants[not is_repeat :] for each in _leaders(design, earlier)]
    # Each leader starts two turns after the one ahead of it, so a small budget goes to the best.
    queue = [(turn + 2 * place, own) for place, owns in enumerate(turns) for turn, own in enumerate(owns)]
    wanted = [design.unscored(own, design.rows_to_tune) for _, own in sorted(queue, key=lambda pair: pair[0])]
    return list(_affordable(design, wanted, allowance, always=int(is_repeat)))


def _averaging(design: Design, earlier: Sequence[Candidate], allowance: float) -> list[Candidate]:
    """Average the best three, and the best two. A classifier must give probabilities to take part."""
    is_regression = design.plan.task == "regression"
    able = [each for each in earlier if is_regression or np.isfinite(each.verdict.spread("log_loss").mean)]
    able = [each for each in able if MODELS[each.own["model"]].can_be_member]
    leaders = [each.own for each in _leaders(design, able) if each.n_rows == design.rows_to_tune]
    averages = [average_of(leaders[:count]) for count in range(len(leaders), 1, -1)]
    return list(
        _affordable(design, [design.unscored(own, design.rows_to_tune) for own in averages], allowance)
    )


def _leaders(design: Design, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the best candidate of each of the best families."""
    families = {recipe.model: recipe.family for recipe in design.recipes}
    best: dict[str, Candidate] = {}
    for candidate in ranked(candidates, design.plan.goal.metric):
        best.setdefault(families[candidate.own["model"]], candidate)
    return list(best.values())[:_LEADERS]


def _affordable(
    design: Design, wanted: Sequence[Candidate], allowance: float, always: int = 0
) -> Iterator[Candidate]:
    """Yield the first `always` candidates, and then each that the rest of the allowance covers."""
    for index, candidate in enumerate(wanted):
        if index < always or design.work(candidate) <= allowance:
            allowance -= design.work(candidate)
            yield candidate


_ROUNDS: tuple[Callable[[Design, Sequence[Candidate], float], list[Candidate]], ...] = (
    _comparing,
    _tuning,
    _averaging,
)
