"""A column's rows in a few named groups: its categories, the bins of a histogram, or the target's colours."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pyml._core.columns import levels_of
from pyml._core.types import Array, Floats, Indices
from pyml.workbench.common.wording import number, shortened
from pyml.workbench.data.column_roles import is_whole
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.results.picture_types import Axis, Key, Ramp, axis_for
from pyml.workbench.results.plot_plane import Ruler, ruler_for

MISSING = "(missing)"
MOST_COLOURS = 12
_MOST_BINS = 40
_TAIL = 0.005
_DAY = 86_400_000  # milliseconds


@dataclass(frozen=True)
class Groups:
    """`codes` has each row's position in `names`, or -1."""

    codes: Indices
    names: list[str]


@dataclass(frozen=True)
class Colours(Groups):
    """Groups that have a tone each or, if they are ranges of a number, a place on the ramp."""

    tones: Indices
    amounts: Floats | None = None
    ramp: Ramp | None = None

    @property
    def legend(self) -> list[Key]:
        keys = [Key(name, int(tone), "box") for name, tone in zip(self.names, self.tones, strict=True)]
        return keys if len(keys) > 1 and not self.ramp else []


@dataclass(frozen=True)
class Bins(Groups):
    """`edges` (bins + 1,) are positions on `axis`. `beyond` counts the far values that no bin holds."""

    edges: Floats
    axis: Axis
    beyond: int


def is_ordered(data: Dataset, name: str) -> bool:
    """Tell numbers and dates from categories. A target's numbers may name classes."""
    is_classes = name == data.target and data.task == "classification"
    return data.table.kinds[name] in ("number", "date") and not is_classes


def categories_of(data: Dataset, name: str, most: int, rows: Indices | None = None) -> Groups:
    """Return the categories, commonest first, with the rare ones pooled. Being missing is a category too."""
    chosen = slice(None) if rows is None else rows
    if name == data.target and data.task == "classification":
        codes, names = data.codes[chosen], data.class_names
    elif data.table.kinds[name] == "text" and name not in data.identifiers:
        return _lengths_of(data.table[name][chosen])
    else:
        levels, codes = levels_of(data.table[name][chosen])
        names = levels.tolist()
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    order = np.argsort(-counts, kind="stable")
    kept = order[: most if len(order) <= most else most - 1]
    shown = [MISSING if names[code] is None else shortened(names[code], 60) for code in kept]
    shown += [f"{len(order) - len(kept):,} others"] if len(order) > len(kept) else []
    places = np.full(len(names) + 1, len(kept), dtype=np.intp)
    places[kept], places[-1] = np.arange(len(kept)), -1
    return Groups(places[codes], shown)


def _lengths_of(texts: Array) -> Groups:
    """Free texts hardly repeat, so they are grouped by their number of words."""
    ends = [0, 5, 10, 20, 50, 100]
    names = [
        MISSING,
        *(f"{low + 1} to {high} words" for low, high in pairwise(ends)),
        f"Over {ends[-1]} words",
    ]
    lengths = [len(text.split()) if text else 0 for text in texts.tolist()]
    found, codes = np.unique(np.searchsorted(ends, lengths), return_inverse=True)
    return Groups(codes, [names[code] for code in found])


def colours_of(data: Dataset, name: str | None) -> Colours:
    """Colour the rows by a category, by the quartiles of a number, or all alike."""
    if name is None or data.table.kinds[name] == "date":
        return Colours(np.zeros(len(data.table), dtype=np.intp), ["Rows"], np.array([-1]))
    if is_ordered(data, name):
        return _quartiles(data.table[name], name)
    if name == data.target and len(data.classes) <= MOST_COLOURS:
        return Colours(data.codes, data.class_names, np.array(data.class_tones, dtype=np.intp))
    groups = categories_of(data, name, MOST_COLOURS)
    return Colours(groups.codes, groups.names, np.arange(len(groups.names)))


def _quartiles(values: Floats, name: str) -> Colours:
    known = values[~np.isnan(values)]
    edges = np.unique(np.quantile(known if len(known) else [0], np.linspace(0, 1, 5), method="nearest"))
    edges = np.repeat(edges, 2) if len(edges) == 1 else edges
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges[1:-1], values, side="left"))
    names = [f"{name} {number(low)} to {number(high)}" for low, high in pairwise(edges.tolist())]
    ramp = Ramp(f"{name}, by quartile", number(edges[0]), number(edges[-1]))
    return Colours(codes, names, np.full(len(names), -1), np.linspace(0.05, 0.95, len(names)), ramp)


def bins_of(data: Dataset, name: str) -> Bins:
    """Return bins of equal, round width. Each holds its lower edge."""
    ruler = ruler_for(data.table, name)
    known = ruler.positions[~np.isnan(ruler.positions)]
    low, high = _central_range(known)
    unit = _DAY if ruler.axis.scale == "time" and high - low > 3 * _DAY else 1
    is_discrete = is_whole(known / unit)
    wanted = min(_MOST_BINS, max(10, 2 * len(known) ** (1 / 3)))
    width = unit * _round_width((high / wanted - low / wanted) / unit, at_least=float(is_discrete))
    # Rounding keeps 0.3 / 0.1 from falling into the bin below.
    places = np.floor(np.round(ruler.positions / width, 9))
    first, last = np.floor(np.round(np.array([low, high]) / width, 9))
    codes = np.where((places >= first) & (places <= last), places - first, -1).astype(np.intp)
    edges = (first + np.arange(last - first + 2)) * width
    names = _bin_names(ruler, edges, unit if is_discrete else 0)
    # A whole number lies in the middle of its bar.
    edges -= unit / 2 if is_discrete and width == unit else 0
    scale = "whole" if is_discrete and ruler.axis.scale == "linear" else ruler.axis.scale
    axis = Axis(name, axis_for(name, edges, margin=0.02).domain, scale)
    return Bins(codes, names, edges, axis, len(known) - int((codes >= 0).sum()))


def _central_range(known: Floats) -> tuple[float, float]:
    """Return the range of the values, without a thin tail that would take most of an axis."""
    if not len(known):
        return 0.0, 0.0
    least, low, high, most = np.quantile(known, [0, _TAIL, 1 - _TAIL, 1], method="nearest").tolist()
    reach = high - low or np.inf
    return low if low - least > reach / 2 else least, high if most - high > reach / 2 else most


def position_text(ruler: Ruler, position: float, digits: int = 10) -> str:
    if ruler.axis.scale != "time":
        return number(position, digits)
    return str(ruler.values_at(np.array([position]))[0]).removesuffix("T00:00:00").replace("T", " ")


def _round_width(rough: float, at_least: float) -> float:
    if rough <= 0:
        return 1.0
    power = 10.0 ** np.floor(np.log10(rough))
    return max(at_least, float(power * next(lead for lead in (1, 2, 5, 10) if lead * 1.4 >= rough / power)))


def _bin_names(ruler: Ruler, edges: Floats, step: float) -> list[str]:
    """`step` is the distance between neighbouring values, if they are whole, and else 0."""
    ranges = [(position_text(ruler, low), position_text(ruler, high - step)) for low, high in pairwise(edges)]
    return [low if low == high else f"{low} to {'' if step else 'under '}{high}" for low, high in ranges]
