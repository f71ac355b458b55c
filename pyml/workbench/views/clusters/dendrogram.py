"""The dendrogram, with a cut to drag."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import threshold_text
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Changes,
    Handle,
    Layer,
    Plot,
    Points,
    Rule,
    Segments,
)
from pyml.workbench.views.clusters import has_merges
from pyml.workbench.views.clusters.hierarchy import hierarchy
from pyml.workbench.views.shared.fitted_rows import MOST_NAMED_ROWS, row_number
from pyml.workbench.views.shared.registry import dragging, view

_MOST_MERGES = 400


@view("dendrogram", "Dendrogram", has_merges, rank=5)
def dendrogram(scene: Scene) -> Work[Plot]:
    model, n_rows = scene.model, scene.model.n_leaves_
    if n_rows < 2:
        raise Refusal("A dendrogram takes at least 2 examples.", prompt=True)
    tree = yield from hierarchy(scene)
    heights, tones = np.append(np.zeros(n_rows), model.distances_), tree.tones_at(model.labels_)
    nodes = np.arange(n_rows, 2 * n_rows - 1)[-_MOST_MERGES:]
    children = model.children_[nodes - n_rows]
    folded = children[(children >= n_rows) & (children < nodes[0])]
    left, top = tree.starts[folded] - 0.5, 1.08 * (heights[-1] or 1)
    cut, clusters = _cut_height(scene, top), counted(model.n_clusters_, "cluster")
    layers: list[Layer] = [
        Boxes(left, 0 * left, left + tree.sizes[folded], heights[folded], tones[folded], opacity=0.45),
        _branches(nodes, children, tree.middles, heights, tones),
        Rule("y", cut, clusters, "ink"),
        Handle(0.06 * n_rows - 0.5, cut, "Cut", "cut", along="y"),
    ]
    if scene.moment and scene.is_rewound:
        newest = [scene.moment.facts["node"]]
        layers.append(Points(tree.middles[newest], heights[newest], "accent", "ring", sizes=0.7))
    names = [row_number(scene, row) for row in tree.order] if n_rows <= MOST_NAMED_ROWS else None
    blocks = f" The top {len(nodes):,} merges are drawn; blocks represent the rest." if len(folded) else ""
    return Plot(
        summary=f"A dendrogram of {n_rows:,} examples, cut at {threshold_text(cut, scene.model.distances_)} "
        f"into {clusters}.",
        caption="Each bar joins two clusters at their distance. If the cut crosses only long vertical lines, "
        f"the clusters are well separated.{blocks}",
        hint="Drag the cut.",
        x=Axis("Examples", (-0.5, n_rows - 0.5), "linear" if names else "hidden", names),
        y=Axis(f"Distance ({model.linkage.replace('ward', 'Ward')} linkage)", (0, top)),
        layers=layers,
    )


@dragging("cut", has_merges)
def drag_cut(scene: Scene, index: int, x: float, y: float) -> Changes:
    return {"n_clusters": str(scene.model._clusters_left(None, y)), "distance_threshold": None}


def _cut_height(scene: Scene, top: float) -> float:
    """Return the height midway between the last merge that is made and the first that is not."""
    levels, n_made = [0, *scene.model.distances_, top], scene.model.n_leaves_ - scene.model.n_clusters_
    return float(levels[n_made] + levels[n_made + 1]) / 2


def _branches(nodes: Indices, children: Indices, x: Floats, heights: Floats, tones: Indices) -> Segments:
    """Return a stem up from each child, and the bar between the two."""
    left, right = children.T
    starts, ends = np.concatenate([left, right, left]), np.concatenate([left, right, right])
    bottoms, tops = heights[np.concatenate([left, right, nodes])], np.tile(heights[nodes], 3)
    colours = tones[np.concatenate([left, right, nodes])]
    return Segments(x[starts], bottoms, x[ends], tops, colours, width=2 if len(nodes) < 60 else 1.1)
