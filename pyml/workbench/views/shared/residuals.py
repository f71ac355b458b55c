"""What a regressor leaves unexplained: residuals against predictions, their Q-Q plot, and on the curve."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml._math.distributions import normal_scores
from pyml.base import predicting
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    axis_for,
)
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.shared.descent import has_loss
from pyml.workbench.views.shared.registry import Overlay, overlay, view

_MOST_GROUPS = 10
_FEWEST_IN_A_GROUP = 15


def _fits_squares(scene: Scene) -> bool:
    return scene.plan.task == "regression" and has_loss(scene)


def _is_other_regressor(scene: Scene) -> bool:
    return scene.plan.task == "regression" and not has_loss(scene)


@view("residuals", "Residuals", _fits_squares, rank=53)
@view("residuals", "Residuals", _is_other_regressor, place="diagnose", rank=53)
def residual_plot(scene: Scene) -> Work[Plot]:
    train = yield from scene.answers("train")
    parts = [train, (yield from scene.answers("test"))] if len(scene.prepared.split.test) else [train]
    rows, predicted = np.concatenate([p.rows for p in parts]), np.concatenate([p.predicted for p in parts])
    residuals, shown = scene.data.y[rows] - predicted, np.isin(rows, scene.shown_rows)
    is_test = np.arange(len(rows)) >= len(train.rows)
    row_ids = scene.data.rows[rows[shown]]
    layers: list[Layer] = [
        Rule("y", 0, dashed=False),
        Points(
            predicted[shown], residuals[shown], "train", hollow=is_test[shown], opacity=0.8, row_ids=row_ids
        ),
    ]
    legend = [
        Key("Training example", "train"),
        *([Key("Test example", "train", "hollow")] if is_test.any() else []),
    ]
    if trend := _local_means(predicted, residuals):
        layers.append(trend)
        legend.append(Key("Local mean", "accent", "line"))
    finished = yield from _finished_residuals(scene)
    reach = float(np.abs(np.concatenate([residuals, finished])).max())
    sample = "" if shown.all() else f" {shown.sum():,} of {len(rows):,} examples are drawn, chosen at random."
    return Plot(
        summary=f"Residuals of {counted(len(rows), 'example')} against the predicted {scene.data.target}, "
        f"from {number(residuals.min())} to {number(residuals.max())}.",
        caption="A good fit leaves a horizontal band of even width (homoscedasticity). A curve means a "
        "missed pattern." + sample,
        legend=legend,
        x=axis_for(f"Predicted {scene.data.target}", predicted, train.actual - finished),
        y=axis_for("Residual (actual − predicted)", [-reach, reach]),
        layers=layers,
    )


@view("qq", "Q-Q", _fits_squares, rank=54)
@view("qq", "Q-Q", _is_other_regressor, place="diagnose", rank=54)
def quantile_plot(scene: Scene) -> Work[Plot]:
    # A flexible model can fit its training rows exactly, which says nothing about the noise.
    answers, part = (yield from scene.answers("train")), "train"
    if not has_loss(scene):
        answers, part = yield from scene.held_out_answers()
    residuals = np.sort(answers.actual - answers.predicted)
    centred, spread = residuals - residuals.mean(), residuals.std()
    is_exact = spread <= 1e-12 * np.abs(answers.actual).max()
    standardised = np.zeros(len(residuals)) if is_exact else centred / spread
    expected = normal_scores(len(residuals))
    yield Step(0.9)
    kept = np.linspace(0, len(residuals) - 1, min(len(residuals), MOST_POINTS)).round().astype(np.intp)
    reach = 1.08 * max(2, np.abs(standardised).max(), expected[-1])
    rows = counted(len(residuals), "training example" if part == "train" else "test example")
    thinned = f" {len(kept):,} are drawn, evenly spaced by rank." if len(kept) < len(residuals) else ""
    reading = "Normal noise follows the line. Ends that leave the line mean outliers or skew."
    return Plot(
        summary=f"The sorted residuals of {rows} against those of a normal distribution.",
        caption=f"The residuals of {rows}, sorted. {'All are equal.' if is_exact else reading}{thinned}",
        x=axis_for("Expected of normal noise", expected, [-2, 2]),
        y=Axis("Residual, in standard deviations", (-reach, reach)),
        layers=[
            Line([-reach, reach], [-reach, reach], "muted", width=1.25, dashed=True),
            Points(expected[kept], standardised[kept], "train", opacity=0.8),
        ],
    )


@overlay(_fits_squares)
def residual_segments(scene: Scene, plane: Plane) -> Work[Overlay]:
    # With further columns held still, the drop to the curve is not the row's residual.
    if plane.mode != "curve" or len(scene.plan.features.columns) > 1:
        return Overlay()
    train = yield from scene.answers("train")
    x, y = plane.project(train.rows[scene.shown_fitted])
    squares = float(((train.actual - train.predicted) ** 2).sum())
    # Many segments would merge into a block of colour.
    opacity = min(0.45, 100 / len(x))
    return Overlay(
        under=[Segments(x, y, x, train.predicted[scene.shown_fitted], "accent", opacity=opacity)],
        legend=[Key("Residual", "accent", "line")],
        caption=f"RSS = {number(squares, 4)}: the sum of the squared residuals on the training set.",
    )


def _finished_residuals(scene: Scene) -> Work[Floats]:
    """The finished model's training residuals keep the axes from closing in along the timeline."""
    X, y = scene.prepared.X, scene.data.y[scene.prepared.rows]
    predicted = yield from scene.remember(
        "finished predictions", lambda: predicting(scene.experiment.model, X), by_step=False
    )
    residuals: Floats = y - scene.prepared.scale.restored(predicted)
    return residuals


def _local_means(predicted: Floats, residuals: Floats) -> Line | None:
    """Join the mean residuals of equal groups of rows, taken in the order of their predictions."""
    count = min(_MOST_GROUPS, len(predicted) // _FEWEST_IN_A_GROUP)
    if count < 3 or not np.ptp(predicted):
        return None
    groups = np.array_split(np.argsort(predicted, kind="stable"), count)
    x, y = (np.array([values[group].mean() for group in groups]) for values in (predicted, residuals))
    return Line(x, y, "accent")
