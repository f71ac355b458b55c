"""Figures and exercises of the lesson on principal component analysis."""

import math

import numpy as np

from pyml._core.types import Floats
from pyml.decomposition import PCA
from pyml.workbench.catalog.controls import Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
)

# Maths and physics marks, chosen so that the eigenvalues are whole and the first axis is (0.8, 0.6).
MARKS = np.array(
    [[33, 47, 45, 49, 59, 67, 74, 69, 79, 78], [41, 39, 50, 53, 48, 54, 53, 68, 63, 81]], dtype=np.float64
).T
_MEAN = MARKS.mean(axis=0)
_CENTRED = MARKS - _MEAN
_REACH = 36
# The student whose score the lesson calculates.
_WORKED = 8


def _direction(degrees: Floats | float) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _pair(vector: Floats) -> str:
    return f"({', '.join(number(entry, places=2) for entry in vector)})"


def _projection(X: Floats, origin: Floats, direction: Floats) -> list[Layer]:
    """Draw an axis through `origin`, and each row joined to its nearest place on it."""
    feet = origin + np.outer((X - origin) @ direction, direction)
    ends = origin + np.outer([-100, 100], direction)
    return [
        Line(ends[:, 0], ends[:, 1], width=1.5),
        Segments(X[:, 0], X[:, 1], feet[:, 0], feet[:, 1], "test", width=1.5),
        Points(X[:, 0], X[:, 1], "muted", sizes=1.4),
        Points(feet[:, 0], feet[:, 1], "train"),
    ]


_KEYS = [Key("Actual", "muted"), Key("Reconstructed", "train"), Key("Error", "test", "line")]


@figure(["An axis to turn", "Kept and lost, at every angle"])
def turning(settings: Settings) -> Shown:
    """The axis passes through the mean and points at the handle, to the nearest degree."""
    across, up = np.array(position(settings, "axis", (_MEAN[0] + _REACH, _MEAN[1]))) - _MEAN
    degrees = round(math.degrees(math.atan2(up, across)))
    angles = np.append(np.arange(0.0, 181, 2), degrees % 180)
    kept = ((_CENTRED @ _direction(angles)) ** 2).sum(axis=0)
    lost = ((_CENTRED @ _direction(angles + 90)) ** 2).sum(axis=0)
    grip, total = _MEAN + _REACH * _direction(degrees), float((_CENTRED**2).sum())
    marks = Plot(
        summary=f"The marks of ten students, projected onto an axis at {degrees % 180} degrees.",
        x=Axis("maths mark", (_MEAN[0] - 40, _MEAN[0] + 40)),
        y=Axis("physics mark", (_MEAN[1] - 40, _MEAN[1] + 40)),
        layers=[
            *_projection(MARKS, _MEAN, _direction(degrees)),
            Labels(*xy(MARKS[[_WORKED]]), [_pair(MARKS[_WORKED])], anchor="start"),
            Handle(grip[0], grip[1], "The axis", "axis"),
        ],
        legend=_KEYS,
        square=True,
    )
    sums = Plot(
        summary="The kept part is greatest at the angle where the error is smallest.",
        x=Axis("angle of the axis (degrees)", (-5, 185)),
        y=Axis("sum of squares (marks²)", (0, 1.06 * total)),
        layers=[
            Rule("x", angles[-1]),
            Line(angles[:-1], (kept + lost)[:-1], dashed=True, width=1.5),
            Line(angles[:-1], kept[:-1], "train"),
            Line(angles[:-1], lost[:-1], "test"),
            Points(angles[-1:], kept[-1:], "train", sizes=1.4),
            Points(angles[-1:], lost[-1:], "test", sizes=1.4),
        ],
        legend=[Key("Kept", "train", "line"), Key("Lost", "test", "line"), Key("Total", "ink", "dash")],
    )
    readout = (
        f"At {degrees % 180}°: kept {number(kept[-1])} + lost {number(lost[-1])} = {number(total)}. "
        f"The axis keeps {percent(kept[-1] / total)}."
    )
    return Shown([marks, sums], readout, {"angles": angles, "kept": kept, "lost": lost})


@figure(
    ["A direction u, and S times u"],
    Slider("angle", "Angle of u", "Turns the direction, in degrees.", "90", evenly(0, 180)),
)
def eigenvectors(settings: Settings) -> Shown:
    scatter, direction = _CENTRED.T @ _CENTRED, _direction(settings.number("angle"))
    image = scatter @ direction
    turn = math.degrees(math.acos(min(1, direction @ image / np.linalg.norm(image))))
    tip, image_tip, ends = 20 * direction, image / 100, np.outer([-100, 100], direction)
    plot = Plot(
        summary=f"S turns the direction {_pair(direction)} by {round(turn)} degrees.",
        x=Axis("maths mark − mean", (-40, 40)),
        y=Axis("physics mark − mean", (-40, 40)),
        layers=[
            Line(ends[:, 0], ends[:, 1], "muted", 1, dashed=True),
            Points(_CENTRED[:, 0], _CENTRED[:, 1], "muted", sizes=1.2),
            Segments([0], [0], tip[:1], tip[1:], width=2, arrow=True),
            Segments([0], [0], image_tip[:1], image_tip[1:], "test", width=2.5, arrow=True),
        ],
        legend=[Key("u × 20", "ink", "line"), Key("Su / 100", "test", "line")],
        square=True,
    )
    kept, verdict = float(direction @ image), "almost exactly" if turn < 1 else "not"
    readout = (
        f"u = {_pair(direction)} and Su = ({image[0]:.0f}, {image[1]:.0f}). ".replace("-", "−")
        + f"S turns u by {turn:.1f}°, so u is {verdict} an eigenvector. This axis keeps {number(kept)}."
    )
    return Shown([plot], readout, {"scatter": scatter, "turn": turn, "kept": kept})


@figure(
    ["Two examples", "Ten examples"],
    Switch("center", "Centring", "Subtracts the mean of each feature.", "true"),
    Slider(
        "distance", "Distance from the origin", "Moves all the points sideways.", "10", evenly(0, 10, 0.4)
    ),
)
def centring(settings: Settings) -> Shown:
    shift, pictures, axes, positions = np.array([settings.number("distance"), 0]), [], [], []
    for shape in (np.array([[0.0, 1], [0, -1]]), _CENTRED[:, ::-1] / [10, 6]):
        X = shape + shift
        model = PCA(1, center=settings.flag("center")).fit(X)
        axes.append(model.components_[0])
        positions.append(model.transform(X)[:, 0])
        plot = Plot(
            summary=f"{len(X)} points, with a first axis along {_pair(axes[-1])}.",
            x=Axis("feature 1", (-2, 13), "whole"),
            y=Axis("feature 2", (-7.5, 7.5), "whole"),
            layers=[*_projection(X, model.mean_, axes[-1]), Points([0], [0], mark="cross")],
            legend=[*_KEYS, Key("Origin", "ink", "cross")],
            square=True,
        )
        pictures.append(plot)
    scores = " and ".join(number(place, places=6) for place in positions[0])
    readout = (
        f"The two examples have the axis {_pair(axes[0])}, and the scores {scores}. "
        f"The ten examples have the axis {_pair(axes[1])}."
    )
    return Shown(pictures, readout, {"axis": axes[0], "positions": positions[0], "cloud": axes[1]})


def share_kept(random: np.random.Generator) -> Exercise:
    eigenvalues = np.sort(random.choice(np.arange(1, 30), 4, replace=False))[::-1]
    kept, total = int(eigenvalues[:2].sum()), int(eigenvalues.sum())
    values = {
        "eigenvalues": ", ".join(map(str, random.permutation(eigenvalues))),
        "kept": str(kept),
        "total": str(total),
        "lost": str(total - kept),
        "share": number(kept / total),
    }
    return Exercise(values, kept / total, is_share=True)
