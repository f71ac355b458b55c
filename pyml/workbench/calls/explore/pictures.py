"""The pictures of one column and of two. Only a scatter plot draws a sample; the others count every row."""

from dataclasses import replace

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.calls.explore.association import cross_counts
from pyml.workbench.calls.explore.groups import (
    Bins,
    Colours,
    Groups,
    bins_of,
    categories_of,
    colours_of,
    is_ordered,
    position_text,
)
from pyml.workbench.common.wording import percent
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.results.picture_types import Axis, Boxes, Plot, Points, Segments, Tones, axis_for
from pyml.workbench.results.plot_plane import ruler_for
from pyml.workbench.views.shared.bars import bar_axis

MOST_POINTS = 2000
_MOST_CATEGORIES = 20
_HALF_BAR = 0.38
_RELIABLE_ROWS = 10


def distribution(data: Dataset, name: str) -> Plot:
    """Return a histogram, or a bar for each category, split by the target."""
    is_classes = data.task == "classification"
    colours = colours_of(data, data.target if name != data.target or is_classes else None)
    groups = _groups_of(data, name)
    counts = cross_counts(groups.codes, colours.codes, len(groups.names), len(colours.names))
    tallest = max(counts.sum(axis=1).max(initial=0), 1)
    plot = _stacked(groups, colours, counts, counts, Axis("Rows", (0, 1.05 * tallest), "whole"))
    return replace(plot, caption=_coverage(data, groups, counts))


def relation(data: Dataset, first: str, second: str) -> Plot:
    """Return a scatter plot of two numbers, box plots of a number by category, or shares of categories."""
    if is_ordered(data, first) and is_ordered(data, second):
        return _scatter(data, first, second)
    if is_ordered(data, first) or is_ordered(data, second):
        return _box_plots(data, *((first, second) if is_ordered(data, first) else (second, first)))
    return shares(data, first, second)


def shares(data: Dataset, name: str, category: str) -> Plot:
    """Return the share that each level of `category` has in each bin or level of a column."""
    groups, colours = _groups_of(data, name), colours_of(data, category)
    counts = cross_counts(groups.codes, colours.codes, len(groups.names), len(colours.names))
    sizes = counts.sum(axis=1, keepdims=True)
    axis = Axis(f"{category}: % of the rows", (0, 100))
    plot = _stacked(groups, colours, counts, 100 * counts / np.maximum(sizes, 1), axis, _RELIABLE_ROWS)
    is_thin = ((sizes > 0) & (sizes < _RELIABLE_ROWS)).any()
    thin = f" A pale bar has fewer than {_RELIABLE_ROWS} rows." if is_thin else ""
    return replace(plot, caption=_coverage(data, groups, counts) + thin)


def _groups_of(data: Dataset, name: str) -> Groups:
    return bins_of(data, name) if is_ordered(data, name) else categories_of(data, name, _MOST_CATEGORIES)


def _stacked(
    groups: Groups, colours: Colours, counts: Floats, lengths: Floats, measure: Axis, pale_below: int = 0
) -> Plot:
    """Draw a bar for each group, with a part a colour. `counts` and `lengths` are (groups, colours)."""
    # The rarest class stands on the axis, where its bars can be compared.
    order = np.arange(counts.shape[1]) if colours.ramp else np.argsort(counts.sum(axis=0), kind="stable")
    tops = lengths[:, order].cumsum(axis=1)[:, np.argsort(order)]
    bar, part = np.nonzero(counts)
    ends, sizes = (tops[bar, part] - lengths[bar, part], tops[bar, part]), counts.sum(axis=1)
    tips = []
    for own, colour in zip(bar, part, strict=True):
        count, tip = int(counts[own, colour]), f"{groups.names[own]}: {counted(int(sizes[own]), 'row')}"
        share = f", of which {count:,} ({percent(count / sizes[own])}) {colours.names[colour]}"
        tips.append(tip + share * (len(colours.names) > 1))
    if isinstance(groups, Bins):
        gap = 0.04 * (groups.edges[1] - groups.edges[0])
        corners = (groups.edges[bar] + gap, ends[0], groups.edges[bar + 1] - gap, ends[1])
        x, y = groups.axis, measure
    else:
        corners = (ends[0], bar - _HALF_BAR, ends[1], bar + _HALF_BAR)
        x, y = measure, bar_axis(groups.names)
    amounts = None if colours.amounts is None else colours.amounts[part]
    opacity = np.where(sizes[bar] < pale_below, 0.35, 0.9)
    boxes = Boxes(*corners, colours.tones[part], amounts=amounts, opacity=opacity, tips=tips)
    summary = f"{measure.label}. {'; '.join(tips[:60])}."
    return Plot(summary=summary, legend=colours.legend, ramp=colours.ramp, x=x, y=y, layers=[boxes])


def _coverage(data: Dataset, groups: Groups, counts: Floats) -> str:
    beyond = groups.beyond if isinstance(groups, Bins) else 0
    return _drawn(int(counts.sum()), len(data.table) - int(counts.sum()) - beyond, beyond)


def _drawn(count: int, missing: int, beyond: int = 0) -> str:
    reasons = {"with a missing value": missing, "far outside this range": beyond}
    others = " and ".join(f"{own:,} {reason}" for reason, own in reasons.items() if own)
    return f"{counted(count, 'row')}." + (f" Not drawn: {others}." if others else "")


def _scatter(data: Dataset, across: str, up: str) -> Plot:
    x, y = ruler_for(data.table, across), ruler_for(data.table, up)
    known = np.flatnonzero(~np.isnan(x.positions) & ~np.isnan(y.positions))
    rows = np.random.default_rng(0).choice(known, min(len(known), MOST_POINTS), replace=False)
    colours = colours_of(data, None if data.target in (across, up) else data.target)
    codes = colours.codes[rows]
    amounts = None if colours.amounts is None else np.append(colours.amounts, np.nan)[codes]
    tones: Tones = np.append(colours.tones, -1)[codes] if len(colours.names) > 1 else "train"
    caption = _drawn(len(known), len(data.table) - len(known))
    caption = f"A random sample of {len(rows):,} of the {caption}" if len(rows) < len(known) else caption
    return Plot(
        summary=f"A scatter plot of {up} against {across}.",
        caption=caption,
        legend=[replace(key, mark="dot") for key in colours.legend],
        ramp=colours.ramp,
        x=replace(x.axis, domain=axis_for("", x.positions[rows]).domain),
        y=replace(y.axis, domain=axis_for("", y.positions[rows]).domain),
        layers=[
            Points(
                x.positions[rows],
                y.positions[rows],
                tones,
                amounts=amounts,
                opacity=0.6,
                row_ids=data.rows[rows],
            )
        ],
    )


def _box_plots(data: Dataset, name: str, category: str) -> Plot:
    ruler, groups = ruler_for(data.table, name), categories_of(data, category, _MOST_CATEGORIES)
    codes = np.where(np.isnan(ruler.positions), -1, groups.codes)
    sizes = np.bincount(codes[codes >= 0], minlength=len(groups.names))
    present = np.flatnonzero(sizes)
    levels = [0.05, 0.25, 0.5, 0.75, 0.95]
    marks = np.array([np.quantile(ruler.positions[codes == code], levels) for code in present]).reshape(-1, 5)
    order = np.argsort(-marks[:, 2], kind="stable")
    low, lower, median, upper, high = marks[order].T
    names, places = [groups.names[code] for code in present[order]], np.arange(len(order))
    tips = [
        f"{label}: {counted(int(size), 'row')}, median {position_text(ruler, middle, 4)}"
        for label, size, middle in zip(names, sizes[present[order]], median, strict=True)
    ]
    explained = (
        "A box holds the middle half of the rows, and its line the middle 90%. The mark is the median."
    )
    return Plot(
        summary=f"{name} by {category}. {'; '.join(tips)}.",
        caption=f"{explained} {_drawn(int(sizes.sum()), len(codes) - int(sizes.sum()))}",
        x=replace(ruler.axis, domain=axis_for("", marks).domain),
        y=bar_axis(names),
        layers=[
            Segments(low, places, high, places, "muted", width=1.5),
            Boxes(lower, places - 0.3, upper, places + 0.3, opacity=0.6, tips=tips),
            Segments(median, places - 0.3, median, places + 0.3, width=2),
        ],
    )
