"""Each training row by its margin: against its dual weight, and on the hinge loss."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Points, Rule, axis_for
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import view
from pyml.workbench.views.svm import has_support
from pyml.workbench.views.svm.standing import Standing, standing

_RULES = (Rule("x", 0, dashed=False), Rule("x", 1, "margin"))


@view("dual_weights", "Dual weights", has_support, rank=10)
def dual_weights(scene: Scene) -> Work[Plot]:
    rows, last = (yield from standing(scene)), (yield from standing(scene, finished=True))
    across, up = _margin_axis(last), axis_for("Dual weight α", last.alphas, [0], margin=0.1)
    x, y = np.clip(rows.margins, *across.domain), np.clip(rows.alphas, *up.domain)
    layers: list[Layer] = [*_RULES, Points(x, y, rows.tones, opacity=0.85)]
    if scene.model.class_weight is None and up.domain[1] >= scene.model.C:
        layers.insert(0, Rule("y", scene.model.C, f"C = {number(scene.model.C)}"))
    updated = np.isin(rows.positions, scene.moment.facts["rows"] if scene.moment and scene.is_rewound else [])
    is_cut = (x != rows.margins).any() or (y != rows.alphas).any()
    return Plot(
        summary=f"The dual weights of {counted(len(x), 'example')} against their margins; "
        f"{np.count_nonzero(rows.alphas):,} are above zero.",
        caption="At the optimum, examples outside the margin have α = 0, and those with slack have the "
        f"largest α that C allows. Only those on its edge have a value in between.{_notes(scene, is_cut)}",
        x=across,
        y=up,
        layers=[*layers, Points(x[updated], y[updated], "accent", "ring")],
    )


@view("hinge_loss", "Hinge loss", has_support, rank=20)
def hinge_loss(scene: Scene) -> Work[Plot]:
    rows, last = (yield from standing(scene)), (yield from standing(scene, finished=True))
    across = _margin_axis(last)
    low, high = across.domain
    smooth, corners = np.linspace(low, high, 100), np.array([low, 1, high])
    x, slacks = np.clip(rows.margins, low, high), _hinge(rows.margins)
    mistakes = counted(int((rows.margins < 0).sum()), "mistake")
    totals = f"The slacks sum to {number(slacks.sum())}, with {mistakes} (left of 0)."
    return Plot(
        summary=f"The hinge loss of {counted(len(x), 'example')}. {totals}",
        caption=f"An example's slack is ξ = max(0, 1 − y·f(x)). {totals}"
        + _notes(scene, (x != rows.margins).any()),
        legend=[
            Key("Hinge", "ink", "line"),
            Key("0-1 loss", "muted", "line"),
            Key("Log loss", "muted", "dash"),
        ],
        x=across,
        y=axis_for("Loss", _hinge(corners)),
        layers=[
            _RULES[1],
            Line([low, 0, 0, high], [1, 1, 0, 0], "muted"),
            Line(smooth, np.logaddexp(0, -smooth) / np.log(2), "muted", 1.5, dashed=True),
            Line(corners, _hinge(corners)),
            Points(x, _hinge(x), rows.tones, opacity=0.85),
        ],
    )


def _hinge(margins: Floats) -> Floats:
    return np.maximum(0, 1 - margins)


def _margin_axis(finished: Standing) -> Axis:
    return axis_for("Margin y·f(x)", finished.margins, [-1, 2])


def _notes(scene: Scene, is_cut: bool) -> str:
    rival = (
        (" Each example is compared with the other class that scores highest.")
        if len(scene.model.classes_) > 2
        else ""
    )
    cut = " Examples out of range are drawn at the edge." if is_cut else ""
    return rival + cut + sampling_note(len(scene.shown_fitted), len(scene.prepared.X))
