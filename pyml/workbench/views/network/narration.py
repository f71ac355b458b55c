"""The epochs of a neural network, each worked for one weight."""

from collections.abc import Mapping
from typing import Any

from pyml._core.wording import counted
from pyml.workbench.common.wording import factor, number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.network import is_network
from pyml.workbench.views.shared.descent import is_penalised, loss_name, outcome
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import narrator


@narrator("start", is_network)
def start(scene: Scene, facts: Mapping[str, Any]) -> str:
    count = sum(coef.size for coef in scene.model.coefs_)
    return (
        f"The network starts with {counted(count, 'small random weight')}, so that no two units learn the "
        f"same thing. The loss ({loss_name(scene)}){' + penalty' if is_penalised(scene) else ''} "
        f"is {number(facts['objective'], 4)}."
    )


@narrator("epoch", is_network)
def epoch(scene: Scene, facts: Mapping[str, Any]) -> str:
    batch = " on the last mini-batch" if facts["batches"] > 1 else ""
    solver = "Adam" if scene.model.solver == "adam" else "Momentum"
    return (
        f"Epoch {facts['iteration']:,}. {outcome(scene, facts)} The weight w from {column_name(scene, 0)} to "
        f"unit 1 has the gradient {number(facts['gradient'])}{batch}. {solver} turns this into d = "
        f"{number(facts['direction'], 4)}. The new weight is w − learning rate × d = "
        f"{number(facts['before'], 4)} − {number(facts['step_size'])} × {factor(facts['direction'], 4)} = "
        f"{number(facts['after'], 4)}."
    )
