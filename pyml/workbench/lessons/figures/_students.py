"""The eight students of the lesson on decision trees, and pictures of a tree that is fitted to students."""

from typing import Any

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Layer,
    Ramp,
    Segments,
    TreeDiagram,
    TreeNode,
)

HOURS = np.array([[1, 7.5], [2, 5.5], [3, 8.5], [4, 7], [5, 8], [6, 4], [7, 6.5], [8, 9]])
MARKS = np.array([28.0, 34, 40, 62, 68, 44, 76, 80])
PASSED = (MARKS >= 50).astype(int)
FEATURES = ("revision", "sleep")
AXES = (Axis("revision (hours)", (0, 9)), Axis("sleep (hours)", (3, 10)))
RESULTS = (Key("Failed", 0), Key("Passed", 1))
ANSWERS = ("fail", "pass")


def nodes_of(tree: Any, depth: int | None = None) -> list[tuple[int, int, bool, Floats]]:
    """List the nodes down to `depth`, by level: number, parent, whether it is a leaf, and its rectangle.

    A rectangle is (features, 2): the lowest and the highest value of each feature.
    """
    queue, nodes = [(0, -1, 0, np.array([axis.domain for axis in AXES], dtype=float))], []
    for node, parent, level, box in queue:
        is_leaf = bool(tree.children_left[node] < 0 or level == depth)
        nodes.append((node, parent, is_leaf, box))
        if not is_leaf:
            left, right = box.copy(), box.copy()
            left[tree.feature[node], 1] = right[tree.feature[node], 0] = tree.threshold[node]
            queue.append((int(tree.children_left[node]), node, level + 1, left))
            queue.append((int(tree.children_right[node]), node, level + 1, right))
    return nodes


def _majority(shares: Floats) -> int:
    return -1 if shares[0] == shares[1] else int(shares.argmax())


def regions(tree: Any, depth: int | None = None) -> list[Layer]:
    """Draw each leaf as a rectangle in the colour of its majority, and in grey if it has none."""
    leaves = [(node, box) for node, _, is_leaf, box in nodes_of(tree, depth) if is_leaf]
    (x1, x2), (y1, y2) = np.array([box for _, box in leaves]).transpose(1, 2, 0)
    tones = np.array([_majority(tree.value[node, 0]) for node, _ in leaves])
    # The left and bottom sides of all the leaves make up every split.
    return [
        Boxes(x1, y1, x2, y2, tones, opacity=0.16),
        Segments(np.r_[x1, x1], np.r_[y1, y1], np.r_[x1, x2], np.r_[y2, y1], "muted"),
    ]


def diagram(tree: Any, depth: int | None = None, marked: int | None = None) -> TreeDiagram:
    """Draw a tree that predicts the result or, if its nodes hold one value, the mark."""
    nodes, predicts_marks = [], tree.value.shape[2] == 1
    low, high = MARKS.min(), MARKS.max()
    for node, parent, is_leaf, _ in nodes_of(tree, depth):
        value, size = tree.value[node, 0], int(tree.n_node_samples[node])
        if predicts_marks:
            tone, answer = -1, number(value[0])
            tip = f"Mean mark {answer}, variance {number(tree.impurity[node], places=1)}"
        else:
            tone, (failed, passed) = _majority(value), np.rint(size * value).astype(int)
            answer = "tie" if tone < 0 else ANSWERS[tone]
            tip = f"{failed} failed and {passed} passed, entropy {number(tree.impurity[node])}"
        nodes.append(
            TreeNode(
                id=node,
                parent=parent,
                branch="" if parent < 0 else "yes" if tree.children_left[parent] == node else "no",
                label=answer if is_leaf else FEATURES[tree.feature[node]],
                test="" if is_leaf else f"≤ {number(tree.threshold[node])}",
                rows=size,
                tip=tip,
                is_leaf=is_leaf,
                is_cut=False,
                tone=tone,
                shares=[] if predicts_marks else list(enumerate(value.tolist())),
                amount=float((value[0] - low) / (high - low)) if predicts_marks else None,
            )
        )
    return TreeDiagram(
        summary=f"A tree with {counted(sum(node.is_leaf for node in nodes), 'leaf', 'leaves')}.",
        legend=[] if predicts_marks else [Key(key.label, key.tone, "box") for key in RESULTS],
        ramp=Ramp("Mean mark", number(low), number(high)) if predicts_marks else None,
        nodes=nodes,
        newest=marked,
    )
