"""Each class's bell curve along each column."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.wording import listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Band, Gallery, Key, Layer, Line, Panel, Plot, axis_for
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.bayes.curves import curved_features, is_counted, log_density
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view

_MOST_COLUMNS = 12
_MOST_CLASSES = 12
# A curve this many times taller than the bell curve of all the rows is cut off.
_TALLEST = 12


@view("densities", "Densities", lambda scene: has_bell_curves(scene) and not is_counted(scene.model).all())
def densities(scene: Scene) -> Work[Gallery]:
    model, features = scene.model, curved_features(scene.model).tolist()
    classes = np.sort(np.argsort(-model.class_prior_, kind="stable")[:_MOST_CLASSES]).tolist()
    tones = scene.data.codes_of(model.classes_).tolist()
    between = model.class_prior_ @ (model.theta_ - model.class_prior_ @ model.theta_) ** 2
    overall = between + model.class_prior_ @ model.var_
    columns = np.argsort(-between / overall, kind="stable")[:_MOST_COLUMNS].tolist()
    panels, is_cut = [], False
    for column in columns:
        peak = float((2 * np.pi * model.var_[classes, column].min()) ** -0.5)
        top = min(peak, _TALLEST * float((2 * np.pi * overall[column]) ** -0.5))
        is_cut |= top < peak
        panels.append(Panel("", _curves(scene, column, {code: tones[code] for code in classes}, top)))
        yield Step(len(panels) / len(columns))
    names = [scene.data.class_names[tone] for tone in tones]
    shown = listed([column_name(scene, features[column]) for column in columns])
    return Gallery(
        summary=f"Each class's normal distribution along {shown}.",
        caption="The less the curves overlap, the better a feature separates the classes."
        + (" Categories have no curve: they are counted." if is_counted(model).any() else "")
        + omitted(len(columns), len(overall), "most informative")
        + omitted(len(classes), len(tones), "most common classes")
        + (" The narrowest curves are cut off at the top." if is_cut else ""),
        legend=[
            Key(f"{names[c]} (prior {number(model.class_prior_[c], 2)})", tones[c], "line") for c in classes
        ],
        panels=panels,
        with_axes=True,
    )


def _curves(scene: Scene, column: int, tones: dict[int, int], top: float) -> Plot:
    means, variances = scene.model.theta_[:, column], scene.model.var_[:, column]
    name, spreads = column_name(scene, curved_features(scene.model)[column]), np.sqrt(variances)
    layers: list[Layer] = []
    for code, tone in tones.items():
        x = means[code] + spreads[code] * np.linspace(-4, 4, 81)
        heights = np.minimum(np.exp(log_density(x, means[code], variances[code])), 2 * top)
        layers += [Band(x, np.zeros(len(x)), heights, tone), Line(x, heights, tone, width=1.75)]
    words = [
        f"{scene.data.class_names[t]} {number(means[c])} ± {number(spreads[c])}" for c, t in tones.items()
    ]
    return Plot(
        summary=f"Mean and standard deviation of {name}: {listed(words)}.",
        x=axis_for(name, means - 3 * spreads, means + 3 * spreads, margin=0.02),
        y=Axis("Density", (0, 1.08 * top)),
        layers=layers,
    )
