"""The components on the main picture, and each row's projection onto them."""

from dataclasses import replace

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import factor, number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Labels, Layer, Points, Segments
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe

_MOST_ARROWS = 4
_MOST_POSITIONS = 3
# The least share of the frame that an arrow, or the drop to a projection, must span to be drawn.
_SHORTEST = 0.02


@overlay(has_components)
def axes_and_projections(scene: Scene, plane: Plane) -> Overlay:
    model = scene.model
    origin = plane.locate(model.mean_)
    if origin is None or plane.mode == "strip":
        return Overlay()
    start, size = np.array(origin), np.ptp([plane.x.domain, plane.y.domain], axis=1, keepdims=True)
    reaches = model.components_[:_MOST_ARROWS] * np.sqrt(model.explained_variance_[:_MOST_ARROWS, None])
    arrows = np.array(plane.locate(model.mean_ + reaches)) - start
    seen = np.flatnonzero(np.hypot(*(arrows / size)) > _SHORTEST)
    arrows = arrows[:, seen]
    starts, far = np.repeat(start, len(seen), axis=1), arrows * 3 / np.hypot(*(arrows / size))
    tips = starts + arrows
    under: list[Layer] = [replace(_joining(starts - far, starts + far), tones="muted", dashed=True)]
    over: list[Layer] = [replace(_joining(starts, tips), width=2.25, arrow=True)]
    for index, (x, y), is_rising in zip(seen, tips.T, (arrows / size).prod(axis=0) > 1e-6, strict=True):
        # Above the tip, on the side that the axis does not run through.
        over.append(
            Labels([x], [y], [f"Component {index + 1}"], anchor="end" if is_rising else "start", lift=11)
        )
    legend, caption = [], "An arrow's length is the standard deviation along its component."
    X = scene.prepared.X[scene.shown_fitted]
    rows, rebuilt = (
        np.array(plane.locate(X)),
        np.array(plane.locate(model.inverse_transform(model.transform(X)))),
    )
    if np.abs((rows - rebuilt) / size).max() > _SHORTEST / 10:
        under.append(replace(_joining(rows, rebuilt), tones="muted", opacity=0.5))
        over.insert(0, Points(rebuilt[0], rebuilt[1], "accent", sizes=0.6))
        legend.append(Key("Projection", "accent"))
        caption += f" Grey lines are what {counted(model.n_components_, 'component')} cannot reconstruct."
    return Overlay(under, over, legend, caption)


@probe(has_components)
def position_here(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    model, X = scene.model, plane.inputs_at(np.array([x]), np.array([y]))
    positions = model.transform(X)
    rebuilt = model.inverse_transform(positions)
    # In a projection, the later components are 0 but for rounding.
    leading = np.where(np.abs(positions) > 1e-9 * np.abs(positions).max(), positions, 0)[0, :_MOST_POSITIONS]
    words = [f"{number(value)} on component {index}" for index, value in enumerate(leading, start=1)]
    if X.shape[1] <= _MOST_POSITIONS and not model.whiten:
        pairs = zip(X[0] - model.mean_, model.components_[0], strict=True)
        words[0] = " + ".join(f"{factor(a)} × {factor(b)}" for a, b in pairs) + f" = {words[0]}"
    miss = float(np.linalg.norm(X - rebuilt))
    is_exact = miss <= 1e-9 * np.linalg.norm(X - model.mean_)
    ending = "is reconstructed exactly" if is_exact else f"is reconstructed {number(miss)} away"
    text = f"This place lies at {listed(words)}, and {ending}."
    end = plane.locate(rebuilt)
    if end is None or is_exact or plane.mode == "strip":
        return Probe(text)
    return Probe(text, [Segments([x], [y], *end, "ink", width=1.5), Points(*end, "ink", mark="ring")])


def _joining(starts: Floats, ends: Floats) -> Segments:
    """Join places that are given as (2, places)."""
    return Segments(starts[0], starts[1], ends[0], ends[1])
