"""The clusters so far on the main picture, and the newest merge: outlined, and in words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Line, Points
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.clusters import has_merges
from pyml.workbench.views.clusters.hierarchy import cluster_tones, hierarchy
from pyml.workbench.views.shared.fitted_rows import MOST_NAMED_ROWS, places_of, row_number
from pyml.workbench.views.shared.label_placement import labels_beside
from pyml.workbench.views.shared.registry import Overlay, narrator, overlay

_BY_TWO_ROWS = {"single": "closest", "complete": "farthest"}
_MOST_COLOURS = 12
_PADDING = 0.018
_NAMED_SIZE = 1.7


@overlay(has_merges)
def clusters_so_far(scene: Scene, plane: Plane) -> Work[Overlay]:
    tones, labels = (yield from cluster_tones(scene)), scene.model.labels_
    is_alone = (np.bincount(labels)[labels] == 1) & (scene.model.n_clusters_ > _MOST_COLOURS)
    drawn = Overlay(
        legend=[Key("Still alone", -1)] if is_alone.any() else [], tones=np.where(is_alone, -1, tones)
    )
    if len(labels) > MOST_NAMED_ROWS:
        return drawn
    rows = np.arange(len(labels))
    numbers = [row_number(scene, row) for row in rows.tolist()]
    x, y = places_of(scene, plane, rows)
    return replace(
        drawn, over=labels_beside(plane.x, plane.y, x, y, numbers), sizes=np.full(len(rows), _NAMED_SIZE)
    )


@overlay(lambda scene: has_merges(scene) and scene.is_rewound)
def newest_merge(scene: Scene, plane: Plane) -> Work[Overlay]:
    if not scene.moment:
        return Overlay()
    tree = yield from hierarchy(scene)
    parts = [tree.members(child) for child in scene.moment.facts["children"]]
    padding = _PADDING * (_NAMED_SIZE if len(tree.order) <= MOST_NAMED_ROWS else 1)
    layers: list[Layer] = [
        _outline(plane, *places, padding) for rows in parts if len((places := _drawn(scene, plane, rows))[0])
    ]
    if len(layers) == 2:
        if (by_rows := _BY_TWO_ROWS.get(scene.model.linkage)) is None:
            x, y = np.transpose([np.mean(_drawn(scene, plane, rows), axis=1) for rows in parts])
        else:
            x, y = places_of(scene, plane, (yield from _deciding_rows(scene, *parts)))
        layers += [
            Line(x, y, "accent", 2),
            *([] if by_rows else [Points(x, y, "accent", "cross", sizes=0.8)]),
        ]
        link = f" The line joins their {f'{by_rows} examples' if by_rows else 'means'}."
    else:
        link = ""
    return Overlay(
        over=layers,
        legend=[Key("Just merged", "accent", "dash")],
        caption=f"The two outlined clusters are the last to have merged.{link}",
    )


@narrator("merge", has_merges)
def merge_sentence(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    tree, linkage, distance = (yield from hierarchy(scene)), scene.model.linkage, facts["distance"]
    parts, (m, n) = [tree.members(child) for child in facts["children"]], facts["sizes"]
    first, second = (
        f"example {row_number(scene, rows[0])}" if len(rows) == 1 else f"a cluster of {len(rows):,} examples"
        for rows in parts
    )
    if linkage == "ward":
        gap = np.linalg.norm(
            scene.prepared.X[parts[0]].mean(axis=0) - scene.prepared.X[parts[1]].mean(axis=0)
        )
        how = (
            f"√(2mn / (m + n)) × the distance between their means = √(2·{m}·{n} / {m + n}) × "
            f"{number(float(gap))}"
        )
    elif linkage == "average":
        how = f"the mean over all pairs of their examples = {number(distance * m * n)} / ({m} × {n})"
    else:
        one, other = (row_number(scene, row) for row in (yield from _deciding_rows(scene, *parts)))
        how = f"that of their {_BY_TWO_ROWS[linkage]} examples = d(example {one}, example {other})"
    return (
        f"Merge {first} and {second}, the nearest two. By {linkage.replace('ward', 'Ward')} linkage their "
        f"distance is {how} = {number(distance)}. That leaves {counted(facts['n_clusters'], 'cluster')}."
    )


def _deciding_rows(scene: Scene, first: Indices, second: Indices) -> Work[Indices]:
    """Return the row of each cluster between which single or complete linkage measures."""
    from pyml.metrics._distances import distances_to

    def searching() -> Work[Indices]:
        X, height = scene.prepared.X, scene.model.distances_[-scene.model.n_clusters_]
        # A metric may learn from all the rows, so it is given them all, with the second cluster's in front.
        others = np.setdiff1d(np.arange(len(X)), second)
        distances = distances_to(X[np.concatenate([second, others])], scene.model.metric)
        best = np.inf, first[0], second[0]
        for block in distances.blocks(len(first)):
            misses = np.abs(distances(X[first[block]], slice(0, len(second))) - height)
            row, column = np.unravel_index(misses.argmin(), misses.shape)
            best = min(best, (misses[row, column], first[block][row], second[column]))
            yield Step(block.stop / len(first))
        return np.array(best[1:])

    return scene.remember("deciding rows", searching)


def _drawn(scene: Scene, plane: Plane, rows: Indices) -> tuple[Floats, Floats]:
    x, y = places_of(scene, plane, rows)
    known = np.isfinite(x + y)
    return x[known], y[known]


def _outline(plane: Plane, x: Floats, y: Floats, padding: float) -> Line:
    """Return a rounded hull: in each direction, a little beyond the point that lies farthest that way."""
    angles = np.linspace(0, 2 * np.pi, 73)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.column_stack(plane.shares(x, y))
    hull = points[(directions @ points.T).argmax(axis=1)] + padding * directions
    return Line(*plane.place(*hull.T), "accent", 1.25, dashed=True)
