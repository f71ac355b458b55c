"""Pictures of a model that leans on support vectors."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_support(scene: Scene) -> bool:
    return scene.offers("support_", "dual_coef_")
