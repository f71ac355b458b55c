"""Views of naive Bayes: a bell curve for each column in each class, or a share of the class's counts."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def has_bell_curves(scene: Scene) -> bool:
    return scene.offers("theta_", "var_", "class_prior_")


@family
def has_counts(scene: Scene) -> bool:
    return scene.offers("feature_log_prob_", "feature_count_")
