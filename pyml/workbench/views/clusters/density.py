"""Clusters by density on the main picture: core and border points, and the neighbourhood of radius ε."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Mask
from pyml._core.wording import counted
from pyml.metrics._distances import Distances
from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.common.wording import threshold_text
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Points
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.clusters import has_core_points
from pyml.workbench.views.neighbours.around import ball, neighbourhood
from pyml.workbench.views.shared.fitted_rows import places_of, row_number, row_under_pointer
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe

_MOST_CIRCLES = 30


def core_mask(scene: Scene) -> Mask:
    return np.isin(np.arange(len(scene.prepared.X)), scene.model.core_sample_indices_)


def radius_text(scene: Scene) -> str:
    return f"ε = {threshold_text(scene.model.eps)}"


def distances_of(scene: Scene) -> Work[Distances]:
    def preparing() -> Work[Distances]:
        yield Step(0.0)
        distances: Distances = scene.model._distances_to(scene.prepared.X)
        return distances

    return scene.remember("distances", preparing, by_step=False)


@overlay(has_core_points)
def kinds_of_point(scene: Scene, plane: Plane) -> Overlay:
    is_core, labels = core_mask(scene), scene.model.labels_
    border = scene.shown_clustered[~is_core[scene.shown_clustered]]
    caption, hint = "", "Point at an example to see its neighbours within ε."
    if not is_core.any():
        caption = "No example is a core point, so all are noise."
        hint = "Raise ε: the k-distance picture shows how far."
    return Overlay(
        under=[Points(*places_of(scene, plane, border), labels[border], "ring", sizes=0.7)],
        sizes=np.where(is_core, 1.1, 0.7),
        legend=[Key("Core point", "ink"), Key("Border point", "ink", "ring")] if is_core.any() else [],
        caption=caption,
        hint=hint,
    )


@overlay(lambda scene: has_core_points(scene) and scene.is_rewound)
def searched_neighbourhoods(scene: Scene, plane: Plane) -> Work[Overlay]:
    if not scene.moment or scene.moment.kind == "core":
        return Overlay()
    facts, distances = scene.moment.facts, (yield from distances_of(scene))
    rows = np.intersect1d(facts["frontier"] if "frontier" in facts else facts["row"], scene.shown_fitted)
    x, y = places_of(scene, plane, rows)
    circles: list[Layer] = []
    for place in zip(x, y, strict=True) if len(rows) <= _MOST_CIRCLES else ():
        circles += ball(scene, plane, *place, scene.model.eps, distances)
    return Overlay(
        under=circles,
        over=[Points(x, y, "accent", "ring", sizes=0.9)],
        legend=[Key("Searched from", "accent", "ring")],
    )


@probe(has_core_points)
def neighbours_within_radius(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    model, distances = scene.model, (yield from distances_of(scene))
    row, x, y = row_under_pointer(scene, plane, x, y) or (None, x, y)
    query = plane.inputs_at(np.array([x]), np.array([y])) if row is None else scene.prepared.X[[row]]
    near, is_core = np.flatnonzero(model._neighbours(query, distances)), core_mask(scene)
    within = f"{counted(len(near), 'example')} within {radius_text(scene)}"
    if row is None:
        text = f"This place has {within}. A core point has {model.min_samples:,} or more."
    else:
        if is_core[row]:
            verdict = f"That is {model.min_samples:,} or more, so it is a core point."
        elif is_core[near].any():
            verdict = (
                f"That is under {model.min_samples:,}, but one is a core point, so it is a border point."
            )
        else:
            verdict = f"That is under {model.min_samples:,}, and none is a core point, so it is noise."
        cluster = "" if model.labels_[row] == NOISE else f", in cluster {model.labels_[row] + 1},"
        text = f"Example {row_number(scene, row)}{cluster} has {within}, itself included. {verdict}"
    drawn = np.intersect1d(near, scene.shown_fitted)
    return Probe(text, neighbourhood(scene, plane, x, y, drawn, model.eps, distances))
