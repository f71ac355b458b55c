"""Pictures of models that judge a row by its nearest neighbours."""

from pyml.workbench.catalog.roles import OUTLIER_DETECTOR
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def asks_neighbours(scene: Scene) -> bool:
    return scene.offers("kneighbors", "_predict_from")


@family
def has_factors(scene: Scene) -> bool:
    return scene.role is OUTLIER_DETECTOR and scene.offers("kneighbors", "densities_")
