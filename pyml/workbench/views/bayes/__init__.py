"""Views of models that give each column a bell curve in each class."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_bell_curves(scene: Scene) -> bool:
    return scene.offers("theta_", "var_", "class_prior_")
