"""Views of neural networks."""

from pyml.workbench.results.fitted_state import Scene


def is_network(scene: Scene) -> bool:
    return scene.offers("coefs_", "intercepts_", "loss_curve_")
