"""AdaBoost: each member attends most to the rows that those before it got wrong."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, as_weights
from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.steps import Step, Steps, Work, as_part, run, within
from pyml._core.types import Array, Data, Floats, Seed
from pyml._math.activations import softmax
from pyml._math.linalg import row_blocks
from pyml._math.ties import TIE
from pyml.base import ClassifierMixin, RegressorMixin
from pyml.ensemble._homogeneous import HomogeneousEnsemble
from pyml.ensemble._members import Draw, draw_by_weight, prepare_members, takes_weights
from pyml.tree._cart import DecisionTreeClassifier, DecisionTreeRegressor, draw_seed

# No row's weight falls below this, so that a member is never called perfect for ignoring it.
_LEAST_WEIGHT = float(np.finfo(np.float64).eps)


class _AdaBoost(HomogeneousEnsemble):
    estimator: Any
    n_estimators: int
    learning_rate: float
    random_state: Seed
    _step_kind = "reweighting_round"

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "reweighting_round" step for each member that is kept.

        Its facts are `index` (from 0), `error` (ε), `weight` (the member's vote), `alpha` (half of that),
        `learning_rate`, `is_perfect`, `n_rows`, `n_wrong` (rows with any loss), `n_classes` (None in
        regression), and the `heaviest_row` after reweighting with its `heaviest_weight`.
        """
        count = check_count("n_estimators", self.n_estimators)
        rate = check_number("learning_rate", self.learning_rate, above=0)
        random = random_generator(self.random_state)
        self._learn_base(self._base())
        X, y = self._learn_data(X, y)
        truth, weights = self._truth(y, len(y)), _normalised(as_weights(sample_weight, len(y)))
        fitter = yield from within(prepare_members(self.estimator_, X, y), 0, 0)

        self.estimators_, self._facts_ = [], []
        for index in range(count):
            draw = Draw(self._member_weights(weights, random), draw_seed(random))
            self.estimators_ += yield from as_part(fitter.fit([draw]), index, count)
            losses = self._losses(truth, next(self._answers(X, members=slice(index, None))), weights)
            error = float((weights * losses).sum())
            is_useless = error > 0 and error >= self._chance_error() - TIE
            if is_useless and index > 0:
                self.estimators_.pop()
                return
            if is_useless:
                self._refuse_useless_start(error)
            is_last = error == 0 or is_useless
            # The formula gives a perfect member an infinite vote. One that outvotes the rest does the same.
            vote = 1 + float(self.estimator_weights_.sum()) if is_last else rate * self._log_odds(error)
            weights = weights if is_last else _reweighted(weights, losses, vote)
            self._facts_.append(
                {"index": index, "error": error, "weight": vote, "alpha": vote / 2, "learning_rate": rate}
                | {"is_perfect": error == 0, "n_classes": getattr(self, "n_classes_", None)}
                | _row_facts(weights, losses)
            )
            yield self._step(index + 1, (index + 1) / count)
            if is_last:
                return

    @property
    def estimator_weights_(self) -> Floats:
        """Each member's vote."""
        self._check_fitted()
        return np.array([facts["weight"] for facts in self._facts_])

    @property
    def estimator_errors_(self) -> Floats:
        """Each member's weighted error ε."""
        self._check_fitted()
        return np.array([facts["error"] for facts in self._facts_])

    @property
    def feature_importances_(self) -> Floats:
        """The members' importances, where they have any, averaged by their votes."""
        return self._mean_importances(self.estimator_weights_)

    def staged_score(self: Any, X: Data, y: Data, sample_weight: Data = None) -> Iterator[float]:
        """Yield the `score` after each round."""
        return (self._metric(y, answer, sample_weight=sample_weight) for answer in self.staged_predict(X))

    def _row_weights(
        self, X: Data, y: Data, n_rounds: int | None = None, sample_weight: Data = None
    ) -> Floats:
        """Return the training rows' weights after `n_rounds` (all, if None): those for the next member."""
        return run(self._weighing_rows(X, y, n_rounds, sample_weight))

    def _weighing_rows(
        self, X: Data, y: Data, n_rounds: int | None = None, sample_weight: Data = None
    ) -> Work[Floats]:
        X = self._check_rows(X)
        truth, weights = self._truth(y, len(X)), _normalised(as_weights(sample_weight, len(X)))
        answers = self._answers(X, members=slice(n_rounds))
        for facts, answer in zip(self._facts_[:n_rounds], answers, strict=True):
            if 0 < facts["error"] < self._chance_error() - TIE:
                weights = _reweighted(weights, self._losses(truth, answer, weights), facts["weight"])
            yield Step(facts["index"] / len(self._facts_))
        return weights

    def _log_odds(self, error: float) -> float:
        """Return ln((1 − ε) / ε), measured from that of a member that only guesses."""
        chance = self._chance_error()
        return math.log((1 - error) / error) - math.log((1 - chance) / chance)

    def _refuse_useless_start(self, error: float) -> None:
        """A regressor keeps such a member, alone: it still predicts."""

    def _base(self) -> Any:
        raise NotImplementedError

    def _truth(self, y: Data, n_rows: int) -> Array:
        raise NotImplementedError

    def _chance_error(self) -> float:
        raise NotImplementedError

    def _member_weights(self, weights: Floats, random: np.random.Generator) -> Floats:
        raise NotImplementedError

    def _losses(self, truth: Array, answer: Floats, weights: Floats) -> Floats:
        """Return each row's loss, from 0 to 1."""
        raise NotImplementedError


class AdaBoostClassifier(ClassifierMixin, _AdaBoost):
    """Fit weak classifiers in turn, each to reweighted rows, and let them vote by their merit (SAMME).

    In each round, with K classes:

        ε = the total weight of the rows that the member gets wrong
        vote = learning_rate · (ln((1 − ε) / ε) + ln(K − 1))

    and the wrong rows' weights are multiplied by e^vote, and all scaled to add up to 1. With two classes the
    vote is 2α, for the textbook's α = ½·ln((1 − ε) / ε), and the prediction is sign(Σαh).

    `estimator` is the base model, a stump if None; it must take `sample_weight`. Boosting ends after
    `n_estimators` rounds, at a perfect member, or before one that is no better than chance.

    Fitted: `estimator_`, `estimators_`, `estimator_weights_`, `estimator_errors_`, `classes_`, `n_classes_`
    and `feature_importances_`. Unlike in scikit-learn, the arrays have entries only for the rounds made, and
    a perfect member's vote is 1 more than all the others together, so that it decides.
    """

    _metric = staticmethod(accuracy_score)

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.estimator, self.n_estimators = estimator, n_estimators
        self.learning_rate, self.random_state = learning_rate, random_state

    def decision_function(self, X: Data) -> Floats:
        """Return each class's mean vote (rows, classes), where a vote against counts −1 / (K − 1).

        With two classes it is the second's less the first's (rows,), from −2 to 2.
        """
        return self._decisions(self._class_scores(X))

    def predict_proba(self, X: Data) -> Floats:
        """Return the softmax of the mean votes / (K − 1). They rank rows well, but are not calibrated."""
        return softmax(self._class_scores(X) / self._n_rivals())

    def staged_decision_function(self, X: Data) -> Iterator[Floats]:
        """Yield `decision_function` after each round."""
        return (self._decisions(self._margins(*sums)) for sums in self._staged_votes(X))

    def staged_predict_proba(self, X: Data) -> Iterator[Floats]:
        """Yield `predict_proba` after each round."""
        return (softmax(self._margins(*sums) / self._n_rivals()) for sums in self._staged_votes(X))

    def staged_predict(self, X: Data) -> Iterator[Array]:
        """Yield the labels after each round."""
        return (self.classes_[self._margins(*sums).argmax(axis=1)] for sums in self._staged_votes(X))

    def _class_scores(self, X: Data) -> Floats:
        *_, sums = self._staged_votes(X)
        return self._margins(*sums)

    def _staged_votes(self, X: Data) -> Iterator[tuple[Floats, float]]:
        """Yield each class's votes so far (rows, classes), updated in place, and the total cast."""
        X = self._check_rows(X)
        votes, total = np.zeros((len(X), len(self.classes_))), 0.0
        for vote, answer in zip(self.estimator_weights_.tolist(), self._answers(X), strict=True):
            votes += vote * answer
            total += vote
            yield votes, total

    def _margins(self, votes: Floats, total: float) -> Floats:
        # Rounding lets equal votes tie, and so go to the first class, on every platform.
        shares = np.round(votes / total, 12)
        return shares - (1 - shares) / self._n_rivals()

    def _decisions(self, margins: Floats) -> Floats:
        return margins[:, 1] - margins[:, 0] if len(self.classes_) == 2 else margins

    def _n_rivals(self) -> int:
        return max(1, len(self.classes_) - 1)

    def _base(self) -> Any:
        base = DecisionTreeClassifier(max_depth=1) if self.estimator is None else self.estimator
        if hasattr(base, "fit") and not takes_weights(base):
            raise ValueError(f"AdaBoost reweighs rows, but {base!r} takes no sample_weight. Use a tree.")
        return base

    def _truth(self, y: Data, n_rows: int) -> Array:
        return self._known_codes(as_labels(y, n_rows))

    def _chance_error(self) -> float:
        return 1 - 1 / len(self.classes_)

    def _member_weights(self, weights: Floats, random: np.random.Generator) -> Floats:
        return weights

    def _losses(self, truth: Array, answer: Floats, weights: Floats) -> Floats:
        losses: Floats = 1 - answer.take(np.arange(0, answer.size, answer.shape[1]) + truth)
        return losses

    def _refuse_useless_start(self, error: float) -> None:
        raise ValueError(
            f"The first member is no better than chance (its weighted error is {error:.3g}), so AdaBoost has "
            "nothing to build on. Use a stronger base model, such as a deeper tree."
        )


class AdaBoostRegressor(RegressorMixin, _AdaBoost):
    """Fit regressors in turn, each to rows drawn by weight, and take the weighted median (AdaBoost.R2).

    A row's loss L is its absolute error over the largest: as it is for `loss="linear"`, squared for "square",
    and 1 − e^−L for "exponential". ε is the weighted mean loss, the member's vote is
    learning_rate · ln((1 − ε) / ε), and each weight is multiplied by e^(vote·L). Boosting ends after
    `n_estimators` rounds, at a perfect member, or when ε reaches ½.

    `estimator` is a tree of depth 3 if None. The attributes are those of `AdaBoostClassifier`.
    """

    _metric = staticmethod(r2_score)

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        loss: str = "linear",
        random_state: Seed = None,
    ) -> None:
        self.estimator, self.n_estimators, self.loss = estimator, n_estimators, loss
        self.learning_rate, self.random_state = learning_rate, random_state

    def predict(self, X: Data) -> Floats:
        """Return the median of the members' predictions, each counting by its vote."""
        return _weighted_medians(self._predictions(X), self.estimator_weights_)

    def staged_predict(self, X: Data) -> Iterator[Floats]:
        """Yield the prediction after each round."""
        predictions, votes = self._predictions(X), self.estimator_weights_
        for count in range(1, len(votes) + 1):
            yield _weighted_medians(predictions[:, :count], votes[:count])

    def _predictions(self, X: Data) -> Floats:
        return np.hstack(list(self._answers(self._check_rows(X))))

    def _base(self) -> Any:
        check_choice("loss", self.loss, ("linear", "square", "exponential"))
        return DecisionTreeRegressor(max_depth=3) if self.estimator is None else self.estimator

    def _truth(self, y: Data, n_rows: int) -> Array:
        return as_targets(y, n_rows)

    def _chance_error(self) -> float:
        return 0.5

    def _member_weights(self, weights: Floats, random: np.random.Generator) -> Floats:
        rows = draw_by_weight(weights, len(weights), random)
        return np.bincount(rows, minlength=len(weights)).astype(np.float64)

    def _losses(self, truth: Array, answer: Floats, weights: Floats) -> Floats:
        errors = np.abs(answer[:, 0] - truth) * (weights > 0)
        losses: Floats = errors / (errors.max() or 1)
        if self.loss == "exponential":
            return 1 - np.exp(-losses)
        return losses**2 if self.loss == "square" else losses


def _normalised(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum()
    return shares


def _reweighted(weights: Floats, losses: Floats, vote: float) -> Floats:
    """Multiply each weight by e^(vote·loss), and scale them to add up to 1."""
    counted = weights > 0
    # Shrinking the others instead gives the same shares, and cannot overflow.
    factors = np.exp(vote * np.minimum(losses - losses[counted].max(), 0))
    shares: Floats = np.maximum(_normalised(weights * factors), _LEAST_WEIGHT * counted)
    return shares


def _row_facts(weights: Floats, losses: Floats) -> dict[str, Any]:
    heaviest = int((weights >= weights.max() * (1 - TIE)).argmax())
    facts = {"n_rows": len(weights), "n_wrong": int(np.count_nonzero(losses)), "heaviest_row": heaviest}
    return facts | {"heaviest_weight": float(weights[heaviest])}


def _weighted_medians(predictions: Floats, votes: Floats) -> Floats:
    """Return each row's lowest prediction that has half the votes at or below it."""
    medians = np.empty(len(predictions))
    for block in row_blocks(*predictions.shape):
        order = predictions[block].argsort(axis=1)
        middle = (votes.take(order).cumsum(axis=1) >= votes.sum() * (0.5 - TIE)).argmax(axis=1)
        rows = np.arange(len(order))
        medians[block] = predictions[block][rows, order[rows, middle]]
    return medians
