"""Each component in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.pca.spectrum import variance_word
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import narrator

_MOST_TERMS = 2


@narrator("component", has_components)
def component(scene: Scene, facts: Mapping[str, Any]) -> str:
    index, direction, word = facts["component"], facts["direction"], variance_word(scene)
    if not facts["total_variance"]:
        return f"Component {index}: the examples are all the same, so no direction has any {word}."
    leading = np.argsort(-np.abs(direction), kind="stable")[:_MOST_TERMS]
    terms = [f"{number(direction[column])} × {column_name(scene, column)}" for column in leading]
    recipe = " + ".join([*terms, *(["smaller terms"] if len(direction) > _MOST_TERMS else [])]).replace(
        "+ −", "− "
    )
    others = "component 1" if index == 2 else f"the first {index - 1}"
    among = f" at right angles to {others}" if index > 1 else ""
    so_far = f", making {percent(facts['cumulative_share'])} so far" if index > 1 else ""
    return (
        f"Component {index} is the direction of greatest variance{among}: {recipe}. Its share of the {word} "
        f"is {number(facts['variance'], 4)} / {number(facts['total_variance'], 4)} = "
        f"{percent(facts['share'])}{so_far}. Not yet explained: {number(facts['remaining_variance'], 4)}."
    )
