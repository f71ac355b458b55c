"""Many trees on the same rows, which are sorted only once: what every ensemble of trees needs."""

from dataclasses import dataclass

from pyml._core.steps import Work
from pyml._core.types import Array, Data, Floats
from pyml.base import clone
from pyml.tree._cart import DecisionTree
from pyml.tree._fast.level_wise import Sample
from pyml.tree._fast.presort import RankedColumns, rank_columns
from pyml.tree._growing import Rules, grow_trees

# Trees share their NumPy calls, which matters most in the deep levels, where each has few rows left.
# Beyond this many rows in all, the arrays only take more memory.
_ROWS_TOGETHER = 1 << 19
_CELLS_TOGETHER = 1 << 21


@dataclass(frozen=True, eq=False)
class BatchGrower:
    """Grows copies of `pattern`, a tree that knows the columns and classes, and lacks only its nodes."""

    pattern: DecisionTree
    columns: RankedColumns
    targets: Array
    rules: Rules

    @property
    def batch_size(self) -> int:
        """How many trees are best grown at once."""
        n_sorted = len(self.columns.ordered) if self.columns.stay_sorted(self.rules.max_features) else 0
        cells_a_row = max(n_sorted, 2 * self.rules.criterion.n_outputs)
        return max(1, min(_ROWS_TOGETHER, _CELLS_TOGETHER // cells_a_row) // len(self.targets))

    def sample(self, weights: Floats, seed: int | None) -> Sample:
        """Return the rows with these weights, times the class weights if the pattern has any."""
        return Sample(self.targets, self.pattern._weigh(self.targets, weights), seed)

    def grow(self, samples: list[Sample]) -> Work[list[DecisionTree]]:
        """Return a fitted tree for each sample."""
        trees = yield from grow_trees(self.columns, samples, self.rules)
        return [
            self.pattern._copy_with(tree_=tree, random_state=sample.seed)
            for tree, sample in zip(trees, samples, strict=True)
        ]


def prepare_grower(tree: DecisionTree, X: Floats, y: Data) -> Work[BatchGrower]:
    """Check a tree's settings against the checked rows X, and sort the columns."""
    pattern = clone(tree)
    targets = pattern._learn_targets(y, len(X))
    rules = pattern._rules(*X.shape)
    pattern.n_features_in_, pattern.max_features_ = X.shape[1], rules.max_features
    return BatchGrower(pattern, (yield from rank_columns(X)), targets, rules)
