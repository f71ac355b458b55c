"""What a finished experiment has to say, as a report and the command line both tell it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.check_inputs import is_missing
from pyml._core.steps import Work, within
from pyml._core.wording import counted
from pyml.table import Table
from pyml.workbench.calls.warnings.review import warnings_on
from pyml.workbench.calls.warnings.solver import solver_notices
from pyml.workbench.calls.workspace import notes_on
from pyml.workbench.common.errors import Notice
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.intervals import Interval, intervals_of
from pyml.workbench.results.scores import Score, scores_of

PARTS = ("train", "test", "baseline")


@dataclass(frozen=True)
class Findings:
    scene: Scene
    scores: list[Score]
    intervals: Mapping[str, Interval]
    notes: list[str]

    def warnings(self) -> Work[list[Notice]]:
        """Check the result. This may take longer than the fit did."""
        return [*solver_notices(self.scene), *(yield from warnings_on(self.scene))]

    def values(self, part: str) -> dict[str, float]:
        """Return the scores of one of the `PARTS`, by metric."""
        return {score.metric: own for score in self.scores if (own := getattr(score, part)) is not None}

    def headline(self) -> str:
        plan, split = self.scene.plan, self.scene.prepared.split
        if plan.task == "unsupervised":
            return f"{plan.entry.name} on {counted(len(split.train), 'row')}."
        sizes = f"trained on {counted(len(split.train), 'row')}, tested on {len(split.test):,}"
        return f"{plan.entry.name}, predicting {plan.data.target}: {sizes}."

    def score_rows(self) -> list[list[str]]:
        """Return the table of scores as text, with its header first."""
        parts = [part for part in PARTS if self.values(part)]
        titles = ["All"] if self.scene.plan.task == "unsupervised" else [part.title() for part in parts]
        header = ["Score", *titles]
        rows = [
            [score.label, *(shown_score(getattr(score, part)) for part in parts)] for score in self.scores
        ]
        if self.intervals:
            header.append("95% interval of Test")
            for row, score in zip(rows, self.scores, strict=True):
                ends = self.intervals.get(score.metric)
                row.append(f"{shown_score(ends.low)} to {shown_score(ends.high)}" if ends else "–")
        return [header, *rows]


def findings_for(settings: Mapping[str, str]) -> Work[Findings]:
    scene = yield from within(finished_scene(settings), 0, 0.9)
    scores = yield from within(scores_of(scene), 0.9, 0.95)
    intervals = yield from within(intervals_of(scene), 0.95, 1)
    return Findings(scene, scores, intervals, notes_on(scene))


def column_rows(table: Table) -> list[list[str]]:
    """Return each column's name, kind and number of gaps as text, with the header first."""
    described = ([name, kind, f"{is_missing(table[name]).sum():,}"] for name, kind in table.kinds.items())
    return [["Column", "Kind", "Missing"], *described]


def shown_score(value: float | None) -> str:
    if value is None:
        return "–"
    is_share = isinstance(value, float) and (value == 0 or 0.001 <= abs(value) <= 1)
    return f"{value:.4f}".replace("-", "−") if is_share else number(value, 4)
