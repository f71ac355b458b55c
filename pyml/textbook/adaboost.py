"""AdaBoost: fit weak models h in turn, give their mistakes more weight, and predict sign(Σ α h(x))."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from pyml.textbook.tree import DecisionTreeRegressor, descend, grow


def weighted_error(wrong: np.ndarray, w: np.ndarray) -> float:
    """Return ε, the share of the weights w (rows) that is on the examples marked as `wrong` (rows)."""
    return (w * wrong).sum() / w.sum()


def vote_weight(epsilon: float, n_classes: int = 2) -> float:
    """Return α = ½ ln((1 - ε) / ε). With K classes, ½ ln(K - 1) is added, as guessing is then harder."""
    return (np.log((1 - epsilon) / epsilon) + np.log(n_classes - 1)) / 2


def reweight(w: np.ndarray, wrong: np.ndarray, alpha: float) -> np.ndarray:
    """Multiply the wrong examples' weights by e^α and the others' by e^-α, then make them sum to 1."""
    w = w * np.exp(np.where(wrong, alpha, -alpha))
    return w / w.sum()


class Stump:
    """A tree of one question."""

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray) -> "Stump":
        self.classes_ = np.unique(y)
        self.root_ = grow(X, y[:, None] == self.classes_, sample_weight, depth=1)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[descend(self.root_, X).argmax(axis=1)]


class AdaBoost:
    def __init__(self, estimator: Any = None, n_estimators: int = 50, learning_rate: float = 1.0) -> None:
        self.estimator, self.n_estimators, self.learning_rate = estimator, n_estimators, learning_rate

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class AdaBoostClassifier(AdaBoost):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_, self.members_ = np.unique(y), []
        w = np.full(len(X), 1 / len(X))
        for t in range(1, self.n_estimators + 1):
            h = deepcopy(self.estimator or Stump()).fit(X, y, sample_weight=w)
            wrong = h.predict(X) != y
            epsilon = weighted_error(wrong, w)
            alpha = self.learning_rate * vote_weight(max(epsilon, 1e-100), len(self.classes_))
            self.members_.append((alpha, h))
            yield f"Round {t} has the weighted error ε = {epsilon:.3f}, so its vote is α = {alpha:.3f}."
            if epsilon == 0 or alpha <= 0:  # The member is perfect, or no better than guessing.
                break
            w = reweight(w, wrong, alpha)

    def predict(self, X: np.ndarray) -> np.ndarray:
        votes = [alpha * (h.predict(X)[:, None] == self.classes_) for alpha, h in self.members_]
        return self.classes_[np.sum(votes, axis=0).argmax(axis=1)]


class AdaBoostRegressor(AdaBoost):
    """AdaBoost.R2: an example is wrong by a degree from 0 to 1, and the prediction is a weighted median."""

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        rng, w = np.random.default_rng(0), np.full(len(X), 1 / len(X))
        self.members_ = []
        for t in range(1, self.n_estimators + 1):
            rows = rng.choice(len(X), len(X), p=w)
            h = deepcopy(self.estimator or DecisionTreeRegressor(max_depth=3)).fit(X[rows], y[rows])
            errors = np.abs(y - h.predict(X))
            wrong = errors / max(errors.max(), 1e-100)
            epsilon = weighted_error(wrong, w)
            alpha = self.learning_rate * vote_weight(np.clip(epsilon, 1e-100, 0.5))
            self.members_.append((alpha, h))
            yield f"Round {t} has the weighted error ε = {epsilon:.3f}, so its vote is α = {alpha:.3f}."
            if epsilon == 0 or alpha <= 0:
                break
            w = w * np.exp(2 * alpha * wrong)
            w /= w.sum()

    def predict(self, X: np.ndarray) -> np.ndarray:
        answers = np.column_stack([h.predict(X) for _, h in self.members_])  # (rows, members)
        alphas = np.array([alpha for alpha, _ in self.members_])
        votes_so_far = alphas[np.argsort(answers, axis=1)].cumsum(axis=1)  # From the least answer upwards.
        middle = (votes_so_far >= alphas.sum() / 2).argmax(axis=1)
        return np.sort(answers, axis=1)[np.arange(len(X)), middle]
