"""The metrics by name, and their values for a supervised model's answers."""

from typing import TypeVar

import numpy as np

from pyml import metrics
from pyml._core.types import Array, Floats, Indices
from pyml.workbench.common.wording import shortened
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.fitted_state import Answers

Value = TypeVar("Value", float, Floats)

METRICS = {
    "accuracy": ("Accuracy", "The share of examples classified correctly."),
    "f1": ("F1", "The harmonic mean of precision and recall, averaged over the classes with equal weight."),
    "auc": (
        "AUC",
        "The chance that an example of a class is ranked above an example of another; random guessing "
        "scores 0.5.",
    ),
    "average_precision": (
        "Average precision",
        "The precision, averaged over all thresholds. Guessing scores the class's share of the examples.",
    ),
    "recall": ("Recall", "Of the examples that are in this class, the share that the model finds."),
    "precision": ("Precision", "Of the examples predicted to be in this class, the share that are."),
    "positive_f1": ("F1", "The harmonic mean of this class's precision and recall."),
    "log_loss": (
        "Log loss",
        "The mean of −ln(probability given to the true class). Lower is better; 0 is perfect.",
    ),
    "r2": ("R²", "The share of the target's variance that is explained; 0 is no better than its mean."),
    "rmse": ("RMSE", "The root of the mean squared error, in the target's units."),
    "mae": ("MAE", "The mean absolute error, in the target's units."),
    "clusters": ("Clusters", "How many clusters the model found."),
    "noise": ("Noise", "How many examples are in no cluster. SSE and the silhouette leave them out."),
    "bic": ("BIC", "−2 ln(likelihood), plus a cost for each parameter. Lower is better."),
    "sse": ("SSE", "The sum of squared distances from each example to the centroid of its cluster."),
    "silhouette": (
        "Silhouette",
        "From −1 to 1: how much nearer examples are to their own cluster than to the next.",
    ),
    "adjusted_rand": (
        "Adjusted Rand",
        "Agreement with the classes, which the model never saw; 0 is chance. An example in no cluster "
        "counts as a group of its own.",
    ),
    "explained_variance": ("Variance kept", "The share of the variance that the components keep."),
    "reconstruction_error": (
        "Reconstruction error",
        "The mean squared error of examples reconstructed from the components.",
    ),
    "outliers": ("Outliers", "How many examples are flagged."),
    "largest_factor": (
        "Largest factor",
        "A factor near 1 is as dense as its neighbours; far above 1 is an outlier.",
    ),
}
LOWER_IS_BETTER = ("log_loss", "rmse", "mae")
# These read a model's probabilities or decision values, so no threshold changes them.
OF_SCORES = ("auc", "average_precision", "log_loss")
OF_POSITIVE_CLASS = ("recall", "precision", "positive_f1")
_LONGEST_CLASS_NAME = 20


def measure(answers: Answers, plan: Plan) -> dict[str, float]:
    """Return each metric of a supervised task by name, leaving out those that these rows cannot give."""
    actual, predicted = answers.actual, answers.predicted
    if plan.task == "regression":
        spread = {"r2": metrics.r2_score(actual, predicted)} if len(actual) > 1 else {}
        values = spread | {
            "rmse": metrics.root_mean_squared_error(actual, predicted),
            "mae": metrics.mean_absolute_error(actual, predicted),
        }
    else:
        values = {
            "accuracy": metrics.accuracy_score(actual, predicted),
            "f1": metrics.f1_score(actual, predicted, average="macro"),
            **_of_positive_class(answers, plan.goal.positive),
            **_of_scores(answers, plan.goal.positive),
        }
    return {name: float(value) for name, value in values.items() if np.isfinite(value)}


def baseline_answers(trained_on: Array, like: Answers, task: str) -> Answers:
    """Answer every row with the mean of the training targets, or with their commonest class.

    The probability of each class is its share of the training rows.
    """
    if task == "regression":
        return Answers(like.rows, like.actual, np.full(len(like.rows), trained_on.mean()))
    counts = np.bincount(trained_on, minlength=0 if like.scores is None else like.scores.shape[1])
    scores = None if like.scores is None else np.tile(counts / counts.sum(), (len(like.rows), 1))
    return Answers(
        like.rows, like.actual, np.full(len(like.rows), counts.argmax()), scores, scores is not None
    )


def ranked_classes(actual: Indices, positive: int | None) -> list[int]:
    """Return the classes whose AUC and average precision are averaged, each against the rest."""
    present: list[int] = np.unique(actual).tolist()
    return [code for code in present if positive in (None, code)] if len(present) > 1 else []


def metric_label(metric: str, plan: Plan) -> str:
    """Name the class that a metric is about, where there is a choice: "Recall of yes"."""
    label, positive = METRICS[metric][0], plan.goal.positive
    if positive is None:
        return label
    is_one_against_rest = metric in ("auc", "average_precision") and len(plan.data.classes) > 2
    if metric in OF_POSITIVE_CLASS or is_one_against_rest:
        return f"{label} of {shortened(plan.data.class_names[positive], _LONGEST_CLASS_NAME)}"
    return label


def signed(value: Value, metric: str) -> Value:
    """Return a score, or a rise in one, so that larger is better."""
    return -value if metric in LOWER_IS_BETTER else value


def in_a_sentence(metric: str) -> str:
    label = METRICS[metric][0]
    return label.lower() if label[1].islower() else label


def _of_positive_class(answers: Answers, positive: int | None) -> dict[str, float]:
    if positive is None:
        return {}
    is_positive, is_called = answers.actual == positive, answers.predicted == positive
    hits, positives, called = (is_positive & is_called).sum(), is_positive.sum(), is_called.sum()
    shares = {
        "recall": (hits, positives),
        "precision": (hits, called),
        "positive_f1": (2 * hits, positives + called),
    }
    return {name: part / whole for name, (part, whole) in shares.items() if whole}


def _of_scores(answers: Answers, positive: int | None) -> dict[str, float]:
    actual, scores = answers.actual, answers.scores
    values: dict[str, float] = {}
    if scores is None:
        return {}
    if classes := ranked_classes(actual, positive):
        sides = [(actual == code, scores[:, code]) for code in classes]
        areas = [(metrics.roc_auc_score(*side), metrics.average_precision_score(*side)) for side in sides]
        values["auc"], values["average_precision"] = np.mean(areas, axis=0)
    if answers.are_probabilities and scores.shape[1] > 1:
        values["log_loss"] = metrics.log_loss(actual, scores, labels=np.arange(scores.shape[1]))
    return values
