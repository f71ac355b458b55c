"""The radius at which each row becomes a core point, in order of size: the usual way to choose ε."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Refusal
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Changes, Handle, Key, Plot, Points, Rule, axis_for
from pyml.workbench.views.clusters import has_core_points
from pyml.workbench.views.clusters.density import core_mask, distances_of, radius_text
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import dragging, view

# These do not depend on ε, so they outlast a drag of it.
_radii: Cache[Floats] = Cache(2)


@view("k_distance", "k-distance", has_core_points, rank=10)
def k_distances(scene: Scene) -> Work[Plot]:
    model, n_rows = scene.model, len(scene.prepared.X)
    if model.min_samples > n_rows:
        raise Refusal(
            f"With {counted(n_rows, 'example')}, none can have {model.min_samples:,} neighbours. Lower "
            "“Minimum points”.",
            prompt=True,
        )
    radii = yield from _core_radii(scene)
    order = np.argsort(-radii, kind="stable")
    ranks, radii, is_core = (
        np.arange(1, len(order) + 1),
        radii[order],
        core_mask(scene)[scene.shown_fitted][order],
    )
    outcome = (
        f"{int(is_core.sum()):,} of {counted(len(order), 'example')} are core points at {radius_text(scene)}"
    )
    return Plot(
        summary=f"The examples' k-distances, the largest first: {outcome}.",
        caption=f"Each example's distance to its k-th nearest example, for k = {model.min_samples:,}, itself "
        f"included. Those up to ε are core points.{sampling_note(len(order), n_rows)}",
        hint="Drag ε to where the curve flattens.",
        legend=[Key("Core point", "train"), Key("Other example", "muted")],
        x=Axis("Examples, in order of k-distance", (0, 1.03 * (len(order) + 1)), "whole"),
        y=axis_for("k-distance", radii, [0, model.eps], margin=0.08),
        layers=[
            Rule("y", model.eps, radius_text(scene), "accent"),
            Points(ranks[is_core], radii[is_core], "train", sizes=0.8),
            Points(ranks[~is_core], radii[~is_core], "muted", sizes=0.8),
            Handle(0.5 * len(order), model.eps, "Radius ε", "radius", along="y"),
        ],
    )


@dragging("radius", has_core_points)
def drag_radius(scene: Scene, index: int, x: float, y: float) -> Changes:
    return {"eps": f"{y:.3g}"} if y > 0 else {}


def _core_radii(scene: Scene) -> Work[Floats]:
    """Return each shown row's distance to its k-th nearest of all the rows, of which it is the first."""
    queries, k = scene.prepared.X[scene.shown_fitted], scene.model.min_samples

    def measuring() -> Work[Floats]:
        distances, radii = (yield from distances_of(scene)), np.empty(len(queries))
        for block in distances.blocks(len(queries)):
            radii[block] = np.partition(distances(queries[block]), k - 1, axis=1)[:, k - 1]
            yield Step(block.stop / len(queries))
        return radii

    return _radii.get((scene.prepared.key, repr(scene.model.get_params() | {"eps": None})), measuring)
