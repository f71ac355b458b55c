"""One way to read any tree at the timeline's step: binary or multiway, alone or the newest of an ensemble."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Indices, Mask
from pyml._core.wording import counted
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.feature_names import Meaning, meanings_of
from pyml.workbench.views.trees.questions import bin_names, sides_with_missing

_MOST_CONDITIONS = 4
_SPLITS_A_PAUSE = 2000


@dataclass(frozen=True, eq=False)
class Outline:
    """A finished tree, of which only `splits` are made yet. So a node keeps its number along the timeline."""

    scene: Scene
    model: Any
    splits: list[int]
    _rows: dict[int, Indices] = field(default_factory=dict)
    _bins: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def meanings(self) -> list[Meaning]:
        return meanings_of(self.scene.prepared.steps)

    @property
    def tree(self) -> Any:
        return self.model.tree_

    @property
    def is_binary(self) -> bool:
        return hasattr(self.tree, "threshold")

    @property
    def _weighs_by_hessians(self) -> bool:
        """Whether it is a tree of histogram boosting, whose weights are Hessians and not those of rows."""
        return hasattr(self.tree, "left_categories")

    @cached_property
    def is_split(self) -> Mask:
        made = np.zeros(self.tree.node_count, dtype=bool)
        made[self.splits] = True
        return made

    @cached_property
    def parents(self) -> Indices:
        if not self.is_binary:
            return np.asarray(self.tree.parent, dtype=np.intp)
        parents = np.full(self.tree.node_count, -1, dtype=np.intp)
        inner = np.flatnonzero(self.tree.children_left >= 0)
        parents[self.tree.children_left[inner]] = parents[self.tree.children_right[inner]] = inner
        return parents

    @cached_property
    def tones(self) -> Indices | None:
        """The tone of each of the tree's classes, or None if it predicts amounts."""
        return self.scene.data.codes_of(self.model.classes_) if hasattr(self.model, "classes_") else None

    def meaning(self, node: int) -> Meaning:
        return self.meanings[int(self.tree.feature[node])]

    def branches(self, node: int) -> list[tuple[int, str]]:
        """Return each child of a split node with its test, such as "≤ 2.5". Of two, "yes" comes first."""
        tree, meaning = self.tree, self.meaning(node)
        if not self.is_binary:
            column = int(tree.feature[node])
            categories = self.model.categories_[column]
            return [
                (child, self._category(column, categories[tree.category[child]]))
                for child in tree.children(node)
            ]
        values = self.scene.prepared.X[self._rows_at(node), tree.feature[node]]
        threshold = float(tree.threshold[node])
        low, high = sides_with_missing(meaning, threshold, values, tree.goes_left(node, values))
        sides = [(int(tree.children_left[node]), low), (int(tree.children_right[node]), high)]
        return sides if meaning.level is None else sides[::-1]

    def _rows_at(self, node: int) -> Indices:
        """Return the training rows that reach a node of a binary tree, from its nearest known ancestor."""
        tree, X, way = self.tree, self.scene.prepared.X, [node]
        while way[-1] > 0 and way[-1] not in self._rows:
            way.append(int(self.parents[way[-1]]))
        rows = self._rows[way[-1]] if way[-1] else np.arange(len(X))
        for parent, child in pairwise(reversed(way)):
            goes_left = tree.goes_left(parent, X[rows, tree.feature[parent]])
            rows = rows[goes_left == (child == tree.children_left[parent])]
        self._rows[node] = rows
        return rows

    def _category(self, column: int, value: Any) -> str:
        """Word one of ID3's branches: a category as it is, or a bin by its edges."""
        meaning = self.meanings[column]
        if meaning.edges is None:
            return str(value)
        if column not in self._bins:
            self._bins[column] = bin_names(meaning, meaning.edges, self._before_binning[:, column])
        return self._bins[column][int(value)]

    @cached_property
    def _before_binning(self) -> Array:
        """The numbers and parts of dates, which are the first prepared columns, as the bins received them."""
        parts = self.scene.prepared.steps.named_steps["prepare"].transformers_
        features = self.scene.plan.features
        return np.hstack(
            [steps[:-1].transform(features[names]) for kind, steps, names in parts if kind != "category"]
        )

    def path(self, node: int) -> list[int]:
        """Return the nodes from the root towards this one, as far as the splits are made."""
        upward = [node]
        while upward[-1] > 0:
            upward.append(int(self.parents[upward[-1]]))
        nodes = upward[::-1]
        return nodes[: int(self.is_split[upward[1:]].sum()) + 1]

    def conditions(self, node: int) -> list[str]:
        """Return the last few tests on the way to a node, after "…" if there are more."""
        way = self.path(node)[1:]
        tests = []
        for child in way[-_MOST_CONDITIONS:]:
            parent = int(self.parents[child])
            test = dict(self.branches(parent))[child]
            is_bare = not self.is_binary and not test.startswith(("<", "≥"))
            tests.append(f"{self.meaning(parent).subject} {'is ' * is_bare}{test}")
        return ["…", *tests] if len(way) > _MOST_CONDITIONS else tests

    def descends(self, nodes: Array, ancestor: int) -> Mask:
        """Tell which of these nodes are the ancestor or lie below it."""
        numbers = np.arange(self.tree.node_count)
        # A child's number exceeds its parent's, so a climb can stop at the first that is not too high.
        inside: Mask = (_climbed(np.where(numbers > ancestor, self.parents, numbers)) == ancestor)[nodes]
        return inside

    def stops(self, nodes: Array) -> Indices:
        """Return where rows that would reach these nodes stop, with the splits made so far."""
        parents = np.where(self.is_split[self.parents], np.arange(self.tree.node_count), self.parents)
        parents[0] = 0
        stops: Indices = _climbed(parents)[nodes]
        return stops

    def contents(self, node: int) -> str:
        """Say what a node holds: "12 rows: 75% A, 25% B", or "12 rows: value 3.1"."""
        value, rows = self.tree.value[node, 0], counted(int(self.tree.n_node_samples[node]), "example")
        is_plain = np.isclose(self.tree.weighted_n_node_samples[node], self.tree.n_node_samples[node])
        if not (is_plain or self._weighs_by_hessians):
            rows += ", by weight"
        if self.tones is None:
            scale = "" if self.scene.prepared.scale.kind == "none" else f" ({self.scene.fitted_target})"
            return f"{rows}: {'mean' if is_tree(self.scene) else 'value'} {number(value[0])}{scale}"
        largest = [index for index in np.argsort(-value, kind="stable")[:3] if value[index] > 0]
        names = self.scene.data.class_names
        return (
            f"{rows}: {', '.join(f'{percent(value[index])} {names[self.tones[index]]}' for index in largest)}"
        )


def is_tree(scene: Scene) -> bool:
    return scene.offers("tree_")


def has_tree(scene: Scene) -> bool:
    """Tell whether the model is a tree, or adds trees one by one that each see all the columns."""
    model = scene.experiment.model
    if is_tree(scene) or scene.offers("n_trees_per_iteration_"):
        return True
    is_series = scene.offers("estimators_", "estimator_")
    return is_series and hasattr(model.estimators_[0], "tree_") and model._columns_of(0) is None


def chosen_output(scene: Scene) -> int:
    """Return which of a round's trees to show, where each class has its own: that of `view.class`."""
    if getattr(scene.model, "n_trees_per_iteration_", 1) == 1:
        return 0
    names, chosen = (
        [str(label) for label in scene.model.classes_.tolist()],
        scene.plan.settings.text("view.class"),
    )
    return names.index(chosen) if chosen in names else 0


def outline_of(scene: Scene) -> Work[Outline]:
    """Return the scene's tree, or its newest member."""
    if is_tree(scene):
        model, count = scene.experiment.model, scene.moment.number if scene.moment else 0
    else:
        newest = scene.model.estimators_[-1]
        model, count = newest[chosen_output(scene)] if isinstance(newest, np.ndarray) else newest, None
    splits = yield from scene.remember(("splits", chosen_output(scene)), lambda: _splits(model.tree_, count))
    return Outline(scene, model, splits)


def _splits(tree: Any, count: int | None) -> Work[list[int]]:
    """Return the first `count` nodes to be split, in the timeline's order."""
    order = (node for node, _ in tree.best_first()) if hasattr(tree, "best_first") else tree.splits.tolist()
    splits = []
    for node in islice(order, count):
        splits.append(node)
        if len(splits) % _SPLITS_A_PAUSE == 0:
            yield Step(len(splits) / tree.node_count)
    return splits


def _climbed(pointers: Indices) -> Indices:
    """Follow each pointer until it points at itself, doubling the stride each time."""
    while ((further := pointers[pointers]) != pointers).any():
        pointers = further
    return pointers
