"""The network as a diagram: a dot for each unit, and a line for each weight."""

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.common.wording import number, shortened
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Labels, Layer, Plot, Points, Segments, Tone
from pyml.workbench.views.linear.terms import class_names
from pyml.workbench.views.network import is_network
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.registry import view

_MOST_UNITS = 16
_MOST_LETTERS = 16
_WIDTHS = 6
_SIGNS: tuple[tuple[int, Tone], ...] = ((1, "train"), (-1, "test"))


@view("network", "Network", is_network, rank=49)
def wiring(scene: Scene) -> Plot:
    coefs = scene.model.coefs_
    sizes = [len(coefs[0]), *(coef.shape[1] for coef in coefs)]
    heights = [_heights(min(size, _MOST_UNITS)) for size in sizes]
    heaviest = max(float(np.abs(coef).max()) for coef in [*coefs, *scene.experiment.model.coefs_])
    layers: list[Layer] = []
    for depth, coef in enumerate(coefs):
        shares = coef[:_MOST_UNITS, :_MOST_UNITS] / (heaviest or 1)
        layers += _connections(depth, shares, heights[depth], heights[depth + 1])
    layers += [Points(np.full(len(y), depth), y, "ink", sizes=1.5) for depth, y in enumerate(heights)]
    inputs, outputs = _short(column_names(scene)), _short(_output_names(scene))
    layers += [
        Labels(np.full(len(inputs), -0.03), heights[0], inputs, anchor="end"),
        Labels(np.full(len(outputs), len(coefs) + 0.03), heights[-1], outputs, anchor="start"),
    ]
    # The names take their share of the frame's width, by their length.
    left, right = (0.06 + 0.017 * max(map(len, names)) for names in (inputs, outputs))
    span = len(coefs) / (1 - left - right)
    shape = " → ".join(f"{size:,}" for size in sizes)
    cut = f" Only the first {_MOST_UNITS} units of a layer are drawn." if max(sizes) > _MOST_UNITS else ""
    return Plot(
        summary=f"A network of {shape} units.",
        caption=f"{shape} units, joined by {sum(coef.size for coef in coefs):,} weights. A thicker line is a "
        f"larger weight, up to {number(heaviest)}.{cut}",
        legend=[Key("Positive weight", "train", "line"), Key("Negative weight", "test", "line")],
        x=Axis("", (-left * span, len(coefs) + right * span), "hidden"),
        y=Axis("", (0, 1), "hidden"),
        layers=layers,
    )


def _connections(depth: int, shares: Floats, starts: Floats, ends: Floats) -> list[Layer]:
    """Return the weights, given as shares of the largest, as one layer for each sign and width."""
    ranks = np.ceil(np.abs(shares) * _WIDTHS) * np.sign(shares)
    layers: list[Layer] = []
    for rank in range(1, _WIDTHS + 1):
        for sign, tone in _SIGNS:
            source, target = np.nonzero(ranks == sign * rank)
            if len(source):
                x, style = np.full(len(source), depth), (0.6 * rank, 0.2 + 0.7 * rank / _WIDTHS)
                layers.append(
                    Segments(x, starts[source], x + 1, ends[target], tone, style[0], opacity=style[1])
                )
    return layers


def _heights(count: int) -> Floats:
    return 0.5 - (np.arange(count, dtype=np.float64) - (count - 1) / 2) / max(count, 5)


def _output_names(scene: Scene) -> list[str]:
    if scene.plan.task == "regression":
        return [scene.fitted_target]
    names = class_names(scene)
    return names[1:] if len(names) == 2 else names


def _short(names: list[str]) -> list[str]:
    return [shortened(name, _MOST_LETTERS) for name in names[:_MOST_UNITS]]
