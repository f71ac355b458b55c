"""Which models the diagnoses apply to, and what they call the rows that they judge."""

from pyml._core.wording import counted
from pyml.workbench.results.fitted_state import Scene


def is_supervised(scene: Scene) -> bool:
    return scene.plan.task != "unsupervised"


def classifies(scene: Scene) -> bool:
    return scene.plan.task == "classification"


def regresses(scene: Scene) -> bool:
    return scene.plan.task == "regression"


def informs_decisions(scene: Scene) -> bool:
    """Nobody acts on generated points, so they get costs, calibration and intervals only if a link asks."""
    return scene.data.source.is_table or any(key.startswith("goal.") for key in scene.plan.settings.given)


def held_out_rows(scene: Scene, count: int) -> str:
    """Write "75 test examples", or "75 training examples" where none are held out."""
    part = "test" if len(scene.prepared.split.test) else "training"
    return counted(count, f"{part} example")
