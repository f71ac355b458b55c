"""The inside of models that are made of other models: their members, rounds and votes."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import family


@family
def resamples(scene: Scene) -> bool:
    return scene.offers("_out_of_bag_errors")


@family
def reweighs(scene: Scene) -> bool:
    return scene.offers("estimator_errors_")


@family
def fits_residuals(scene: Scene) -> bool:
    return scene.offers("n_trees_per_iteration_")


@family
def is_committee(scene: Scene) -> bool:
    return scene.offers("named_estimators_")


@family
def stacks(scene: Scene) -> bool:
    return scene.offers("stack_method_")


@family
def labels_itself(scene: Scene) -> bool:
    return scene.offers("labeled_iter_")
