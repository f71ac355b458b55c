"""Prediction intervals: around the held-out rows, and along the curve of the main picture."""

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.wording import number, percent
from pyml.workbench.fitting.goal import INTERVAL
from pyml.workbench.fitting.target_scale import TARGET_SCALE
from pyml.workbench.results.decisions import Coverage, bounds_around, coverage_of, funnel_ratio
from pyml.workbench.results.fitted_state import Scene, shown_rows
from pyml.workbench.results.picture_types import Axis, Band, Key, Layer, Line, Plot, Points, axis_for
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.diagnose.held_out import held_out_rows, informs_decisions, regresses
from pyml.workbench.views.main_picture.surface import along_curve
from pyml.workbench.views.shared.registry import Overlay, overlay, view

USE_LOG = Cure("Use a log scale", {TARGET_SCALE: "log"})
COVERAGE = Choice(
    INTERVAL,
    "Interval",
    "Gives each prediction a range that holds the true value for this share of new examples.",
    "none",
    (("none", "None"), *((f"{share / 100:g}", f"{share}%") for share in (50, 80, 90, 95, 99))),
)
_SCALES = (("none", "As it is"), ("scale", "Standardised"), ("log", "Logarithm"))
_FEWEST_IN_A_THIRD = 30


def _applies(scene: Scene) -> bool:
    return regresses(scene) and informs_decisions(scene)


@view("intervals", "Prediction intervals", _applies, place="diagnose", rank=25)
def intervals(scene: Scene) -> Work[Plot]:
    (answers, part), target = (yield from scene.held_out_answers()), scene.data.target
    shown = shown_rows(len(answers.rows))
    shown = shown[np.argsort(answers.predicted[shown], kind="stable")]
    places, hollow = 100 * (np.arange(len(shown)) + 0.5) / len(shown), np.full(len(shown), part == "test")
    row_ids = scene.data.rows[answers.rows[shown]]
    layers: list[Layer] = [
        Points(
            places, answers.actual[shown], "train", hollow=hollow, sizes=0.8, opacity=0.7, row_ids=row_ids
        ),
        Line(places, answers.predicted[shown]),
    ]
    legend = [Key("Actual", "train", "hollow" if part == "test" else "dot"), Key("Prediction", "ink", "line")]
    heights = [answers.actual[shown], answers.predicted[shown]]
    told, hint = "No interval is in use.", "Choose one to give each prediction a lower and an upper bound."
    if scene.post.intervals:
        coverage, level = (yield from coverage_of(scene)), percent(scene.post.intervals.coverage)
        lower, upper = coverage.bounds[shown].T
        heights += [lower, upper]
        layers.insert(0, Band(places, lower, upper, "accent"))
        legend.append(Key(f"{level} interval", "accent", "box"))
        hint = ""
        told = (
            f"The {level} intervals cover {percent(coverage.share)} of the "
            f"{held_out_rows(scene, len(answers.rows))}{_by_third(coverage)}. {_width(scene)}"
        )
    fans_out = yield from funnel_ratio(scene)
    effect = "On a log scale the model fits ratios, which suits errors that grow with the prediction."
    return Plot(
        summary=f"Actual and predicted {target}, in the order of the predictions.",
        caption=told + " The errors grow with the prediction, so a log scale may suit." * bool(fans_out),
        hint=hint,
        legend=legend,
        controls=[COVERAGE, Choice(TARGET_SCALE, "Target", effect, scene.prepared.scale.kind, _SCALES)],
        actions=[USE_LOG] if fans_out else [],
        x=Axis("Examples, from the lowest prediction to the highest (%)", (0, 100)),
        y=axis_for(str(target), *heights),
        layers=layers,
    )


@overlay(lambda scene: scene.post.intervals is not None)
def interval_band(scene: Scene, plane: Plane) -> Work[Overlay]:
    if plane.mode != "curve":
        return Overlay()
    x, y = yield from along_curve(plane, scene.predictor)
    low, high = bounds_around(scene, y).T
    key = Key(f"{percent(scene.predictor.coverage)} interval", "muted", "box")
    return Overlay(under=[Band(x, low, high)], legend=[key])


def _by_third(coverage: Coverage) -> str:
    """The promised share holds on average, and can be far off for low or high predictions."""
    if len(coverage.bounds) < 3 * _FEWEST_IN_A_THIRD:
        return ""
    inside = coverage.is_inside[np.argsort(coverage.answers.predicted, kind="stable")]
    low, _, high = (percent(third.mean(), places=0) for third in np.array_split(inside, 3))
    return f": {low} of the third with the lowest predictions, and {high} of the highest third"


def _width(scene: Scene) -> str:
    low, high = bounds_around(scene, np.ones(1))[0]
    if scene.prepared.scale.kind == "log":
        extent = f"runs from {number(low)} to {number(high)} times the prediction"
    else:
        extent = f"is the prediction ± {number((high - low) / 2)}"
    return f"Each {extent}, as learned from cross-validated errors."
