"""Views of principal components."""

from pyml.workbench.catalog.roles import PROJECTOR
from pyml.workbench.results.fitted_state import Scene


def has_components(scene: Scene) -> bool:
    return scene.role is PROJECTOR and scene.offers("components_", "explained_variance_")
