"""What a user's model adds to the main picture: its centres, its ellipses, or its outliers."""

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.catalog.roles import OUTLIER_DETECTOR
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Contours, Key, Points
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.clusters.centres import centre_places
from pyml.workbench.views.gaussians.rings import placed_ellipses
from pyml.workbench.views.main_picture.surface import on_grid
from pyml.workbench.views.shared.fitted_rows import places_of
from pyml.workbench.views.shared.registry import Overlay

_GRID = 49


def marks(scene: Scene, plane: Plane) -> Work[Overlay]:
    model = scene.model
    if scene.offers("cluster_centers_"):
        centres = Points(*centre_places(scene, plane), np.arange(len(model.cluster_centers_)), "centre")
        return Overlay(over=[centres], legend=[Key("Centroid", "muted", "centre")])
    if scene.offers("means_", "covariances_"):
        layers, _ = placed_ellipses(
            scene, plane, model.means_, model.covariances_, np.arange(len(model.means_))
        )
        return Overlay(over=layers, legend=[Key("Mean", "muted", "centre")] if layers else [])
    if scene.role is not OUTLIER_DETECTOR:
        return Overlay()
    flagged = scene.shown_fitted[model.negative_outlier_factor_[scene.shown_fitted] < model.offset_]
    scores = yield from on_grid(scene, plane, model.score_samples, _GRID)
    return Overlay(
        over=[
            Contours(_GRID, -scores, [-model.offset_], "accent", dashed=True),
            Points(*places_of(scene, plane, flagged), "accent", "ring", sizes=1.4),
        ],
        legend=[Key("Outlier", "accent", "ring"), Key("Threshold", "accent", "dash")],
    )
