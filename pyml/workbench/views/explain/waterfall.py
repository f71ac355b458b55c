"""One row's reasons as a waterfall: from the typical prediction, a bar for each effect, to the row's own."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Labels,
    Layer,
    Plot,
    Points,
    Segments,
    Tone,
    axis_for,
    category_axis,
)

if TYPE_CHECKING:  # It imports most of the library, and the first picture loads this folder.
    from pyml.workbench.results.reasons import Reasons

_MOST_BARS = 10
_LETTERS = 28


def waterfall(scene: Scene, reasons: Reasons) -> Plot:
    names, effects = _bars(reasons)
    levels = reasons.baseline + np.concatenate([[0], effects.cumsum()])
    low, high = axis_for("", levels).domain
    # The labels stand to the right of the bars.
    axis = Axis(reasons.quantity, (low, high + 0.28 * (high - low)))
    if reasons.are_factors:
        levels, (low, high) = np.exp(levels), np.exp(axis.domain).tolist()
        axis = Axis(f"{reasons.quantity} (log scale)", (low, high), "log")
    starts, ends, places = levels[:-1], levels[1:], np.arange(1, len(levels))
    texts, last = [reasons.written(effect) for effect in effects.tolist()], len(levels)
    tips = [f"{name}: {text}" for name, text in zip(names, texts, strict=True)]
    layers: list[Layer] = [Segments(levels, np.arange(last), levels, np.arange(last) + 1, "muted")]
    for tone, own in zip(_tones(scene, reasons), (effects > 0, effects < 0), strict=True):
        own_tips = [tips[at] for at in np.flatnonzero(own)]
        layers.append(
            Boxes(starts[own], places[own] - 0.34, ends[own], places[own] + 0.34, tone, tips=own_tips)
        )
    first, final = (number(end, 4 if reasons.label is None else 3) for end in levels[[0, -1]].tolist())
    layers += [
        Points(levels[[0, -1]], [0, last], sizes=1.3),
        Labels(np.maximum(starts, ends), places, texts, anchor="start"),
        Labels(levels[[0, -1]], [0, last], [first, final], anchor="start"),
    ]
    return Plot(
        summary=f"The {reasons.quantity} is {first} for typical examples, and {final} here. "
        f"{'; '.join(tips)}.",
        caption=_caption(reasons),
        x=axis,
        y=replace(
            category_axis("", ["Typical examples", *names, "This example"], downward=True), letters=_LETTERS
        ),
        layers=layers,
    )


def _bars(reasons: Reasons) -> tuple[list[str], Floats]:
    """Return the largest effects, and then the sum of the others."""
    count = len(reasons.effects)
    shown = count if count <= _MOST_BARS else _MOST_BARS - 1
    names = [reasons.cause(index, _LETTERS) for index in range(shown)]
    if shown == count:
        return names, reasons.effects
    return [*names, counted(count - shown, "other")], np.append(
        reasons.effects[:shown], reasons.effects[shown:].sum()
    )


def _tones(scene: Scene, reasons: Reasons) -> tuple[Tone, Tone]:
    """Return the tones of a rise and of a fall. A bar has the colour of the class that it speaks for."""
    if reasons.label is None:
        return 1, 0
    code = scene.data.classes.tolist().index(reasons.label)
    return code, 1 - code if len(scene.data.classes) == 2 else "muted"


def _caption(reasons: Reasons) -> str:
    method = "exact" if reasons.is_exact else "sampled, so each is approximate, but their sum is exact"
    meaning = "the factor by which a value multiplies" if reasons.are_factors else "how far a value moves"
    parts = [f"Each bar is {meaning} the prediction. These Shapley values are {method}."]
    if reasons.quantity.startswith("log-odds"):
        parts.append("Log-odds of 0 are a probability of 50%, and each +0.7 doubles the odds.")
    if any(word for _, word in reasons.players):
        parts.append("Words are compared with an empty text.")
    return " ".join([*parts, "They explain the model, and not what causes what."])
