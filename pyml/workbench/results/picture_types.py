"""Pictures as plain data, which web/src/charts draws. Positions are in the units of the axes.

A tone is a class or cluster number, which has one colour and one shape everywhere (-1 is grey), or a role.
A layer takes one tone, or an array with a number for each of its items.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from pyml._core.types import Array, Data
from pyml.workbench.catalog.controls import Control
from pyml.workbench.common.errors import Cure

Numbers: TypeAlias = Array | Sequence[float]
Tone: TypeAlias = int | Literal["ink", "muted", "train", "test", "accent", "paper"]
Tones: TypeAlias = Tone | Array
# What a click does to the settings; None unsets a key.
Changes: TypeAlias = Mapping[str, str | None]
Mark: TypeAlias = Literal["dot", "hollow", "ring", "cross", "centre", "line", "dash", "box"]


@dataclass(frozen=True)
class Axis:
    """`names` label the positions 0, 1, … of categories. A time is in milliseconds since 1970.

    With `letters`, names are cut only beyond that length.
    """

    label: str
    domain: tuple[float, float]
    scale: Literal["linear", "log", "whole", "time", "hidden"] = "linear"
    names: Sequence[str] | None = None
    letters: int | None = None


@dataclass(frozen=True)
class Surface:
    """A uint8 grid of `width` columns whose corners are the axes' corners, from the bottom row up.

    With `tones`, `depth` (0 to 255) is confidence in that tone. Without, it is a position on the ramp.
    """

    width: int
    depth: Array
    tones: Array | None = None
    type: str = "surface"


@dataclass(frozen=True)
class Points:
    """`amounts` (0 to 1) colour by the ramp in place of tones, and `sizes` multiply the radius.

    Points that are rows of the data have `row_ids`: their positions in the whole table.
    """

    x: Numbers
    y: Numbers
    tones: Tones = "ink"
    mark: Literal["dot", "ring", "cross", "centre"] = "dot"
    hollow: Array | None = None
    sizes: Array | float | None = None
    amounts: Array | None = None
    opacity: float | None = None
    tips: Sequence[str] | None = None
    row_ids: Array | None = None
    type: str = "points"


@dataclass(frozen=True)
class Line:
    """NaN breaks the line."""

    x: Numbers
    y: Numbers
    tone: Tone = "ink"
    width: float = 2
    dashed: bool = False
    opacity: float | None = None
    type: str = "line"


@dataclass(frozen=True)
class Band:
    x: Numbers
    low: Numbers
    high: Numbers
    tone: Tone = "muted"
    type: str = "band"


@dataclass(frozen=True)
class Segments:
    x1: Numbers
    y1: Numbers
    x2: Numbers
    y2: Numbers
    tones: Tones = "ink"
    width: float = 1
    dashed: bool = False
    arrow: bool = False
    opacity: float | None = None
    type: str = "segments"


@dataclass(frozen=True)
class Boxes:
    """Bars and cells. `opacity` may differ by box, and `picks` makes each a button, named by its tip."""

    x1: Numbers
    y1: Numbers
    x2: Numbers
    y2: Numbers
    tones: Tones = "train"
    outline: bool = False
    amounts: Array | None = None
    opacity: Array | float | None = None
    tips: Sequence[str] | None = None
    picks: Sequence[Changes] | None = None
    type: str = "boxes"


@dataclass(frozen=True)
class Labels:
    """Text beside its position (`start` puts it to the right), raised by `lift` pixels.

    Text `in_cells` is the content of a table's boxes, and is as large as they allow.
    """

    x: Numbers
    y: Numbers
    texts: Sequence[str]
    tones: Tones = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"
    lift: float = 0
    in_cells: bool = False
    type: str = "labels"


@dataclass(frozen=True)
class Rule:
    """A line across the whole plot, where `axis` has this value."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""
    tone: Tone = "muted"
    dashed: bool = True
    type: str = "rule"


@dataclass(frozen=True)
class Contours:
    """Lines where a grid, laid out as a `Surface` is, crosses each of `levels`."""

    width: int
    values: Array
    levels: Sequence[float]
    tone: Tone = "ink"
    line_width: float = 1
    dashed: bool = False
    type: str = "contours"


@dataclass(frozen=True)
class Handle:
    """A grip that moves `along` one axis or both. The function registered as `action` gets its position."""

    x: float
    y: float
    label: str
    action: str
    index: int = 0
    along: Literal["x", "y", "xy"] = "xy"
    type: str = "handle"


Layer: TypeAlias = Surface | Points | Line | Band | Segments | Boxes | Labels | Rule | Contours | Handle


@dataclass(frozen=True)
class Key:
    """One entry of a legend."""

    label: str
    tone: Tone
    mark: Mark = "dot"


@dataclass(frozen=True)
class Ramp:
    """The legend of a continuous colour: what it measures, and its two ends."""

    label: str
    low: str
    high: str


@dataclass(frozen=True, kw_only=True)
class Picture:
    """`summary` says in words what it shows, for a screen reader. A control's default is its value now.

    `actions` are buttons that act on what the picture shows. The `caption` must hold for a still picture too:
    an invitation such as "Drag the dot" is a `hint`, which a report and a saved or printed picture leave out.
    """

    summary: str
    caption: str = ""
    hint: str = ""
    legend: Sequence[Key] = ()
    ramp: Ramp | None = None
    controls: Sequence[Control] = ()
    actions: Sequence[Cure] | None = None


@dataclass(frozen=True, kw_only=True)
class Plot(Picture):
    """Layers over two axes, the first at the back. A `square` plot keeps its frame square."""

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    square: bool = False
    type: str = "plot"


@dataclass(frozen=True, kw_only=True)
class Grid(Picture):
    """A table of text. Its first `text_columns` columns are aligned left, and the rest, as numbers, right.

    If it lists rows of a table, `row_ids` are their positions there.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    row_ids: Sequence[int] | None = None
    type: str = "grid"


@dataclass(frozen=True)
class Trait:
    """A group's `own` value of something, beside that of all rows."""

    label: str
    own: str
    overall: str
    is_higher: bool


@dataclass(frozen=True)
class Card:
    """`name` is the user's own for the group, if any. `title` is that, or else its usual name."""

    title: str
    name: str
    tone: int
    subtitle: str
    traits: Sequence[Trait]


@dataclass(frozen=True, kw_only=True)
class Cards(Picture):
    """A card for each group of rows. The setting `names_key` holds their names, as a JSON list."""

    cards: Sequence[Card]
    names_key: str
    type: str = "cards"


@dataclass(frozen=True)
class Panel:
    title: str
    plot: Plot


@dataclass(frozen=True, kw_only=True)
class Gallery(Picture):
    """Small plots side by side, without their axes unless `with_axes`."""

    panels: Sequence[Panel]
    with_axes: bool = False
    type: str = "gallery"


@dataclass(frozen=True, kw_only=True)
class TreeNode:
    """`label` and `test` are its question or, in a leaf, its answer; `branch` is the answer that leads to it.

    Its bar shows `shares` (pairs of a tone and its share), or an `amount` on the ramp. A node `is_cut` if it
    has children that the picture leaves out.
    """

    id: int
    parent: int
    branch: str
    label: str
    test: str
    rows: int
    tip: str
    is_leaf: bool
    is_cut: bool
    tone: int
    shares: Sequence[tuple[int, float]]
    amount: float | None


@dataclass(frozen=True, kw_only=True)
class TreeDiagram(Picture):
    """The root comes first, and then each node's children, in the order in which they deserve room."""

    nodes: Sequence[TreeNode]
    newest: int | None = None
    type: str = "tree"


def axis_for(label: str, *values: Data, margin: float = 0.05) -> Axis:
    """Return a linear axis that holds all the finite values, with a margin on both sides."""
    joined = np.concatenate([np.asarray(part, dtype=np.float64).ravel() for part in values])
    finite = joined[np.isfinite(joined)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    is_flat = high - low <= 1e-12 * max(abs(low), abs(high))
    room = max(1.0, 0.1 * abs(low)) if is_flat else margin * (high - low)
    return Axis(label, (low - room, high + room))


def category_axis(label: str, names: Sequence[str], *, downward: bool = False) -> Axis:
    """Return an axis with a name at each of 0, 1, …; `downward` puts the first at the top."""
    ends = (-0.5, len(names) - 0.5)
    return Axis(label, (ends[1], ends[0]) if downward else ends, names=names)
