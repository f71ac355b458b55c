"""Stacking: a meta-model learns from the members' predictions for examples that they did not train on."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from pyml.textbook.logistic import LogisticRegression
from pyml.textbook.ridge import Ridge
from pyml.textbook.voting import class_shares


def out_of_fold(model: Any, X: np.ndarray, y: np.ndarray, k: int, answer: Any) -> np.ndarray:
    """Return an answer for each row (rows, outputs), from a copy of the model fitted without its fold."""
    folds = np.arange(len(X)) % k
    answers, rows = [], []
    for fold in range(k):
        fitted = deepcopy(model).fit(X[folds != fold], y[folds != fold])
        answers.append(answer(fitted, X[folds == fold]))
        rows.append(np.flatnonzero(folds == fold))
    return np.vstack(answers)[np.argsort(np.concatenate(rows))]  # Back in the order of X.


class Stacking:
    def __init__(self, estimators: list[tuple[str, Any]], final_estimator: Any = None, cv: int = 5) -> None:
        self.estimators, self.final_estimator, self.cv = estimators, final_estimator, cv

    def members(self, X: np.ndarray, y: np.ndarray, meta_model: Any) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.estimators_, columns = [], []
        for name, model in self.estimators:
            columns.append(out_of_fold(model, X, y, self.cv, self.answer))
            self.estimators_.append(deepcopy(model).fit(X, y))  # For new examples, it may use all the rows.
            self.final_estimator_ = deepcopy(meta_model).fit(np.hstack(columns), y)
            yield f"Member {len(columns)}, {name}, gives the meta-model its predictions from {self.cv} folds."

    def answer(self, model: Any, X: np.ndarray) -> np.ndarray:
        return model.predict(X)[:, None]

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.hstack([self.answer(model, X) for model in self.estimators_])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.final_estimator_.predict(self.transform(X))


class StackingRegressor(Stacking):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.members(X, y, self.final_estimator or Ridge())


class StackingClassifier(Stacking):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.members(X, y, self.final_estimator or LogisticRegression())

    def answer(self, model: Any, X: np.ndarray) -> np.ndarray:
        p = class_shares(model, X, self.classes_)
        return p[:, 1:] if len(self.classes_) == 2 else p  # Of two probabilities, one says everything.

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return class_shares(self.final_estimator_, self.transform(X), self.classes_)
