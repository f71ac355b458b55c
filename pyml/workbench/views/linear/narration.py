"""The steps of gradient descent, Newton's method and coordinate descent, each worked for one weight."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import factor, number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.linear import is_linear
from pyml.workbench.views.linear.terms import chosen_output, weights_of
from pyml.workbench.views.shared.descent import loss_name, outcome
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import narrator

Facts: TypeAlias = Mapping[str, Any]
_DIGITS = 4


@narrator("start", is_linear)
def start(scene: Scene, facts: Facts) -> str:
    if scene.plan.task == "regression":
        effect = (
            f"every prediction is {number(scene.prepared.scale.restored(scene.model.intercept_), _DIGITS)}"
        )
    else:
        effect = "the classes all score the same"
    return (
        f"Every feature's weight starts at 0, so {effect}. The loss ({loss_name(scene)}) is "
        f"{number(facts['objective'], _DIGITS)}."
    )


@narrator("epoch", is_linear)
def epoch(scene: Scene, facts: Facts) -> str:
    place, name = _followed_weight(scene)
    before, gradient, after = (facts[key][place] for key in ("before", "gradient", "after"))
    summed = f", summed over {facts['batches']:,} batches" if facts["batches"] > 1 else ""
    return (
        f"Epoch {facts['iteration']:,}: each weight becomes w − learning rate × gradient{summed}. For "
        f"{name}: {number(before, _DIGITS)} − {number(facts['step_size'], _DIGITS)} × "
        f"{factor(gradient, _DIGITS)} = {number(after, _DIGITS)}. {outcome(scene, facts)}"
    )


@narrator("newton", is_linear)
def newton(scene: Scene, facts: Facts) -> str:
    place, name = _followed_weight(scene)
    before, move, after = (facts[key][place] for key in ("before", "direction", "after"))
    hessian, gradient = facts["hessian"], facts["gradient"]
    if hessian is not None and len(hessian) == 2:
        matrix = "; ".join(_joined(row) for row in hessian)
        method = f"[{matrix}]·d = −({_joined(gradient[0])}) gives d = ({_joined(facts['direction'][0])})"
    elif scene.model.l1_ratio and np.isfinite(scene.model.C):
        method = "d leads to the minimum of a quadratic approximation of the loss, plus the L1 penalty"
    else:
        method = "solving Hessian·d = −gradient gives the move d"
    return (
        f"Newton step {facts['iteration']}: {method}. For {name}, with gradient {number(gradient[place])}: "
        f"w + step × d = {number(before, _DIGITS)} + {number(facts['step_size'])} × {factor(move, _DIGITS)} "
        f"= {number(after, _DIGITS)}. {outcome(scene, facts)}"
    )


@narrator("sweep", is_linear)
def sweep(scene: Scene, facts: Facts) -> str:
    moves = np.abs(facts["after"] - facts["before"])
    # Where nothing moves, a column that is in use or else nearest to entering tells most.
    column = int(moves.argmax() if moves.max() > 1e-12 else np.abs(facts["pull"]).argmax())
    pull, curvature, after = (float(facts[key][column]) for key in ("pull", "curvature", "after"))
    name, alpha = column_name(scene, column), number(facts["threshold"], _DIGITS)
    if after == 0:
        working = f"{name} has ρ = {number(pull, _DIGITS)}, no more in size than α = {alpha}, so it gets 0"
    else:
        sign = "−" if pull > 0 else "+"
        working = (
            f"For {name}: (ρ {sign} α) / curvature = ({number(pull, _DIGITS)} {sign} {alpha}) / "
            f"{number(curvature, _DIGITS)} = {number(after, _DIGITS)}"
        )
    return (
        f"Sweep {facts['iteration']:,}: each weight in turn takes its best value. {working}. "
        f"{_zeros(facts['after'])} {outcome(scene, facts)}"
    )


@narrator("solve", is_linear)
def solve(scene: Scene, facts: Facts) -> str:
    column = int(np.abs(facts["after"] - facts["before"]).argmax())
    before, after = float(facts["before"][column]), float(facts["after"][column])
    free = counted(int(np.count_nonzero(facts["before"])), "non-zero weight")
    return (
        f"With signs held, one linear solve moves the {free} at once, stopping any at 0. "
        f"For {column_name(scene, column)}: "
        f"{number(before, _DIGITS)} + {factor(after - before, _DIGITS)} = {number(after, _DIGITS)}. "
        f"{_zeros(facts['after'])} {outcome(scene, facts)}"
    )


def _followed_weight(scene: Scene) -> tuple[tuple[int, int], str]:
    """Return the place and the name of the weight that ends largest, so that every step is about the same."""
    output = chosen_output(scene)
    column = int(np.abs(weights_of(scene.experiment.model)[output.index, 1:]).argmax())
    name = column_name(scene, column)
    return (output.index, 1 + column), f"{name} in {output.name}" if output.controls else name


def _joined(values: Floats) -> str:
    return ", ".join(number(value) for value in values.tolist())


def _zeros(weights: Floats) -> str:
    return f"Weights at zero: {int((weights == 0).sum()):,} of {len(weights):,}."
