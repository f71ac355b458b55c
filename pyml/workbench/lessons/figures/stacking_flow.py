"""The members' boundaries flowing into the stack's, for the lesson on stacking.

A plot has one surface, so the four maps are laid on one sheet of cells, whose positions are its axes.
"""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml.base import fitting
from pyml.ensemble import StackingClassifier
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import factor, number
from pyml.workbench.lessons.figures._class_map import class_keys, places_on
from pyml.workbench.lessons.figures.stacking import DATA, NAMES, X_AXIS, Y_AXIS, members, rows_of
from pyml.workbench.lessons.framework import Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Handle,
    Labels,
    Layer,
    Plot,
    Points,
    Segments,
    Surface,
)

_WIDTH, _HEIGHT = 231, 240
# The left, bottom and side of each map: the three members' and the stack's.
_MAPS = np.array([[0, 160, 69], [81, 160, 69], [162, 160, 69], [55, 0, 121]])
# The left, bottom, right and top of each blank part of the sheet.
_BLANKS = np.array(
    [
        [0, 229, 231, 240],
        [69, 159, 81, 230],
        [150, 159, 162, 230],
        [0, 121, 231, 160],
        [0, 0, 55, 122],
        [176, 0, 231, 122],
    ]
)
_LOW, _SPAN = X_AXIS.domain[0], X_AXIS.domain[1] - X_AXIS.domain[0]
_sheets: Cache[tuple[StackingClassifier, Surface]] = Cache(len(DATA.values))


def _painting(shape: str) -> Work[tuple[StackingClassifier, Surface]]:
    stack = yield from fitting(StackingClassifier(members()), *rows_of(shape)[:2])
    chances = np.full((_HEIGHT, _WIDTH), 0.5)
    for model, (left, bottom, side) in zip([*stack.estimators_, stack], _MAPS, strict=True):
        answers = model.predict_proba(places_on(X_AXIS, Y_AXIS, side))[:, 1]
        chances[bottom : bottom + side, left : left + side] = answers.reshape(side, side)
        yield Step(left / _WIDTH)
    depth = np.rint(255 * np.abs(2 * chances - 1)).astype(np.uint8)
    return stack, Surface(_WIDTH, depth, (chances > 0.5).astype(np.uint8))


def _on_sheet(places: Floats, maps: Floats) -> Floats:
    """Return where places of the data lie in these maps: (2, places or maps)."""
    return (maps[..., :2] + maps[..., 2:] * (places - _LOW) / _SPAN).T


def _arrows(weights: Floats) -> list[Layer]:
    """Draw an arrow from each member to the stack, as thick as its weight."""
    starts, ends = _MAPS[:3, 0] + _MAPS[:3, 2] / 2, _WIDTH / 2 + np.array([-40, 0, 40])
    return [
        *(
            Segments([start], [157], [end], [125], "muted", 0.6 + 0.6 * abs(weight), arrow=True)
            for start, end, weight in zip(starts, ends, weights.tolist(), strict=True)
        ),
        Labels((starts + ends) / 2 + [-22, 17, 22], [139] * 3, [f"× {factor(one, 2)}" for one in weights]),
    ]


@figure(["The meta-model combines three predictions"], DATA)
def flow(settings: Settings) -> Work[Shown]:
    shape = settings.choice("data", DATA.values)
    stack, sheet = yield from _sheets.get(shape, lambda: _painting(shape))
    corner, side = _MAPS[3, :2], _MAPS[3, 2]
    grip = np.clip(position(settings, "place", (136, 72)), corner, corner + side)
    place = _LOW + _SPAN * (grip - corner) / side
    answers, chance = stack.transform([place])[0], stack.predict_proba([place])[0, 1]
    weights, intercept = stack.final_estimator_.coef_[0], stack.final_estimator_.intercept_[0]
    X, y, _, _ = rows_of(shape)
    inside = (np.abs(X) < -_LOW).all(axis=1)
    rows, marks = _on_sheet(X[inside], _MAPS[3]), _on_sheet(place, _MAPS)
    titles = [f"{name}: {answer:.2f}" for name, answer in zip(NAMES, answers, strict=True)]
    plot = Plot(
        summary=f"Maps of three members above that of the stack. {'; '.join(titles)}; stack: {chance:.2f}.",
        x=Axis("", (0, _WIDTH), "hidden"),
        y=Axis("", (0, _HEIGHT), "hidden"),
        layers=[
            sheet,
            Boxes(_BLANKS[:, 0], _BLANKS[:, 1], _BLANKS[:, 2], _BLANKS[:, 3], "paper", opacity=1),
            *_arrows(weights),
            Points(rows[0], rows[1], y[inside], sizes=0.6),
            Points(marks[0], marks[1], mark="cross"),
            Labels(
                [*(_MAPS[:3, 0] + _MAPS[:3, 2] / 2), 203], [235] * 3 + [60], [*titles, f"Stack: {chance:.2f}"]
            ),
            Handle(grip[0], grip[1], "The point to classify", "place"),
        ],
        legend=class_keys("AB"),
        square=True,
    )
    terms = " + ".join(f"{factor(w, 2)} × {p:.2f}" for w, p in zip(weights, answers, strict=True))
    score = float(intercept + weights @ answers)
    readout = f"z = {number(intercept, 2)} + {terms} ≈ {number(score, 2)}, so P(B) = σ(z) = {chance:.2f}."
    return Shown([plot], readout, {"answers": answers, "weights": weights, "z": score, "chance": chance})
