"""Views of principal components."""

from pyml.workbench.catalog.roles import PROJECTOR
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_components(scene: Scene) -> bool:
    return scene.role is PROJECTOR and scene.offers("components_", "explained_variance_")
