"""How unlike members are combined: each one in words, and the weight that a meta-model gives it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot
from pyml.workbench.views.ensembles import is_committee, stacks
from pyml.workbench.views.ensembles.judging import held_out_trial, merit_of
from pyml.workbench.views.ensembles.kinds import title_of
from pyml.workbench.views.shared.bars import bar_plot
from pyml.workbench.views.shared.registry import narrator, view

_ANSWERS = {
    "predict_proba": "probabilities",
    "decision_function": "decision values",
    "predict": "predictions",
}


@narrator("member", lambda scene: is_committee(scene) and not stacks(scene))
def voter(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    trial, weight, total = (yield from held_out_trial(scene)), facts["weight"], facts["total_weight"]
    alone = yield from merit_of(scene, scene.model.estimators_[-1], trial)
    pool = {"soft": "mean probability", "hard": "vote"}.get(
        getattr(scene.model, "voting", ""), "mean prediction"
    )
    share = f"{number(weight)}/{number(total)} = {percent(weight / total)} of" if total else "no weight in"
    words = f"{title_of(facts['name'])} joins with {share} the {pool}. On {trial.name} it scores {alone}"
    if facts["index"] == 0:
        return f"{words}."
    together = yield from merit_of(scene, scene.model, trial)
    return f"{words} alone, and the {facts['index'] + 1} members together {together}."


@narrator("member", stacks)
def stacked_member(scene: Scene, facts: Mapping[str, Any]) -> str:
    score = (
        f"R² {number(facts['score'])}"
        if scene.plan.task == "regression"
        else f"{percent(facts['score'])} right"
    )
    is_layered = hasattr(scene.model.final_estimator_, "stack_method_")
    learner = "second layer" if is_layered else "meta-model"
    words = (
        f"{title_of(facts['name'])} is fitted {facts['n_folds']} times, each time predicting the fold that "
        f"it did not see ({score}). These {_ANSWERS[facts['method']]} add "
        f"{counted(facts['n_columns'], 'feature')} to what the {learner} learns from"
    )
    weights = None if is_layered else _linear_weights(scene.model)
    if weights is None:
        return f"{words}."
    return (
        f"{words}; it gives this member the {'mean ' * (facts['n_columns'] > 1)}weight {number(weights[-1])}."
    )


def _has_weights(scene: Scene) -> bool:
    if not stacks(scene):
        return False
    top = _top_layer(scene.experiment.model)
    return _linear_weights(top) is not None or hasattr(top.final_estimator_, "feature_importances_")


@view("meta_weights", "Weights", _has_weights, rank=20)
def meta_weights(scene: Scene) -> Plot:
    top = _top_layer(scene.model)
    names, width = [title_of(name) for name in top.names_], _width(top)
    whose = "member" if top is scene.model else "member of the second layer"
    weights = _linear_weights(top)
    if weights is None:
        shares = (
            top.final_estimator_.feature_importances_[: width * len(names)].reshape(-1, width).sum(axis=1)
        )
        caption = f"How much the meta-model's splits gain from each {whose}."
        return bar_plot(
            names, 100 * shares, list(map(percent, shares)), measure="Share of the gain (%)", caption=caption
        )
    caption = (
        f"What the meta-model multiplies the prediction of each {whose} by, learned from out-of-fold "
        "predictions."
    )
    if width > 1:
        caption += (
            " It is the mean, over the classes, of the weight of a class's prediction in that class's score."
        )
    return bar_plot(names, weights, list(map(number, weights)), measure="Weight", caption=caption)


def _top_layer(stack: Any) -> Any:
    return _top_layer(stack.final_estimator_) if hasattr(stack.final_estimator_, "stack_method_") else stack


def _width(stack: Any) -> int:
    n_classes = len(getattr(stack, "classes_", ()))
    return n_classes if n_classes > 2 else 1


def _linear_weights(stack: Any) -> Floats | None:
    """Return a weight for each member, if the meta-model is linear with a score for each class."""
    final, width = stack.final_estimator_, _width(stack)
    # A support vector machine scores pairs of classes.
    if not hasattr(final, "coef_") or (width > 1 and hasattr(final, "support_")):
        return None
    own = np.reshape(final.coef_, (width, -1))[:, : width * len(stack.names_)].reshape(width, -1, width)
    weights: Floats = np.diagonal(own, axis1=0, axis2=2).mean(axis=1)
    return weights
