"""How good a model is: on its training rows, on the test rows, and beside one that ignores the columns."""

from dataclasses import dataclass

import numpy as np

from pyml import metrics
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array
from pyml.base import predicting
from pyml.metrics._clustering import silhouette_steps
from pyml.workbench.catalog.roles import CLUSTERER, NOISE, OUTLIER_DETECTOR, PROJECTOR, cluster_count
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.results.fitted_state import MOST_POINTS, Answers, Scene

METRICS = {
    "accuracy": ("Accuracy", "The share of rows classified rightly."),
    "f1": ("F1", "Balances precision and recall, averaged over the classes, so a rare class counts too."),
    "auc": ("AUC", "The chance that a row of a class is ranked above a row of another; 0.5 is guessing."),
    "r2": ("R²", "The share of the target's variance that is explained; 0 is no better than its mean."),
    "rmse": ("RMSE", "The root of the mean squared error, in the target's units."),
    "mae": ("MAE", "The mean absolute error, in the target's units."),
    "clusters": ("Clusters", "How many clusters the model found."),
    "noise": ("Noise", "How many rows are in no cluster. SSE and the silhouette leave them out."),
    "sse": ("SSE", "The sum of squared distances from each row to the centre of its cluster."),
    "silhouette": (
        "Silhouette",
        "From −1 to 1: how much nearer rows are to their own cluster than to the next.",
    ),
    "adjusted_rand": (
        "Adjusted Rand",
        "Agreement with the classes, which the model never saw; 0 is chance. A row in no cluster counts as a "
        "group of its own.",
    ),
    "explained_variance": ("Variance kept", "The share of the variance that the components keep."),
    "reconstruction_error": (
        "Rebuilding error",
        "The mean squared error of rows rebuilt from the components.",
    ),
    "outliers": ("Outliers", "How many rows are flagged."),
    "largest_factor": (
        "Largest factor",
        "A factor near 1 is as dense as its neighbours; far above 1 is an outlier.",
    ),
}


@dataclass(frozen=True)
class Score:
    """A score that cannot be computed is None. The baseline is scored on the test rows, if there are any."""

    metric: str
    label: str
    help: str
    train: float | None
    test: float | None = None
    baseline: float | None = None


def scores_of(scene: Scene) -> Work[list[Score]]:
    """Return the scores of the model at the scene's step, the headline score first."""
    by_role = {CLUSTERER: _clustering, PROJECTOR: _projection, OUTLIER_DETECTOR: _outliers}
    scoring = by_role.get(scene.role, _supervised)
    # A score that is undefined is left out, which says all that its warning would.
    return scene.remember("scores", lambda: noting_warnings(scoring(scene), []))


def measure(answers: Answers, task: str) -> dict[str, float]:
    """Return each metric of a supervised task by name, leaving out those that these rows cannot give."""
    actual, predicted = answers.actual, answers.predicted
    if task == "regression":
        spread = {"r2": metrics.r2_score(actual, predicted)} if len(actual) > 1 else {}
        values = spread | {
            "rmse": metrics.root_mean_squared_error(actual, predicted),
            "mae": metrics.mean_absolute_error(actual, predicted),
        }
    else:
        values = {
            "accuracy": metrics.accuracy_score(actual, predicted),
            "f1": metrics.f1_score(actual, predicted, average="macro"),
        }
        if answers.scores is not None and len(present := np.unique(actual)) > 1:
            ranked = present[1:] if answers.scores.shape[1] == 2 else present
            areas = [metrics.roc_auc_score(actual == code, answers.scores[:, code]) for code in ranked]
            values["auc"] = float(np.mean(areas))
    return {name: float(value) for name, value in values.items() if np.isfinite(value)}


def baseline_answers(trained_on: Array, like: Answers, task: str) -> Answers:
    """Answer every row with the commonest class, or the mean, of the training targets."""
    guess = trained_on.mean() if task == "regression" else np.bincount(trained_on).argmax()
    scores = None if like.scores is None else np.zeros_like(like.scores)
    return Answers(like.rows, like.actual, np.full(len(like.rows), guess), scores)


def agreement_with_classes(scene: Scene) -> float:
    """Return the adjusted Rand index of a clusterer. Rows of noise share no cluster, so each is set apart."""
    labels, known = scene.model.labels_, scene.data.has_target
    groups = np.where(labels == NOISE, NOISE - np.arange(len(labels)), labels)
    return metrics.adjusted_rand_score(scene.data.codes[known], groups[known])


def _supervised(scene: Scene) -> Work[list[Score]]:
    task = scene.plan.task
    train = yield from as_part(scene.answers("train"), 0, 2)
    held_out, part = yield from as_part(scene.held_out_answers(), 1, 2)
    on_train, on_test = measure(train, task), measure(held_out, task) if part == "test" else {}
    baseline = measure(baseline_answers(train.actual, held_out, task), task)
    return [
        Score(name, *METRICS[name], on_train.get(name), on_test.get(name), baseline.get(name))
        for name in METRICS
        if name in on_train or name in on_test
    ]


def _projection(scene: Scene) -> Work[list[Score]]:
    model, X, values = scene.model, scene.prepared.X, {}
    if scene.offers("explained_variance_ratio_"):
        values["explained_variance"] = float(model.explained_variance_ratio_.sum())
    rebuilt = model.inverse_transform((yield from predicting(model, X, "transform")))
    values["reconstruction_error"] = float(np.mean((X - rebuilt) ** 2))
    return [Score(name, *METRICS[name], value) for name, value in values.items()]


def _outliers(scene: Scene) -> Work[list[Score]]:
    factors = -scene.model.negative_outlier_factor_
    values = {"outliers": int((factors > -scene.model.offset_).sum()), "largest_factor": float(factors.max())}
    yield Step(1.0)
    return [Score(name, *METRICS[name], value) for name, value in values.items()]


def _clustering(scene: Scene) -> Work[list[Score]]:
    X, labels, data = scene.prepared.X, scene.model.labels_, scene.data
    clustered = labels != NOISE
    values: dict[str, float | None] = {}
    if not (scene.offers("n_clusters") and clustered.all()):
        values = {"clusters": cluster_count(scene.model), "noise": int((~clustered).sum())}
    values |= {"sse": None, "silhouette": None}
    # Between an assignment and its update, the centres are not yet the means of their rows.
    if scene.offers("inertia_"):
        values["sse"] = scene.model.inertia_
    elif clustered.any():
        values["sse"] = float(metrics.sum_of_squared_errors(X[clustered], labels[clustered]))
    rows = scene.shown_clustered
    if 1 < len(np.unique(labels[rows])) < len(rows):
        values["silhouette"] = float((yield from silhouette_steps(X[rows], labels[rows])).mean())
    if len(data.classes) > 1:
        values["adjusted_rand"] = agreement_with_classes(scene)
    names = {name: METRICS[name][0] for name in values} | {"noise": scene.noise_name}
    if len(X) > MOST_POINTS:
        names["silhouette"] += f" of {MOST_POINTS:,} rows"
    return [Score(name, names[name], METRICS[name][1], value) for name, value in values.items()]
