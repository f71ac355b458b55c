"""Each class's bell on the main picture."""

import numpy as np

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.bayes.curves import is_counted
from pyml.workbench.views.shared.ellipses import ellipses
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.registry import Overlay, overlay


@overlay(has_bell_curves)
def class_ellipses(scene: Scene, plane: Plane) -> Overlay:
    model, counted = scene.model, is_counted(scene.model)
    on_axes = np.isin(column_names(scene), plane.columns) | (plane.mode == "pca")
    if (counted & on_axes).any() or counted.all():
        return Overlay()
    means, variances = np.zeros((2, len(model.classes_), len(counted)))
    means[:, ~counted], variances[:, ~counted] = model.theta_, model.var_
    layers, rings = ellipses(plane, means, variances, scene.data.codes_of(model.classes_))
    if not layers:
        return Overlay()
    naive = (
        (". They cannot be slanted, as the model assumes independent features")
        if plane.mode == "columns"
        else ""
    )
    return Overlay(over=layers, legend=[Key("Class mean", "muted", "centre")], caption=f"{rings}{naive}.")
