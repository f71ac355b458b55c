"""The weights of a linear model as one matrix, and the names of its rows and columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.catalog.controls import Choice, Control
from pyml.workbench.results.fitted_state import Scene


def weights_of(model: Any) -> Floats:
    """Return (outputs, 1 + columns), with the intercept first."""
    return np.column_stack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_)])


def class_names(scene: Scene) -> list[str]:
    """Return the names of the classes that the model knows, in its order."""
    return [scene.data.class_names[code] for code in scene.data.codes_of(scene.model.classes_)]


def units_note(scene: Scene) -> str:
    return " The features are standardised." if scene.plan.settings.flag("prep.scale") else ""


@dataclass(frozen=True)
class Output:
    """The row of weights on show. With more than two classes there is one for each, and a control."""

    index: int
    name: str
    controls: tuple[Control, ...] = ()


def chosen_output(scene: Scene) -> Output:
    if scene.plan.task == "regression":
        return Output(0, scene.fitted_target)
    names = class_names(scene)
    if len(names) == 2:
        return Output(0, names[1])
    name = scene.plan.settings.text("view.class")
    name = name if name in names else names[0]
    options = tuple(zip(names, names, strict=True))
    control = Choice("view.class", "Class", "Each class has weights of its own.", name, options)
    return Output(names.index(name), name, (control,))
