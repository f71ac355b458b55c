"""What multinomial naive Bayes has learned: how much more often each feature occurs in one class."""

import numpy as np

from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Plot
from pyml.workbench.views.bayes import has_counts
from pyml.workbench.views.shared.bars import MOST_BARS, bar_plot
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view


@view("evidence", "Evidence", has_counts)
def evidence(scene: Scene) -> Plot:
    logs, tones = scene.model.feature_log_prob_, scene.data.codes_of(scene.model.classes_)
    if len(logs) < 2 or not np.isfinite(logs).all():
        raise Refusal("Likelihood ratios need two classes, and smoothing above 0.", prompt=True)
    second, first = np.sort(logs, axis=0)[-2:]
    ratios, favoured = np.exp(first - second), tones[logs.argmax(axis=0)]
    shown = np.argsort(-ratios.round(9), kind="stable")[: MOST_BARS - 4]
    shown = shown[np.argsort(favoured[shown], kind="stable")]
    return bar_plot(
        [column_name(scene, feature) for feature in shown.tolist()],
        ratios[shown],
        [f"× {number(ratio)}" for ratio in ratios[shown].tolist()],
        measure="Likelihood ratio",
        caption="Each time that a feature occurs, it multiplies the odds of its class against the next "
        f"likeliest class by this ratio. These are the {len(shown)} largest of {len(ratios):,}.",
        tones=favoured[shown],
        legend=[
            Key(scene.data.class_names[tone], tone, "box") for tone in np.unique(favoured[shown]).tolist()
        ],
    )
