"""Find room for a few labels on a square plot, clear of its marks and of each other."""

from collections.abc import Sequence

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.results.picture_types import Axis, Labels, Layer, Segments

# As shares of the side of a small frame, 250 pixels long. In a larger one, labels have room to spare.
_LETTER = 0.026
_LINE = 0.05
_CLEARANCE = 0.02
_GAPS = np.array([0.032, 0.055, 0.085, 0.12, 0.17, 0.23])
_NEAR = 0.06
_ROUNDS = 3
_MOST_IN_CROWD = 400
# The first is straight up, which wins where all are free.
_ANGLES = np.pi / 2 + np.arange(16) * np.pi / 8


def labels_beside(
    across: Axis,
    up: Axis,
    x: Floats,
    y: Floats,
    texts: Sequence[str],
    avoid: Floats | None = None,
    crowd: Floats | None = None,
) -> list[Layer]:
    """Put each text in turn at the nearest free place round its point, with a thread to it if that is far.

    `avoid` (places, 2) are further positions to leave uncovered, such as those along a line. Among such
    marks it is hard to tell whose a label is, so then every one has its thread. `crowd` (places, 2) are
    too many to avoid for certain: a label moves to cover fewer of them, but never onto another mark.
    """
    low, high = np.transpose([across.domain, up.domain])
    known = np.flatnonzero(np.isfinite(x + y))
    points = (np.column_stack([x, y])[known] - low) / (high - low)
    marks = points if avoid is None else np.vstack([points, (avoid - low) / (high - low)])
    others = np.empty((0, 2)) if crowd is None else (crowd - low) / (high - low)
    others = others[:: 1 + len(others) // _MOST_IN_CROWD]
    sizes = np.array([[_LETTER * len(texts[index]), _LINE] for index in known.tolist()]).reshape(-1, 2) / 2
    middles, ends = np.full(points.shape, np.nan), np.full(points.shape, np.nan)
    # An early label may take the only good place of a later one, so each gets to choose again.
    for index in [*range(len(points))] * (1 if avoid is None else _ROUNDS):
        middles[index] = np.nan
        placed = np.isfinite(middles[:, 0])
        on_threads = _along(points[placed], ends[placed]).reshape(-1, 2)
        dots = marks if avoid is None else np.vstack([marks, on_threads])
        taken = np.vstack([dots, middles[placed]])
        reaches = np.vstack([np.full(dots.shape, _CLEARANCE), sizes[placed]])
        middles[index], ends[index] = _best_place(points[index], sizes[index], taken, reaches, others)
    is_threaded = (avoid is not None) | (np.hypot(*(ends - points).T) > _NEAR)
    threads = np.stack([points, ends], axis=1)[is_threaded]
    x1, y1, x2, y2 = (low + threads * (high - low)).reshape(-1, 4).T
    left, top = (low + middles * (high - low)).T
    labels = Labels(left, top, [texts[index] for index in known.tolist()])
    return [Segments(x1, y1, x2, y2, width=0.75, opacity=0.55), labels] if len(threads) else [labels]


def _best_place(
    point: Floats, reach: Floats, taken: Floats, reaches: Floats, crowd: Floats
) -> tuple[Floats, Floats]:
    """Return the middle of a label of half-size `reach`, and the end of its thread, among boxes `taken`."""
    ways = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
    gaps = np.repeat(_GAPS, len(_ANGLES))
    ends = point + gaps[:, None] * ways
    places = ends + reach * np.clip(1.5 * ways, -1, 1)
    overlaps = np.maximum(reach + reaches - np.abs(places[:, None] - taken), 0).min(axis=2).sum(axis=1)
    overruns = np.maximum(np.abs(places - 0.5) + reach - 0.5, 0).sum(axis=1)
    # A thread that runs over something else seems to belong to it, and the more so the wider that is.
    is_crossed = (np.abs(_along(point, ends)[:, :, None] - taken) < reaches).all(axis=3)
    crossings = (is_crossed * reaches[:, 0]).max(axis=2).mean(axis=0) / _CLEARANCE
    costs = gaps * (1 + 4 * crossings) + 0.4 * np.abs(places[:, 0] - point[0]) + 30 * (overlaps + overruns)
    n_covered = (np.abs(places[:, None] - crowd) < reach + _CLEARANCE / 2).all(axis=2).sum(axis=1)
    costs += 0.5 * n_covered / (n_covered + 3)
    best = int(costs.round(9).argmin())
    return places[best], ends[best]


def _along(starts: Floats, ends: Floats) -> Floats:
    """Return (6, threads, 2) places on threads, away from their starts."""
    return starts + np.multiply.outer(np.linspace(0.25, 1, 6), ends - starts)
