"""Voting: fit different models to the same data, and average their answers."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np


def class_shares(model: Any, X: np.ndarray, classes: np.ndarray, soft: bool = True) -> np.ndarray:
    """Return a model's vote (rows, classes): its probabilities, or else 1 for the class that it predicts."""
    if not soft or not hasattr(model, "predict_proba"):
        return (model.predict(X)[:, None] == classes).astype(float)
    shares = np.zeros((len(X), len(classes)))  # A class that the model has never seen gets 0.
    shares[:, np.isin(classes, model.classes_)] = model.predict_proba(X)
    return shares


class VotingClassifier:
    def __init__(self, estimators: list[tuple[str, Any]], voting: str = "hard") -> None:
        self.estimators, self.voting = estimators, voting

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_, self.estimators_ = np.unique(y), []
        for name, model in self.estimators:
            self.estimators_.append(deepcopy(model).fit(X, y))
            yield f"With {name}, the vote has a training accuracy of {np.mean(self.predict(X) == y):.3f}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "VotingClassifier":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        votes = [class_shares(model, X, self.classes_, self.voting == "soft") for model in self.estimators_]
        return np.mean(votes, axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class VotingRegressor:
    def __init__(self, estimators: list[tuple[str, Any]]) -> None:
        self.estimators = estimators

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.estimators_ = []
        for name, model in self.estimators:
            self.estimators_.append(deepcopy(model).fit(X, y))
            yield f"With {name}, the average has a training MSE of {np.mean((y - self.predict(X)) ** 2):.4g}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "VotingRegressor":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.mean([model.predict(X) for model in self.estimators_], axis=0)
