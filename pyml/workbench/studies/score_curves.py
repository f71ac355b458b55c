"""Training and validation scores with their spread, as a learning curve and a validation curve draw them."""

from collections.abc import Sequence

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.results.picture_types import (
    Axis,
    Band,
    Key,
    Layer,
    Line,
    Points,
    Segments,
    Tone,
    axis_for,
)
from pyml.workbench.results.scores import METRICS
from pyml.workbench.studies.study import Side, Verdict, within_bounds

_SIDES: tuple[tuple[Side, Tone, float], ...] = (("train", "train", -0.06), ("validation", "test", 0.06))
_LOWEST_R2 = -1.0


def score_curves(
    places: Floats, verdicts: Sequence[Verdict], metric: str, *, joined: bool = True
) -> tuple[list[Layer], Axis, list[Key]]:
    """Return the layers, the score's axis and the legend. Choices that have no order are not `joined`."""
    layers: list[Layer] = []
    reach = []
    for side, tone, shift in _SIDES:
        spreads = [verdict.spread(metric, side) for verdict in verdicts]
        means, deviations = np.array([[spread.mean, spread.deviation] for spread in spreads]).T
        low, high = within_bounds(means - deviations, metric), within_bounds(means + deviations, metric)
        x = places if joined else places + shift
        if joined:
            layers += [Band(x, low, high, tone), Line(x, means, tone)]
        else:
            layers.append(Segments(x, low, x, high, tone, width=2))
        layers.append(Points(x, means, tone, tips=[f"{mean:.4g}" for mean in means]))
        reach += [low, high]
    values, label = np.concatenate(reach), METRICS[metric][0]
    # R² has no floor, and one wild fit would flatten the rest of the curve.
    if metric == "r2" and (values < _LOWEST_R2).any() and (values > _LOWEST_R2).any():
        values, label = np.clip(values, _LOWEST_R2, 1), f"{label} (cut off at −1)"
    legend = [
        Key("Training", "train"),
        Key("Validation", "test"),
        Key("± deviation of the folds", "muted", "box"),
    ]
    return layers, axis_for(label, values), legend
