"""What learning in epochs needs: batches, validation rows, and a record that says when to stop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml._core.check_params import check_flag, check_number
from pyml._core.types import Floats, Indices
from pyml._core.wording import counted


@dataclass(frozen=True)
class Rows:
    """Training or validation rows, laid along the last axis."""

    columns: Floats  # (columns, rows)
    targets: Floats  # (outputs, rows)
    weights: Floats  # (rows,)

    def __len__(self) -> int:
        return len(self.weights)

    def take(self, rows: Indices) -> "Rows":
        """Select rows by position."""
        return Rows(self.columns.take(rows, axis=1), self.targets.take(rows, axis=1), self.weights.take(rows))

    def batches(self, size: int, random: np.random.Generator | None) -> Iterator["Rows"]:
        """Deal out every row once, in batches: in a new random order, unless `random` is None."""
        if size >= len(self):
            yield self
            return
        order = np.arange(len(self)) if random is None else random.permutation(len(self))
        for start in range(0, len(self), size):
            yield self.take(order[start : start + size])


def set_aside(
    rows: Rows, early_stopping: bool, fraction: float, stratify: bool, random: np.random.Generator
) -> tuple[Rows, Rows | None]:
    """Return the training rows, and the validation rows if early stopping needs some."""
    fraction = check_number("validation_fraction", fraction, above=0, below=1)
    if not check_flag("early_stopping", early_stopping):
        return rows, None
    count = max(1, math.ceil(round(fraction * len(rows), 8)))
    if count >= len(rows):
        raise ValueError(
            f"Early stopping would set aside every row for validation ({counted(len(rows), 'sample')}). "
            "Add rows, lower validation_fraction, or turn early_stopping off."
        )
    order = random.permutation(len(rows))
    if stratify:
        # Evenly spaced picks from rows sorted by class keep the classes' shares.
        classes = np.arange(1, len(rows.targets) + 1) @ rows.targets
        order = order[np.argsort(classes[order], kind="stable")]
    picks = ((np.arange(count) + 0.5) * len(rows) / count).astype(np.intp)
    return rows.take(np.sort(np.delete(order, picks))), rows.take(np.sort(order[picks]))


@dataclass
class History:
    """The losses so far, starting with those before the first epoch, and the best weights seen.

    Weights are judged by their validation loss where there is one, and otherwise by the objective.
    """

    tol: float
    objectives: list[float] = field(default_factory=list)
    validation_losses: list[float] = field(default_factory=list)
    best_weights: Floats = field(default_factory=lambda: np.empty(0))
    best_loss: float = math.inf
    best_epoch: int = 0
    epochs_without_gain: int = 0

    @property
    def epoch(self) -> int:
        """The number of epochs recorded."""
        return len(self.objectives) - 1

    def record(self, weights: Floats, objective: float, validation_loss: float | None) -> dict[str, Any]:
        """Add an epoch, or at first the start, and return its facts."""
        self.objectives.append(objective)
        if validation_loss is not None:
            self.validation_losses.append(validation_loss)
        loss = objective if validation_loss is None else validation_loss
        self.epochs_without_gain = 0 if loss < self.best_loss - self.tol else self.epochs_without_gain + 1
        if loss < self.best_loss or self.epoch == 0:
            self.best_weights, self.best_loss, self.best_epoch = weights, loss, self.epoch
        facts = {"iteration": self.epoch, "objective": objective, "validation_loss": validation_loss}
        return facts | ({"objective_before": self.objectives[-2]} if self.epoch else {})

    def best_facts(self) -> dict[str, Any]:
        """Return the facts of the best epoch."""
        return {
            "iteration": self.best_epoch,
            "objective": self.objectives[self.best_epoch],
            "validation_loss": self.best_loss if self.validation_losses else None,
        }

    def attributes(self) -> dict[str, Any]:
        """Return the record as a model's fitted attributes."""
        return {
            "n_iter_": self.epoch,
            "loss_curve_": self.objectives[1:],
            "validation_loss_curve_": self.validation_losses[1:] if self.validation_losses else None,
        }


def pausing_batches(batch_cells: int) -> int:
    """Return how many batches, each of this many multiplications, make up the time between two pauses."""
    return max(1, min(200, 20_000_000 // batch_cells))
