"""`pyml compare`, and the search of `pyml fit --model auto`. Ctrl+C keeps the scores that are in."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pyml._core.steps import Work, as_part
from pyml.cli.terminal import aligned, say, showing_progress
from pyml.workbench.calls.exports.findings import shown_score
from pyml.workbench.catalog import MODELS
from pyml.workbench.common.link_settings import is_about_model
from pyml.workbench.fitting.plain_words import refusing_plainly
from pyml.workbench.fitting.plan import planning
from pyml.workbench.studies.compare import Comparison, Standing, comparison
from pyml.workbench.studies.search.leaderboard import Leaderboard, leaderboard
from pyml.workbench.studies.search.rounds import designing
from pyml.workbench.studies.study import Trial, Verdict, deciding_metric, judging


class Ranking:
    """Models in the order of `metric`, as far as they were scored."""

    def __init__(self, table: Comparison | Leaderboard, metric: str, is_stopped: bool) -> None:
        self.table, self.metric, self.is_stopped = table, metric, is_stopped

    def lines(self) -> Iterator[str]:
        metrics, scored = self.table.metrics, [each for each in self.table.standings if each.scores]
        rows = [[each.name, *(_cell(each, name) for name, _, _ in metrics)] for each in scored]
        header, *lines = aligned([["Model", *(label for _, label, _ in metrics)], *rows], text_columns=1)
        yield header
        yield from (f"{line}  {each.detail}".rstrip() for line, each in zip(lines, scored, strict=True))
        yield ""
        yield from (f"{each.name}: {each.fault}" for each in self.table.standings if each.fault)
        yield self.table.method
        if isinstance(self.table, Leaderboard) and self.table.is_finished:
            yield self.table.status
        if self.is_stopped:
            yield "Stopped early. These are the models that were scored."

    def as_json(self) -> dict[str, Any]:
        *standings, baseline = self.table.standings
        return {
            "metric": self.metric,
            "models": [self._as_json(each) for each in standings if self.metric in each.scores],
            "baseline": baseline.scores[self.metric].mean if self.metric in baseline.scores else None,
            "failed": [{"model": each.model, "reason": each.fault} for each in standings if each.fault],
            "stopped": self.is_stopped,
            "method": self.table.method,
        }

    def _as_json(self, standing: Standing) -> dict[str, Any]:
        return {
            "model": standing.model,
            "score": standing.scores[self.metric].mean,
            "deviation": standing.scores[self.metric].deviation,
            "scores": {name: spread.mean for name, spread in standing.scores.items()},
            "settings": {key: text for key, text in standing.settings.items() if key != "model"},
        }


def compared(settings: Mapping[str, str]) -> Ranking:
    """Run the Compare tab: by default on all the suitable models."""
    models = settings.get("compare.models") or "suitable"
    first = models.partition(",")[0]
    # The tab always includes the model on screen.
    settings = ({"model": first} if first in MODELS else {}) | dict(settings) | {"compare.models": models}
    plan = _prepared(planning(settings), settings)
    if plan.task == "unsupervised":
        raise ValueError("compare ranks models by how well they predict a target. Name models that do so.")
    study, verdicts = _prepared(comparison(plan), settings), list[Verdict]()
    is_stopped = _run_batches("Comparing", study.batches, verdicts)
    verdicts += [Verdict([None])] * (len(study.batches) - len(verdicts))
    return Ranking(study.conclude(verdicts), deciding_metric(plan, "compare.metric"), is_stopped)


def searched(settings: Mapping[str, str]) -> tuple[Ranking, Mapping[str, str]]:
    """Run the search for the best model, and return that model's settings too."""
    for key in settings:
        if key != "model" and (is_about_model(key) or key in ("prep.degree", "prep.bins")):
            raise ValueError(f"The search chooses the model's settings itself, so leave out {key}.")
    design, verdicts = _prepared(designing(settings), settings), list[Verdict]()
    board, is_stopped, metric = leaderboard(design, verdicts), False, design.plan.goal.metric
    while not (board.is_finished or is_stopped):
        say(board.status, to=sys.stderr)
        is_stopped = _run_batches("Scoring", board.batches, verdicts, metric)
        board = leaderboard(design, verdicts)
    if board.best is None:
        faults = [each.fault for each in board.standings if each.fault]
        raise KeyboardInterrupt if is_stopped else ValueError(" ".join([board.status, *faults[:1]]))
    return Ranking(board, metric, is_stopped), board.best


def _prepared(work: Work[Any], settings: Mapping[str, str]) -> Any:
    return showing_progress("Reading", refusing_plainly(work, settings, keys=True))


def _run_batches(
    label: str, batches: Sequence[Sequence[Trial]], verdicts: list[Verdict], metric: str = ""
) -> bool:
    """Add the verdicts that `verdicts` lacks, and report each one's `metric`. Return True after Ctrl+C."""
    first = len(verdicts)
    try:
        for index, batch in enumerate(batches[first:]):
            verdicts.append(showing_progress(label, as_part(judging(batch), index, len(batches) - first)))
            if metric and verdicts[-1].scores():
                name = MODELS[batch[0].settings["model"]].name
                say(f"  {name}: {metric} {shown_score(verdicts[-1].spread(metric).mean)}", to=sys.stderr)
    except KeyboardInterrupt:
        if not verdicts:
            raise
        return True
    return False


def _cell(standing: Standing, metric: str) -> str:
    if not (spread := standing.scores.get(metric)):
        return "–"
    is_share = 0.01 <= abs(spread.mean) <= 1
    deviation = f"{spread.deviation:.4f}" if is_share else shown_score(spread.deviation)
    return f"{shown_score(spread.mean)} ± {deviation}"
