"""Each round of AdaBoost: the rows' weights as sizes, and ε and α in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.wording import factor, number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Line
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.ensembles import reweighs
from pyml.workbench.views.main_picture.surface import along_curve
from pyml.workbench.views.shared.registry import Overlay, narrator, overlay
from pyml.workbench.views.trees.outline import has_tree
from pyml.workbench.views.trees.regions import cuts_of_member

_SIZES = (0.4, 4.0)


@overlay(reweighs)
def row_weights(scene: Scene, plane: Plane) -> Work[Overlay]:
    X, y = scene.prepared.X, scene.prepared.y
    weights = yield from scene.remember("row weights", lambda: scene.model._weighing_rows(X, y))
    newest: list[Layer] = []
    if scene.is_rewound and plane.mode == "curve":
        member = scene.prepared.scale.around(scene.model.estimators_[-1])
        newest.append(Line(*(yield from along_curve(plane, member)), "accent", 1.5))
    elif scene.is_rewound and has_tree(scene):
        newest += yield from cuts_of_member(scene, plane)
    return Overlay(
        under=newest,
        sizes=np.clip(np.sqrt(weights * len(weights)), *_SIZES),
        legend=[Key("Newest tree", "accent", "line")] if newest else [],
        caption="The larger a training point, the more weight it has in the next round.",
    )


@narrator("reweighting_round", reweighs)
def reweighting_round(scene: Scene, facts: Mapping[str, Any]) -> str:
    error, n_classes, rate = facts["error"], facts["n_classes"], facts["learning_rate"]
    name, epsilon = f"Tree {facts['index'] + 1}", number(error)
    if facts["is_perfect"]:
        return f"{name} makes no mistake: ε = 0, so α = ½ ln((1 − ε)/ε) is infinite. It decides alone."
    if n_classes is None and error >= 0.5 - 1e-9:
        return f"{name} has the weighted mean loss ε = {epsilon}, no better than ½, so boosting ends."
    odds = f"ln((1 − {epsilon})/{epsilon})"
    if n_classes and n_classes > 2:
        odds = f"(ln((1 − {epsilon})/{epsilon}) + ln({n_classes} − 1))"
    alpha = f"α = {'' if rate == 1 else f'{factor(rate)} × '}½ {odds} = {number(facts['alpha'])}"
    with np.errstate(over="ignore"):
        growth = number(np.exp(facts["weight"]))
    if n_classes is None:
        found = (
            f"has the weighted mean loss ε = {epsilon}, where an example's loss L runs from 0 to 1 for the "
            "worst"
        )
        change = f"Each weight is multiplied by e^(2αL), at most {growth}"
    else:
        found = (
            f"gets {facts['n_wrong']:,} of {counted(facts['n_rows'], 'example')} wrong, with a total weight "
            f"of ε = {epsilon}"
        )
        change = f"The weights of the wrong examples are multiplied by e^(2α) = {growth}"
    return (
        f"{name} {found}. Its vote weight is {alpha}. {change}, and all are scaled to sum to 1; the largest "
        f"is now {number(facts['heaviest_weight'])}."
    )
