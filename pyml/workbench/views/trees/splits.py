"""Each split in words, with the impurities, sizes and gain that chose it."""

import math
from collections.abc import Mapping
from typing import Any

from pyml._core.steps import Work
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.registry import narrator
from pyml.workbench.views.trees.outline import is_tree, outline_of

_IMPURITIES = {"gini": "Gini", "entropy": "entropy", "log_loss": "entropy", "squared_error": "variance"}
_MOST_TERMS = 5


@narrator("split", is_tree)
def binary_split(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    outline = yield from outline_of(scene)
    node, impurity = facts["node"], _IMPURITIES[facts["criterion"]]
    (first, test), _ = outline.branches(node)
    sides = ("left_", "right_") if first == outline.tree.children_left[node] else ("right_", "left_")
    yes, no = (
        f"{counted(facts[side + 'size'], 'says', 'say')} {answer} ({number(facts[side + 'impurity'])})"
        for side, answer in zip(sides, ("yes", "no"), strict=True)
    )
    terms = [_term(facts[side + "weight"], facts["weight"], facts[side + "impurity"]) for side in sides]
    is_weighted = any(not math.isclose(facts[side + "weight"], facts[side + "size"]) for side in sides)
    return (
        f"Is {outline.meaning(node).subject} {test.removeprefix('is ')}? Of "
        f"{counted(facts['size'], 'example')} ({impurity} {number(facts['impurity'])}), {yes} and {no}. "
        f"Gain{', by class weights,' if is_weighted else ''} = {number(facts['impurity'])} − "
        f"{' − '.join(terms)} = {number(facts['gain'])}{' bits' if impurity == 'entropy' else ''}."
    )


@narrator("multiway_split", is_tree)
def multiway_split(scene: Scene, facts: Mapping[str, Any]) -> Work[str]:
    outline = yield from outline_of(scene)
    branches, before, gain = facts["branches"], facts["impurity"], facts["gain"]
    if len(branches) <= _MOST_TERMS:
        after = " − ".join(_term(one["weight"], facts["weight"], one["impurity"]) for one in branches)
    else:
        mean = sum(one["weight"] * one["impurity"] for one in branches) / facts["weight"]
        after = f"{number(mean)} (the weighted mean of {len(branches):,} branches)"
    ranked = sorted(facts["gains"].items(), key=lambda pair: -pair[1])
    rivals = [
        f"{outline.meanings[column].name} {other:.3f}"
        for column, other in ranked
        if column != facts["column"]
    ]
    return (
        f"Split {counted(facts['size'], 'example')} by {outline.meaning(facts['node']).name}: gain = "
        f"{number(before)} − {after} = {gain:.3f} bits. "
        + (f"The other gains: {listed(rivals, 5)}." if rivals else "No other feature can split them.")
    )


def _term(weight: float, total: float, impurity: float) -> str:
    return f"{number(weight, 4)}/{number(total, 4)} × {number(impurity)}"
