"""Judge members and stages on a bounded number of rows, since each is asked many times over."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pyml._core.scores import r2_score
from pyml._core.steps import Work
from pyml._core.types import Array
from pyml.base import predicting
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene, shown_rows


@dataclass(frozen=True)
class Trial:
    """Prepared rows with their targets: all of a `part` of the data, or a random choice of its `n_rows`."""

    part: Literal["train", "test"]
    X: Array
    y: Array
    n_rows: int

    @property
    def name(self) -> str:
        """Such as "the test rows", or "2,000 random test rows"."""
        kind = "test" if self.part == "test" else "training"
        return (
            f"the {kind} examples"
            if len(self.y) == self.n_rows
            else f"{len(self.y):,} random {kind} examples"
        )


def trial_on(scene: Scene, part: Literal["train", "test"]) -> Work[Trial]:
    rows = getattr(scene.prepared.split, part)
    chosen = rows[shown_rows(len(rows))]
    return Trial(part, (yield from scene.experiment.inputs(chosen)), scene.data.y[chosen], len(rows))


def held_out_trial(scene: Scene) -> Work[Trial]:
    """Return the test rows, or the training rows if none are held out."""
    return trial_on(scene, "test" if len(scene.prepared.split.test) else "train")


def accuracy_of(model: Any, trial: Trial) -> Work[float]:
    return float(np.mean((yield from predicting(model, trial.X, block_rows=256)) == trial.y))


def merit_of(scene: Scene, model: Any, trial: Trial) -> Work[str]:
    """Return "92% right", or "R² 0.81"."""
    if scene.plan.task == "classification":
        return f"{percent((yield from accuracy_of(model, trial)))} right"
    predicted = yield from predicting(model, trial.X, block_rows=256)
    return f"R² {number(r2_score(trial.y, predicted) if np.ptp(trial.y) else np.nan)}"
