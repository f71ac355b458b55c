"""The confusion matrix, and the rows of the cell that `view.cell` selects: listed, and ringed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Indices
from pyml._core.wording import counted
from pyml.workbench.common.wording import percent, threshold_text
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene
from pyml.workbench.results.picture_types import (
    Boxes,
    Changes,
    Grid,
    Key,
    Labels,
    Layer,
    Plot,
    Points,
    category_axis,
)
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.diagnose.cut import cut_for, follows_threshold, predictions
from pyml.workbench.views.diagnose.held_out import classifies, held_out_rows
from pyml.workbench.views.shared.registry import Overlay, overlay, view
from pyml.workbench.views.shared.row_list import MOST_ROWS, row_list

_CELL = "view.cell"
_MOST_LABELLED = 12


def selected_cell(scene: Scene) -> tuple[int, int] | None:
    """Return the actual and the predicted class, as positions among the classes, if these data have them."""
    codes = [str(code) for code in range(len(scene.data.classes))] if classifies(scene) else []
    actual, _, predicted = scene.plan.settings.text(_CELL).partition(",")
    return (int(actual), int(predicted)) if actual in codes and predicted in codes else None


def count_cells(down: Array, across: Array, shape: tuple[int, int]) -> tuple[Indices, Indices, Indices]:
    """Return the row, the column and the count of each cell; of a large table, those that are not empty."""
    counts = np.bincount(down * shape[1] + across, minlength=shape[0] * shape[1]).reshape(shape)
    y, x = np.nonzero(counts >= (max(shape) > _MOST_LABELLED))
    return y, x, counts[y, x]


def count_layers(
    y: Indices, x: Indices, counts: Indices, tips: Sequence[str], picks: Sequence[Changes] | None = None
) -> list[Layer]:
    """Shade each cell, in the tone of its row, by its share of that row."""
    shades = 0.04 + 0.51 * np.sqrt(counts / np.maximum(np.bincount(y, counts)[y], 1))
    cells = Boxes(x - 0.49, y - 0.49, x + 0.49, y + 0.49, y, opacity=shades, tips=tips, picks=picks)
    if max(y.max(), x.max()) >= _MOST_LABELLED:
        return [cells]
    return [cells, Labels(x, y, [f"{count:,}" for count in counts], in_cells=True)]


@view("confusion", "Confusion matrix", classifies, place="diagnose", rank=10)
def confusion(scene: Scene) -> Work[Plot]:
    answers, called = yield from predictions(scene)
    names, chosen = scene.data.class_names, selected_cell(scene)
    y, x, counts = count_cells(answers.actual, called, (len(names), len(names)))
    cells = list(zip(y.tolist(), x.tolist(), strict=True))
    tips = [
        f"{_described(scene, cell)}: {counted(n, 'example')}" for cell, n in zip(cells, counts, strict=True)
    ]
    picks = [{_CELL: None if cell == chosen else f"{cell[0]},{cell[1]}"} for cell in cells]
    layers = count_layers(y, x, counts, tips, picks)
    if chosen:
        down, across = chosen
        layers.append(Boxes([across - 0.47], [down - 0.47], [across + 0.47], [down + 0.47], "accent", True))
    right = int((answers.actual == called).sum())
    moved = (
        f" at a threshold of {threshold_text((yield from cut_for(scene)).threshold)}"
        if follows_threshold(scene) or scene.post.threshold
        else ""
    )
    tally = f"{right:,} of the {held_out_rows(scene, len(called))} ({percent(right / len(called))})"
    return Plot(
        summary=f"Confusion matrix: {tally} are classified rightly{moved}.",
        caption=f"{tally} are right{moved}, and lie on the diagonal.",
        hint="Press a cell to see its examples.",
        x=category_axis(f"Predicted {scene.data.target}", names),
        y=category_axis(f"Actual {scene.data.target}", names, downward=True),
        layers=layers,
        square=True,
    )


@view(
    "selected_rows", "Selected examples", lambda scene: bool(selected_cell(scene)), place="diagnose", rank=11
)
def selected_rows(scene: Scene) -> Work[Grid]:
    rows, described = yield from _selection(scene)
    listed = f"The first {MOST_ROWS} are listed. " if len(rows) > MOST_ROWS else ""
    told = f"{described}: {held_out_rows(scene, len(rows))}."
    hint = "The workspace rings them on its main picture." if len(rows) else "Press another cell."
    return replace(row_list(scene, rows[:MOST_ROWS], {}, told, f"{told} {listed}".strip()), hint=hint)


@overlay(lambda scene: bool(selected_cell(scene)))
def ring_selection(scene: Scene, plane: Plane) -> Work[Overlay]:
    rows, described = yield from _selection(scene)
    ringed = rows[:MOST_POINTS]
    # On large data the scatter draws only some rows, and a ring must not be empty.
    undrawn = np.setdiff1d(ringed, scene.shown_rows)
    is_test = np.isin(undrawn, scene.prepared.split.test)
    points = Points(*plane.project(undrawn), scene.data.codes[undrawn], hollow=is_test, sizes=0.65)
    return Overlay(
        over=[points, Points(*plane.project(ringed), "accent", "ring")],
        legend=[Key(described, "accent", "ring")],
        caption=f"{len(ringed):,} of the {len(rows):,} selected examples are ringed."
        if len(ringed) < len(rows)
        else "",
    )


def _selection(scene: Scene) -> Work[tuple[Indices, str]]:
    answers, called = yield from predictions(scene)
    actual, predicted = cell = selected_cell(scene) or (-1, -1)
    return np.sort(answers.rows[(answers.actual == actual) & (called == predicted)]), _described(scene, cell)


def _described(scene: Scene, cell: tuple[int, int]) -> str:
    actual, predicted = (scene.data.class_names[code] for code in cell)
    return f"{actual}, predicted as {predicted}"
