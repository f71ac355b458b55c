"""SSE and the mean silhouette for each number of clusters."""

from typing import Any

import numpy as np

from pyml import metrics
from pyml._core.steps import Step, Work, as_part, within
from pyml._core.types import Array, Floats, Indices
from pyml.base import clone, fitting
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Changes,
    Handle,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    axis_for,
    category_axis,
)
from pyml.workbench.views.clusters import has_centres, has_merges
from pyml.workbench.views.clusters.silhouettes import row_silhouettes
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import dragging, view

_MOST_CLUSTERS = 12
_TRIES = 3

# These do not depend on the chosen k, so they outlast a drag of it.
_groupings: Cache[list[Indices]] = Cache(2)
_silhouettes: Cache[Floats] = Cache(2)


def _takes_count(scene: Scene) -> bool:
    return has_centres(scene) or has_merges(scene)


@view("elbow", "Elbow", _takes_count, rank=10)
def elbow(scene: Scene) -> Work[Plot]:
    X, errors = scene.prepared.X[scene.shown_fitted], []
    for labels in (yield from _grouping(scene)):
        errors.append(metrics.sum_of_squared_errors(X, labels))
        yield Step(1.0)
    return _by_count(
        scene,
        errors,
        axis_for("SSE", errors, [0]),
        "SSE falls with every added cluster, so do not choose its lowest point. Look for the elbow, after "
        "which it falls slowly.",
    )


@view("cluster_count", "Best k", _takes_count, rank=30)
def silhouette_by_count(scene: Scene) -> Work[Plot]:
    groupings = yield from within(_grouping(scene), 0, 0.5)
    means = yield from within(_silhouettes.get(_key(scene), lambda: _judging(scene, groupings)), 0.5, 1)
    if np.isnan(means).all():
        raise Refusal("Silhouettes take at least 3 examples, not all the same.", prompt=True)
    best = int(np.nanargmax(means))
    return _by_count(
        scene,
        means.tolist(),
        axis_for("Mean silhouette", means, margin=0.12),
        f"The mean silhouette peaks where clusters are tight and far apart: here at k = {best + 1}, "
        f"with {number(means[best])}.",
    )


@dragging("cluster_count", _takes_count)
def drag_count(scene: Scene, index: int, x: float, y: float) -> Changes:
    count = min(max(round(x) + 1, 1), _MOST_CLUSTERS, len(scene.prepared.X))
    return {"n_clusters": str(count), "distance_threshold": None}


def _by_count(scene: Scene, values: list[float], up: Axis, advice: str) -> Plot:
    finished = scene.experiment.model
    k = finished.n_clusters_ if has_merges(scene) else finished.n_clusters
    level = values[k - 1] if k <= len(values) and np.isfinite(values[k - 1]) else up.domain[0]
    low, high = up.domain
    chosen: list[Layer] = [
        # Near the top, the handle would cover the label.
        Rule("x", k - 1, f"k = {k}" if level < low + 0.8 * (high - low) else ""),
        Handle(k - 1, level, "Clusters k", "cluster_count", along="x"),
    ]
    tries = "" if has_merges(scene) else f" Each k is the best of {_TRIES} k-means++ starts."
    tips = [f"k = {count}: {number(value)}" for count, value in enumerate(values, 1)]
    places = np.arange(len(values))
    return Plot(
        summary=f"{up.label} by number of clusters. {'; '.join(tips)}.",
        caption=advice + tries + sampling_note(len(scene.shown_fitted), len(scene.prepared.X)),
        x=category_axis("Clusters k", [str(place + 1) for place in places]),
        y=up,
        layers=[
            Line(places, values),
            Points(places, values, tips=tips),
            *(chosen if k <= len(values) else []),
        ],
    )


def _key(scene: Scene) -> tuple[str, str]:
    own = ("n_clusters", "distance_threshold", "init", "n_init")
    settings = {name: value for name, value in scene.experiment.model.get_params().items() if name not in own}
    return scene.prepared.key, repr(settings)


def _grouping(scene: Scene) -> Work[list[Indices]]:
    """Return the labels of the shown rows for k = 1, 2, …: by cutting the tree, or by fitting again."""
    model, rows = scene.experiment.model, scene.shown_fitted

    def each_count() -> Work[list[Indices]]:
        X, groupings, most = scene.prepared.X[rows], [], min(_MOST_CLUSTERS, len(rows))
        for k in range(1, most + 1):
            labelling = _cutting(model, k, rows) if has_merges(scene) else _refitting(model, k, X)
            groupings.append((yield from as_part(labelling, k - 1, most)))
        return groupings

    return _groupings.get(_key(scene), each_count)


def _cutting(model: Any, k: int, rows: Indices) -> Work[Indices]:
    yield Step(0.0)
    labels: Indices = model._cut(k).labels_[rows]
    return labels


def _refitting(model: Any, k: int, X: Array) -> Work[Indices]:
    other = clone(model).set_params(n_clusters=k, init="k-means++", n_init=_TRIES)
    labels: Indices = (yield from fitting(other, X, None)).labels_
    return labels


def _judging(scene: Scene, groupings: list[Indices]) -> Work[Floats]:
    X, means = scene.prepared.X[scene.shown_fitted], np.full(len(groupings), np.nan)
    for index, labels in enumerate(groupings):
        if (values := (yield from as_part(row_silhouettes(X, labels), index, len(means)))) is not None:
            means[index] = values.mean()
    return means
