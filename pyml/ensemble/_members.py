"""Fit copies of a base model to reweighted or resampled rows."""

import inspect
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pyml._core.check_inputs import take_rows
from pyml._core.columns import take_columns
from pyml._core.steps import Work
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import clone, estimator_type, fitting
from pyml.dummy import DummyClassifier
from pyml.tree._cart import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree._fast.batches import BatchGrower, prepare_grower


class Draw(NamedTuple):
    """One member's part of the data: each row's weight or count, and its columns (None for all)."""

    weights: Floats
    seed: int
    columns: Indices | None = None


@dataclass(frozen=True, eq=False)
class MemberFitter:
    """Fits any base model. Trees that see every column share one sort, and grow several at a time.

    With `random_ties` each tree settles equal splits in its own way, which makes the trees differ more.
    """

    base: Any
    X: Data
    y: Array
    grower: BatchGrower | None
    random_ties: bool

    @property
    def batch_size(self) -> int:
        return self.grower.batch_size if self.grower else 1

    def fit(self, draws: list[Draw]) -> Work[list[Any]]:
        """Return a fitted member for each draw."""
        if grower := self.grower:
            is_random = self.random_ties or grower.rules.max_features < self.X.shape[1]
            samples = [grower.sample(draw.weights, draw.seed if is_random else None) for draw in draws]
            return (yield from grower.grow(samples))
        members = []
        for draw in draws:
            members.append((yield from self._fit_one(draw)))
        return members

    def _fit_one(self, draw: Draw) -> Work[Any]:
        member, rows = clone(self.base), np.flatnonzero(draw.weights)
        seeded = [name for name in member.get_params() if name.rpartition("__")[2] == "random_state"]
        member.set_params(**dict.fromkeys(seeded, draw.seed))
        # A small resample may hold one class, which models that draw a boundary refuse.
        if estimator_type(member) == "classifier" and not is_cart(member) and _one_class(self.y[rows]):
            member = DummyClassifier()
        weights: Floats | None = draw.weights[rows]
        if not takes_weights(member):
            rows, weights = rows.repeat(draw.weights[rows].astype(np.intp)), None
        X = take_rows(self.X, rows)
        X = X if draw.columns is None else take_columns(X, draw.columns.tolist())
        return (yield from fitting(member, X, self.y[rows], sample_weight=weights))


def prepare_members(
    base: Any, X: Data, y: Array, *, all_columns: bool = True, random_ties: bool = False
) -> Work[MemberFitter]:
    """Do once what all the members need."""
    grower = (yield from prepare_grower(base, X, y)) if all_columns and is_cart(base) else None
    return MemberFitter(base, X, y, grower, random_ties)


def is_cart(model: Any) -> bool:
    """Tell our own binary trees from all else, subclasses too, which may fit or predict in their own way."""
    return type(model) in (DecisionTreeClassifier, DecisionTreeRegressor)


def takes_weights(model: Any) -> bool:
    """Tell whether a model's `fit` has a `sample_weight`."""
    return "sample_weight" in inspect.signature(model.fit).parameters


def draw_by_weight(weights: Floats, count: int, random: np.random.Generator) -> Indices:
    """Draw rows with replacement, each with a chance in proportion to its weight."""
    bounds = weights.cumsum()
    rows: Indices = bounds.searchsorted(np.sort(random.random(count)) * bounds[-1], side="right")
    return rows


def _one_class(labels: Array) -> bool:
    return bool((labels == labels[0]).all())
