"""Each class's bell on the main picture."""

from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.shared.ellipses import ellipses
from pyml.workbench.views.shared.registry import Overlay, overlay


@overlay(has_bell_curves)
def class_ellipses(scene: Scene, plane: Plane) -> Overlay:
    model = scene.model
    layers, rings = ellipses(plane, model.theta_, model.var_, scene.data.codes_of(model.classes_))
    if not layers:
        return Overlay()
    naive = ", and cannot tilt: the model takes the columns as independent" if plane.mode == "columns" else ""
    return Overlay(over=layers, legend=[Key("Class mean", "muted", "centre")], caption=f"{rings}{naive}.")
