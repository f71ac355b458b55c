"""Pictures of models that group rows."""

from pyml.workbench.catalog.roles import CLUSTERER
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_clusters(scene: Scene) -> bool:
    return scene.role is CLUSTERER


def has_centres(scene: Scene) -> bool:
    return has_clusters(scene) and scene.offers("cluster_centers_", "initial_centers_")


def has_merges(scene: Scene) -> bool:
    return has_clusters(scene) and scene.offers("children_", "distances_")


def has_core_points(scene: Scene) -> bool:
    return has_clusters(scene) and scene.offers("core_sample_indices_", "eps", "min_samples")
