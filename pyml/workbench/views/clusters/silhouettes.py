"""Each row's silhouette, by cluster."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.metrics._clustering import silhouette_steps
from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Boxes, Labels, Layer, Plot, Rule
from pyml.workbench.views.clusters import has_clusters
from pyml.workbench.views.clusters.hierarchy import cluster_tones
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import view

_MOST_NAMED = 12


def row_silhouettes(X: Floats, labels: Indices) -> Work[Floats | None]:
    """Return the silhouettes of these rows under these labels, or None where they are not defined."""
    if not 1 < len(np.unique(labels)) < len(labels):
        return None
    return (yield from silhouette_steps(X, labels))


@view("silhouette", "Silhouette", has_clusters, rank=20)
def silhouettes(scene: Scene) -> Work[Plot]:
    rows, labels = scene.shown_clustered, scene.model.labels_
    tones = (yield from cluster_tones(scene))[rows]
    values = yield from scene.remember("silhouettes", lambda: row_silhouettes(scene.prepared.X[rows], tones))
    if values is None:
        raise Refusal("Silhouettes take at least 2 clusters, and more examples than clusters.", prompt=True)
    order = np.lexsort((-values, tones))
    present, groups, sizes = np.unique(tones[order], return_inverse=True, return_counts=True)
    gap = 0.03 * len(order) if len(present) <= _MOST_NAMED else 0
    tops = np.arange(len(order)) + gap * groups
    # Each bar reaches under the longer ones beside it, so that no seam shows between them.
    first, is_negative = tops[sizes.cumsum() - sizes][groups], values[order] < 0
    upper, lower = np.where(is_negative, [tops, first + sizes[groups]], [first, tops + 1])
    layers: list[Layer] = [
        Boxes(np.zeros(len(order)), upper, values[order], lower, tones[order]),
        Rule("x", 0, dashed=False),
        Rule("x", float(values.mean()), f"mean {number(values.mean())}", "ink"),
    ]
    if gap:
        middles = np.bincount(groups, tops + 0.5) / sizes
        layers.append(Labels(0 * middles, middles, [f"Cluster {tone + 1}" for tone in present], anchor="end"))
    n_noise = int((labels == NOISE).sum())
    left_out = f" Left out: {counted(n_noise, 'example')} in no cluster." if n_noise else ""
    return Plot(
        summary=f"The silhouettes of {len(order):,} examples in {len(present):,} clusters: "
        f"{number(values.mean())} on average.",
        caption="A bar for each example: near 1 it lies well inside its cluster, near 0 on a border, and "
        f"below 0 nearer to another.{left_out}{sampling_note(len(order), len(labels) - n_noise)}",
        x=Axis("Silhouette", (-1 if values.min() < -0.5 else -0.5, 1)),
        y=Axis("", (tops[-1] + 1 + gap, -0.07 * len(order)), "hidden"),
        layers=layers,
    )
