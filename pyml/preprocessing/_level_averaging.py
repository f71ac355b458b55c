"""Predictions for a category that training never saw, which favour none of the levels that it did see."""

from collections.abc import Callable, Sequence
from itertools import compress, product
from math import prod
from typing import Any

import numpy as np

from pyml._core.check_inputs import is_frame, take_rows
from pyml._core.columns import as_table, column_at, column_positions, levels_of, positions_among, with_column
from pyml._core.meta_estimators import offered_if
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.steps import Steps
from pyml._core.types import Array, Data, Floats, Indices, Mask
from pyml._math.linalg import row_blocks
from pyml.pipeline import Pipeline, _final_step_has, _transforms

MOST_COPIES = 64
_ROWS_AT_ONCE = 2048


class LevelAveragingPipeline(Pipeline):
    """A pipeline that answers for an unknown level with its mean answer over the known levels.

        f(x, unknown) = Σ (share of the training rows that have level l) · f(x, l)

    One-hot encoding gives an unknown level all zeros. That is also the code of a dropped level, and it sends
    a tree down the branch of one particular level. Averaging (marginalisation) suits every model.

    `columns` lists the categories, by name or position. A missing value is unknown too, unless training had
    some. A column of over 64 levels is left to the steps, which should pool its rare levels. Where a row has
    several unknown levels, it averages over their combinations, or over a fixed sample of 64 of them.

    A classifier predicts the class of the highest mean probability or decision value, and a mixture such a
    component. Other labels, such as those of k-means, are chosen by a weighted vote. Rows without an unknown
    level get the answer of a `Pipeline`.

    Fitted: `levels_` and `shares_`, each a dict from a column's position to an array with an entry a level.
    """

    def __init__(self, steps: list[tuple[str, Any]], columns: Sequence[str | int] = ()) -> None:
        self.steps = steps
        self.columns = columns

    def _fit_steps(self, X: Data, y: Data, **params: Any) -> Steps:
        yield from super()._fit_steps(X, y, **params)
        self._learn_levels(X)

    @offered_if(_transforms)
    def fit_transform(self, X: Data, y: Data = None, **params: Any) -> Any:
        """Fit every step, and return the rows as the last one transforms them."""
        transformed = super().fit_transform(X, y, **params)
        self._learn_levels(X)
        return transformed

    @offered_if(_final_step_has)
    def fit_predict(self, X: Data, y: Data = None, **params: Any) -> Any:
        """Fit every step, and return the final step's label for each training row."""
        labels = super().fit_predict(X, y, **params)
        self._learn_levels(X)
        return labels

    @offered_if(_final_step_has)
    def predict(self, X: Data) -> Any:
        """Return the final step's predictions, averaged over the known levels where one is unknown."""
        if self._estimator_type == "regressor":
            return self._averaged(super().predict, X)
        if not self._unknown(X).any():
            return super().predict(X)
        if hasattr(self, "predict_proba"):
            likeliest = self.predict_proba(X).argmax(axis=1)
            # A mixture has probabilities but no classes: its labels are the numbers of its components.
            return self.classes_[likeliest] if hasattr(self, "classes_") else likeliest
        if self._estimator_type == "classifier" and hasattr(self, "decision_function"):
            values = self.decision_function(X)
            return self.classes_[values.argmax(axis=1) if values.ndim == 2 else (values > 0).astype(np.intp)]
        return self._combined(super().predict, X, _weighted_vote)

    @offered_if(_final_step_has)
    def predict_proba(self, X: Data) -> Any:
        """Return the class probabilities, averaged likewise."""
        return self._averaged(super().predict_proba, X)

    @offered_if(_final_step_has)
    def predict_log_proba(self, X: Data) -> Any:
        """Return the logarithms of the averaged probabilities."""
        return self._combined(super().predict_log_proba, X, _log_of_weighted_mean)

    @offered_if(_final_step_has)
    def decision_function(self, X: Data) -> Any:
        """Return the decision values, averaged likewise."""
        return self._averaged(super().decision_function, X)

    @offered_if(_final_step_has)
    def score_samples(self, X: Data) -> Any:
        """Return each row's score, averaged likewise."""
        return self._averaged(super().score_samples, X)

    @offered_if(_transforms)
    def transform(self, X: Data) -> Any:
        """Return the rows after every step, averaged likewise."""
        return self._averaged(super().transform, X)

    @offered_if(_final_step_has)
    def score(self, X: Data, y: Data = None, sample_weight: Data = None) -> float:
        """Return the accuracy or R² of `predict`. For other models, return the final step's score."""
        metric: Any = {"classifier": accuracy_score, "regressor": r2_score}.get(str(self._estimator_type))
        if metric is None:
            return super().score(X, y, sample_weight)
        return float(metric(y, self.predict(X), sample_weight=sample_weight))

    def __getitem__(self, key: int | str | slice) -> Any:
        # The columns belong to the input of the whole pipeline, so a part of it is a plain one.
        return Pipeline(self.steps)[key]

    def _learn_levels(self, X: Data) -> None:
        self.levels_: dict[int, Array] = {}
        self.shares_: dict[int, Floats] = {}
        if not isinstance(self.columns, list | tuple | np.ndarray):
            raise ValueError(f"columns must be a list of names or positions, but is {self.columns!r}.")
        if not len(self.columns):
            return
        table = as_table(X)
        for position in column_positions(table, self.columns):
            levels, codes = levels_of(column_at(table, position))
            if len(levels) <= MOST_COPIES:
                self.levels_[position], self.shares_[position] = levels, np.bincount(codes) / len(codes)

    def _positions_in(self, table: Data) -> list[int]:
        """Find the columns of `levels_` in new rows. A table may have more columns, or another order."""
        by_name = is_frame(table) and hasattr(self, "feature_names_in_")
        return column_positions(
            table, [self.feature_names_in_[own] if by_name else own for own in self.levels_]
        )

    def _unknown(self, X: Data) -> Mask:
        """Mark the cells that hold an unknown level: (rows, columns of `levels_`)."""
        if not getattr(self, "levels_", None):
            return np.zeros((0, 0), dtype=bool)
        table = as_table(X)
        unknown = np.zeros((len(table), len(self.levels_)), dtype=bool)
        for index, (position, known) in enumerate(
            zip(self._positions_in(table), self.levels_.values(), strict=True)
        ):
            levels, codes = levels_of(column_at(table, position))
            unknown[:, index] = (positions_among(known, levels) < 0)[codes]
        return unknown

    def _averaged(self, method: Callable[[Data], Array], X: Data) -> Array:
        return self._combined(
            method, X, lambda answers, weights: np.einsum("rc...,c->r...", answers, weights)
        )

    def _combined(
        self, method: Callable[[Data], Array], X: Data, combine: Callable[[Array, Floats], Array]
    ) -> Array:
        """Ask `method` about copies of each row that have known levels, and `combine` their answers.

        `combine` takes the answers (rows, copies, ...) and the weight of each copy.
        """
        if not (unknown := self._unknown(X)).any():
            return method(X)
        table = as_table(X)
        positions = dict(zip(self.levels_, self._positions_in(table), strict=True))
        patterns, pattern_of = np.unique(unknown, axis=0, return_inverse=True)
        answers = []
        for index, pattern in enumerate(patterns):
            rows, columns = np.flatnonzero(pattern_of == index), list(compress(positions, pattern))
            codes, weights = _combinations([self.shares_[column] for column in columns])
            for block in row_blocks(len(rows), len(weights), _ROWS_AT_ONCE):
                count = len(rows[block])
                copies = take_rows(table, np.repeat(rows[block], len(weights)))
                for column, own in zip(columns, codes.T, strict=True):
                    copies = with_column(copies, positions[column], np.tile(self.levels_[column][own], count))
                given = method(copies)
                answers.append(combine(given.reshape(count, len(weights), *given.shape[1:]), weights))
        return np.concatenate(answers)[np.argsort(np.argsort(pattern_of, kind="stable"))]


def _combinations(shares: list[Floats]) -> tuple[Indices, Floats]:
    """Return combinations of levels (copies, columns), and weights (copies,) that sum to 1."""
    if prod(map(len, shares)) <= MOST_COPIES:
        codes = np.array(list(product(*(range(len(own)) for own in shares))), dtype=np.intp)
        return codes, np.array([prod(weights) for weights in product(*shares)], dtype=np.float64)
    # A Latin hypercube: each level gets its share of the copies, and the columns are paired at random.
    quantiles, random = (np.arange(MOST_COPIES) + 0.5) / MOST_COPIES, np.random.default_rng(0)
    drawn = [random.permutation(np.searchsorted(own.cumsum(), quantiles)) for own in shares]
    return np.column_stack(drawn), np.full(MOST_COPIES, 1 / MOST_COPIES)


def _weighted_vote(labels: Array, weights: Floats) -> Array:
    support = (labels[:, :, None] == labels[:, None, :]) @ weights
    winners: Array = labels[np.arange(len(labels)), support.argmax(axis=1)]
    return winners


def _log_of_weighted_mean(logarithms: Floats, weights: Floats) -> Floats:
    logarithm: Floats = np.logaddexp.reduce(logarithms + np.log(weights)[:, None], axis=1)
    return logarithm
