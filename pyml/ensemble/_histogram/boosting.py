"""The loop of histogram boosting: bin once, then add a tree of Newton steps in each round."""

import math
from collections.abc import Iterator
from itertools import chain
from numbers import Integral
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_weights
from pyml._core.check_params import check_count, check_flag, check_number, random_generator
from pyml._core.columns import as_table
from pyml._core.steps import Step, Steps, as_part, within
from pyml._core.types import Array, Data, Floats, Indices
from pyml._math.epochs import Rows, set_aside
from pyml.ensemble._additive import AdditiveTrees, check_scores
from pyml.ensemble._histogram.bins import NO_CATEGORY, binning
from pyml.ensemble._histogram.categories import as_numbers, learn_categories
from pyml.ensemble._histogram.growing import growing
from pyml.ensemble._histogram.splits import Rules, SplitFinder
from pyml.metrics._scorers import get_scorer

_ROWS_FOR_EARLY_STOPPING = 10_000


class HistogramBoosting(AdditiveTrees):
    """Differs from `AdditiveTrees` in how it grows its trees, and in the rows that it accepts."""

    max_iter: int
    max_leaf_nodes: int | None
    max_depth: int | None
    min_samples_leaf: int
    l2_regularization: float
    max_features: float
    max_bins: int
    categorical_features: Any
    early_stopping: bool | str
    scoring: Any
    _rounds_: list[list[Any]]
    _allows_missing = True

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "residual_round" step for each round, with the facts that `AdditiveTrees` gives."""
        count = check_count("max_iter", self.max_iter)
        self._rate_ = check_number("learning_rate", self.learning_rate, above=0)
        random = random_generator(self.random_state)
        X = self._learn_input(X)
        targets = self._learn_targets(y, len(X))
        train, validation = self._divide_rows(targets, as_weights(sample_weight, len(X)), random)
        is_categorical = np.isin(np.arange(X.shape[1]), list(self._categories_))
        rules, work = (
            self._rules(),
            binning(X, _positions(train), train.weights, is_categorical, self.max_bins, random),
        )
        finder = SplitFinder((yield from within(work, 0, 0)), rules, random)

        self.n_trees_per_iteration_, self._start_ = len(targets), self._best_constant(train)
        self._rounds_, self._facts_ = [], []
        parts = [_Progress(self, X, rows) for rows in (train, validation) if rows is not None]
        fitted, held_out = (
            parts[0],
            None if validation is None else np.asfortranarray(X[_positions(validation)]),
        )
        self._history_ = [[part.score() for part in parts]] if self.do_early_stopping_ else []
        for index in range(count):
            loss_before, trees = fitted.loss, []
            for output, residuals in enumerate(fitted.residuals):
                gradients, hessians = -residuals * train.weights, self._hessians(residuals, train.weights)
                tree, values = yield from as_part(growing(finder, gradients, hessians), index, count)
                fitted.scores[output] += self._rate_ * values
                if held_out is not None:
                    parts[1].scores[output] += self._rate_ * tree.predict(held_out)
                trees.append(tree)
                yield Step(index / count)
            check_scores(fitted.scores, self._rate_)
            for part in parts:
                part.measure()
            self._rounds_.append(trees)
            self._record(loss_before, fitted.loss, None if held_out is None else parts[1].loss, len(train))
            if self.do_early_stopping_:
                self._history_.append([part.score() for part in parts])
            yield self._step(index + 1, (index + 1) / count)
            if self._has_stalled():
                return

    @property
    def n_iter_(self) -> int:
        """The number of rounds made."""
        return self.n_estimators_

    @property
    def train_score_(self) -> Floats:
        """The training rows' score at the start and after each round. Empty without early stopping."""
        self._check_fitted()
        return np.array([scores[0] for scores in self._history_])

    @property
    def validation_score_(self) -> Floats:
        """The validation rows' score at the start and after each round. Empty if there are none."""
        self._check_fitted()
        return np.array([scores[1] for scores in self._history_ if len(scores) > 1])

    def _learn_input(self, X: Data) -> Floats:
        if check_count("max_bins", self.max_bins, at_least=2) > NO_CATEGORY:
            raise ValueError(f"max_bins must be at most {NO_CATEGORY}, but is {self.max_bins}.")
        table = as_table(X)
        self._remember_columns(table, table.shape[1])
        self._categories_ = learn_categories(table, self.categorical_features, self.max_bins)
        is_categorical = np.isin(np.arange(table.shape[1]), list(self._categories_))
        self.is_categorical_ = is_categorical if self._categories_ else None
        return as_numbers(table, self._categories_)

    def _check_input(self, X: Data) -> Floats:
        self._check_fitted()
        table = as_table(X)
        self._check_columns(table, table.shape[1])
        return as_numbers(table, self._categories_)

    def _rules(self) -> Rules:
        leaves, depth = self.max_leaf_nodes, self.max_depth
        return Rules(
            math.inf if leaves is None else check_count("max_leaf_nodes", leaves, at_least=2),
            math.inf if depth is None else check_count("max_depth", depth),
            check_count("min_samples_leaf", self.min_samples_leaf),
            check_number("l2_regularization", self.l2_regularization, at_least=0),
            math.ceil(
                self.n_features_in_ * check_number("max_features", self.max_features, above=0, at_most=1)
            ),
        )

    def _divide_rows(
        self, targets: Floats, weights: Floats, random: np.random.Generator
    ) -> tuple[Rows, Rows | None]:
        """Return the training and the validation rows, without those of no weight. They hold row numbers."""
        check_count("n_iter_no_change", self.n_iter_no_change)
        check_number("tol", self.tol, at_least=0)
        if self.early_stopping == "auto":
            self.do_early_stopping_ = len(weights) > _ROWS_FOR_EARLY_STOPPING
        else:
            self.do_early_stopping_ = check_flag("early_stopping", self.early_stopping)
        weights = self._row_weights(targets, weights)
        rows = Rows(np.arange(len(weights), dtype=np.float64)[None], targets, weights).take(
            weights.nonzero()[0]
        )
        share: Any = self.validation_fraction
        if share is None or not self.do_early_stopping_:
            return rows, None
        if isinstance(share, Integral):
            share = check_count("validation_fraction", share) / len(rows)
        return set_aside(rows, True, share, self._estimator_type == "classifier", random)

    def _has_stalled(self) -> bool:
        """Tell whether none of the last `n_iter_no_change` rounds beat the score before them by `tol`."""
        patience = self.n_iter_no_change or 0
        recent = [scores[-1] for scores in self._history_[-patience - 1 :]]
        return len(recent) > patience and max(recent[1:]) <= recent[0] + self.tol

    def _tree_values(self, X: Floats) -> Iterator[Floats]:
        if not self._categories_ and not np.isnan(X).any():
            return super()._tree_values(X)
        by_column = np.asfortranarray(X)
        return (tree.predict(by_column) for tree in chain.from_iterable(self._rounds_))

    def _first(self, count: int) -> Self:
        return super()._first(count)._copy_with(_history_=self._history_[: count + 1])

    def _row_weights(self, targets: Floats, weights: Floats) -> Floats:
        return weights

    def _hessians(self, residuals: Floats, weights: Floats) -> Floats | None:
        """Return the curvature of each row's weighted loss, or None if it is 1 for all."""
        raise NotImplementedError

    def _score_of_loss(self, loss: float) -> float:
        return -loss

    def _decoded(self, targets: Floats) -> Array:
        """Return the y that gave these targets."""
        raise NotImplementedError


class _Progress:
    """The scores (outputs, rows) of some rows so far, with their residuals and their mean loss."""

    def __init__(self, model: HistogramBoosting, X: Floats, rows: Rows) -> None:
        self.model, self.rows = model, rows
        self.scores = model._start_[:, None].repeat(len(rows), axis=1)
        if model.scoring != "loss":
            self._scored = X[_positions(rows)], model._decoded(rows.targets)
        self.measure()

    def measure(self) -> None:
        losses, self.residuals = self.model._losses_and_residuals(self.scores, self.rows.targets)
        self.loss = float((losses * self.rows.weights).sum() / self.rows.weights.sum())

    def score(self) -> float:
        """Return the score that early stopping follows. Greater is better."""
        if self.model.scoring == "loss":
            return self.model._score_of_loss(self.loss)
        # This copy answers with the scores at hand, so no tree is walked again.
        model: Any = self.model._copy_with(_scores=lambda X: self.scores)
        weights = self.rows.weights if np.ptp(self.rows.weights) else None
        scorer = get_scorer(self.model.scoring) or type(model).score
        return float(scorer(model, *self._scored, **({} if weights is None else {"sample_weight": weights})))


def _positions(rows: Rows) -> Indices:
    return rows.columns.ravel().astype(np.intp)
