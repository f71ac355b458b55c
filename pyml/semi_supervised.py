"""Learn from a few labelled rows and many unlabelled ones."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_rows, as_vector, encode_labels, take_rows
from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.columns import gaps_in
from pyml._core.meta_estimators import offered_if
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, as_part
from pyml._core.types import Array, Data, Floats, Indices, Mask
from pyml.base import ClassifierMixin, clone, estimator_type, fitting, predicting

__all__ = ["SelfTrainingClassifier"]


def _model_has(model: "SelfTrainingClassifier", method: str) -> bool:
    last = model.estimator if model.final_estimator is None else model.final_estimator
    return hasattr(getattr(model, "estimator_", last), method)


class SelfTrainingClassifier(ClassifierMixin):
    """Let a classifier label the rows that it is sure of, learn from those too, and repeat.

    In y, a row without a label holds the number -1, None or NaN. `estimator` needs `predict_proba`. In each
    round it labels the rows whose highest probability is above `threshold`, or with `criterion="k_best"`
    the `k_best` surest (of equally sure rows, the first). That ends when no row is left or none qualifies,
    or after `max_iter` rounds (None for no limit). `final_estimator`, which scikit-learn lacks, is a
    stronger classifier that then learns from all the labels, and predicts in its place.

    Fitted: `estimator_` (the model that predicts), `classes_`, `transduction_` (each row's label, given or
    guessed, or as it was if it has none), `labeled_iter_` (the round in which it got it: 0 if given, -1 if
    never), `n_iter_` and `termination_condition_` ("all_labeled", "no_change" or "max_iter").
    """

    def __init__(
        self,
        estimator: Any = None,
        threshold: float = 0.75,
        criterion: str = "threshold",
        k_best: int = 10,
        max_iter: int | None = 10,
        *,
        final_estimator: Any = None,
    ) -> None:
        self.estimator = estimator
        self.threshold = threshold
        self.criterion = criterion
        self.k_best = k_best
        self.max_iter = max_iter
        self.final_estimator = final_estimator

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        """Yield "start" (the labelled-only model), each "round" that labels rows, and "final".

        All have the facts `n_labelled` and `n_unlabelled`. A round adds `round`, the `rows` newly labelled,
        their `labels` and `confidences`, `least_confidence` and `threshold` (None for "k_best"). The final
        step adds `reason`, the termination condition, and `stronger`: whether a final estimator took over.
        """
        self._check_settings()
        X = self._learn_data(X, y)
        limit = len(X) if self.max_iter is None else self.max_iter
        parts = 2 * limit + 2
        yield from as_part(self._learning(self.estimator, X), 0, parts)
        yield self._step(1 / parts, "start")
        stalled = False
        while (self.labeled_iter_ < 0).any() and self.n_iter_ < limit and not stalled:
            self.n_iter_ += 1
            rows, labels, confidences = yield from as_part(self._surest(X), 2 * self.n_iter_ - 1, parts)
            if not (stalled := len(rows) == 0):
                self.transduction_[rows], self.labeled_iter_[rows] = labels, self.n_iter_
                yield from as_part(self._learning(self.estimator, X), 2 * self.n_iter_, parts)
                facts = self._round_facts(rows, labels, confidences)
                yield self._step((2 * self.n_iter_ + 1) / parts, "round", **facts)
        reason = "no_change" if stalled else "max_iter" if (self.labeled_iter_ < 0).any() else "all_labeled"
        self.termination_condition_ = reason
        if self.final_estimator is not None:
            yield from as_part(self._learning(self.final_estimator, X), parts - 1, parts)
        yield self._step(1.0, "final", reason=reason, stronger=self.final_estimator is not None)

    def predict(self, X: Data) -> Any:
        """Return the label of each row."""
        return self._model().predict(X)

    @offered_if(_model_has)
    def predict_proba(self, X: Data) -> Any:
        """Return the class probabilities: (rows, classes)."""
        return self._model().predict_proba(X)

    @offered_if(_model_has)
    def decision_function(self, X: Data) -> Any:
        """Return the decision values."""
        return self._model().decision_function(X)

    def _model(self) -> Any:
        self._check_fitted()
        return self.estimator_

    def _learning(self, estimator: Any, X: Data) -> Steps:
        rows = np.flatnonzero(self.labeled_iter_ >= 0)
        labels = self.transduction_[rows].astype(self.classes_.dtype)
        self.estimator_ = yield from fitting(clone(estimator), take_rows(X, rows), labels)

    def _surest(self, X: Data) -> Work[tuple[Indices, Array, Floats]]:
        """Return the unlabelled rows that qualify, their likeliest labels, and the chances of those."""
        rows = np.flatnonzero(self.labeled_iter_ < 0)
        probabilities = yield from predicting(self.estimator_, take_rows(X, rows), "predict_proba")
        # Rounding keeps the last digits, which differ by platform, from deciding a tie.
        confidences = probabilities.max(axis=1).round(12)
        if self.criterion == "threshold":
            chosen = np.flatnonzero(confidences > self.threshold)
        else:
            chosen = np.sort(np.argsort(-confidences, kind="stable")[: self.k_best])
        return rows[chosen], self.classes_[probabilities[chosen].argmax(axis=1)], confidences[chosen]

    def _round_facts(self, rows: Indices, labels: Array, confidences: Floats) -> dict[str, Any]:
        return {
            "round": self.n_iter_,
            "rows": rows,
            "labels": labels,
            "confidences": confidences,
            "least_confidence": float(confidences.min()),
            "threshold": self.threshold if self.criterion == "threshold" else None,
        }

    def _step(self, progress: float, kind: str, **facts: Any) -> Step:
        def snapshot() -> Any:
            return self._copy_with(
                transduction_=self.transduction_.copy(), labeled_iter_=self.labeled_iter_.copy()
            )

        left = int(np.count_nonzero(self.labeled_iter_ < 0))
        counts = {"n_labelled": len(self.labeled_iter_) - left, "n_unlabelled": left}
        return Step(progress, kind, facts | counts, snapshot)

    def _check_settings(self) -> None:
        if estimator_type(self.estimator) != "classifier" or not hasattr(self.estimator, "predict_proba"):
            raise ValueError(f"estimator must be a classifier with predict_proba, but is {self.estimator!r}.")
        if self.final_estimator is not None and estimator_type(self.final_estimator) != "classifier":
            raise ValueError(
                f"final_estimator must be None or a classifier, but is {self.final_estimator!r}."
            )
        check_number("threshold", self.threshold, at_least=0, below=1)
        check_choice("criterion", self.criterion, ("threshold", "k_best"))
        check_count("k_best", self.k_best)
        if self.max_iter is not None:
            check_count("max_iter", self.max_iter, at_least=0)

    def _learn_data(self, X: Data, y: Data) -> Data:
        rows = as_rows(X)
        if len(rows.shape) == 2:
            self._remember_columns(rows, rows.shape[1])
        self.transduction_: Array = as_vector(y, len(rows)).copy()
        unlabelled = _unlabelled(self.transduction_)
        if unlabelled.all():
            raise ValueError("No row of y has a label. Label at least one row of each class.")
        if not unlabelled.any():
            warn("Every row of y has a label, so none is guessed. Mark unlabelled rows by -1 or None.")
        classes = encode_labels(as_labels(self.transduction_[~unlabelled]))[0]
        # Numbers are held as objects only for the sake of None.
        self.classes_ = classes if isinstance(classes[0], str) else np.array(classes.tolist())
        self.labeled_iter_: Indices = np.where(unlabelled, -1, 0)
        self.n_iter_ = 0
        return rows


def _unlabelled(y: Array) -> Mask:
    if y.dtype.kind == "U" and (y == "-1").any():
        raise ValueError(
            "y holds the text '-1'. To mark unlabelled rows among text, use a list or dtype=object."
        )
    unlabelled = gaps_in(y)
    if y.dtype.kind in "ifO":
        unlabelled[~unlabelled] = y[~unlabelled] == -1
    return unlabelled
