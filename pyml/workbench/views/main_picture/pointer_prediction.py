"""What a supervised model predicts for the place under the pointer."""

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene, classifying
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.shared.registry import Probe, probe


@probe(lambda scene: scene.plan.task != "unsupervised")
def prediction_here(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    X = plane.inputs_at(np.array([x]), np.array([y]))
    if scene.plan.task == "regression":
        return Probe(f"Predicts {scene.data.target} = {number(scene.predictor.predict(X)[0])}.")
    [code], scores = yield from classifying(scene.predictor, X, scene.data)
    has_chance = scores is not None and hasattr(scene.predictor, "predict_proba")
    chance = f" ({percent(scores[0, code])})" if scores is not None and has_chance else ""
    return Probe(f"Predicts {scene.data.class_names[code]}{chance}.")
