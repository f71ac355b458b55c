"""Views of models that score a row by a weighted sum of its columns."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def is_linear(scene: Scene) -> bool:
    return scene.offers("coef_", "_objective_terms")


@family
def has_two_class_weights(scene: Scene) -> bool:
    return scene.offers("coef_", "classes_") and len(scene.model.classes_) == 2
