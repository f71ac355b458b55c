"""The updates of sequential minimal optimisation, in words."""

import math
from collections.abc import Mapping
from typing import Any

from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.fitted_rows import row_number
from pyml.workbench.views.shared.registry import narrator
from pyml.workbench.views.svm import has_support


@narrator("pair", has_support)
def pair_update(scene: Scene, facts: Mapping[str, Any]) -> str:
    first, second = (row_number(scene, row) for row in facts["rows"])
    violation, curvature, step = (number(facts[name]) for name in ("violation", "curvature", "step"))
    if facts["curvature"] > 0:
        free = number(facts["violation"] / facts["curvature"])
        cut = f", cut to {step} to keep 0 ≤ α ≤ C" if facts["clipped"] else ""
        stride = f"Step = violation / curvature = {violation} / {curvature} = {free}{cut}."
    else:
        stride = f"Violation {violation}, curvature {curvature}: only a bound ends the step, at {step}."
    moves = zip(facts["alphas_before"], facts["alphas_after"], strict=True)
    # Enough digits for a small step to show.
    largest = max(*facts["alphas_before"], *facts["alphas_after"])
    digits = 3 + min(3, int(math.log10(max(1, largest / (facts["step"] or 1)))))
    alphas = " and ".join(f"{number(before, digits)} → {number(after, digits)}" for before, after in moves)
    return (
        f"{_machine(scene, facts)}Examples {first} and {second} are the pair that is expected to improve the "
        f"objective most. {stride} Their α go {alphas}. {_objective(facts)}"
    )


@narrator("joint", has_support)
def joint_update(scene: Scene, facts: Mapping[str, Any]) -> str:
    return (
        f"{_machine(scene, facts)}Pairs make slow progress, with a violation of "
        f"{number(facts['violation'])} left, so {len(facts['rows']):,} examples with 0 < α < C are solved "
        f"for together. {_objective(facts)}"
    )


def _machine(scene: Scene, facts: Mapping[str, Any]) -> str:
    first, second = facts["classes"]
    return f"Machine for {first} against {second}. " if len(scene.model.classes_) > 2 else ""


def _objective(facts: Mapping[str, Any]) -> str:
    return f"The dual objective Σα − ½‖w‖² is now {number(facts['objective'], 5)}."
