"""Every weight at every strength of the penalty."""

import math
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.base import clone, fitting
from pyml.workbench.catalog.controls import Slider
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Changes,
    Handle,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    axis_for,
)
from pyml.workbench.views.linear import is_linear
from pyml.workbench.views.linear.terms import chosen_output, units_note
from pyml.workbench.views.shared.bars import largest, omitted
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import dragging, view

_MOST_NAMED = 7
_MOST_LINES = 100
# Past this many cells (rows × columns × outputs), the model is fitted only at each power of ten.
_MANY_CELLS = 100_000

_paths: Cache[tuple[Floats, Floats]] = Cache(2)


def _penalty_slider(scene: Scene) -> Slider | None:
    sliders = (c for c in scene.plan.entry.controls_for(scene.plan.task) if isinstance(c, Slider))
    return next((slider for slider in sliders if slider.key in ("alpha", "C")), None)


def _has_path(scene: Scene) -> bool:
    """Gradient descent has none to trust: where it stops depends on its step size too."""
    return is_linear(scene) and not scene.offers("learning_rate") and _penalty_slider(scene) is not None


@view("path", "Path", _has_path, rank=51)
def penalty_path(scene: Scene) -> Work[Plot]:
    slider, stops = _stops(scene)
    model, output = scene.experiment.model, chosen_output(scene)
    # The path is the same wherever the slider stands, so a drag must not compute it again.
    key = scene.prepared.key, repr(clone(model).set_params(**{slider.key: 1}))
    penalties, coefs = yield from _paths.get(key, lambda: _tracing(scene, slider.key, stops))
    paths, present = coefs[:, output.index].T, np.atleast_2d(model.coef_)[output.index]
    sizes = np.abs(paths).mean(axis=1)
    drawn, named = largest(sizes, _MOST_LINES), largest(sizes, _MOST_NAMED)
    # A column must not borrow the colour of a class, as far as the colours go round.
    tones = (len(scene.data.classes) + np.arange(len(named))).tolist()
    others = np.setdiff1d(drawn, named)
    value = float(getattr(model, slider.key))
    place, symbol = float(np.clip(value, stops[0], stops[-1])), slider.label.split()[-1]
    y = axis_for(
        "Weight" if scene.plan.task == "regression" else f"Weight for {output.name}", paths[drawn], [0]
    )
    layers: list[Layer] = [
        Rule("y", 0, dashed=False),
        *(Line(penalties, paths[j], "muted", width=1, opacity=0.5) for j in others),
        *(Line(penalties, paths[j], tone) for tone, j in zip(tones, named, strict=True)),
        Rule("x", place, tone="ink"),
        Points(np.full(len(named), place), present[named], np.array(tones), sizes=1.2),
        Handle(place, y.domain[0], slider.label, "penalty", along="x"),
    ]
    keys = [Key(column_name(scene, j), tone, "line") for tone, j in zip(tones, named, strict=True)]
    kept = f"At {symbol} = {number(value)}, {np.count_nonzero(present):,} of {len(present):,} are not zero."
    return Plot(
        summary=f"{counted(len(paths), 'weight')} for {symbol} from {stops[0]:g} to {stops[-1]:g}. {kept}",
        caption=f"Weights shrink as {symbol} {'falls' if slider.key == 'C' else 'grows'}. {kept}"
        + units_note(scene)
        + omitted(len(drawn), len(paths)),
        legend=[*keys, Key("Others", "muted", "line")] if len(others) else keys,
        controls=output.controls,
        x=Axis(f"{slider.label} (log scale)", (stops[0], stops[-1]), "log"),
        y=y,
        layers=layers,
    )


@dragging("penalty", _has_path)
def drag_penalty(scene: Scene, index: int, x: float, y: float) -> Changes:
    slider, stops = _stops(scene)
    nearest = stops[np.abs(np.log(stops / max(x, stops[0]))).argmin()]
    return {slider.key: f"{nearest:g}"}


def _stops(scene: Scene) -> tuple[Slider, Floats]:
    """Return the penalty's slider, and those of its stops that a logarithmic axis can hold."""
    slider = _penalty_slider(scene)
    assert slider is not None
    return slider, np.array([stop for stop in map(float, slider.stops) if 0 < stop < math.inf])


def _tracing(scene: Scene, name: str, stops: Floats) -> Work[tuple[Floats, Floats]]:
    """Return the penalties tried, and the weights at each: (penalties, outputs, columns)."""
    model, X = scene.experiment.model, scene.prepared.X
    y: Any = scene.prepared.y
    if scene.offers("dual_gap_"):
        from pyml.linear_model._lasso import tracing_lasso_path

        X, y = (X - X.mean(axis=0), y - y.mean()) if model.fit_intercept else (X, y)
        tracing = tracing_lasso_path(X, y, alphas=stops, max_iter=model.max_iter, tol=model.tol)
        penalties, coefs, _ = yield from tracing
        return penalties[::-1], coefs.T[::-1, None]
    per_decade = 1 if len(X) * model.coef_.size > _MANY_CELLS else 4
    stops = np.geomspace(stops[0], stops[-1], round(per_decade * math.log10(stops[-1] / stops[0])) + 1)
    fits = []
    for index, stop in enumerate(stops.tolist()):
        fitted = yield from as_part(fitting(clone(model).set_params(**{name: stop}), X, y), index, len(stops))
        fits.append(np.atleast_2d(fitted.coef_))
    return stops, np.array(fits)
