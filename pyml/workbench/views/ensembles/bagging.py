"""Each member of a bagged ensemble: the rows that it drew, on the main picture and in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.common.wording import percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.ensembles import resamples
from pyml.workbench.views.shared.feature_names import RAISED
from pyml.workbench.views.shared.registry import Overlay, narrator, overlay

_LEFT_OUT_SIZE = 0.45


@overlay(lambda scene: resamples(scene) and scene.is_rewound)
def drawn_rows(scene: Scene, plane: Plane) -> Overlay:
    model = scene.model
    draws = np.bincount(model._resampling_.rows(model._facts_[-1]["seed"]), minlength=len(scene.prepared.X))
    return Overlay(
        sizes=np.where(draws > 0, np.sqrt(draws), _LEFT_OUT_SIZE),
        caption=f"A point's area is how often member {len(model.estimators_)} drew it; the smallest points "
        "were left out.",
    )


@narrator("resampled_member", resamples)
def resampled_member(scene: Scene, facts: Mapping[str, Any]) -> str:
    n, draws, distinct, count = facts["n_rows"], facts["n_draws"], facts["n_distinct"], facts["index"] + 1
    if scene.model.bootstrap:
        expected = f"1 − (1 − 1/{n:,}){str(draws).translate(RAISED)} = {percent(1 - (1 - 1 / n) ** draws)}"
        is_even = np.ptp(scene.model._resampling_.weights) == 0
        drew = (
            f"draws {counted(draws, 'example')} with replacement: {distinct:,} distinct "
            f"({percent(distinct / n)}{f'; on average {expected}' if is_even else ''}), leaving "
            f"{facts['n_out_of_bag']:,} out of bag"
        )
    else:
        drew = f"takes {distinct:,} of the {counted(n, 'example')}, without replacement"
    sentences = [f"Member {count} {drew}."]
    if facts["columns"] is not None:
        sentences.append(
            f"It sees {len(set(facts['columns']))} of the {scene.model.n_features_in_} features."
        )
    if "n_leaves" in facts:
        sentences.append(
            f"Its tree has {counted(facts['n_leaves'], 'leaf', 'leaves')} and depth {facts['depth']}."
        )
    return " ".join([*sentences, f"It counts 1/{count} in the average."])
