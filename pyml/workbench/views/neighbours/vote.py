"""The neighbours of the place under the pointer, and their vote or their mean."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import listed
from pyml.workbench.common.wording import factor, number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Boxes, Layer, Points, Segments
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.neighbours import asks_neighbours
from pyml.workbench.views.neighbours.around import neighbourhood
from pyml.workbench.views.shared.fitted_rows import places_of
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe

_MOST_TERMS = 6


@overlay(asks_neighbours)
def invitation(scene: Scene, plane: Plane) -> Overlay:
    return Overlay(hint="Point at a place, or tap it, to see the neighbours that decide it.")


@probe(asks_neighbours)
def neighbours_here(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    model = scene.model
    distances, neighbours = yield from model._neighbor_steps(plane.inputs_at(np.array([x]), np.array([y])))
    words = _mean if scene.plan.task == "regression" else _vote
    if plane.mode == "curve":
        mean = scene.prepared.scale.restored(model._predict_from(distances, neighbours)[0])
        layers = _on_curve(scene, plane, x, neighbours[0], mean)
    else:
        layers = neighbourhood(scene, plane, x, y, neighbours[0], distances[0, -1], scene.model._distances())
    nearest = f"The {model.n_neighbors:,} nearest, within {number(distances[0, -1])}"
    return Probe(f"{nearest}: {words(scene, distances, neighbours)}.", layers)


def _vote(scene: Scene, distances: Floats, neighbours: Indices) -> str:
    model = scene.model
    shares = model._shares_among(distances, neighbours)[0]
    ranked = [code for code in np.argsort(-shares, kind="stable") if shares[code]]
    if model.weights != "uniform":
        votes = [f"{percent(shares[code])} for {model.classes_[code]}" for code in ranked]
        return f"weighted by 1/distance, {listed(votes, 4)}"
    return listed(
        [f"{shares[code] * model.n_neighbors:.0f} for {model.classes_[code]}" for code in ranked], 4
    )


def _mean(scene: Scene, distances: Floats, neighbours: Indices) -> str:
    model = scene.model
    targets, mean = (
        model.training_targets_[neighbours[0]],
        number(model._predict_from(distances, neighbours)[0]),
    )
    of = "" if scene.prepared.scale.kind == "none" else f" of {scene.fitted_target}"
    if model.weights != "uniform":
        return f"weighted by 1/distance, their mean{of} is {mean}"
    total = (
        f"({' + '.join(map(factor, targets))})" if 1 < len(targets) <= _MOST_TERMS else number(targets.sum())
    )
    return f"mean{of} = {total} / {len(targets):,} = {mean}"


def _on_curve(scene: Scene, plane: Plane, x: float, neighbours: Indices, mean: float) -> list[Layer]:
    """Shade the stretch that the neighbours come from, and tie each to the level of their mean."""
    across, up = places_of(scene, plane, neighbours)
    left, right = np.nanmin([x, *across]), np.nanmax([x, *across])
    bottom, top = plane.y.domain
    return [
        Boxes([left], [bottom], [right], [top], "muted", opacity=0.15),
        Segments(across, up, across, np.full(len(up), mean), "accent", opacity=0.6),
        Segments([left], [mean], [right], [mean], "accent", width=2),
        Points(across, up, "accent", "ring", sizes=0.9),
        Points([x], [mean], "accent", "centre", sizes=0.6),
    ]
