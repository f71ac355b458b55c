"""The validation curve of one setting, and the heat map of two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyml.workbench.common.wording import number
from pyml.workbench.results.metrics import in_a_sentence
from pyml.workbench.results.picture_types import (
    Boxes,
    Key,
    Labels,
    Layer,
    Plot,
    Points,
    Rule,
    Tone,
    category_axis,
)
from pyml.workbench.studies.score_curves import score_curves
from pyml.workbench.studies.study import Verdict, merit


@dataclass(frozen=True)
class Dial:
    """A setting with the `values` to try, their `names`, and the position of the one that is in use `now`."""

    key: str
    label: str
    values: Sequence[str]
    names: Sequence[str]
    now: int
    is_ordered: bool


def validation_curve(
    dials: Sequence[Dial], verdicts: Sequence[Verdict], metric: str, best: int | None, caption: str
) -> Plot:
    [dial] = dials
    places = np.arange(len(verdicts), dtype=np.float64)
    layers, axis, legend = score_curves(places, verdicts, metric, joined=dial.is_ordered)
    means = [verdict.spread(metric).mean for verdict in verdicts]
    low, high = (np.full(len(places), end) for end in axis.domain)
    tips = [
        f"Use {dial.label} = {name}: {number(mean)}" for name, mean in zip(dial.names, means, strict=True)
    ]
    picks = [{dial.key: value} for value in dial.values]
    layers = [
        Rule("x", dial.now, "In use"),
        *layers,
        Boxes(places - 0.5, low, places + 0.5, high, opacity=0, tips=tips, picks=picks),
    ]
    if best is not None:
        layers.append(Points([best], [means[best]], "ink", "ring"))
    return Plot(
        summary=f"Training and validation {axis.label} for {len(places)} values of {dial.label}.",
        caption="If both scores are poor, the model underfits. If training is much better than validation, "
        f"it overfits. {caption}",
        hint="Press a value to use it.",
        legend=[*legend, Key("Best", "ink", "ring")],
        x=category_axis(dial.label, dial.names),
        y=axis,
        layers=layers,
    )


def heat_map(
    dials: Sequence[Dial], verdicts: Sequence[Verdict], metric: str, best: int | None, caption: str
) -> Plot:
    across, up = dials
    means = np.array([verdict.spread(metric).mean for verdict in verdicts])
    cells = np.flatnonzero(np.isfinite(means))
    x, y = np.divmod(cells, len(up.values))
    merits = np.array([merit(mean, metric) for mean in means[cells]])
    # By rank, since one hopeless corner would leave all the useful cells the same colour.
    ranks = np.unique(merits, return_inverse=True)[1]
    texts = [number(mean) for mean in means[cells]]
    tips = [
        f"Use {across.label} = {across.names[i]} and {up.label} = {up.names[j]}: {text}"
        for i, j, text in zip(x, y, texts, strict=True)
    ]
    picks = [{across.key: across.values[i], up.key: up.values[j]} for i, j in zip(x, y, strict=True)]
    shades = 0.04 + 0.51 * ranks / max(1, ranks.max())
    layers: list[Layer] = [
        Boxes(x - 0.49, y - 0.48, x + 0.49, y + 0.48, "train", opacity=shades, tips=tips, picks=picks),
        Labels(x, y, texts, in_cells=True),
        _frame(across.now, up.now, 0.42, "ink"),
    ]
    if best is not None:
        layers.append(_frame(*divmod(best, len(up.values)), 0.48, "test"))
    label = in_a_sentence(metric)
    return Plot(
        summary=f"Validation {label} for each pair of {across.label} and {up.label}.",
        caption=f"Each cell has its mean validation {label}; the stronger its blue, the better it ranks. "
        f"{caption}",
        hint="Press a cell to use it.",
        legend=[Key("Best", "test", "line"), Key("In use", "ink", "line")],
        x=category_axis(across.label, across.names),
        y=category_axis(up.label, up.names),
        layers=layers,
    )


def _frame(x: int, y: int, reach: float, tone: Tone) -> Boxes:
    return Boxes([x - reach], [y - reach], [x + reach], [y + reach], tone, outline=True)
