"""From a row to its score w·x + b, and from the score to a probability."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml._math.activations import sigmoid
from pyml.base import predicting
from pyml.workbench.common.wording import factor, number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Line, Plot, Points, Rule, axis_for
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.linear import is_linear
from pyml.workbench.views.linear.terms import class_names, weights_of
from pyml.workbench.views.shared.bars import largest
from pyml.workbench.views.shared.registry import Probe, probe, view

_MOST_TERMS = 3
_JITTER = 0.035


def _has_sigmoid(scene: Scene) -> bool:
    return is_linear(scene) and scene.offers("predict_proba") and len(scene.model.classes_) == 2


@view("sigmoid", "Sigmoid", _has_sigmoid, rank=49)
def sigmoid_curve(scene: Scene) -> Work[Plot]:
    X, codes = scene.prepared.X[scene.shown_fitted], scene.data.codes[scene.prepared.rows[scene.shown_fitted]]
    scores = yield from predicting(scene.model, X, "decision_function")
    finished = yield from predicting(scene.experiment.model, X, "decision_function")
    (first, second), tones = class_names(scene), scene.data.codes_of(scene.model.classes_).tolist()
    x = axis_for(f"Score z = w·x + b: the log-odds of {second}", scores, finished, [-4, 4])
    # However wide the axis, the bend near zero needs points of its own.
    z = np.sort(np.append(np.linspace(*x.domain, 100), np.linspace(-4, 4, 41)))
    heights = (codes == tones[1]) + np.random.default_rng(0).uniform(-_JITTER, _JITTER, len(codes))
    total = len(scene.prepared.X)
    sample = f" {len(X):,} of {total:,} are drawn, chosen at random." if len(X) < total else ""
    return Plot(
        summary=f"The sigmoid, with {counted(len(X), 'training example')} placed by their scores.",
        caption=f"Training examples lie at their score: {second} along the top, {first} along the bottom. "
        f"Right of 0, the model says {second}.{sample}",
        legend=[Key(first, tones[0]), Key(second, tones[1]), Key("σ(z) = 1 / (1 + e⁻ᶻ)", "ink", "line")],
        x=x,
        y=Axis(f"Probability of {second}", (-0.08, 1.08)),
        layers=[
            Rule("x", 0),
            Rule("y", 0.5),
            Points(scores, heights, codes, opacity=0.8),
            Line(z, sigmoid(z)),
        ],
    )


@probe(is_linear)
def weighted_sum(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    row, weights = plane.inputs_at(np.array([x]), np.array([y]))[0], weights_of(scene.model)
    scores = weights[:, 0] + weights[:, 1:] @ row
    output = int(scores.argmax())
    intercept, coef, score = weights[output, 0], weights[output, 1:], float(scores[output])
    shown = largest(coef * row, _MOST_TERMS)
    parts = [number(intercept), *(f"{factor(coef[j])} × {factor(row[j])}" for j in shown)]
    if len(shown) < len(row):
        rest = float(np.delete(coef * row, shown).sum())
        parts.append(f"{factor(rest)} from {counted(len(row) - len(shown), 'other feature')}")
    scaled = ", on scaled features" if scene.plan.settings.flag("prep.scale") else ""
    formula = f"{' + '.join(parts)} = {number(score)}{scaled}"
    if scene.plan.task == "regression":
        scale = scene.prepared.scale
        layers = [Points([x], [scale.restored(score)], "ink", mark="ring")] if plane.mode == "curve" else []
        subject = "" if scale.kind == "none" else f"{scene.fitted_target} = "
        return Probe(f"{subject}b + w·x = {formula}.", layers)
    name = class_names(scene)[output if len(scores) > 1 else 1]
    chance = f"; σ({number(score)}) = {number(sigmoid(scores)[0])}" if _has_sigmoid(scene) else ""
    return Probe(f"Score for {name}: {formula}{chance}.")
