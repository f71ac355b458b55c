"""The line on which the two best classes score the same."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Floats
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Contours, Key, Layer
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.main_picture.surface import on_grid
from pyml.workbench.views.shared.descent import has_loss
from pyml.workbench.views.shared.registry import Overlay, overlay

_MOST_CLASSES = 12
_MANY_COLUMNS = 100


@overlay(lambda scene: has_loss(scene) and 0 < len(getattr(scene.model, "classes_", ())) <= _MOST_CLASSES)
def decision_boundary(scene: Scene, plane: Plane) -> Work[Overlay]:
    # Along a category axis the score jumps, and there is nothing between the levels to trace.
    if plane.x.names or plane.y.names or not plane.is_continuous:
        return Overlay()
    lines = yield from scene.remember("boundary", lambda: _tracing(scene, plane), by_plane=True)
    return Overlay(under=lines, legend=[Key("Decision boundary", "ink", "line")])


def _scores(scene: Scene, X: Array) -> Floats:
    """Return a score for each class, or one that is 0 on the boundary: (rows, scores)."""
    if cut := scene.post.threshold:
        return np.asarray(scene.predictor.predict_proba(X)[:, [cut.positive]] - cut.value)
    return np.asarray(
        scene.predictor.predict_proba(X) if scene.post.calibration else scene.model._scores(X).T
    )


def _tracing(scene: Scene, plane: Plane) -> Work[list[Layer]]:
    width = 33 if scene.prepared.X.shape[1] > _MANY_COLUMNS else 65
    scores = yield from on_grid(scene, plane, lambda X: _scores(scene, X), width)
    leads = scores.reshape(width * width, -1).T
    if len(leads) > 1:
        second, best = np.sort(leads, axis=0)[-2:]
        leads = leads - np.where(leads == best, second, best)
    return [Contours(width, lead, [0], line_width=1.5) for lead in leads if lead.min() < 0 < lead.max()]
