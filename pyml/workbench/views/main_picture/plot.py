"""The main picture: the rows on the plane, over the model's surface, curve or clusters."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Indices
from pyml._core.wording import counted, listed
from pyml.workbench.catalog.roles import CLUSTERER, NOISE, cluster_count
from pyml.workbench.common.wording import number
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.results.fitted_state import Scene, shown_rows
from pyml.workbench.results.picture_types import Key, Layer, Line, Plot, Points, Ramp
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.results.segment_names import cluster_name, given_names
from pyml.workbench.views.main_picture.slice_note import slice_note
from pyml.workbench.views.main_picture.surface import (
    along_curve,
    amount_surface,
    class_surface,
    cluster_surface,
    ramp_positions,
)
from pyml.workbench.views.shared.fitted_rows import MOST_NAMED_ROWS
from pyml.workbench.views.shared.registry import Overlay, offers

_MOST_KEYS = 12
_FADED = 0.45


def main_kind(scene: Scene, plane: Plane) -> str:
    if scene.plan.task == "unsupervised":
        return "clusters" if scene.role is CLUSTERER else "scatter"
    return "curve" if plane.mode == "curve" else "surface"


def main_picture(scene: Scene, plane: Plane) -> Work[Plot]:
    ground = yield from scene.remember(
        "ground", lambda: model_layers(scene, plane, scene.predictor), by_plane=True
    )
    overlays: list[Overlay] = []
    for offer in offers(scene, ["overlay"]):
        overlays.append((yield from offer.result(scene, plane)))
    points = scene_points(scene, plane, overlays)
    under = [layer for overlay in overlays for layer in overlay.under]
    over = [layer for overlay in overlays for layer in overlay.over]
    layers = [
        *(_curves_on_top(under, points, ground) if plane.mode == "curve" else [*ground, *under, points]),
        *over,
    ]
    warning = (yield from slice_note(scene, plane, ground[0])) if ground else ""
    captions = [
        warning,
        *(overlay.caption for overlay in overlays),
        plane.caption,
        _omissions(scene.data, plane),
    ]
    return Plot(
        summary=f"{scene.plan.entry.name} on {_summary(scene.data, plane)}",
        caption=" ".join(filter(None, captions)),
        hint=" ".join(overlay.hint for overlay in overlays if overlay.hint),
        legend=[*_legend(scene, plane, points), *(key for overlay in overlays for key in overlay.legend)],
        ramp=_ramp(scene.data) if points.amounts is not None else None,
        x=plane.x,
        y=plane.y,
        layers=layers,
        square=True,
    )


def data_picture(data: Dataset, plane: Plane) -> Plot:
    """The rows alone, for when no model can be fitted to them."""
    rows = shown_rows(len(data.table))
    x, y = plane.project(rows)
    points = Points(x, y, "train" if data.task == "regression" else data.codes[rows])
    keys = _keys(data.class_names)
    return Plot(
        summary=_summary(data, plane), legend=keys, x=plane.x, y=plane.y, layers=[points], square=True
    )


def small_picture(
    scene: Scene, plane: Plane, model: Any, classes: Indices | None = None, *, overlay: Overlay | None = None
) -> Work[Plot]:
    """A coarse main picture of another model on the same plane, such as a member of an ensemble."""
    ground = yield from model_layers(scene, plane, model, classes, small=True)
    overlay = overlay or Overlay()
    points = scene_points(scene, plane, [overlay], most=300)
    if plane.mode == "curve":
        layers = [*overlay.under, replace(points, opacity=_FADED), *ground]
    else:
        layers = [*ground, *overlay.under, points]
    return Plot(summary=_summary(scene.data, plane), x=plane.x, y=plane.y, layers=layers, square=True)


def model_layers(
    scene: Scene, plane: Plane, model: Any, classes: Indices | None = None, *, small: bool = False
) -> Work[list[Layer]]:
    """Return a model's surface or curve. `classes` places its classes among the data's, if they are codes."""
    if scene.plan.task == "classification":
        tones = scene.data.codes_of(model.classes_) if classes is None else classes
        return [(yield from class_surface(scene, plane, model, tones, small=small))]
    if scene.plan.task == "unsupervised":
        assigns = scene.role is CLUSTERER and hasattr(model, "predict")
        return [(yield from cluster_surface(scene, plane, model))] if assigns else []
    if plane.mode == "curve":
        return [Line(*(yield from along_curve(plane, model)), width=1.5 if small else 2.5)]
    return [(yield from amount_surface(scene, plane, model, small=small))]


def scene_points(
    scene: Scene, plane: Plane, overlays: list[Overlay] | None = None, most: int | None = None
) -> Points:
    """Return the shown rows: coloured by class, cluster or amount, and hollow if held out."""
    data, split, n_rows = scene.data, scene.prepared.split, len(scene.data.table)
    rows = scene.shown_rows[:: -(-len(scene.shown_rows) // most)] if most else scene.shown_rows
    x, y = plane.project(rows)
    tones, sizes, is_test = data.codes.copy(), np.ones(n_rows), np.zeros(n_rows, dtype=bool)
    tones[split.unlabelled], sizes[split.unlabelled], is_test[split.test] = -1, 0.7, True
    if scene.role is CLUSTERER:
        tones = scene.model.labels_
    for overlay in overlays or ():
        tones, sizes = _patched(tones, scene, overlay.tones), _patched(sizes, scene, overlay.sizes)
    points = Points(x, y, tones[rows], hollow=is_test[rows], sizes=sizes[rows], row_ids=data.rows[rows])
    if scene.plan.task != "regression":
        return points
    amounts = None if plane.mode == "curve" else ramp_positions(data.y, data.y[rows])
    return replace(points, tones="train", amounts=amounts)


def _curves_on_top(under: list[Layer], points: Points, ground: list[Layer]) -> list[Layer]:
    """A curve belongs over its points, which step back where there are several curves to tell apart."""
    curves = [layer for layer in under if isinstance(layer, Line) and np.isfinite(layer.x).all()]
    rest = [layer for layer in under if not any(layer is curve for curve in curves)]
    return [*rest, replace(points, opacity=_FADED) if len(curves) > 1 else points, *curves, *ground]


def _patched(by_row: Array, scene: Scene, by_fitted_row: Array | None) -> Array:
    if by_fitted_row is None:
        return by_row
    patched = by_row.copy()
    patched[scene.prepared.rows] = by_fitted_row
    return patched


def _legend(scene: Scene, plane: Plane, points: Points) -> list[Key]:
    tones = np.unique(points.tones).tolist()
    if scene.role is CLUSTERER:
        return _cluster_keys(scene)
    keys = _keys(scene.data.class_names)
    if scene.plan.task == "classification" and -1 in tones:
        keys.append(Key("Unlabelled", -1))
    if plane.mode == "curve":
        keys += [Key("Prediction", "ink", "line"), Key("Training example", "train")]
    if len(scene.prepared.split.test):
        keys.append(Key("Test example", "train" if plane.mode == "curve" else "muted", "hollow"))
    return keys


def _cluster_keys(scene: Scene) -> list[Key]:
    count = cluster_count(scene.model)
    # Where each point has its row's number beside it, numbered clusters would only confuse.
    has_numbers = scene.offers("children_") and len(scene.data.table) <= MOST_NAMED_ROWS
    given = given_names(scene.plan.settings)
    names = [] if has_numbers or count > _MOST_KEYS else [cluster_name(given, each) for each in range(count)]
    return _keys(names) + ([Key(scene.noise_name, NOISE)] if NOISE in scene.model.labels_ else [])


def _keys(names: list[str]) -> list[Key]:
    keys = [Key(name, tone) for tone, name in enumerate(names[:_MOST_KEYS])]
    more = len(names) - len(keys)
    return [*keys, Key(f"and {more} more", "muted", "line")] if more else keys


def _ramp(data: Dataset) -> Ramp:
    return Ramp(str(data.target), number(np.nanmin(data.y)), number(np.nanmax(data.y)))


def _omissions(data: Dataset, plane: Plane) -> str:
    x, y = plane.project(shown_rows(len(data.table)))
    drawn = int(np.isfinite(x + y).sum())
    if len(x) < len(data.table):
        return f"{drawn:,} of the {len(data.table):,} examples are drawn, chosen at random."
    return (
        (f"Not drawn: {counted(len(x) - drawn, 'example')} with a missing value on these axes.")
        if drawn < len(x)
        else ""
    )


def _summary(data: Dataset, plane: Plane) -> str:
    classes = f", in the classes {listed(data.class_names)}" if data.class_names else ""
    axes = listed([axis.label for axis in (plane.x, plane.y) if axis.label])
    return f"{counted(len(data.table), 'example')}{classes}, by {axes}."
