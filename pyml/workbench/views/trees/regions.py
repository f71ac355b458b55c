"""A tree on the main picture: its cuts, the region of a node, and the path of a place."""

from dataclasses import replace

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array
from pyml.base import predicting
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Line
from pyml.workbench.results.plot_plane import ColumnPlane, Plane
from pyml.workbench.views.main_picture.plot import scene_points
from pyml.workbench.views.main_picture.surface import leaves_on_grid
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe
from pyml.workbench.views.trees.grid_shapes import borders, veil
from pyml.workbench.views.trees.outline import Outline, chosen_output, has_tree, is_tree, outline_of

# With more splits than this, their lines would hide the points.
_MOST_CUTS = 100
_SLANT = "A split on another feature appears slanted."
_HINT = "Point at a place, or tap it, to see its path in the tree."


@overlay(is_tree)
def cuts(scene: Scene, plane: Plane) -> Work[Overlay]:
    outline = yield from outline_of(scene)
    if not (outline.splits and plane.is_continuous):
        return Overlay()
    stops = outline.stops((yield from nodes_on_grid(scene, plane, outline)))
    layers: list[Layer] = []
    if len(outline.splits) <= _MOST_CUTS:
        layers.append(Line(*borders(plane, stops), width=1, opacity=0.15 if plane.mode == "curve" else 0.3))
    if not scene.is_rewound:
        follows = isinstance(plane, ColumnPlane) and plane.trends
        return Overlay(under=layers, caption=_SLANT if follows else "", hint=_HINT)
    x, y = borders(plane, stops, outline.descends(stops, outline.splits[-1]))
    if not len(x):
        return Overlay(under=layers, caption="The newest split does not cross this plane.")
    return Overlay(
        under=[*layers, Line(x, y, "accent")], legend=[Key("Newest split", "accent", "line")], hint=_HINT
    )


@probe(has_tree, of="node")
def region_of_node(scene: Scene, plane: Plane, node: int) -> Work[Probe]:
    outline = yield from outline_of(scene)
    # The pointer may rest on a node of the tree before this one.
    if not 0 <= node < outline.tree.node_count:
        return Probe()
    path = outline.path(node)
    inside = outline.descends((yield from nodes_on_grid(scene, plane, outline)), path[-1])
    reached = yield from scene.remember(
        ("nodes of rows", chosen_output(scene)),
        lambda: _nodes_of_rows(scene, outline),
        by_step=not is_tree(scene),
    )
    points = scene_points(scene, plane)
    own = replace(points, x=np.where(outline.descends(reached, path[-1]), points.x, np.nan))
    place = " and ".join(outline.conditions(path[-1])) or "The root"
    absence = "" if inside.any() else " Its region does not show on this plane."
    layers: list[Layer] = [veil(plane, ~inside), Line(*borders(plane, inside), width=1.5), own]
    return Probe(f"{place} → {outline.contents(path[-1])}.{absence}", layers, path)


@probe(has_tree)
def path_of_place(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    outline = yield from outline_of(scene)
    path = outline.path(int(outline.model.apply(plane.inputs_at(np.array([x]), np.array([y])))[0]))
    if not is_tree(scene) or len(path) == 1:
        return Probe(nodes=path)
    inside = outline.descends((yield from nodes_on_grid(scene, plane, outline)), path[-1])
    outline_of_leaf = Line(*borders(plane, inside), width=1.5)
    return Probe(f"Path: {', '.join(outline.conditions(path[-1]))}.", [outline_of_leaf], path)


def cuts_of_member(scene: Scene, plane: Plane) -> Work[list[Layer]]:
    """Return the borders between the leaves of an ensemble's newest tree, if any cross the plane."""
    x, y = borders(plane, (yield from nodes_on_grid(scene, plane, (yield from outline_of(scene)))))
    return [Line(x, y, "accent", 1.5)] if len(x) and plane.is_continuous else []


def nodes_on_grid(scene: Scene, plane: Plane, outline: Outline) -> Work[Array]:
    """Return the node of the finished tree that each place reaches."""
    return scene.remember(
        ("nodes on grid", chosen_output(scene)),
        lambda: leaves_on_grid(scene, plane, outline.model),
        by_step=not is_tree(scene),
        by_plane=True,
    )


def _nodes_of_rows(scene: Scene, outline: Outline) -> Work[Array]:
    return (
        yield from predicting(outline.model, (yield from scene.experiment.inputs(scene.shown_rows)), "apply")
    )
