"""How DBSCAN finds core points, starts a cluster and grows it, in words."""

from collections.abc import Mapping
from typing import Any

from pyml._core.wording import counted
from pyml.workbench.catalog.roles import NOISE, cluster_count
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.clusters import has_core_points
from pyml.workbench.views.clusters.density import radius_text
from pyml.workbench.views.shared.fitted_rows import row_number
from pyml.workbench.views.shared.registry import narrator


@narrator("core", has_core_points)
def core(scene: Scene, facts: Mapping[str, Any]) -> str:
    model = scene.model
    return (
        f"Count each example's neighbours within {radius_text(scene)}, itself included. An example with "
        f"{model.min_samples:,} or more is a core point, and is drawn larger: "
        f"{len(model.core_sample_indices_):,} of {counted(len(model.labels_), 'example')}."
    )


@narrator("seed", has_core_points)
def seed(scene: Scene, facts: Mapping[str, Any]) -> str:
    return (
        f"Start cluster {facts['cluster'] + 1} at example {row_number(scene, facts['row'])}, the first "
        f"core point that has no cluster. It has {counted(int(facts['size']), 'neighbour')}, itself included."
    )


@narrator("expand", has_core_points)
def expand(scene: Scene, facts: Mapping[str, Any]) -> str:
    n_joined, n_core = len(facts["joined"]), facts["n_core"]
    size = counted(int((scene.model.labels_ == facts["cluster"]).sum()), "example")
    found = (
        f"{counted(n_joined, 'example joins', 'examples join')}, {n_core:,} core and {n_joined - n_core:,} "
        "border"
        if n_joined
        else "no example joins"
    )
    state = f"The cluster now has {size}." if n_core else f"With no new core point, it is complete at {size}."
    return (
        f"Grow cluster {facts['cluster'] + 1} by the neighbours of its "
        f"{counted(len(facts['frontier']), 'newest core point')}: {found}. {state}"
    )


@narrator("noise", has_core_points)
def noise(scene: Scene, facts: Mapping[str, Any]) -> str:
    model = scene.model
    n_core, n_noise = len(model.core_sample_indices_), int((model.labels_ == NOISE).sum())
    n_border = len(model.labels_) - n_core - n_noise
    return (
        f"No core point is left to start from. The result is {counted(cluster_count(model), 'cluster')}, "
        f"with {counted(n_core, 'core point')} and {counted(n_border, 'border point')}. That leaves "
        f"{counted(n_noise, 'noise point')}, with no core point within {radius_text(scene)}."
    )
