"""What a model answers at every place of the plane.

A coarse grid is asked first. Each doubling interpolates, and asks again only where the answer changes, so
a boundary is as sharp as on the finest grid at about a tenth of the cost.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml._math.linalg import row_blocks
from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.fitting.answers import threshold_of
from pyml.workbench.fitting.final_model import bare
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Surface
from pyml.workbench.results.plot_plane import NearestRowPlane, Plane

CURVE_POINTS = 400
_BLOCK_PLACES = 1024
_SMALL_DATA_CELLS = 20_000
_FEW_COLUMNS = 4
_NARROW_COLUMNS = 12


def asking(
    plane: Plane, answer: Callable[[Array], Array], across: Floats, up: Floats, block: int
) -> Work[Array]:
    """Return `answer(prepared rows)` for places given as shares of the axes, pausing after each block."""
    if isinstance(plane, NearestRowPlane):
        distinct, repeats = np.unique(plane.nearest(across, up), return_inverse=True)
        answers = yield from _in_blocks(
            lambda rows: answer(plane.inputs[distinct[rows]]), len(distinct), block
        )
        return answers[repeats]
    x, y = plane.place(across, up)
    return (yield from _in_blocks(lambda rows: answer(plane.inputs_at(x[rows], y[rows])), len(x), block))


def _in_blocks(answer: Callable[[slice], Array], count: int, block: int) -> Work[Array]:
    parts = []
    for rows in row_blocks(count, 1, block):
        parts.append(answer(rows))
        yield Step(rows.start / count)
    return np.concatenate(parts)


def on_grid(scene: Scene, plane: Plane, answer: Callable[[Array], Array], width: int) -> Work[Array]:
    """Return the answers on a (width, width, …) grid over the plane, from the bottom row up."""
    if plane.mode in ("curve", "strip"):  # The height is no input, so every row of the grid is the same.
        across = np.linspace(0, 1, width)
        return np.repeat((yield from asking(plane, answer, across, across, width))[None], width, axis=0)
    if scene.prepared.X.shape[1] <= _FEW_COLUMNS:
        X = _grid_inputs(plane, width)
        values = yield from _in_blocks(lambda rows: answer(X[rows]), len(X), _block(scene))
    else:
        values = yield from asking(plane, answer, *_grid_shares(width), _block(scene))
    return values.reshape(width, width, *values.shape[1:])


def _grid_shares(width: int) -> tuple[Floats, Floats]:
    up, across = np.indices((width, width)).reshape(2, -1) / (width - 1)
    return across, up


@lru_cache(maxsize=4)
def _grid_inputs(plane: Plane, width: int) -> Array:
    """The prepared rows of a grid, which stay the same while a model's slider moves."""
    return plane.inputs_at(*plane.place(*_grid_shares(width)))


def along_curve(plane: Plane, model: Any) -> Work[tuple[Floats, Floats]]:
    """Return x, and a regressor's prediction there, across a "curve" plane."""
    across = np.linspace(0, 1, CURVE_POINTS)
    return plane.place(across, across)[0], (
        yield from asking(plane, model.predict, across, across, CURVE_POINTS)
    )


def class_surface(
    scene: Scene, plane: Plane, model: Any, tones: Indices, *, small: bool = False
) -> Work[Surface]:
    """Colour each place by its winning class, of tone `tones[class]`, as deep as its lead over the next."""

    def answer(X: Array) -> Floats:
        scores = _scores(model, X)
        if scores.shape[1] == 2:  # The usual case needs no sorting.
            gaps = scores[:, 1] - scores[:, 0]
            return np.column_stack([np.where(gaps > 0, tones[1], tones[0]), np.abs(gaps)])
        ranked = np.sort(scores, axis=1)
        lead = ranked[:, -1] - ranked[:, -2] if scores.shape[1] > 1 else np.ones(len(X))
        return np.column_stack([tones[scores.argmax(axis=1)], lead])

    if hasattr(bare(model), "tree_") and not small:
        grid = yield from _by_leaf(scene, plane, bare(model), answer)
        winners, leads = grid[..., 0], grid[..., 1]
    else:
        winners, leads = yield from _refining(scene, plane, answer, *_widths(scene, plane, small))
    depths = np.rint(255 * np.clip(leads, 0, 1)).astype(np.uint8)
    return Surface(len(winners), depths, winners.astype(np.uint8))


def cluster_surface(scene: Scene, plane: Plane, model: Any) -> Work[Surface]:
    """Colour each place by the cluster that it would join."""

    def answer(X: Array) -> Floats:
        return np.column_stack([model.predict(X), np.zeros(len(X))])

    winners, _ = yield from _refining(scene, plane, answer, *_widths(scene, plane, small=False))
    depths = np.where(winners == NOISE, 0, 60).astype(np.uint8)
    return Surface(len(winners), depths, winners.astype(np.uint8))


def amount_surface(scene: Scene, plane: Plane, model: Any, *, small: bool = False) -> Work[Surface]:
    """Colour each place by a regressor's prediction, on the ramp of the target's range."""
    if hasattr(bare(model), "tree_") and not small:
        values = yield from _by_leaf(scene, plane, bare(model), model.predict)
    else:
        width = len(plane.cells) if isinstance(plane, NearestRowPlane) else 33 if small else 65
        values = yield from on_grid(scene, plane, model.predict, width)
    return Surface(len(values), np.rint(255 * ramp_positions(scene.data.y, values)).astype(np.uint8))


def leaves_on_grid(scene: Scene, plane: Plane, tree: Any) -> Work[Array]:
    """Return the leaf that each place reaches.

    A leaf is a box, so it holds a whole cell if it holds the corners, and no thin leaf can slip through.
    """
    X, (first, last) = scene.prepared.X, _widths(scene, plane, small=False)
    if plane.is_continuous and X.shape[1] <= _NARROW_COLUMNS and X.dtype != object:
        # Along categories and dates, a leaf may hold both neighbours of a place that it lacks.
        has_gaps = any(axis.names or axis.scale == "time" for axis in (plane.x, plane.y))
        first, last = 257 if has_gaps else 33, 257
    if plane.mode in ("curve", "strip"):
        return (yield from on_grid(scene, plane, tree.apply, last))
    leaves, _ = yield from _refining(
        scene, plane, lambda X: np.column_stack([tree.apply(X)] * 2), first, last
    )
    return leaves


def ramp_positions(targets: Floats, values: Floats) -> Floats:
    """Place values from 0, at the least of the targets, to 1 at the greatest."""
    low, high = np.nanmin(targets), np.nanmax(targets)
    positions: Floats = np.clip((values - low) / (high - low or 1), 0, 1)
    return positions


def _scores(model: Any, X: Array) -> Floats:
    """Return (rows, classes) scores whose largest wins, and where a lead of 1 is full confidence."""
    scores: Floats
    if not hasattr(model, "predict_proba") and hasattr(model, "decision_function"):
        scores = model.decision_function(X)
        eased: Floats = np.column_stack([-scores, scores]) / 3 if scores.ndim == 1 else scores / 2
        return eased
    scores = model.predict_proba(X) if hasattr(model, "predict_proba") else model._class_scores(X)
    if cut := threshold_of(model):
        return _around_threshold(scores, *cut)
    shares: Floats = scores / np.maximum(np.einsum("ij->i", scores)[:, None], 1e-300)
    return shares


def _around_threshold(probabilities: Floats, positive: int, threshold: float) -> Floats:
    """Stretch each side of the threshold, so that the lead is 0 there and 1 at a probability of 0 or 1."""
    gaps, scores = probabilities[:, positive] - threshold, np.zeros_like(probabilities)
    room = np.maximum(np.where(gaps >= 0, 1 - threshold, threshold), 1e-12)
    # A probability that equals the threshold counts as positive.
    scores[:, positive] = np.where(gaps == 0, 1e-12, gaps / room)
    return scores


def _by_leaf(scene: Scene, plane: Plane, tree: Any, answer: Callable[[Array], Array]) -> Work[Array]:
    """Return a tree's answers on a grid, asking at one place of each leaf."""
    leaves = yield from leaves_on_grid(scene, plane, tree)
    cells = np.full(leaves.max() + 1, -1)
    cells[leaves.ravel()] = np.arange(leaves.size)
    up, across = np.array(np.divmod(cells[cells >= 0], len(leaves))) / (len(leaves) - 1)
    answers = yield from asking(plane, answer, across, up, _block(scene))
    by_node: Array = answers.take((cells >= 0).cumsum() - 1, axis=0, mode="clip")
    return by_node.take(leaves, axis=0)


def _widths(scene: Scene, plane: Plane, small: bool) -> tuple[int, int]:
    """Return the widths of the first and the last grid."""
    if isinstance(plane, NearestRowPlane):
        return len(plane.cells), len(plane.cells)
    if small:
        return 33, 65
    return (65, 257) if scene.prepared.X.size <= _SMALL_DATA_CELLS else (33, 129)


def _block(scene: Scene) -> int:
    return 16 * _BLOCK_PLACES if scene.prepared.X.size <= _SMALL_DATA_CELLS else _BLOCK_PLACES


def _refining(
    scene: Scene, plane: Plane, answer: Callable[[Array], Floats], first: int, last: int
) -> Work[tuple[Array, Floats]]:
    """Return grids of the two columns of `answer`: the winner, and its lead."""
    grid = yield from on_grid(scene, plane, answer, first)
    winners, leads = grid[..., 0].astype(np.int32), grid[..., 1]
    while len(winners) < last:
        highest, lowest = _doubled(winners, np.maximum), _doubled(winners, np.minimum)
        winners, leads = lowest, _doubled(leads, lambda a, b: (a + b) / 2)
        up, across = np.nonzero(highest != lowest)
        if len(up):
            size = len(winners) - 1
            answers = yield from asking(plane, answer, across / size, up / size, _block(scene))
            winners[up, across], leads[up, across] = answers.T
    return winners, leads


def _doubled(grid: Array, between: Callable[[Array, Array], Array]) -> Array:
    """Put a new row and column between each two, filled by `between(one neighbour, the other)`."""
    fine = np.empty((2 * len(grid) - 1,) * 2, dtype=grid.dtype)
    fine[::2, ::2] = grid
    fine[::2, 1::2] = between(grid[:, :-1], grid[:, 1:])
    fine[1::2] = between(fine[:-2:2], fine[2::2])
    return fine
