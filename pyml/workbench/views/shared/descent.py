"""What the views of solvers that lower a loss step by step have in common."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pyml._core.steps import Step, Work
from pyml.base import clone, fitting
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import narrator

Value = TypeVar("Value")


def has_loss(scene: Scene) -> bool:
    return scene.offers("_loss", "_targets")


def descends(scene: Scene) -> bool:
    return has_loss(scene) and scene.offers("loss_curve_")


def retracing(scene: Scene, measure: Callable[[Mapping[str, Any], Any], Value]) -> Work[list[Value]]:
    """Fit again, and return `measure(facts, model)` for each step of the timeline."""
    measures = []
    for step in fitting(clone(scene.experiment.model), scene.prepared.X, scene.prepared.y):
        if step.kind and step.snapshot:
            measures.append(measure(step.facts, step.snapshot()))
        yield Step(step.progress)
    return measures


def loss_name(scene: Scene) -> str:
    if scene.plan.task == "regression":
        return "½ mean squared error"
    return "mean hinge loss" if getattr(scene.model, "loss", "") == "hinge" else "mean cross-entropy"


def is_penalised(scene: Scene) -> bool:
    model = scene.model
    return any(model._objective_terms(1)[1:]) if scene.offers("_objective_terms") else bool(model.alpha)


def objective_name(scene: Scene) -> str:
    return "loss + penalty" if is_penalised(scene) else "loss"


def outcome(scene: Scene, facts: Mapping[str, Any]) -> str:
    """Say what a step did to the objective, with as many digits as it takes to show."""
    before, after = facts["objective_before"], facts["objective"]
    change = f"stays at {number(after, 4)}"
    for digits in range(8, 3, -1):
        if number(before, digits) != number(after, digits):
            way = "falls" if after < before else "rises"
            change = f"{way} from {number(before, digits)} to {number(after, digits)}"
    held_out = facts.get("validation_loss")
    aside = "" if held_out is None else f"; validation loss {number(held_out, 4)}"
    return f"The {objective_name(scene)} {change}{aside}."


@narrator("restore", descends)
def restore(scene: Scene, facts: Mapping[str, Any]) -> str:
    held_out, epoch = facts["validation_loss"], facts["iteration"]
    name, best = (
        (objective_name(scene), facts["objective"]) if held_out is None else ("validation loss", held_out)
    )
    return (
        f"Training stops, and the weights go back to {f'epoch {epoch:,}' if epoch else 'the start'}: no "
        f"later epoch improved on its {name} of {number(best, 4)}."
    )
