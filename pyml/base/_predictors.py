"""Estimators that answer for each row: classifiers, regressors and clusterers."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_rows, encode_labels, take_rows
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base._estimator import BaseEstimator


class ClassifierMixin(BaseEstimator):
    """A model that predicts one of the labels in `classes_`."""

    classes_: Array

    @property
    def _estimator_type(self) -> str | None:
        return "classifier"

    @portable
    def predict(self, X: Data) -> Array:
        """Return the most probable label of each row. A tie goes to the first in `classes_`."""
        most_probable = self._class_scores(X).argmax(axis=1)
        labels: Array = self.classes_[most_probable]
        return labels

    def score(self, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Return the accuracy on these rows."""
        return accuracy_score(y, self.predict(X), sample_weight=sample_weight)

    def _class_scores(self: Any, X: Data) -> Floats:
        """Return (rows, classes) scores whose largest wins; a model without probabilities overrides this."""
        probabilities: Floats = self.predict_proba(X)
        return probabilities

    def _learn_classes(self, y: Data, n_rows: int, *, needs_two: bool = False) -> Indices:
        """Remember the labels in `classes_`, and return each row's position among them."""
        self.classes_, codes = encode_labels(as_labels(y, n_rows))
        if needs_two and len(self.classes_) < 2:
            raise ValueError(
                f"{type(self).__name__} separates classes, but y has only one class "
                f"({self.classes_.tolist()[0]!r}). Add rows of another class."
            )
        return codes

    def _known_codes(self, labels: Array) -> Indices:
        """Return each label's position in `classes_`, refusing labels that the model has not seen."""
        distinct, codes = encode_labels(labels)
        known = self.classes_.tolist()
        if unseen := [label for label in distinct.tolist() if label not in known]:
            raise ValueError(f"y holds {unseen}, but the model was fitted on the classes {known}.")
        return np.array([known.index(label) for label in distinct.tolist()], dtype=np.intp)[codes]


class RegressorMixin(BaseEstimator):
    """A model that predicts a number."""

    _column_target_ = False

    @property
    def _estimator_type(self) -> str | None:
        return "regressor"

    def score(self: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Return R² on these rows."""
        return r2_score(y, self.predict(X), sample_weight=sample_weight)

    def _shape_for_column_target(self) -> None:
        """After a fit to a y of shape (rows, 1), give the results the shapes that scikit-learn's have."""
        if self._predicts_in_target_shape:
            self._column_target_ = True

    def _in_target_shape(self, predictions: Floats) -> Floats:
        return predictions[:, None] if self._column_target_ else predictions


class ClusterMixin(BaseEstimator):
    """A model that groups its training rows, and keeps each row's group in `labels_`."""

    labels_: Indices

    @property
    def _estimator_type(self) -> str | None:
        return "clusterer"

    def fit_predict(self, X: Data, y: Data = None, **fit_params: Any) -> Indices:
        """Fit, and return the cluster of each row."""
        return self.fit(X, y, **fit_params).labels_


def estimator_type(estimator: Any) -> str | None:
    """Return "classifier", "regressor", "clusterer" or None, for another library's estimator too."""
    kind: str | None
    if hasattr(type(estimator), "_estimator_type") or not hasattr(estimator, "__sklearn_tags__"):
        kind = getattr(estimator, "_estimator_type", None)
    else:
        kind = estimator.__sklearn_tags__().estimator_type
    return kind


def predicting(model: Any, X: Data, method: str = "predict", block_rows: int = 2048) -> Work[Array]:
    """Call `predict`, or another row-by-row method, on blocks of rows with a pause after each."""
    rows = as_rows(X)
    if len(rows) <= block_rows:
        answer: Array = getattr(model, method)(rows)
        yield Step(1.0)
        return answer
    blocks = []
    for start in range(0, len(rows), block_rows):
        stop = min(start + block_rows, len(rows))
        blocks.append(getattr(model, method)(take_rows(rows, np.arange(start, stop))))
        yield Step(stop / len(rows))
    return np.concatenate(blocks)
