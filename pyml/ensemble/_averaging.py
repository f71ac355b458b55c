"""Bootstrap aggregation, which bagging and random forests share: resample, fit, average."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, as_weights, take_rows
from pyml._core.check_params import check_count, check_flag, random_generator
from pyml._core.scores import r2_score
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, as_part, within
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml._math.linalg import row_blocks
from pyml.base import ClassifierMixin, RegressorMixin
from pyml.ensemble._homogeneous import HomogeneousEnsemble
from pyml.ensemble._members import Draw, is_cart, prepare_members, takes_weights
from pyml.ensemble._resampling import Resampling
from pyml.tree._cart import draw_seed

_OUT_OF_BAG = ("oob_score_", "oob_decision_function_", "oob_prediction_")
# How many rows a member answers between two pauses.
_TREE_ROWS, _OTHER_ROWS = 1 << 15, 1 << 10


class Averaging(HomogeneousEnsemble):
    """Members are fitted apart from each other, and count equally."""

    n_estimators: int
    bootstrap: bool
    oob_score: bool
    random_state: Seed
    _step_kind = "resampled_member"

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "resampled_member" step for each member.

        Its facts are `index` (from 0), `seed`, `n_rows`, `n_draws`, `n_distinct` (the rows drawn at least
        once), `n_out_of_bag`, `columns` (None for all) and, for a tree, `n_leaves` and `depth`.
        """
        count = check_count("n_estimators", self.n_estimators)
        check_flag("bootstrap", self.bootstrap)
        if check_flag("oob_score", self.oob_score) and not self.bootstrap:
            raise ValueError("oob_score needs rows that a resample leaves out. Set bootstrap=True.")
        random = random_generator(self.random_state)
        self._learn_base(self._base())
        X, y = self._learn_data(X, y)
        if sample_weight is not None and not (self.bootstrap or takes_weights(self.estimator_)):
            raise ValueError(f"{self.estimator_!r} takes no sample_weight. Set bootstrap=True to draw by it.")
        self._resampling_ = resampling = self._resampling(y, as_weights(sample_weight, len(y)))
        setup = prepare_members(self.estimator_, X, y, all_columns=resampling.keeps_columns, random_ties=True)
        fitter = yield from within(setup, 0, 0)

        self.estimators_, self._facts_ = [], []
        share = (0.9 if self.oob_score else 1) / count
        for batch in row_blocks(count, 1, fitter.batch_size):
            draws = [resampling.draw(draw_seed(random)) for _ in range(batch.start, batch.stop)]
            work = as_part(fitter.fit(draws), 0, 1)
            members = yield from within(work, batch.start * share, batch.stop * share)
            for member, draw in zip(members, draws, strict=True):
                self._facts_.append(self._member_facts(member, draw))
                self.estimators_.append(member)
                yield self._step(len(self.estimators_), batch.stop * share)
        if self.oob_score:
            yield from within(self._learn_out_of_bag(X, y), 0.9, 1)

    @property
    def estimators_samples_(self) -> list[Indices]:
        """The rows that each member drew, with repeats."""
        self._check_fitted()
        return [self._resampling_.rows(facts["seed"]) for facts in self._facts_]

    @property
    def feature_importances_(self) -> Floats:
        """The mean of the members' importances, where they have any."""
        self._check_fitted()
        return self._mean_importances()

    def _out_of_bag_errors(self, X: Data, y: Data) -> Work[Floats]:
        """Return the out-of-bag error of the first 1, 2, … members, given the training rows.

        It is the share of wrong labels, or the mean squared error: NaN until some row has been left out.
        """
        X = self._check_rows(X)
        if len(X) != (n_rows := len(self._resampling_.weights)):
            raise ValueError(f"Out-of-bag errors are for the {n_rows} training rows, but X has {len(X)}.")
        errors, _ = yield from self._judge_out_of_bag(X, self._truth(y, n_rows))
        return errors

    def _judge_out_of_bag(self, X: Data, truth: Array) -> Work[tuple[Floats, Floats]]:
        """Let each member answer the rows that it did not draw.

        Return the error after each member, and each row's mean answer (NaN if it got none).
        """
        totals, counts = np.zeros((len(X), getattr(self, "n_classes_", 1))), np.zeros(len(X))
        errors, method = np.full(len(self.estimators_), np.nan), self._method()
        for index, facts in enumerate(self._facts_):
            drawn = np.bincount(self._resampling_.rows(facts["seed"]), minlength=len(X))
            left_out = np.flatnonzero(drawn == 0)
            for block in row_blocks(
                len(left_out), 1, _TREE_ROWS if is_cart(self.estimator_) else _OTHER_ROWS
            ):
                rows = left_out[block]
                totals[rows] += next(self._answers(take_rows(X, rows), method, slice(index, index + 1)))
                yield Step((index + block.stop / len(left_out)) / len(errors))
            counts[left_out] += 1
            if (judged := np.flatnonzero(counts)).size:
                errors[index] = self._error(truth[judged], totals[judged] / counts[judged, None])
        return errors, totals / np.where(counts > 0, counts, np.nan)[:, None]

    def _learn_out_of_bag(self, X: Data, y: Array) -> Steps:
        errors, means = yield from self._judge_out_of_bag(X, self._truth(y, len(y)))
        judged = ~np.isnan(means[:, 0])
        if judged.sum() < 2:
            raise ValueError("Too few rows were ever out of bag to give oob_score. Add rows or members.")
        if not judged.all():
            warn(
                f"{np.count_nonzero(~judged)} of {len(y)} rows were never out of bag. Their answers "
                "are NaN, and oob_score_ leaves them out. Raise n_estimators."
            )
        if self._estimator_type == "classifier":
            self.oob_decision_function_ = means
            self.oob_score_ = 1 - float(errors[-1])
        else:
            self.oob_prediction_ = means[:, 0]
            self.oob_score_ = r2_score(y[judged], means[judged, 0])

    def _staged_sums(self, X: Data) -> Iterator[Floats]:
        """Yield the running sum of the members' answers, which is updated in place."""
        answers = self._answers(self._check_rows(X), self._method())
        yield (total := next(answers))
        for answer in answers:
            total += answer
            yield total

    def _mean(self, X: Data) -> Floats:
        *_, total = self._staged_sums(X)
        return total / len(self.estimators_)

    def _member_facts(self, member: Any, draw: Draw) -> dict[str, Any]:
        n_rows, n_distinct = len(draw.weights), int(np.count_nonzero(draw.weights))
        facts = {"index": len(self.estimators_), "seed": draw.seed, "n_rows": n_rows}
        facts |= {"n_draws": self._resampling_.n_draws, "n_distinct": n_distinct}
        facts |= {"n_out_of_bag": n_rows - n_distinct}
        if is_cart(member):
            facts |= {"n_leaves": member.tree_.n_leaves, "depth": member.tree_.max_depth}
        return facts | {"columns": None if draw.columns is None else draw.columns.tolist()}

    def _columns_of(self, index: int) -> Indices | None:
        columns = self._facts_[index]["columns"]
        return None if columns is None else np.array(columns, np.intp)

    def _first(self, count: int) -> Self:
        snapshot = super()._first(count)
        for name in _OUT_OF_BAG:
            vars(snapshot).pop(name, None)
        return snapshot

    def _method(self) -> str:
        return "predict_proba" if hasattr(self.estimator_, "predict_proba") else "predict"

    def _base(self) -> Any:
        raise NotImplementedError

    def _resampling(self, y: Array, weights: Floats) -> Resampling:
        raise NotImplementedError

    def _truth(self, y: Data, n_rows: int) -> Array:
        raise NotImplementedError

    def _error(self, truth: Array, means: Floats) -> float:
        raise NotImplementedError


class AveragingClassifier(ClassifierMixin, Averaging):
    """Averages probabilities, or counts votes where the members have none."""

    def predict_proba(self, X: Data) -> Floats:
        """Return the members' mean probabilities (rows, classes), or each class's share of their votes."""
        return self._mean(X)

    def staged_predict_proba(self, X: Data) -> Iterator[Floats]:
        """Yield the probabilities of the first 1, 2, … members."""
        return (total / count for count, total in enumerate(self._staged_sums(X), start=1))

    def staged_predict(self, X: Data) -> Iterator[Array]:
        """Yield the labels of the first 1, 2, … members."""
        return (self.classes_[shares.argmax(axis=1)] for shares in self.staged_predict_proba(X))

    def _truth(self, y: Data, n_rows: int) -> Array:
        return self._known_codes(as_labels(y, n_rows))

    def _error(self, truth: Array, means: Floats) -> float:
        return float(np.mean(means.argmax(axis=1) != truth))


class AveragingRegressor(RegressorMixin, Averaging):
    """Averages numbers."""

    def predict(self, X: Data) -> Floats:
        """Return the members' mean prediction."""
        return self._mean(X)[:, 0]

    def staged_predict(self, X: Data) -> Iterator[Floats]:
        """Yield the mean prediction of the first 1, 2, … members."""
        return (total[:, 0] / count for count, total in enumerate(self._staged_sums(X), start=1))

    def _truth(self, y: Data, n_rows: int) -> Array:
        return as_targets(y, n_rows)

    def _error(self, truth: Array, means: Floats) -> float:
        return float(np.mean((means[:, 0] - truth) ** 2))
