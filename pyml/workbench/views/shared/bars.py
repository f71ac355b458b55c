"""Named amounts as horizontal bars, each with its number."""

from collections.abc import Sequence

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.workbench.common.wording import number
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Labels,
    Layer,
    Plot,
    Rule,
    Tones,
    axis_for,
    category_axis,
)

MOST_BARS = 16
# With only a few bars, empty rows around them keep each from filling the frame.
_FEWEST_ROWS = 3


def largest(sizes: Floats, most: int = MOST_BARS) -> Indices:
    """Return the positions of the `most` largest sizes, in their own order."""
    return np.sort(np.argsort(-np.abs(sizes), kind="stable")[:most])


def omitted(shown: int, total: int, which: str = "largest") -> str:
    some = f"first {shown}" if which == "first" else f"{shown} {which}"
    return f" Shown: the {some} of {total:,}." if shown < total else ""


def bar_axis(names: Sequence[str]) -> Axis:
    axis = category_axis("", names, downward=True)
    spare = max(0, _FEWEST_ROWS - len(names)) / 2
    return Axis("", (axis.domain[0] + spare, axis.domain[1] - spare), names=names)


def value_axis(label: str, *values: Floats) -> Axis:
    """Return an axis that holds zero and the values, with room for a number beyond each bar's end."""
    low, high = axis_for(label, [0], *values, margin=0).domain
    letters = max(len(number(end)) for end in (low, high))
    room = max(0.24, 0.05 * letters) * (high - low)
    return Axis(label, (low - room * (1 if low < 0 else 0.1), high + room * (1 if high > 0 else 0.1)))


def signed_bars(values: Floats, tones: Tones, reach: Floats | float = 0) -> list[Layer]:
    """Return bars from zero, each with its value written `reach` beyond its end."""
    rows, ends = np.arange(len(values)), values + np.copysign(reach, values + 0.0)
    texts = np.array([number(value) for value in values.tolist()])
    right = values >= 0
    return [
        _bars(values, tones),
        Rule("x", 0, dashed=False),
        Labels(ends[right], rows[right], texts[right].tolist(), anchor="start"),
        Labels(ends[~right], rows[~right], texts[~right].tolist(), anchor="end"),
    ]


def bar_plot(
    names: Sequence[str],
    values: Floats,
    texts: Sequence[str],
    *,
    measure: str,
    caption: str,
    tones: Tones = "train",
    reach: float = 0,
    legend: Sequence[Key] = (),
) -> Plot:
    """Return a plot of bars. Its axis holds `reach` too, so as to stay still while the values change."""
    low, high = min(0.0, float(values.min())), max(reach, float(values.max()), 0.0)
    room = 0.22 * (high - low or 1)
    tips = [f"{name}: {text}" for name, text in zip(names, texts, strict=True)]
    layers: list[Layer] = [
        _bars(values, tones, tips),
        Labels(np.maximum(values, 0), np.arange(len(names)), texts, anchor="start"),
    ]
    return Plot(
        summary=f"{measure}. {'; '.join(tips)}.",
        caption=caption,
        legend=legend,
        x=Axis(measure, (1.05 * low, high + room)),
        y=bar_axis(names),
        layers=[*layers, Rule("x", 0, dashed=False)] if low < 0 else layers,
    )


def _bars(values: Floats, tones: Tones, tips: Sequence[str] | None = None) -> Boxes:
    rows = np.arange(len(values))
    return Boxes(np.zeros(len(values)), rows - 0.32, values, rows + 0.32, tones, opacity=0.75, tips=tips)
