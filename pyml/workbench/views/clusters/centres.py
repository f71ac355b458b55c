"""The centres on the main picture: their trails, and the grips by which the user places them."""

import json
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml.base import clone, fitting
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Changes, Handle, Key, Layer, Line, Points
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.clusters import has_centres
from pyml.workbench.views.shared.fitted_rows import places_of
from pyml.workbench.views.shared.registry import Overlay, Probe, dragging, overlay, probe

_MOST_GRIPS = 30
# Dragged centres are written into the link, which has room for about this many numbers.
_MOST_NUMBERS = 4000


@dataclass(frozen=True)
class Journey:
    """The centres (steps, k, columns) and the SSE after each step so far. The start has no SSE."""

    centres: Floats
    errors: Floats


def journey(scene: Scene) -> Work[Journey]:
    """Return the run that was kept, up to the timeline's step."""
    whole = yield from scene.remember("journey", lambda: _retracing(scene), by_step=False)
    steps = slice(scene.moment.number if scene.moment else None)
    return Journey(whole.centres[steps], whole.errors[steps])


@overlay(has_centres)
def centres_and_trails(scene: Scene, plane: Plane) -> Work[Overlay]:
    centres, kind = scene.model.cluster_centers_, scene.moment and scene.moment.kind
    tones, legend = np.arange(len(centres)), [Key("Centroid", "muted", "centre")]
    under: list[Layer] = []
    grips: list[Layer] = []
    if (places := _locate(scene, plane, centres)) is None:
        places, caption = _middles(scene, plane), "Each centroid is drawn at the middle of its examples."
        hint = ""
    else:
        visited = (yield from journey(scene)).centres
        under, grips = _trails(scene, plane, visited), _grips(scene, plane, *places)
        legend.append(Key("Its path", "ink", "line"))
        caption, hint = "", "Drag a centroid to choose the start yourself." if grips else ""
        if not isinstance(scene.model.init, str):
            caption = "With chosen positions, there is only one start."
            hint = "The Start menu restores random starts."
    if scene.moment and kind == "assign" and scene.moment.facts["iteration"]:
        moved = np.intersect1d(scene.moment.facts["moved_rows"], scene.shown_fitted)
        under.append(Points(*places_of(scene, plane, moved), mark="ring", sizes=0.9))
        legend += [Key("Changed cluster", "ink", "ring")] if len(moved) else []
    return Overlay(
        over=[*under, Points(*places, tones, "centre"), *grips],
        legend=legend,
        caption=caption,
        hint=hint,
        tones=np.full(len(scene.prepared.X), -1) if kind == "start" else None,
    )


@probe(has_centres)
def nearest_centre(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    X = plane.inputs_at(np.array([x]), np.array([y]))
    [cluster], [distances] = scene.model.predict(X), scene.model.transform(X)
    return Probe(f"Nearest to the centroid of cluster {cluster + 1}, at {number(distances[cluster])}.")


@dragging("centre", has_centres)
def drag_centre(scene: Scene, index: int, x: float, y: float) -> Work[Changes]:
    """Start from the centres on screen, with one moved along the plane; rewind, so that it stays put."""
    plane, centres = (yield from scene.plane()), scene.model.cluster_centers_.copy()
    if index >= len(centres) or (places := _locate(scene, plane, centres[index])) is None:
        return {}
    before, after = plane.inputs_at(np.append(places[0], x), np.append(places[1], y))
    centres[index] += after - before
    spreads = scene.prepared.X.std(axis=0)
    decimals = 3 - np.floor(np.log10(np.where(spreads > 0, spreads, 1))).astype(int)
    rounded = [list(map(round, centre, decimals.tolist())) for centre in centres.tolist()]
    return {"init": json.dumps(rounded, separators=(",", ":")), "view.step": "1"}


def _retracing(scene: Scene) -> Work[Journey]:
    finished, centres, errors = scene.experiment.model, [], []
    again = clone(finished).set_params(init=finished.initial_centers_)
    for step in fitting(again, scene.prepared.X, None):
        if step.kind:
            centres.append(step.facts["centers"])
            errors.append(step.facts.get("sse", np.nan))
        yield Step(step.progress)
    return Journey(np.array(centres), np.array(errors))


def centre_places(scene: Scene, plane: Plane) -> tuple[Floats, Floats]:
    """Return where the centres are drawn: at their own places, or else at the middles of their rows."""
    return _locate(scene, plane, scene.model.cluster_centers_) or _middles(scene, plane)


def _locate(scene: Scene, plane: Plane, centres: Floats) -> tuple[Floats, Floats] | None:
    """Components have lost what the columns held beside them, so they name no one place among columns."""
    is_reduced = plane.mode != "pca" and scene.plan.settings.optional_count("prep.pca")
    return None if is_reduced else plane.locate(centres)


def _middles(scene: Scene, plane: Plane) -> tuple[Floats, Floats]:
    x, y = plane.project(scene.prepared.rows)
    known, k = np.isfinite(x + y), len(scene.model.cluster_centers_)
    labels = scene.model.labels_[known]
    sizes = np.bincount(labels, minlength=k)
    across, up = (np.bincount(labels, part[known], k) / np.where(sizes, sizes, np.nan) for part in (x, y))
    return across, up


def _trails(scene: Scene, plane: Plane, visited: Floats) -> list[Layer]:
    n_steps, k, n_columns = visited.shape
    places = _locate(scene, plane, visited.reshape(-1, n_columns)) or ()
    # A gap after each centre's path lets one line draw them all.
    x, y = (np.vstack([part.reshape(n_steps, k), np.full(k, np.nan)]).T.ravel() for part in places)
    return [Line(x, y, width=1.5), Points(x, y, sizes=0.65)]


def _grips(scene: Scene, plane: Plane, x: Floats, y: Floats) -> list[Layer]:
    if len(x) > _MOST_GRIPS or scene.model.cluster_centers_.size > _MOST_NUMBERS:
        return []
    return [
        Handle(across, up, f"Centroid {index + 1}", "centre", index, "x" if plane.mode == "strip" else "xy")
        for index, (across, up) in enumerate(zip(x.tolist(), y.tolist(), strict=True))
    ]
