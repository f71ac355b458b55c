"""Self-training: label the examples for which max P(c | x) > t, learn from them too, and repeat."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from pyml.textbook.voting import class_shares


class SelfTrainingClassifier:
    def __init__(
        self, estimator: Any, threshold: float = 0.75, max_iter: int = 10, final_estimator: Any = None
    ) -> None:
        self.estimator, self.threshold, self.max_iter = estimator, threshold, max_iter
        self.final_estimator = final_estimator

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows), which is -1 where the label is unknown."""
        y, labelled = y.copy(), y != -1
        self.classes_ = np.unique(y[labelled])
        self.estimator_ = deepcopy(self.estimator).fit(X[labelled], y[labelled])
        yield f"The first model learns from the {labelled.sum()} examples that have a label."
        for _ in range(self.max_iter):
            p = self.predict_proba(X)
            confident = ~labelled & (p.max(axis=1) > self.threshold)
            if not confident.any():
                break
            y[confident] = self.classes_[p[confident].argmax(axis=1)]
            labelled |= confident
            self.estimator_ = deepcopy(self.estimator).fit(X[labelled], y[labelled])
            yield f"New labels: {confident.sum()}. Still without a label: {np.sum(~labelled)}."
        if self.final_estimator is not None:
            self.estimator_ = deepcopy(self.final_estimator).fit(X[labelled], y[labelled])
            yield f"The final model learns from all {labelled.sum()} labels."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "SelfTrainingClassifier":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return class_shares(self.estimator_, X, self.classes_)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.predict(X)
