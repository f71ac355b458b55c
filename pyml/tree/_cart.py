"""Classification and regression trees (CART)."""

import math
from collections.abc import Iterator
from functools import partial
from numbers import Integral
from typing import Any, Self

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.check_inputs import as_targets, as_weights, weigh_classes
from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Steps, run, within
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml.base import ClassifierMixin, RegressorMixin, clone
from pyml.tree._base import SingleTree
from pyml.tree._criteria import Criterion, Entropy, Gini, SquaredError
from pyml.tree._fast.level_wise import Sample
from pyml.tree._fast.presort import rank_columns
from pyml.tree._growing import Rules, grow_trees
from pyml.tree._pruning import pruning_path
from pyml.tree._structure import NO_CHILD, Tree
from pyml.tree._traversal import leaf_values, leaves_reached

# The squares of larger targets, added over many rows, would overflow, and of smaller ones vanish.
_SMALLEST_TARGET, _LARGEST_TARGET = 1e-130, 1e140


class DecisionTree(SingleTree):
    """What the classifier and the regressor share: all but the target and its impurity."""

    criterion: str
    max_depth: int | None
    min_samples_split: float
    min_samples_leaf: float
    max_features: float | str | None
    random_state: Seed
    max_leaf_nodes: int | None
    min_impurity_decrease: float
    tree_: Tree
    _allows_missing = True

    # The default for a subclass whose own constructor stores only the arguments of an earlier release.
    ccp_alpha: float = 0.0

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = self._learn_input(X)
        targets = self._learn_targets(y, len(X))
        weights = self._weigh(targets, as_weights(sample_weight, len(X)))
        rules = self._rules(*X.shape)
        seed = draw_seed(random_generator(self.random_state))
        sample = Sample(targets, weights, seed if rules.max_features < X.shape[1] else None)
        columns = yield from within(rank_columns(X), 0, 0.1)
        (self.tree_,) = yield from within(grow_trees(columns, [sample], rules), 0.1, 1)
        self.max_features_ = rules.max_features
        yield Step(1.0)

    @portable
    def apply(self, X: Data) -> Indices:
        """Return the node number of the leaf that each row reaches."""
        X = self._check_input(X)
        return next(leaves_reached([self.tree_], X))

    def cost_complexity_pruning_path(self, X: Data, y: Data, sample_weight: Data = None) -> Bunch:
        """Grow a copy without pruning, and return the `ccp_alphas` at which pruning would cut a branch.

        They rise from 0. `impurities` has the weighted impurity of the leaves that each one leaves.
        """
        whole = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        alphas, impurities = run(pruning_path(whole.tree_))
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def _replay_steps(self) -> Iterator[Step]:
        """Yield a "split" for each split, best first, so that step k is the tree of k + 1 leaves.

        Its facts are `node` (in the finished tree), `depth`, `column`, `threshold`, `criterion` and `gain`,
        and `impurity`, `size`, `weight` and `value`, each of which also has a `left_` and a `right_` form.
        gain = impurity − (left_weight·left_impurity + right_weight·right_impurity) / weight.
        """
        tree, decreases = self.tree_, self.tree_.decreases()
        for count, (node, depth) in enumerate(tree.best_first(), start=1):
            facts: dict[str, Any] = {
                "node": node,
                "depth": depth,
                "column": int(tree.feature[node]),
                "threshold": float(tree.threshold[node]),
                "criterion": self.criterion,
                "gain": float(decreases[node] / tree.weighted_n_node_samples[node]),
            }
            family = {"": node, "left_": tree.children_left[node], "right_": tree.children_right[node]}
            for side, member in family.items():
                facts[f"{side}impurity"] = float(tree.impurity[member])
                facts[f"{side}size"] = int(tree.n_node_samples[member])
                facts[f"{side}weight"] = float(tree.weighted_n_node_samples[member])
                facts[f"{side}value"] = tree.value[member, 0].tolist()
            yield Step(count / (tree.n_leaves - 1), "split", facts, partial(self._after_splits, count))

    def _after_splits(self, count: int) -> Self:
        return self._copy_with(tree_=self.tree_.first_splits(count))

    def _branches(self, node: int, decimals: int) -> list[tuple[int, str]]:
        """Return each child of a node, with the test that leads to it in words."""
        left, right = int(self.tree_.children_left[node]), int(self.tree_.children_right[node])
        threshold = f"{self.tree_.threshold[node]:.{decimals}f}"
        if self.tree_.threshold[node] == np.inf:
            return [(left, "is known"), (right, "is missing")]
        return [] if left == NO_CHILD else [(left, f"<= {threshold}"), (right, f">  {threshold}")]

    def _leaf_values(self, X: Floats) -> Floats:
        """Return the class shares (rows, classes), or the means (rows, 1), for checked rows."""
        return next(leaf_values([self.tree_], X))

    def _rules(self, n_rows: int, n_columns: int) -> Rules:
        depth, leaves = self.max_depth, self.max_leaf_nodes
        depth = n_rows if depth is None else check_count("max_depth", depth)
        if leaves is not None:
            depth = min(depth, check_count("max_leaf_nodes", leaves, at_least=2) - 1)
        leaf_size = _row_count("min_samples_leaf", self.min_samples_leaf, n_rows, at_least=1)
        split_size = _row_count("min_samples_split", self.min_samples_split, n_rows, at_least=2)
        return Rules(
            self._criterion(),
            depth,
            min(max(split_size, 2 * leaf_size), n_rows + 1),
            leaf_size,
            column_count(self.max_features, n_columns),
            leaves,
            check_number("min_impurity_decrease", self.min_impurity_decrease, at_least=0),
            check_number("ccp_alpha", self.ccp_alpha, at_least=0),
        )

    def _learn_targets(self, y: Data, n_rows: int) -> Array:
        raise NotImplementedError

    def _weigh(self, targets: Array, weights: Floats) -> Floats:
        return weights

    def _criterion(self) -> Criterion:
        raise NotImplementedError


class DecisionTreeClassifier(ClassifierMixin, DecisionTree):
    """Ask "is this column at most that threshold?" again and again, until each leaf holds one class.

    Each split is the one, among all midpoints between neighbouring values, that lowers the children's
    weighted impurity most. A leaf predicts the class shares of its training rows.

    - `criterion`: "gini" (1 − Σp²), or "entropy" (−Σp·log₂p; "log_loss" is the same).
    - `max_depth`: the most questions on the way to a leaf.
    - `min_samples_split`, `min_samples_leaf`: the fewest rows in a node that is split, and in a leaf; each a
      count, or a share of all rows.
    - `max_features`: how many columns each node draws at random, by `random_state`: a count, a share,
      "sqrt", "log2", or None for all.
    - `max_leaf_nodes`: make the best splits first, and stop at this many leaves.
    - `min_impurity_decrease`: the least gain × the node's share of all weight that is worth a split.
    - `class_weight`: a dict by label, or "balanced" to give every class the same total weight.
    - `ccp_alpha`: afterwards, prune to the subtree with the least weighted impurity + ccp_alpha × leaves.

    X may hold NaN. Each split sends the missing values to the side where they gain more, and may part them
    from all known values (at the threshold ∞). If it met none in training, they go to its larger child.

    Fitting sets `tree_` (the nodes, as flat arrays), `classes_`, `n_classes_`, `max_features_` and
    `feature_importances_`.

    Unlike scikit-learn, it compares values as float64, always numbers nodes depth first, and
    gives a tie to the first column (the first drawn, with `max_features`) at its lowest threshold.
    """

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_features: float | str | None = None,
        random_state: Seed = None,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        class_weight: Any = None,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.criterion = criterion
        self.class_weight, self.ccp_alpha = class_weight, ccp_alpha
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.random_state = max_features, random_state
        self.min_impurity_decrease = min_impurity_decrease

    @portable
    def predict_proba(self, X: Data) -> Floats:
        """Return the class shares (rows, classes) of the leaf that each row reaches."""
        return self._leaf_values(self._check_input(X))

    def _learn_targets(self, y: Data, n_rows: int) -> Array:
        codes = self._learn_classes(y, n_rows)
        self.n_classes_ = len(self.classes_)
        return codes

    def _weigh(self, targets: Array, weights: Floats) -> Floats:
        return weigh_classes(self.class_weight, self.classes_, targets, weights)

    def _criterion(self) -> Criterion:
        name = check_choice("criterion", self.criterion, ("gini", "entropy", "log_loss"))
        return (Gini if name == "gini" else Entropy)(self.n_classes_)


class DecisionTreeRegressor(RegressorMixin, DecisionTree):
    """Cut the rows into boxes, each split lowering the squared error most, and predict each box's mean.

    `criterion` is "squared_error". The other settings, the differences from scikit-learn, and `tree_`,
    `max_features_` and `feature_importances_` are those of `DecisionTreeClassifier`.
    """

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_features: float | str | None = None,
        random_state: Seed = None,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.criterion, self.ccp_alpha = criterion, ccp_alpha
        self.min_impurity_decrease = min_impurity_decrease
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.random_state = max_features, random_state

    @portable
    def predict(self, X: Data) -> Floats:
        """Return the mean target of the leaf that each row reaches."""
        return self._leaf_values(self._check_input(X))[:, 0]

    def _learn_targets(self, y: Data, n_rows: int) -> Array:
        return as_tree_targets(y, n_rows)

    def _criterion(self) -> Criterion:
        check_choice("criterion", self.criterion, ("squared_error",))
        return SquaredError()


def as_tree_targets(y: Data, n_rows: int) -> Floats:
    """Check a regression target, whose variance must be a finite number."""
    targets = as_targets(y, n_rows)
    size = np.abs(targets).max()
    if 0 < size < _SMALLEST_TARGET:
        raise ValueError(f"y has only values below {_SMALLEST_TARGET:g}, too small to square. Rescale it.")
    if size > _LARGEST_TARGET:
        raise ValueError(f"y has values beyond {_LARGEST_TARGET:g}, too large to square. Rescale it first.")
    return targets


def draw_seed(generator: np.random.Generator) -> int:
    """Return a seed that any library's `random_state` accepts."""
    return int(generator.integers(2**31 - 1))


def _row_count(name: str, value: Any, n_rows: int, at_least: int) -> int:
    if isinstance(value, Integral):
        return check_count(name, value, at_least=at_least)
    return math.ceil(check_number(f"{name}, as a share of the rows,", value, above=0, at_most=1) * n_rows)


def column_count(max_features: Any, n_columns: int) -> int:
    """Turn `max_features` (a count, a share, "sqrt", "log2" or None) into a number of columns."""
    if isinstance(max_features, Integral):
        return min(check_count("max_features", max_features), n_columns)
    if max_features is None or isinstance(max_features, str):
        counts = {None: n_columns, "sqrt": math.sqrt(n_columns), "log2": math.log2(n_columns)}
        count = counts[check_choice("max_features", max_features, counts)]
    else:
        count = n_columns * check_number("max_features, as a share,", max_features, above=0, at_most=1)
    return max(1, int(count))
