"""The state of a search: the trials that it asks for, and its candidates so far, the best first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from pyml._core.wording import counted, listed
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.cross_validation import folds_in_words
from pyml.workbench.results.metrics import in_a_sentence
from pyml.workbench.studies.compare import Standing, baseline_standing, metric_columns, spreads_of
from pyml.workbench.studies.compared_models import described
from pyml.workbench.studies.search.candidates import members_of
from pyml.workbench.studies.search.rounds import SPENT_AFTER, Candidate, Design, ranked, rounds_so_far
from pyml.workbench.studies.study import Trial, Verdict, merit, metric_menu, metrics_of

_DOING = ("Comparing {}", "Tuning the leading models, with {}", "Averaging the leading models, in {}")
_COUNTED = ("model", "other setting", "way")


@dataclass(frozen=True)
class Leaderboard:
    """`best` holds the settings of the first of the `standings`, once there is one.

    `batches` has each candidate's trials, up to the present round. `span` is that round's part of the work.
    """

    standings: Sequence[Standing]
    metrics: Sequence[tuple[str, str, str]]
    controls: Sequence[Choice]
    best: Mapping[str, str] | None
    status: str
    method: str
    batches: Sequence[Sequence[Trial]]
    span: tuple[float, float]
    is_finished: bool


def leaderboard(design: Design, verdicts: Sequence[Verdict]) -> Leaderboard:
    """Sum up the search, given a verdict for each of the batches that it has asked for."""
    plan, rounds = design.plan, rounds_so_far(design, verdicts)
    candidates, number = list(chain(*rounds)), len(rounds)
    order = ranked(candidates, plan.goal.metric)
    # A model that was scored on a sample and again on more rows is listed once.
    distinct = [each for at, each in enumerate(order) if all(each.own != one.own for one in order[:at])]
    # Only the winner may stand above a better main score, and `_result` says why it does.
    metric = plan.goal.metric
    distinct[1:] = sorted(
        distinct[1:], key=lambda each: (-each.n_rows, -merit(each.verdict.spread(metric).mean, metric))
    )
    failed = [each for each in candidates if each.verdict.fault]
    is_finished = not any(each.verdict.is_pending for each in candidates)
    standings = [_standing(design, each) for each in (*distinct, *failed)]
    doing = _DOING[number - 1].format(counted(len(rounds[-1]), _COUNTED[number - 1]))
    return Leaderboard(
        [*standings, baseline_standing(plan, design.baseline, _columns(plan))],
        metric_columns(plan, _columns(plan)),
        [metric_menu(plan, "")],
        order[0].own if order else None,
        _result(design, order) if is_finished else f"Round {number} of {len(SPENT_AFTER)}. {doing}.",
        _method(design, rounds[0]),
        [design.trials(each) for each in candidates],
        ((0.0, *SPENT_AFTER)[number - 1], SPENT_AFTER[number - 1]),
        is_finished,
    )


def _columns(plan: Plan) -> tuple[str, ...]:
    """The log loss decides between classifiers of equal score, so it is always shown."""
    metrics = metrics_of(plan, plan.goal.metric)
    return metrics if plan.task == "regression" or "log_loss" in metrics else (*metrics[:3], "log_loss")


def _standing(design: Design, candidate: Candidate) -> Standing:
    own, fault = candidate.own, candidate.verdict.fault
    details = [_of_members(own) if members_of(own) else described(own)]
    details += [f"on {candidate.n_rows:,} examples"] * (candidate.n_rows < design.rows_to_tune)
    return Standing(
        MODELS[own["model"]].name,
        ", ".join(filter(None, details)),
        spreads_of(candidate.verdict, _columns(design.plan)),
        own["model"],
        fault=fault,
        settings=own,
    )


def _of_members(own: Mapping[str, str]) -> str:
    return f"of {listed([MODELS[member['model']].name_in_sentence for member in members_of(own)])}"


def _result(design: Design, order: Sequence[Candidate]) -> str:
    metric = design.plan.goal.metric
    if not order:
        return f"No model could be scored by {in_a_sentence(metric)} on these examples."
    best, label = order[0], in_a_sentence(metric)
    entry = MODELS[best.own["model"]]
    name = f"the average {_of_members(best.own)}" if members_of(best.own) else entry.name_in_sentence
    said = f"The best of {counted(len(order), 'candidate')} is {name}."
    rivals = [each for each in order if each.n_rows == best.n_rows]
    means = [merit(each.verdict.spread(metric).mean, metric) for each in rivals]
    if max(means) > means[0]:
        said += (
            f" Its {label} is within one standard error of the best, and its probabilities are better "
            "(a lower log loss)."
        )
    return said


def _method(design: Design, compared: Sequence[Candidate]) -> str:
    plan, tried = design.plan, {each.own["model"] for each in compared}
    said = [
        f"Mean ± standard deviation over {folds_in_words(plan, design.folds)}. The test set is not used.",
        f"The budget is a fixed amount of work: about {round(design.budget, -4) / 1000:.0f} seconds of one "
        "processor core in a browser.",
        plan.data.sample_label,
    ]
    if design.omits_decisions:
        said.append("These scores are without a threshold or calibration.")
    if design.rows_to_compare < design.n_rows:
        later = "all" if design.rows_to_tune == design.n_rows else f"{design.rows_to_tune:,}"
        said.append(
            f"Round 1 trains on {design.rows_to_compare:,} examples of each fold, and the others on {later}."
        )
    if others := [MODELS[recipe.model].name for recipe in design.recipes if recipe.model not in tried]:
        said.append(f"Left out, as too slow on this table: {listed(others, len(others))}.")
    return " ".join(filter(None, said))
