"""What a binary and a multiway tree both tell of themselves."""

from typing import Any

from pyml._core.types import Floats
from pyml.base import WeightedFitMixin
from pyml.tree._structure import as_shares


class SingleTree(WeightedFitMixin):
    """A model whose fit gives one `tree_`."""

    tree_: Any

    def get_depth(self) -> int:
        """Return the most questions that any row is asked."""
        self._check_fitted()
        return int(self.tree_.max_depth)

    def get_n_leaves(self) -> int:
        """Return the number of leaves."""
        self._check_fitted()
        return int(self.tree_.n_leaves)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that the splits remove."""
        self._check_fitted()
        return as_shares(self.tree_.decrease_by_column(self.n_features_in_))
