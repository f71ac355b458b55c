"""The start, the assignments and the updates of k-means, in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.clusters import has_centres
from pyml.workbench.views.clusters.centres import journey
from pyml.workbench.views.shared.registry import narrator

_MOST_TERMS = 5
_STARTS = {
    "k-means++": "on examples that k-means++ picks to lie far apart",
    "random": "on examples picked at random",
}


@narrator("start", has_centres)
def start(scene: Scene, facts: Mapping[str, Any]) -> str:
    init, centres = scene.model.init, facts["centers"]
    how = _STARTS[init] if isinstance(init, str) else "where you chose"
    is_short = len(centres) <= _MOST_TERMS and centres.shape[1] <= 2
    where = f": {listed([_point(centre) for centre in centres])}{_units(scene)}" if is_short else ""
    best = (
        f" Of {facts['n_starts']} starts, this one ends with the lowest SSE." if facts["n_starts"] > 1 else ""
    )
    return f"Start: put {counted(len(centres), 'centroid')} {how}{where}.{best} No example has a cluster yet."


@narrator("assign", has_centres)
def assign(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    moved = (
        counted(facts["moved"], "example changes", "examples change")
        if facts["moved"]
        else "no example changes"
    )
    changes = f", and {moved} cluster" if facts["iteration"] else ""
    sizes = listed([f"{size:,}" for size in facts["sizes"]])
    errors = yield from _errors(scene, facts)
    return f"Assign: each example joins its nearest centroid{changes}. Sizes: {sizes}. {errors}"


@narrator("update", has_centres)
def update(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    farthest = int(np.argmax(facts["shifts"]))
    centre, size, shift = facts["centers"][farthest], facts["sizes"][farthest], facts["shifts"][farthest]
    to = f", to Σx / n = {_point(centre * size)} / {size:,} = {_point(centre)}" if len(centre) <= 2 else ""
    units = _units(scene)
    move = (
        f"Centroid {farthest + 1} moves most, by {number(shift)}{to}{units}."
        if shift
        else "None has to move."
    )
    empty = listed([str(cluster + 1) for cluster in facts["refilled"]], 3)
    refill = f" Empty, and given the farthest example: cluster {empty}." if empty else ""
    errors = yield from _errors(scene, facts)
    return (
        f"Update {facts['iteration']}: each centroid moves to the mean of its examples.{refill} {move} "
        f"{errors}"
    )


def _errors(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    before, parts = (yield from journey(scene)).errors[-2], facts["cluster_sse"]
    terms = f"{' + '.join(number(part, 4) for part in parts)} = " if 1 < len(parts) <= _MOST_TERMS else ""
    fall = f", down by {number(before - facts['sse'])}" if before > facts["sse"] else ""
    ending = f" {_reason_to_stop(scene, facts)}" if scene.moment is scene.experiment.last else ""
    return f"SSE = {terms}{number(facts['sse'], 4)}{fall}.{ending}"


def _reason_to_stop(scene: Scene, facts: Mapping[str, Any]) -> str:
    if "moved" not in facts:
        return "It has converged, so no example would change cluster."
    if not facts["moved"]:
        return "It has converged: the clusters are the same, so the centroids would not move."
    if facts["iteration"] == scene.model.max_iter:
        return f"It stops before converging, at its limit of {counted(scene.model.max_iter, 'update')}."
    return "It stops here, because the last update moved the centroids by less than the tolerance."


def _point(values: Floats) -> str:
    return f"({', '.join(map(number, values))})"


def _units(scene: Scene) -> str:
    return ", in scaled units" if scene.plan.settings.flag("prep.scale") else ""
