"""How good a model is: on its training rows, on the test rows, and beside one that ignores the columns."""

from dataclasses import dataclass

import numpy as np

from pyml import metrics
from pyml._core.steps import Step, Work, as_part
from pyml.base import predicting
from pyml.metrics._clustering import silhouette_steps
from pyml.workbench.catalog.roles import CLUSTERER, NOISE, OUTLIER_DETECTOR, PROJECTOR, cluster_count
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene
from pyml.workbench.results.metrics import METRICS, baseline_answers, measure, metric_label

_USUAL = {"classification": ("accuracy", "f1", "auc"), "regression": ("r2", "rmse", "mae")}
_ABOUT_ONE_CLASS = ("auc", "average_precision", "recall", "precision", "accuracy")


@dataclass(frozen=True)
class Score:
    """A score that cannot be computed is None. The baseline is scored on the test rows, if there are any.

    The page shows a score that `is_minor` only when asked.
    """

    metric: str
    label: str
    help: str
    train: float | None
    test: float | None = None
    baseline: float | None = None
    is_minor: bool = False


def scores_of(scene: Scene) -> Work[list[Score]]:
    """Return the scores of the model at the scene's step, the main score first."""
    by_role = {CLUSTERER: _clustering, PROJECTOR: _projection, OUTLIER_DETECTOR: _outliers}
    scoring = by_role.get(scene.role, _supervised)
    # A score that is undefined is left out, which says all that its warning would.
    return scene.remember("scores", lambda: noting_warnings(scoring(scene), []))


def agreement_with_classes(scene: Scene) -> float:
    """Return the adjusted Rand index of a clusterer. Rows of noise share no cluster, so each is set apart."""
    labels, known = scene.model.labels_, scene.data.has_target
    groups = np.where(labels == NOISE, NOISE - np.arange(len(labels)), labels)
    return metrics.adjusted_rand_score(scene.data.codes[known], groups[known])


def leading_metrics(plan: Plan) -> list[str]:
    """List the metrics that the goal makes important, the main score first."""
    goal = plan.goal
    is_about_class = plan.settings.text("goal.positive") or (goal.is_rare and plan.data.source.is_table)
    others = _ABOUT_ONE_CLASS if is_about_class and goal.positive is not None else _USUAL[plan.task]
    return list(dict.fromkeys([goal.metric, *others]))


def _supervised(scene: Scene) -> Work[list[Score]]:
    plan = scene.plan
    train = yield from as_part(scene.answers("train"), 0, 2)
    held_out, part = yield from as_part(scene.held_out_answers(), 1, 2)
    on_train, on_test = measure(train, plan), measure(held_out, plan) if part == "test" else {}
    baseline = measure(baseline_answers(train.actual, held_out, plan.task), plan)
    leading = leading_metrics(plan)
    return [
        Score(
            name,
            metric_label(name, plan),
            METRICS[name][1],
            on_train.get(name),
            on_test.get(name),
            baseline.get(name),
            name not in leading,
        )
        for name in dict.fromkeys([*leading, *METRICS])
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
    is_asked = scene.offers("n_clusters") or scene.offers("n_components")
    if not (is_asked and clustered.all()):
        values = {"clusters": cluster_count(scene.model), "noise": int((~clustered).sum())}
    if scene.offers("bic"):
        values["bic"] = scene.model.bic(X)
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
        names["silhouette"] += f" of {MOST_POINTS:,} examples"
    return [Score(name, names[name], METRICS[name][1], value) for name, value in values.items()]
