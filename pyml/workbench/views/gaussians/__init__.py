"""Views of models that give each class or cluster a multivariate normal distribution."""

import numpy as np

from pyml._core.types import Indices
from pyml.workbench.catalog.roles import CLUSTERER
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_gaussians(scene: Scene) -> bool:
    return scene.offers("_gaussians")


def is_mixture(scene: Scene) -> bool:
    return has_gaussians(scene) and scene.role is CLUSTERER


def has_class_gaussians(scene: Scene) -> bool:
    return has_gaussians(scene) and scene.offers("classes_")


def has_discriminants(scene: Scene) -> bool:
    return has_class_gaussians(scene) and scene.offers("transform")


def groups_of(scene: Scene) -> tuple[Indices, list[str]]:
    """Return the tone and the name of each distribution's class or cluster."""
    if is_mixture(scene):
        tones = np.arange(len(scene.model.means_))
        return tones, [f"Cluster {tone + 1}" for tone in tones]
    tones = scene.data.codes_of(scene.model.classes_)
    return tones, [scene.data.class_names[tone] for tone in tones]


def two_places(value: float) -> str:
    """Write a number for a table's column, in which the decimal points line up."""
    return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")


def covariance_type(scene: Scene) -> str:
    """Name the covariances' form as a mixture does: "full", "tied", "diag" or "spherical"."""
    return "tied" if has_discriminants(scene) else getattr(scene.model, "covariance_type", "full")
