"""Views of neural networks."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def is_network(scene: Scene) -> bool:
    return scene.offers("coefs_", "intercepts_", "loss_curve_")
