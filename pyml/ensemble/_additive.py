"""Gradient boosting's loop: fit a tree to the residuals, and add a little of it to the scores."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Self

import numpy as np

from pyml._core.check_inputs import as_weights
from pyml._core.check_params import check_count, check_number, random_generator
from pyml._core.steps import Step, Steps, Work, as_part, within
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml._math.epochs import Rows, set_aside
from pyml.ensemble._homogeneous import IncrementalEnsemble
from pyml.tree._cart import DecisionTree, DecisionTreeRegressor, draw_seed
from pyml.tree._fast.batches import BatchGrower, prepare_grower
from pyml.tree._fast.level_wise import Sample
from pyml.tree._structure import as_shares
from pyml.tree._traversal import leaf_values, leaves_reached

_TREE_SETTINGS = (
    "ccp_alpha",
    "max_depth",
    "max_features",
    "max_leaf_nodes",
    "min_impurity_decrease",
    "min_samples_leaf",
    "min_samples_split",
)
_LARGEST_SCORE = 1e145


class AdditiveTrees(IncrementalEnsemble):
    """Scores (outputs, rows) are `_start_` plus the learning rate times each round's trees, one an output."""

    learning_rate: float
    n_estimators: int
    subsample: float
    random_state: Seed
    validation_fraction: float
    n_iter_no_change: int | None
    tol: float
    _step_kind = "residual_round"

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "residual_round" step for each round.

        Its facts are `index` (from 0), `learning_rate`, `loss_before` and `loss` (the mean squared error, or
        the mean log loss, of the `n_rows` rows that the round used), `validation_loss` (or None), `n_trees`
        and `n_leaves`.
        """
        count = check_count("n_estimators", self.n_estimators)
        self._rate_ = check_number("learning_rate", self.learning_rate, at_least=0)
        subsample = check_number("subsample", self.subsample, above=0, at_most=1)
        tol, patience = check_number("tol", self.tol, at_least=0), self.n_iter_no_change
        patience = None if patience is None else check_count("n_iter_no_change", patience)
        random = random_generator(self.random_state)
        X, train, validation = self._learn_rows(X, y, sample_weight, random)
        pattern = DecisionTreeRegressor(**{name: getattr(self, name) for name in _TREE_SETTINGS})
        grower = yield from within(prepare_grower(pattern, X, train.targets[0]), 0, 0)

        self.max_features_, self.n_trees_per_iteration_ = grower.rules.max_features, len(train.targets)
        self._start_ = self._best_constant(train)
        self._rounds_: list[list[DecisionTree]] = []
        self._facts_ = []
        scores = self._start_[:, None].repeat(len(X), axis=1)
        losses, residuals = self._losses_and_residuals(scores, train.targets)
        best_loss, best_index = math.inf, 0
        for index in range(count):
            weights = _subsample(train.weights, subsample, random)
            loss_before = _mean(losses, weights)
            work = self._add_round(grower, scores, residuals, weights, random)
            self._rounds_.append((yield from as_part(work, index, count)))
            losses, residuals = self._losses_and_residuals(scores, train.targets)
            validation_loss = None if validation is None else _mean(losses, validation)
            self._record(loss_before, _mean(losses, weights), validation_loss, int(np.count_nonzero(weights)))
            yield self._step(index + 1, (index + 1) / count)
            if validation_loss is not None and validation_loss < best_loss - tol:
                best_loss, best_index = validation_loss, index
            elif index - best_index == patience:
                return

    def _learn_rows(
        self, X: Data, y: Data, sample_weight: Data, random: np.random.Generator
    ) -> tuple[Floats, Rows, Floats | None]:
        """Return X, the training rows, and the validation rows' weights.

        Validation rows stay among the others with no training weight, so each round scores them too.
        """
        X = self._learn_input(X)
        targets, weights = self._learn_targets(y, len(X)), as_weights(sample_weight, len(X))
        numbered = Rows(np.arange(len(X), dtype=np.float64)[None], targets, weights)
        stops_early, stratify = self.n_iter_no_change is not None, self._estimator_type == "classifier"
        counted = numbered.take(np.flatnonzero(weights))
        _, aside = set_aside(counted, stops_early, self.validation_fraction, stratify, random)
        if aside is None:
            return X, Rows(X.T, targets, weights), None
        validation = np.zeros(len(X))
        validation[aside.columns[0].astype(np.intp)] = aside.weights
        return X, Rows(X.T, targets, weights - validation), validation

    def _add_round(
        self,
        grower: BatchGrower,
        scores: Floats,
        residuals: Floats,
        weights: Floats,
        random: np.random.Generator,
    ) -> Work[list[DecisionTree]]:
        """Fit a tree to each output's residuals, set its leaves, and add it to `scores`."""
        X, trees = grower.columns.X, []
        is_random = grower.rules.max_features < X.shape[1]
        samples = [Sample(row, weights, draw_seed(random) if is_random else None) for row in residuals]
        for start in range(0, len(samples), grower.batch_size):
            work = grower.grow(samples[start : start + grower.batch_size])
            trees += yield from within(work, start / len(samples), start / len(samples))
        for output, leaves in enumerate(leaves_reached([tree.tree_ for tree in trees], X)):
            values = trees[output].tree_.value[:, 0, 0]
            self._set_leaves(values, leaves, residuals[output], weights)
            scores[output] += self._rate_ * values[leaves]
            yield Step(1.0)
        check_scores(scores, self._rate_)
        return trees

    def _record(self, loss_before: float, loss: float, validation_loss: float | None, n_rows: int) -> None:
        """Keep the facts of the newest round."""
        trees = self._rounds_[-1]
        self._facts_.append(
            {"index": len(self._facts_), "learning_rate": self._rate_, "n_rows": n_rows}
            | {"loss_before": loss_before, "loss": loss, "validation_loss": validation_loss}
            | {"n_trees": len(trees), "n_leaves": sum(tree.tree_.n_leaves for tree in trees)}
        )

    @property
    def estimators_(self) -> Array:
        """The regression trees, as an array (rounds, trees a round)."""
        self._check_fitted()
        return np.array(self._rounds_, dtype=object)

    @property
    def n_estimators_(self) -> int:
        """The number of rounds made."""
        self._check_fitted()
        return len(self._rounds_)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the residuals' squared error that the splits remove."""
        self._check_fitted()
        trees = chain.from_iterable(self._rounds_)
        return as_shares(
            np.sum([tree.tree_.decrease_by_column(self.n_features_in_) for tree in trees], axis=0)
        )

    def _residuals(self, X: Data, y: Data, n_rounds: int | None = None) -> Floats:
        """Return what the next trees would be fitted to after `n_rounds` (all, if None): (rows, outputs).

        It is y − prediction, or each class's 0/1 indicator − its probability (the second's, of two).
        """
        scores = (self if n_rounds is None else self._first(n_rounds))._scores(X)
        return self._losses_and_residuals(scores, self._targets(y, scores.shape[1]))[1].T

    def _scores(self, X: Data) -> Floats:
        *_, scores = self._running_scores(X)
        return scores

    def _staged_scores(self, X: Data) -> Iterator[Floats]:
        running = self._running_scores(X)
        next(running)
        return (scores.copy() for scores in running)

    def _running_scores(self, X: Data) -> Iterator[Floats]:
        """Yield the scores at the start and after each round, updated in place."""
        X = self._check_input(X)
        yield (scores := self._start_[:, None].repeat(len(X), axis=1))
        values = self._tree_values(X)
        for _ in self._rounds_:
            for output in scores:
                output += self._rate_ * next(values)
            yield scores

    def _tree_values(self, X: Floats) -> Iterator[Floats]:
        """Yield each tree's value for each row, round by round."""
        trees = [tree.tree_ for tree in chain.from_iterable(self._rounds_)]
        return (values[:, 0] for values in leaf_values(trees, X))

    def _first(self, count: int) -> Self:
        return self._copy_with(_rounds_=self._rounds_[:count], _facts_=self._facts_[:count])

    def _losses_by_round(self) -> Floats:
        self._check_fitted()
        return np.array([facts["loss"] for facts in self._facts_])

    def _set_leaves(self, values: Floats, leaves: Indices, residuals: Floats, weights: Floats) -> None:
        """Give each leaf the value that lowers the loss most. For squared error it has that already."""

    def _learn_targets(self, y: Data, n_rows: int) -> Floats:
        raise NotImplementedError

    def _targets(self, y: Data, n_rows: int) -> Floats:
        raise NotImplementedError

    def _best_constant(self, train: Rows) -> Floats:
        raise NotImplementedError

    def _losses_and_residuals(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        raise NotImplementedError


def check_scores(scores: Floats, learning_rate: float) -> None:
    if not np.abs(scores).max() < _LARGEST_SCORE:
        raise ValueError(f"Boosting diverges: learning_rate={learning_rate:g} is too large. Lower it.")


def _subsample(weights: Floats, share: float, random: np.random.Generator) -> Floats:
    """Keep the weights of a random share of the rows that have any."""
    if share == 1:
        return weights
    rows = random.permutation(np.flatnonzero(weights))
    kept = weights.copy()
    kept[rows[max(1, int(share * len(rows))) :]] = 0
    return kept


def _mean(losses: Floats, weights: Floats) -> float:
    return float((losses * weights).sum() / weights.sum())
