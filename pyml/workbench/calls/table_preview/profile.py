"""One column at a glance: its gaps, and how its values are spread."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.workbench.common import wording
from pyml.workbench.common.wording import number, percent
from pyml.workbench.data.column_roles import is_whole

MOST_BARS = 16
_MOST_LETTERS = 80
_BLOCK_ROWS = 50_000


@dataclass(frozen=True)
class Bar:
    label: str
    count: int


@dataclass(frozen=True)
class Profile:
    """`bars` hold every known value. `extent` and `middle` say in words where those lie."""

    gaps: int
    bars: list[Bar]
    extent: str
    middle: str


def profiling(values: Array, kind: str) -> Work[Profile]:
    known = values[~is_missing(values)]
    gaps = len(values) - len(known)
    yield Step(0.0)
    if not len(known):
        return Profile(gaps, [], "no values", "")
    if kind == "number":
        ordered = np.sort(known)
        return _of_amounts(ordered, gaps, _writer_for(ordered))
    if kind == "date":
        seconds = np.sort(known.astype(np.int64)).astype(np.float64)
        unit = "D" if seconds[-1] - seconds[0] > 3 * 86_400 or not (seconds % 86_400).any() else "s"
        return _of_amounts(seconds, gaps, lambda second: _as_date(second, unit))
    counts: Counter[str] = Counter()
    for start in range(0, len(known), _BLOCK_ROWS):
        counts.update(known[start : start + _BLOCK_ROWS].tolist())
        yield Step(start / len(known))
    return _of_labels(counts, gaps)


def shortened(text: str) -> str:
    return wording.shortened(text, _MOST_LETTERS)


def _of_amounts(ordered: Floats, gaps: int, written: Callable[[float], str]) -> Profile:
    """A few whole numbers get a bar each. Anything else gets equal bins, of which the last holds its end."""
    # Halves, because the distance between two finite numbers can overflow.
    low, high = float(ordered[0]), float(ordered[-1])
    half_range = high / 2 - low / 2
    if low == high or (half_range < MOST_BARS / 2 and is_whole(ordered)):
        starts = np.unique(low + np.arange(2 * half_range + 1))
        labels = [written(start) for start in starts]
    else:
        edges = 2 * np.linspace(low / 2, high / 2, MOST_BARS + 1)
        starts = edges[:-1]
        labels = [f"{written(start)} to {written(end)}" for start, end in zip(starts, edges[1:], strict=True)]
    counts = np.diff([0, *ordered.searchsorted(starts[1:]), len(ordered)])
    median = ordered[(len(ordered) - 1) // 2] / 2 + ordered[len(ordered) // 2] / 2
    bars = [Bar(*bar) for bar in zip(labels, counts.tolist(), strict=True)]
    if low == high:
        return Profile(gaps, bars, f"always {written(low)}", "")
    return Profile(gaps, bars, f"{written(low)} to {written(high)}", f"median {written(median)}")


def _of_labels(counts: Counter[str], gaps: int) -> Profile:
    commonest = counts.most_common(MOST_BARS if len(counts) <= MOST_BARS else MOST_BARS - 1)
    bars = [Bar(shortened(label), count) for label, count in commonest]
    if others := len(counts) - len(bars):
        bars.append(Bar(f"{others:,} other values", counts.total() - sum(bar.count for bar in bars)))
    first = bars[0]
    middle = f"{percent(first.count / counts.total())} {first.label}" if first.count > 1 else "all different"
    return Profile(gaps, bars, counted(len(counts), "value"), middle)


def _writer_for(ordered: Floats) -> Callable[[float], str]:
    """Numbers that lie close together, such as latitudes, need more digits to be told apart."""
    low, high = float(ordered[0]), float(ordered[-1])
    digits = 3 if high - low > max(abs(low), abs(high)) / 10 else 6
    if (1000 <= low <= high < 3000 or 1e12 <= low <= high <= 2**53) and is_whole(ordered):
        # These are probably years or ids, which keep every digit and take no thousands mark.
        return lambda value: f"{value:.0f}"
    return lambda value: number(value, digits)


def _as_date(second: float, unit: str) -> str:
    return str(np.datetime64(int(second), "s").astype(f"datetime64[{unit}]")).replace("T", " ")
