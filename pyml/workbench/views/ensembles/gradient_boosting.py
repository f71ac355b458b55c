"""Each round of gradient boosting: the residuals that its tree learns, and those that it leaves."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Ramp,
    Rule,
    Segments,
    axis_for,
)
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.ensembles import fits_residuals
from pyml.workbench.views.main_picture.surface import along_curve, ramp_positions
from pyml.workbench.views.shared.registry import Overlay, narrator, overlay, view
from pyml.workbench.views.trees.diagram import class_choice, scored_class
from pyml.workbench.views.trees.outline import chosen_output, outline_of
from pyml.workbench.views.trees.regions import cuts_of_member

_SMALLEST, _GROWTH = 0.6, 1.15


@overlay(fits_residuals)
def remaining_residuals(scene: Scene, plane: Plane) -> Overlay:
    residuals = _residuals(scene, len(scene.model.estimators_))
    if plane.mode == "curve":
        x, y = plane.project(scene.prepared.rows[scene.shown_fitted])
        scale = scene.prepared.scale
        sticks = Segments(
            x, y, x, scale.restored(scale.applied(np.asarray(y)) - residuals[:, 0]), "muted", opacity=0.6
        )
        return Overlay(under=[sticks], legend=[Key("Residual", "muted", "line")])
    sizes = np.ones(len(scene.prepared.X))
    sizes[scene.shown_fitted] = _sizes(np.abs(residuals).max(axis=1), _reach(scene))
    return Overlay(
        sizes=sizes, caption="The larger a training point, the larger the residual that it still has."
    )


@view("round_residuals", "Residuals", fits_residuals, rank=10)
def round_residuals(scene: Scene) -> Work[Plot]:
    plane, count, reach = (yield from scene.plane()), len(scene.model.estimators_), _reach(scene)
    residuals = _residuals(scene, count - 1)[:, chosen_output(scene)]
    x, y = plane.project(scene.prepared.rows[scene.shown_fitted])
    if scene.plan.task == "regression":
        meaning = f"{scene.fitted_target} minus its prediction"
    else:
        meaning = f"1 for {scored_class(scene)} or else 0, minus its probability"
    caption = f"What tree {count} learns from: each training example's residual, which is {meaning} so far."
    if len(x) < len(scene.prepared.X):
        caption += f" {len(x):,} random examples are drawn."
    layers: list[Layer]
    if plane.mode == "curve":
        tree = (yield from outline_of(scene)).model
        up, ramp = axis_for("Residual", [-reach, reach], residuals), None
        layers = [
            Rule("y", 0),
            Points(x, residuals, "train"),
            Line(*(yield from along_curve(plane, tree)), "accent"),
        ]
    else:
        # The colours stretch over this round's residuals, or late rounds would all look alike.
        largest = float(np.abs(residuals).max(initial=0))
        up, ramp = plane.y, Ramp("Residual", number(-largest), number(largest))
        amounts = ramp_positions(np.array([-largest, largest]), residuals)
        points = Points(x, y, amounts=amounts, sizes=_sizes(np.abs(residuals), largest))
        layers = [*(yield from cuts_of_member(scene, plane)), points]
    return Plot(
        summary=f"The residuals before round {count}, and the tree that is fitted to them.",
        caption=caption,
        legend=[Key(f"Tree {count}", "accent", "line")],
        ramp=ramp,
        controls=class_choice(scene),
        x=plane.x,
        y=up,
        layers=layers,
        square=plane.mode != "curve",
    )


@narrator("residual_round", fits_residuals)
def residual_round(scene: Scene, facts: Mapping[str, Any]) -> str:
    count, is_amount = facts["index"] + 1, scene.plan.task == "regression"
    leaves = counted(facts["n_leaves"], "leaf", "leaves")
    trees = (
        f"a tree of {leaves}" if facts["n_trees"] == 1 else f"a tree for each of {facts['n_trees']} classes"
    )
    becomes = (
        "prediction becomes" if is_amount else "log-odds become" if facts["n_trees"] == 1 else "score becomes"
    )
    start = ""
    if count == 1 and facts["n_trees"] == 1:
        start = (
            f"F₀ is the {'mean' if is_amount else 'log-odds'} of the targets, "
            f"{number(scene.model._start_[0])}. "
        )
    before, after = (
        f"F{step}".translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) for step in (count - 1, count)
    )
    aside, loss = facts["validation_loss"], "mean squared error" if is_amount else "log loss"
    return (
        f"{start}Round {count} fits {trees} to the residuals y − {before if is_amount else 'p'} of "
        f"{counted(facts['n_rows'], 'example')}. The {becomes} {after} = {before} + "
        f"{number(facts['learning_rate'])} × tree, and the {loss} goes from "
        f"{number(facts['loss_before'], 4)} to "
        f"{number(facts['loss'], 4)}{'' if aside is None else f' ({number(aside, 4)} on validation)'}."
        ""
    )


def _residuals(scene: Scene, n_rounds: int) -> Floats:
    """Return those of the shown training rows after some rounds: (rows, trees a round)."""
    rows, y = scene.shown_fitted, np.asarray(scene.prepared.y)
    if not len(rows):
        return np.zeros((0, scene.model.n_trees_per_iteration_))
    residuals: Floats = scene.model._residuals(scene.prepared.X[rows], y[rows], n_rounds)
    return residuals


def _reach(scene: Scene) -> float:
    """Return the largest residual before any round, which keeps scales still along the timeline."""
    return float(np.abs(_residuals(scene, 0)).max(initial=0))


def _sizes(misses: Floats, reach: float) -> Floats:
    return _SMALLEST + _GROWTH * np.minimum(misses / (reach or 1), 1)
