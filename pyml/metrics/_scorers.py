"""Scorers: metrics that take a fitted model and rows, and for which greater is always better."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels
from pyml._core.check_params import check_choice, check_flag
from pyml._core.meta_estimators import RESPONSES, all_classes, by_class, first_method
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.steps import Step, Work, as_part, run
from pyml._core.types import Array, Data
from pyml.base import ClassifierMixin, RegressorMixin, predicting
from pyml.metrics import _classification, _probability, _ranking, _regression
from pyml.pipeline import Pipeline

_PROBABILITY = ("predict_proba",)
_RANK = ("decision_function", "predict_proba")


@dataclass(frozen=True)
class Scorer:
    """`sign` × `metric`(y, answer, **`options`), for the answer of the first of `methods` that a model has.

    With `takes_labels`, the metric is told every class, since the scored rows may lack some.
    """

    metric: Callable[..., Any]
    methods: tuple[str, ...] = ("predict",)
    sign: int = 1
    options: Mapping[str, Any] = field(default_factory=dict)
    takes_labels: bool = False

    def __call__(self, estimator: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        return run(scoring_model({"score": self}, estimator, X, y, sample_weight))["score"]

    def judge(self, model: Any, method: str, answer: Array, y: Data, **weights: Data) -> float:
        """Score the answer that the model's `method` gave."""
        options = {**self.options, **weights}
        if method != "predict":
            classes = all_classes(model.classes_, as_labels(y))
            answer = by_class(answer, method, model.classes_, classes)
            if self.takes_labels:
                options["labels"] = classes
            if len(classes) == 2:
                answer = answer[:, int(options.get("pos_label") != classes[0])]
        return self.sign * float(self.metric(y, answer, **options))


_BY_CLASS = {
    "precision": _classification.precision_score,
    "recall": _classification.recall_score,
    "f1": _classification.f1_score,
}
_SCORERS = {
    "accuracy": Scorer(accuracy_score),
    "balanced_accuracy": Scorer(_classification.balanced_accuracy_score),
    **{name: Scorer(metric) for name, metric in _BY_CLASS.items()},
    **{
        f"{name}_{average}": Scorer(metric, options={"average": average})
        for name, metric in _BY_CLASS.items()
        for average in ("macro", "micro", "weighted")
    },
    "roc_auc": Scorer(_ranking.roc_auc_score, _RANK),
    **{
        f"roc_auc_{way}{suffix}": Scorer(
            _ranking.roc_auc_score, _PROBABILITY, 1, {"multi_class": way, "average": average}, True
        )
        for way in ("ovr", "ovo")
        for suffix, average in {"": "macro", "_weighted": "weighted"}.items()
    },
    "average_precision": Scorer(_ranking.average_precision_score, _RANK, options={"pos_label": 1}),
    "neg_log_loss": Scorer(_probability.log_loss, _PROBABILITY, -1, takes_labels=True),
    "neg_brier_score": Scorer(_probability.brier_score_loss, _PROBABILITY, -1, takes_labels=True),
    "r2": Scorer(r2_score),
    "explained_variance": Scorer(_regression.explained_variance_score),
    "neg_mean_absolute_error": Scorer(_regression.mean_absolute_error, sign=-1),
    "neg_median_absolute_error": Scorer(_regression.median_absolute_error, sign=-1),
    "neg_mean_squared_error": Scorer(_regression.mean_squared_error, sign=-1),
    "neg_root_mean_squared_error": Scorer(_regression.root_mean_squared_error, sign=-1),
}


def make_scorer(
    score_func: Callable[..., Any],
    *,
    response_method: str | tuple[str, ...] = "predict",
    greater_is_better: bool = True,
    **kwargs: Any,
) -> Callable[..., float]:
    """Turn a metric of (y_true, y_pred) into a scorer of (model, X, y), for use as `scoring`.

    `response_method` names the model's method whose answer is scored, or several to try in turn. With two
    classes the metric gets the probability or decision value of `pos_label`, or else of the later class.
    Without `greater_is_better` the metric is negated. Other arguments go to the metric.
    """
    methods = (response_method,) if isinstance(response_method, str) else tuple(response_method)
    for method in methods:
        check_choice("response_method", method, RESPONSES)
    return Scorer(
        score_func, methods, 1 if check_flag("greater_is_better", greater_is_better) else -1, kwargs
    )


def get_scorer(scoring: Any) -> Any:
    """Return the scorer with one of the names in `get_scorer_names`. A function or None passes through."""
    if scoring is None or callable(scoring):
        return scoring
    return _SCORERS[check_choice("scoring", scoring, get_scorer_names())]


def get_scorer_names() -> list[str]:
    """List the names that `scoring` accepts. Losses start with "neg_", so that greater is better."""
    return sorted(_SCORERS)


def scorers_for(scoring: Any) -> dict[str, Any]:
    """Read a `scoring` setting: a list of names, a dict by name, or one scorer, which is named "score"."""
    if not names_several(scoring):
        return {"score": get_scorer(scoring)}
    if not scoring:
        raise ValueError("scoring is empty. Name at least one score.")
    if isinstance(scoring, Mapping):
        return {name: get_scorer(one) for name, one in scoring.items()}
    return {check_choice("scoring", name, get_scorer_names()): _SCORERS[name] for name in scoring}


def names_several(scoring: Any) -> bool:
    """Tell whether a `scoring` setting is a collection of scorers."""
    return isinstance(scoring, list | tuple | Mapping)


def scoring_model(
    scorers: Mapping[str, Any], model: Any, X: Data, y: Data, sample_weight: Data = None
) -> Work[dict[str, float]]:
    """Score a fitted model by each scorer (None for its own `score`), predicting once and with pauses."""
    weights = {} if sample_weight is None else {"sample_weight": sample_weight}
    answers: dict[str, Array] = {}
    scores = {}
    for index, (name, given) in enumerate(scorers.items()):
        scorer = _usual_scorer(model) if given is None else given
        if isinstance(scorer, Scorer):
            method = first_method(model, scorer.methods)
            if method not in answers:
                answers[method] = yield from as_part(predicting(model, X, method), index, len(scorers))
            scores[name] = scorer.judge(model, method, np.asarray(answers[method]), y, **weights)
        else:
            scores[name] = float(scorer(model, X, y, **weights))
            yield Step((index + 1) / len(scorers))
    return scores


def _usual_scorer(model: Any) -> Any:
    """Return what the model's `score` computes, as a scorer that can pause where that is known."""
    while isinstance(model, Pipeline):
        model = model[-1]
    if not hasattr(model, "score"):
        raise ValueError(f"{model!r} has no score of its own. Choose one with scoring.")
    known = {ClassifierMixin.score: _SCORERS["accuracy"], RegressorMixin.score: _SCORERS["r2"]}
    return known.get(type(model).score, _own_score)


def _own_score(model: Any, X: Data, y: Data, **weights: Data) -> Any:
    return model.score(X, y, **weights)
