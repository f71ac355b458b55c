"""Borders and areas on a grid that is laid over the plane as a `Surface` is."""

import numpy as np

from pyml._core.types import Array, Floats, Indices, Mask
from pyml.workbench.results.picture_types import Boxes
from pyml.workbench.results.plot_plane import Plane


def borders(plane: Plane, labels: Array, within: Mask | None = None) -> tuple[Floats, Floats]:
    """Return x and y of a broken line between the cells whose labels differ, if both are `within`."""
    inside = np.ones(labels.shape, dtype=bool) if within is None else within
    edges = _edges(len(labels))

    def between_rows(values: Array, counts: Mask) -> tuple[Floats, Floats]:
        row, start, stop = _runs((values[1:] != values[:-1]) & counts[1:] & counts[:-1])
        gap = np.full(len(row), np.nan)
        along = np.column_stack([edges[start], edges[stop], gap])
        return along.ravel(), np.column_stack([edges[row + 1], edges[row + 1], gap]).ravel()

    (x1, y1), (y2, x2) = between_rows(labels, inside), between_rows(labels.T, inside.T)
    return plane.place(np.concatenate([x1, x2]), np.concatenate([y1, y2]))


def veil(plane: Plane, covered: Mask) -> Boxes:
    """Fade these cells, with as few boxes as rows that repeat allow."""
    edges = _edges(len(covered))
    firsts = np.flatnonzero(np.concatenate([[True], (covered[1:] != covered[:-1]).any(axis=1)]))
    band, start, stop = _runs(covered[firsts])
    bounds = edges[np.append(firsts, len(covered))]
    corners = *plane.place(edges[start], bounds[band]), *plane.place(edges[stop], bounds[band + 1])
    return Boxes(*corners, "paper", opacity=0.7)


def _edges(width: int) -> Floats:
    """Return where each cell starts and the last ends, as shares of the axis."""
    return np.clip((np.arange(width + 1) - 0.5) / (width - 1), 0, 1)


def _runs(marked: Mask) -> tuple[Indices, Indices, Indices]:
    """Return the row, start and stop of each unbroken run of marked cells."""
    rows, columns = np.nonzero(np.diff(marked, axis=1, prepend=False, append=False))
    return rows[::2], columns[::2], columns[1::2]
