"""The inside of models that are made of other models: their members, rounds and votes."""

from pyml.workbench.results.fitted_state import Scene


def resamples(scene: Scene) -> bool:
    return scene.offers("_out_of_bag_errors")


def reweighs(scene: Scene) -> bool:
    return scene.offers("estimator_errors_")


def fits_residuals(scene: Scene) -> bool:
    return scene.offers("n_trees_per_iteration_")


def is_committee(scene: Scene) -> bool:
    return scene.offers("named_estimators_")


def stacks(scene: Scene) -> bool:
    return scene.offers("stack_method_")


def labels_itself(scene: Scene) -> bool:
    return scene.offers("labeled_iter_")
