"""The Bayesian information criterion (BIC) for each number of components."""

from contextlib import suppress

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats
from pyml.base import clone, fitting
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Refusal, noting_warnings
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Changes,
    Handle,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    axis_for,
    category_axis,
)
from pyml.workbench.views.gaussians import is_mixture
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import dragging, view

_MOST_COMPONENTS = 12

# The curve does not depend on the chosen k, so it outlasts a drag of it.
_curves: Cache[Floats] = Cache(4)


@view("bic", "BIC", is_mixture, rank=10)
def bic_by_count(scene: Scene) -> Work[Plot]:
    model = scene.experiment.model
    settings = repr(model.get_params() | {"n_components": None})
    values = yield from _curves.get((scene.prepared.key, settings), lambda: _measuring(scene))
    if np.isnan(values).all():
        raise Refusal("No number of components could be fitted to the examples that are drawn.", prompt=True)
    best, k, places = int(np.nanargmin(values)), model.n_components, np.arange(len(values))
    up = axis_for("BIC", values, margin=0.12)
    tips = [f"k = {count}: {number(value, 4)}" for count, value in enumerate(values, 1)]
    layers: list[Layer] = [
        Line(places, values),
        Points(places, values, tips=tips),
        Points([best], [values[best]], "accent", "ring", sizes=1.6),
    ]
    if k <= len(values):
        level = values[k - 1] if np.isfinite(values[k - 1]) else up.domain[0]
        layers += [Rule("x", k - 1), Handle(k - 1, level, "Components k", "component_count", along="x")]
    return Plot(
        summary=f"BIC by number of components. {'; '.join(tips)}.",
        caption="BIC = −2 ln(likelihood) + parameters × ln(examples), so a component must improve the fit by "
        f"more than it costs. Lower is better: here k = {best + 1}, with {number(values[best], 4)}."
        + sampling_note(len(scene.shown_fitted), len(scene.prepared.X)),
        hint="Drag the handle to choose k.",
        x=category_axis("Components k", [str(place + 1) for place in places]),
        y=up,
        layers=layers,
    )


@dragging("component_count", is_mixture)
def drag_count(scene: Scene, index: int, x: float, y: float) -> Changes:
    return {"n_components": str(min(max(round(x) + 1, 1), _MOST_COMPONENTS, len(scene.prepared.X)))}


def _measuring(scene: Scene) -> Work[Floats]:
    X = scene.prepared.X[scene.shown_fitted]
    values = np.full(min(_MOST_COMPONENTS, len(X)), np.nan)
    unplaced = dict.fromkeys(("weights_init", "means_init", "precisions_init"))
    for index in range(len(values)):
        model = clone(scene.experiment.model).set_params(n_components=index + 1, **unplaced)
        # With no added variance, a component may collapse. That k then has no BIC.
        with suppress(ValueError):
            yield from as_part(noting_warnings(fitting(model, X), []), index, len(values))
            values[index] = model.bic(X)
    return values
