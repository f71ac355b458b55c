"""What each hidden unit answers, all over the main picture's plane."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Gallery,
    Layer,
    Line,
    Panel,
    Plot,
    Ramp,
    Rule,
    Surface,
    axis_for,
)
from pyml.workbench.views.main_picture.surface import asking, on_grid
from pyml.workbench.views.network import is_network
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.registry import view

_MOST_UNITS = 32
_WIDTH = 41
_CURVE_POINTS = 120
_RANGES = {"tanh": (-1.0, 1.0), "logistic": (0.0, 1.0)}


def _has_units(scene: Scene) -> bool:
    return is_network(scene) and len(scene.model.coefs_) > 1


@view("units", "Units", _has_units, rank=48)
def hidden_units(scene: Scene) -> Work[Gallery]:
    plane, model = (yield from scene.plane()), scene.model
    layers = [str(depth) for depth in range(1, len(model.coefs_))]
    chosen = scene.plan.settings.text("view.layer")
    depth = layers.index(chosen) if chosen in layers else 0

    def answer(X: Array) -> Floats:
        outputs: Floats = model._hidden_outputs(X)[depth][:_MOST_UNITS].T
        return outputs

    is_curve, across = plane.mode == "curve", np.linspace(0, 1, _CURVE_POINTS)
    if is_curve:
        outputs = yield from asking(plane, answer, across, across, _CURVE_POINTS)
    else:
        outputs = yield from on_grid(scene, plane, answer, _WIDTH)
    low, high = _RANGES.get(model.activation, (min(0.0, outputs.min()), float(outputs.max())))
    panels = []
    for unit, values in enumerate(np.moveaxis(outputs, -1, 0), start=1):
        marks: list[Layer]
        if is_curve:
            marks = [Rule("y", 0), Line(plane.place(across, across)[0], values, "train")]
        else:
            marks = [Surface(_WIDTH, np.rint(255 * (values - low) / (high - low or 1)).astype(np.uint8))]
        summary = f"Unit {unit} has outputs from {number(values.min())} to {number(values.max())}."
        y = axis_for("Output", [low, high]) if is_curve else plane.y
        panels.append(Panel(f"Unit {unit}", Plot(summary=summary, x=plane.x, y=y, layers=marks, square=True)))
    options = tuple((layer, f"Layer {layer}") for layer in layers)
    control = Choice(
        "view.layer",
        "Hidden layer",
        "Each layer takes the outputs of the layer before it.",
        layers[depth],
        options,
    )
    inputs = f"layer {depth}" if depth else "the features"
    return Gallery(
        summary=f"The outputs of {counted(len(panels), 'unit')} of hidden layer {depth + 1}.",
        caption=f"Each is the activation function of a weighted sum of {inputs}, "
        + (f"along {plane.x.label}." if is_curve else "on the main picture's axes.")
        + omitted(len(panels), model.coefs_[depth].shape[1], "first"),
        ramp=None if is_curve else Ramp("Output", number(low), number(high)),
        controls=[control] if len(layers) > 1 else [],
        panels=panels,
    )
