"""Finds the columns that are combinations of others, and decides what becomes of their weights."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices, Mask
from pyml._core.wording import listed
from pyml._math.linalg import product, row_products, squared_lengths
from pyml.exceptions import CollinearityWarning

_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Basis:
    """The independent columns of a centred matrix A, and how the others are made of them."""

    kept: Indices
    dependent: Indices
    directions: Floats  # (kept, rows of A), orthonormal
    recipes: Floats  # (kept, kept): directions = recipes · the kept columns
    combinations: Floats  # (dependent, kept): the dependent columns = combinations · the kept columns

    def spread(self, weights: Floats) -> Floats:
        """Turn weights (m, kept) into the shortest weights (m, columns) that predict the same."""
        spread = np.zeros((len(weights), len(self.kept) + len(self.dependent)))
        spread[:, self.kept] = weights
        if self.combinations.any():
            row_space = np.linalg.qr(np.vstack([np.eye(len(self.kept)), self.combinations])).Q
            moved = row_products(product(weights, row_space[: len(self.kept)]), row_space[len(self.kept) :])
            spread[:, self.dependent] = moved
            spread[:, self.kept] -= product(moved, self.combinations)
        return spread

    def undetermined(self, X: Floats, centred: bool) -> Mask:
        """Mark the columns that take part in a dependence, unless it is that of one category's levels."""
        marked = np.zeros(X.shape[1], dtype=bool)
        if not self.combinations.any():
            return marked
        low, high = X.min(axis=0), X.max(axis=0)
        two_valued = ((low == X) | (high == X)).all(axis=0)
        heights = high - low
        for column, combination in zip(self.dependent, self.combinations, strict=True):
            parts = self.kept[combination != 0]
            # The last level of a one-hot category is a constant less the others, however each is scaled.
            complements = np.allclose(
                combination[combination != 0] * heights[parts], -heights[column], atol=0
            )
            if len(parts) and not (two_valued[[column, *parts]].all() and (complements or not centred)):
                marked[[column, *parts]] = True
        return marked

    def constant(self) -> Indices:
        """Return the columns of which centring leaves nothing."""
        return self.dependent[~self.combinations.any(axis=1)]


def finding_basis(A: Floats, means: Floats, weights: Floats) -> Work[Basis]:
    """Orthogonalise the columns of A from left to right (Gram–Schmidt), keeping those that add something.

    A is the centred data or its triangle. A column adds nothing if what is left of it is within the
    rounding error of the columns that it is made of, which makes the verdict independent of their units.
    """
    columns = np.ascontiguousarray(A.T)
    noise = _rounding_noise(columns, means, weights)
    most = min(A.shape)
    directions, recipes = np.zeros((most, len(A))), np.zeros((most, most))
    combinations = np.zeros((len(columns), most))
    kept, rank = np.zeros(most, dtype=np.intp), 0
    for index, column in enumerate(columns):
        along, rest = _split(column, directions[:rank])
        combination = product(along[None], recipes[:rank, :rank])[0]
        length = np.sqrt(rest @ rest)
        doubt = noise[index] + np.abs(combination) @ noise[kept[:rank]]
        if length > doubt and rank < most:
            directions[rank] = rest / length
            recipes[rank, : rank + 1] = np.append(-combination, 1) / length
            kept[rank], rank = index, rank + 1
        elif column @ column > noise[index] ** 2:
            combinations[index, :rank] = _without_traces(combination, column, columns[kept[:rank]], doubt)
        if index % 8 == 7:
            yield Step(index / len(columns))
    dependent = np.delete(np.arange(len(columns)), kept[:rank])
    return Basis(
        kept[:rank], dependent, directions[:rank], recipes[:rank, :rank], combinations[dependent, :rank]
    )


def warn_of_collinearity(names: list[str], undetermined: Mask) -> None:
    """Name the columns whose weights the data cannot tell apart, if there are any."""
    if undetermined.any():
        warn(
            f"These columns are collinear: {listed(list(compress(names, undetermined)))}. "
            "Some are combinations of the others, so their separate weights mean nothing. "
            "Leave one out, or use a penalty.",
            CollinearityWarning,
        )


def _rounding_noise(columns: Floats, means: Floats, weights: Floats) -> Floats:
    """Bound each column's error: its values were rounded before centring, and factoring adds its own."""
    offsets = np.abs(means) * np.sqrt(weights.sum())
    noise: Floats = _EPSILON * (2 * offsets + max(len(weights), 16) * np.sqrt(squared_lengths(columns)))
    return noise


def _split(column: Floats, directions: Floats) -> tuple[Floats, Floats]:
    """Return a column's coordinates along orthonormal directions, and the rest of it."""
    along, rest = np.zeros((1, len(directions))), column[None]
    # The second pass removes what rounding left over from the first.
    for _ in range(2):
        found = row_products(rest, directions)
        along, rest = along + found, rest - product(found, directions)
    return along[0], rest[0]


def _without_traces(combination: Floats, column: Floats, parts: Floats, doubt: float) -> Floats:
    """Zero the terms of a combination that are mere rounding, so that it names only its true parts."""
    terms = np.abs(combination) * np.sqrt(squared_lengths(parts))
    cleaned = np.where(terms > max(doubt, 1e-9 * np.sqrt(column @ column)), combination, 0)
    lost = product((combination - cleaned)[None], parts)
    return cleaned if np.linalg.norm(lost) <= 10 * doubt else combination
