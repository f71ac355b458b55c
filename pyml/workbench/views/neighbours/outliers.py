"""Local outlier factors: as rings on the main picture, under the pointer, and in order of size."""

import numpy as np

from pyml._core.steps import Work, run
from pyml._core.types import Array, Floats, Mask
from pyml._core.wording import counted
from pyml.workbench.common.wording import number, threshold_text
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Changes,
    Contours,
    Handle,
    Key,
    Labels,
    Line,
    Plot,
    Points,
    Rule,
    Tone,
    axis_for,
)
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.main_picture.surface import on_grid
from pyml.workbench.views.neighbours import has_factors
from pyml.workbench.views.neighbours.around import neighbourhood, without_self
from pyml.workbench.views.shared.fitted_rows import places_of, row_number, row_under_pointer
from pyml.workbench.views.shared.registry import Overlay, Probe, dragging, overlay, probe, view

_RINGED_FROM = 1.2
_LARGEST_RING = 4
_RING_PIXELS = 7.5
_MOST_LABELS = 3
_GRID = 49


@overlay(has_factors)
def factor_rings(scene: Scene, plane: Plane) -> Work[Overlay]:
    model, shown = scene.model, scene.shown_fitted
    factors, flagged = _factors_and_flags(scene)
    sizes = np.clip(1.5 * factors - 0.8, 0.8, _LARGEST_RING)

    def rings(rows: Array, tone: Tone) -> Points:
        return Points(*places_of(scene, plane, rows), tone, "ring", sizes=sizes[rows])

    def label(row: Array) -> Labels:
        lift = _RING_PIXELS * sizes[row].item() + 7
        return Labels(*places_of(scene, plane, row), [number(factors[row].item())], "accent", lift=lift)

    def new_factors(X: Array) -> Floats:
        found: Floats = model._factors(*run(model._neighbor_steps(X)))
        return found

    grid = yield from scene.remember(
        "factors", lambda: on_grid(scene, plane, new_factors, _GRID), by_plane=True
    )
    worst = shown[np.argsort(-factors[shown], kind="stable")[:_MOST_LABELS]]
    worst = worst[flagged[worst]]
    return Overlay(
        under=[
            Contours(_GRID, grid, [-model.offset_], "accent", dashed=True),
            rings(shown[~flagged[shown] & (factors[shown] > _RINGED_FROM)], "muted"),
            rings(shown[flagged[shown]], "accent"),
        ],
        over=[label(row) for row in worst[:, None]],
        legend=[
            Key("Outlier", "accent", "ring"),
            Key(f"Factor over {_RINGED_FROM}", "muted", "ring"),
            Key("Threshold", "accent", "dash"),
        ],
        caption="The larger the ring, the sparser an example's surroundings are, compared with its "
        "neighbours'. A new example beyond the dashed line would be flagged.",
    )


@probe(has_factors)
def factor_here(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    model = scene.model
    if pointed := row_under_pointer(scene, plane, x, y):
        row, x, y = pointed
        own = np.array([row])
        found = yield from model._neighbor_steps(scene.prepared.X[own], model.n_neighbors_ + 1)
        (distances, neighbours), subject = without_self(found, own), f"Example {row_number(scene, row)}"
    else:
        distances, neighbours = yield from model._neighbor_steps(
            plane.inputs_at(np.array([x]), np.array([y]))
        )
        subject = "A new example here"
    theirs, density = model.densities_[neighbours].mean(), model._densities(distances, neighbours)[0]
    factors = model._factors(distances, neighbours)
    verdict = "an outlier" if model._verdicts(-factors)[0] < 0 else "not an outlier"
    return Probe(
        f"{subject}: neighbours' density / its own = {number(theirs)} / {number(density)} = "
        f"{number(factors[0])}, {verdict}.",
        neighbourhood(scene, plane, x, y, neighbours[0], distances[0, -1], model._distances()),
    )


@view("outlier_scores", "Outlier scores", has_factors, rank=10)
def ranked_factors(scene: Scene) -> Plot:
    factors, flagged = _factors_and_flags(scene)
    n_rows, threshold = len(factors), -scene.model.offset_
    ranks = np.arange(1, n_rows + 1)
    if n_rows > MOST_POINTS:
        ranks = np.unique(np.rint(np.geomspace(1, n_rows, MOST_POINTS)).astype(np.intp))
    rows = np.argsort(-factors, kind="stable")[ranks - 1]
    up = axis_for("Outlier factor", factors, [1, 1.5, threshold], margin=0.08)
    if factors.max() > 20:
        up = Axis(up.label, (0.8 * min(factors.min(), 1), 1.5 * factors.max()), "log")
    tips = np.array([f"Example {row_number(scene, row)}: {number(factors[row])}" for row in rows])
    written = threshold_text(threshold, factors)
    outcome = f"{counted(int(flagged.sum()), 'example')} of {n_rows:,} above {written}"
    thinned = f" {len(ranks):,} ranks are drawn, evenly along the axis." if len(ranks) < n_rows else ""

    def dots(part: Mask, tone: Tone) -> Points:
        return Points(ranks[part], factors[rows[part]], tone, opacity=0.85, tips=tips[part].tolist())

    return Plot(
        summary=f"The examples' outlier factors, the largest first: {outcome}.",
        caption=f"Flagged: {outcome}. A factor near 1 is as dense as its neighbours. A large step between "
        f"two factors is a good place for the threshold.{thinned}",
        hint="Drag the threshold.",
        legend=[Key("Outlier", "accent"), Key("Other example", "muted")],
        x=Axis("Rank", (0.8, 1.25 * n_rows), "log"),
        y=up,
        layers=[
            Rule("y", 1, dashed=False),
            Rule("y", threshold, f"threshold {written}", "accent"),
            dots(~flagged[rows], "muted"),
            dots(flagged[rows], "accent"),
            Line(ranks, factors[rows], width=1, opacity=0.5),
            Handle(n_rows**0.6, threshold, "Threshold", "outlier_threshold", along="y"),
        ],
    )


@dragging("outlier_threshold", has_factors)
def drag_threshold(scene: Scene, index: int, x: float, y: float) -> Changes:
    """Choose the share whose quantile lies midway between the rows on either side of the threshold."""
    factors = -scene.model.negative_outlier_factor_
    above = max(1, int((factors > y).sum()))
    return {"contamination": f"{min(0.5, (above - 0.5) / (len(factors) - 1)):.3g}"}


def _factors_and_flags(scene: Scene) -> tuple[Floats, Mask]:
    scores = scene.model.negative_outlier_factor_
    return -scores, scene.model._verdicts(scores) < 0
