"""Training and validation scores with their spread, as a learning curve and a validation curve draw them."""

from collections.abc import Sequence

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.common.wording import number
from pyml.workbench.results.metrics import METRICS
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
    legend = [
        Key("Training", "train"),
        Key("Validation", "test"),
        Key("± standard deviation of the folds", "muted", "box"),
    ]
    return layers, score_axis(METRICS[metric][0], np.concatenate(reach), verdicts, metric), legend


def score_axis(label: str, scores: Floats, verdicts: Sequence[Verdict], metric: str) -> Axis:
    """Return an axis for the scores, cut off where R² is −1: one wild fit would flatten all the others."""
    limit = _worst_shown(verdicts, metric)
    is_beyond = scores < limit if metric == "r2" else scores > limit
    if is_beyond.any() and (np.isfinite(scores) & ~is_beyond).any():
        return axis_for(f"{label} (cut off at {number(limit)})", np.where(is_beyond, limit, scores))
    return axis_for(label, scores)


def _worst_shown(verdicts: Sequence[Verdict], metric: str) -> float:
    """RMSE = σ √(1 − R²), where σ is the target's standard deviation. MAE is at most RMSE."""
    if metric == "r2":
        return _LOWEST_R2
    folds = [fold for verdict in verdicts for fold in verdict.scores() if fold.get("r2", 1) < 1]
    deviations = [fold["rmse"] / np.sqrt(1 - fold["r2"]) for fold in folds]
    return float(np.median(deviations) * np.sqrt(1 - _LOWEST_R2)) if deviations else np.inf
