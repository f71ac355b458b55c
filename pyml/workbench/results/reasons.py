"""Why a model gave a row its prediction: the Shapley value of each column, and of each word of a text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work, as_part, within
from pyml._core.types import Floats, Indices
from pyml._core.wrappers import Wrapper
from pyml._math.linalg import row_blocks
from pyml.base import estimator_type, predicting
from pyml.compose import TransformedTargetRegressor
from pyml.inspection._shapley.terms import Player, explaining_terms
from pyml.inspection._shapley.values import Explanation, additive_method, explaining
from pyml.preprocessing import StandardScaler
from pyml.table import Table
from pyml.workbench.common.errors import Refusal, noting_warnings
from pyml.workbench.common.wording import cell_text, number, shortened, signed_number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.typical_rows import summarising

# Predictions for each row. With 32 typical rows it is exact up to 5 columns, and pairs the orders up to 15.
EVALUATIONS = 1000
_BLOCK_CELLS = 200_000
_MOST_LETTERS = 120


@dataclass(frozen=True)
class Reasons:
    """`baseline` and the `effects` add up to `prediction`, which is the `quantity` for the class `label`.

    The effects are sorted by size, and none is zero. `players` says whose each is. If they `are_factors`,
    all these numbers are logarithms, so the effects multiply the prediction.
    """

    row: Table
    players: list[Player]
    effects: Floats
    baseline: float
    prediction: float
    quantity: str
    label: Any
    is_exact: bool
    are_factors: bool

    @property
    def unit(self) -> str:
        """What follows an effect's number. That of a numeric target is in the target's own unit."""
        return "" if self.label is None else self.quantity

    def written(self, effect: float) -> str:
        if not self.are_factors:
            return signed_number(effect)
        return f"×{number(np.exp(effect), 4 if 0 < effect < 0.1 else 3)}"

    def cause(self, index: int, letters: int = _MOST_LETTERS) -> str:
        """Name an effect's column with the row's value, or its word. A long name gives way to the value."""
        position, word = self.players[index]
        name = self.row.columns[position]
        if word:
            return f'"{word}"' if self.row.shape[1] == 1 else f'"{word}" in {name}'
        text = cell_text(self.row[name][0], self.row.kinds[name])
        said = f" = {text}" if text else " is missing"
        return shortened(shortened(name, max(letters - len(said), letters // 2)) + said, letters)


@dataclass(frozen=True)
class Explainer:
    """Compares rows with the `background`. Without a `positive` class, it explains each row's own class."""

    model: Any
    background: Table
    target: str | None = None
    positive: Any = None

    def explaining(self, table: Table, take: Callable[[int, Reasons], object]) -> Work[None]:
        """Hand each row's position and reasons to `take`, so that a large file's need not all be kept."""
        return noting_warnings(self._explaining(table[self.background.columns], take), [])

    def explaining_one(self, row: Table) -> Work[Reasons]:
        found: list[Reasons] = []
        yield from self.explaining(row, lambda _, reasons: found.append(reasons))
        return found[0]

    def _explaining(self, table: Table, take: Callable[[int, Reasons], object]) -> Work[None]:
        groups, done = (yield from within(self._grouping(table), 0, 0.02)), 0
        has_text, columns = "text" in table.kinds.values(), [(at, "") for at in range(table.shape[1])]
        for label, rows in groups:
            # Each text has its own words, and so its own players.
            for block in row_blocks(len(rows), table.shape[1], 1 if has_text else _BLOCK_CELLS):
                some = table.take(rows[block])
                arguments = (self.core, some, self.background, label, self.method, EVALUATIONS)
                span = done / len(table), (done + len(some)) / len(table)
                if has_text:
                    players, explained = yield from within(explaining_terms(*arguments), *span)
                else:
                    players, explained = columns, (yield from within(explaining(*arguments), *span))
                for index, position in enumerate(rows[block].tolist()):
                    take(position, self._reasons(some.take([index]), players, explained, index, label))
                    if index % 200 == 0:
                        yield Step(span[1])
                done += len(some)

    def _grouping(self, table: Table) -> Work[list[tuple[Any, Indices]]]:
        """Return each class that is explained, with its rows."""
        if self.positive is not None or estimator_type(self.model) != "classifier":
            return [(self.positive, np.arange(len(table)))]
        predicted = yield from as_part(predicting(self.model, table), 0, 1)
        return [(label, np.flatnonzero(predicted == label)) for label in self.model.classes_.tolist()]

    def _reasons(
        self, row: Table, players: list[Player], explained: Explanation, index: int, label: Any
    ) -> Reasons:
        stretch, shift = self.units
        values = stretch * explained.values[index]
        baseline, prediction = (
            shift + stretch * float(end) for end in (explained.baseline, explained.predictions[index])
        )
        # What is left of a sum that cancels is no effect.
        floor = 1e-12 * max(abs(prediction), abs(baseline))
        order = [at for at in np.argsort(-np.abs(values), kind="stable").tolist() if abs(values[at]) > floor]
        quantity = self.target or "prediction"
        if label is not None:
            # A class such as 1 or yes says little without its column.
            quantity = f"{self._scale} of {f'{self.target} = ' if self.target else ''}{label}"
        ranked = [players[at] for at in order]
        return Reasons(
            row,
            ranked,
            values[order],
            baseline,
            prediction,
            quantity,
            label,
            explained.is_exact,
            self.gives_factors,
        )

    @cached_property
    def _rescaler(self) -> Any:
        """The wrapper that puts the target on a log or a standard scale, or None."""
        model = self.model
        while not isinstance(model, TransformedTargetRegressor):
            if not isinstance(model, Wrapper):
                return None
            model = model._wrapped
        return model if model.func is np.log or isinstance(model.transformer_, StandardScaler) else None

    @property
    def core(self) -> Any:
        """The model that is explained. It is linear, or a sum of trees, only on the scale of its fit."""
        return self._rescaler.regressor_ if self._rescaler else self.model

    @property
    def gives_factors(self) -> bool:
        return bool(self._rescaler) and self._rescaler.func is np.log

    @cached_property
    def units(self) -> tuple[float, float]:
        """The factor and the shift that undo a standardised target."""
        if not self._rescaler or self.gives_factors:
            return 1.0, 0.0
        zero, one = self._rescaler._restore(np.array([0.0, 1.0])).tolist()
        return one - zero, zero

    @cached_property
    def method(self) -> str:
        return additive_method(self.model, self.background)

    @cached_property
    def _scale(self) -> str:
        if not hasattr(self.model, "predict_proba"):
            return "decision value" if hasattr(self.model, "decision_function") else "vote"
        if self.method == "auto":
            return "probability"
        return "log-odds" if len(self.model.classes_) == 2 else "score"


def explainer_for(scene: Scene) -> Work[Explainer]:
    """Return the explainer of the model that makes the workspace's predictions."""
    if scene.plan.task == "unsupervised":
        raise Refusal(f"{scene.plan.entry.name} predicts no target, so it has no reasons.", prompt=True)
    return scene.remember("explainer", lambda: _building(scene), by_step=False)


def _building(scene: Scene) -> Work[Explainer]:
    data, train, model = scene.data, scene.prepared.split.train, scene.final_model
    targets = data.codes if scene.plan.task == "classification" else data.y
    background = yield from summarising(
        scene.plan.features.take(train), np.argsort(targets[train], kind="stable")
    )
    code = scene.plan.goal.positive
    positive = None if code is None else data.classes.tolist()[code]
    is_known = positive is not None and positive in model.classes_.tolist()
    return Explainer(model, background, data.target, positive if is_known else None)
