"""The tree as a diagram: a question in each node, and a prediction in each leaf."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Ramp, TreeDiagram, TreeNode
from pyml.workbench.views.ensembles import fits_residuals
from pyml.workbench.views.main_picture.surface import ramp_positions
from pyml.workbench.views.shared.registry import view
from pyml.workbench.views.trees.outline import (
    Outline,
    chosen_output,
    has_tree,
    is_tree,
    outline_of,
)

_MOST_NODES = 400
_MOST_BRANCHES = 40
_MOST_KEYS = 12


@view("tree", "Tree", is_tree, rank=10)
def tree_diagram(scene: Scene) -> Work[TreeDiagram]:
    outline = yield from outline_of(scene)
    is_weighted = scene.plan.settings.text("class_weight", "none") != "none"
    newest = outline.splits[-1] if outline.splits and scene.is_rewound else None
    diagram = _diagram(scene, outline, "Bars show weighted shares." if is_weighted else "", newest)
    return replace(diagram, hint="Point at a node for details, or press it to hide its branches.")


@view("newest_tree", "Tree", lambda scene: has_tree(scene) and not is_tree(scene), rank=40)
def newest_tree(scene: Scene) -> Work[TreeDiagram]:
    outline = yield from outline_of(scene)
    count = len(scene.model.estimators_)
    if fits_residuals(scene):
        scores = (
            f"the predicted {scene.fitted_target}"
            if scene.plan.task == "regression"
            else f"the score of {scored_class(scene)}"
        )
        caption = f"Round {count}'s tree. A leaf's value, times the learning rate, is added to {scores}."
    elif outline.tones is not None and scene.offers("estimator_errors_"):
        caption = f"Round {count}'s tree. Bars show each class's share of the weight, not of the examples."
    else:
        caption = f"Member {count}, grown on a resample. Counts are of distinct examples; repeats weigh more."
    return _diagram(scene, outline, caption, controls=class_choice(scene))


def scored_class(scene: Scene) -> str:
    """Name the class whose score the shown tree of gradient boosting adds to. Of two, it is the second."""
    classes = scene.model.classes_
    return str(classes[1 if len(classes) == 2 else chosen_output(scene)])


def class_choice(scene: Scene) -> list[Choice]:
    if getattr(scene.model, "n_trees_per_iteration_", 1) == 1:
        return []
    names = tuple((str(label), str(label)) for label in scene.model.classes_.tolist())
    return [
        Choice("view.class", "Class", "Each round grows one tree for each class.", scored_class(scene), names)
    ]


def _diagram(
    scene: Scene, outline: Outline, caption: str, newest: int | None = None, controls: Sequence[Choice] = ()
) -> TreeDiagram:
    # The way to the newest split is drawn first, so that it is in view.
    first = outline.path(newest) if newest is not None else []
    is_reachable = len(first) <= _MOST_NODES // 4
    branches = _drawn_branches(outline, [*(first if is_reachable else []), *outline.splits[:_MOST_NODES]])
    span = _span(scene, outline)
    nodes = [_node(outline, 0, "", branches, span)]
    for pairs in branches.values():
        for position, (child, test) in enumerate(pairs):
            nodes.append(
                _node(outline, child, ("yes", "no")[position] if outline.is_binary else test, branches, span)
            )
    n_nodes = 1 + int(outline.is_split[outline.parents[1:]].sum())
    if len(nodes) < n_nodes:
        caption += f" Only {len(nodes):,} of its {n_nodes:,} nodes are drawn; … marks where it goes on."
    leaves = counted(n_nodes - len(outline.splits), "leaf", "leaves")
    tones = [] if outline.tones is None else outline.tones.tolist()
    keys = [Key(scene.data.class_names[tone], tone, "box") for tone in tones[:_MOST_KEYS]]
    mean = "Geometric mean" if scene.prepared.scale.kind == "log" else "Mean"
    measure = "Leaf value" if fits_residuals(scene) else f"{mean} {scene.data.target}"
    return TreeDiagram(
        summary=f"A tree with {leaves}.",
        caption=caption,
        legend=[*keys, *([Key("Newest split", "accent", "line")] if newest in branches else [])],
        ramp=None if tones else Ramp(measure, number(span[0]), number(span[1])),
        controls=controls,
        nodes=nodes,
        newest=newest,
    )


def _drawn_branches(outline: Outline, splits: list[int]) -> dict[int, list[tuple[int, str]]]:
    """Take the splits in order while there is room, each with its largest branches."""
    branches: dict[int, list[tuple[int, str]]] = {}
    drawn, sizes = {0}, outline.tree.n_node_samples
    for node in splits:
        if node in drawn and node not in branches and len(drawn) < _MOST_NODES:
            pairs = outline.branches(node)
            largest = {child for child, _ in sorted(pairs, key=lambda pair: -sizes[pair[0]])[:_MOST_BRANCHES]}
            branches[node] = [pair for pair in pairs if pair[0] in largest]
            drawn |= largest
    return branches


def _span(scene: Scene, outline: Outline) -> Floats:
    """Return the ends of the ramp: those of the main picture, unless the tree predicts corrections."""
    if outline.tones is None and not fits_residuals(scene):
        return np.array([np.nanmin(scene.data.y), np.nanmax(scene.data.y)])
    reach = float(np.abs(outline.tree.value).max())
    return np.array([-reach, reach])


def _node(
    outline: Outline, node: int, branch: str, branches: dict[int, list[tuple[int, str]]], span: Floats
) -> TreeNode:
    value, tones, is_split = outline.tree.value[node, 0], outline.tones, bool(outline.is_split[node])
    if not fits_residuals(outline.scene):
        value = outline.scene.prepared.scale.restored(value)
    tone = -1 if tones is None else int(tones[value.argmax()])
    if is_split:
        test = (branches.get(node) or outline.branches(node))[0][1] if outline.is_binary else ""
        label = outline.meaning(node).subject
    else:
        label, test = number(value[0]) if tones is None else outline.scene.data.class_names[tone], ""
    n_children = 0 if not is_split else 2 if outline.is_binary else len(outline.tree.children(node))
    present = np.flatnonzero(value)
    return TreeNode(
        id=node,
        parent=int(outline.parents[node]),
        branch=branch,
        label=label,
        test=test,
        rows=int(outline.tree.n_node_samples[node]),
        tip=outline.contents(node),
        is_leaf=not is_split,
        is_cut=len(branches.get(node, ())) < n_children,
        tone=tone,
        shares=[]
        if tones is None
        else list(zip(tones[present].tolist(), value[present].tolist(), strict=True)),
        amount=float(ramp_positions(span, value)[0]) if tones is None else None,
    )
