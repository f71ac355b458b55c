"""Say so when the surface or curve, one slice of a model, is a poor guide to its answers for the rows."""

from collections.abc import Sequence

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Layer, Line, Surface
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.main_picture.surface import ramp_positions

_MANY = 0.08
# A prediction this share of the target's range from the picture's is one that the eye would misread.
_FAR = 0.1


def slice_note(scene: Scene, plane: Plane, ground: Layer) -> Work[str]:
    # A plane without a caption holds nothing back from the model.
    if not (plane.caption and plane.is_continuous):
        return ""
    count, n_drawn = yield from disagreement(scene, plane, ground)
    return _warning(scene, count, isinstance(ground, Line)) if count >= max(2, _MANY * n_drawn) else ""


def agreement_note(scene: Scene, plane: Plane, layers: Sequence[Layer]) -> Work[str]:
    """Say in a few words, for a small picture, how well a slice matches the model."""
    surfaces = [layer for layer in layers if isinstance(layer, Surface)]
    if not (surfaces and plane.caption and plane.is_continuous):
        return ""
    count, n_drawn = yield from disagreement(scene, plane, surfaces[0])
    return f"slice matches {1 - count / n_drawn:.0%}" if n_drawn else ""


def disagreement(scene: Scene, plane: Plane, ground: Layer) -> Work[tuple[int, int]]:
    """Count the drawn rows at which the picture does not show the model's answer, and all the drawn rows."""
    given = (yield from _answers_by_row(scene))[scene.shown_rows]
    x, y = plane.project(scene.shown_rows)
    places = np.array(plane.shares(x, y))
    drawn = ((places >= 0) & (places <= 1)).all(axis=0) & np.isfinite(given)
    if isinstance(ground, Surface):
        across, up = np.rint(places[:, drawn] * (ground.width - 1)).astype(np.intp)
        shown = ground.depth[up, across] / 255 if ground.tones is None else ground.tones[up, across]
    elif isinstance(ground, Line):
        shown = ramp_positions(scene.data.y, np.interp(x[drawn], ground.x, ground.y))
    else:
        return 0, 0
    if scene.plan.task == "regression":
        count = int((np.abs(ramp_positions(scene.data.y, given[drawn]) - shown) > _FAR).sum())
    else:
        count = int((given[drawn] != shown).sum())
    return count, int(drawn.sum())


def _warning(scene: Scene, count: int, is_curve: bool) -> str:
    part, shown = ("curve", "the curve") if is_curve else ("background", "the colour behind them")
    if scene.plan.task == "regression":
        gap = _FAR * (np.nanmax(scene.data.y) - np.nanmin(scene.data.y))
        fault = f"the model's predictions for {count:,} points are over {number(gap, 2)} away from {shown}"
    else:
        kind = "class" if scene.plan.task == "classification" else "cluster"
        fault = f"the model puts {count:,} points in another {kind} than {shown}"
    return f"The {part} is only a slice: {fault}, as it also uses what these axes leave out."


def _answers_by_row(scene: Scene) -> Work[Floats]:
    """Return the tone or amount that the model gives each row of the table, or NaN if it was not asked."""
    given = np.full(len(scene.data.table), np.nan)
    if scene.plan.task != "unsupervised":
        for answers in ((yield from scene.answers("train")), (yield from scene.held_out_answers())[0]):
            given[answers.rows] = answers.predicted
    else:
        given[scene.prepared.rows] = np.where(scene.model.labels_ == NOISE, np.nan, scene.model.labels_)
    return given
