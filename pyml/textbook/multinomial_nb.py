"""Multinomial naive Bayes: P(class | counts x) ∝ P(class) · Π P(word j | class) ^ x_j."""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.logistic import softmax


class MultinomialNB:
    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to counts X (rows, words) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_, rows = np.unique(y, return_counts=True)
        self.class_log_prior_ = np.log(rows / len(y))
        self.feature_log_prob_ = np.zeros((len(self.classes_), X.shape[1]))
        yield f"Without the words, the most common class has the probability {rows.max() / len(y):.2f}."

        counts = np.array([X[y == c].sum(axis=0) for c in self.classes_])  # (classes, words)
        smoothed = counts + self.alpha  # Otherwise, one word that a class never used would rule it out.
        self.feature_log_prob_ = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
        yield f"Counting {X.shape[1]} words gives a training accuracy of {np.mean(self.predict(X) == y):.2f}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "MultinomialNB":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.class_log_prior_ + X @ self.feature_log_prob_.T)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
