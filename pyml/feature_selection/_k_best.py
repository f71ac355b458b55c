"""Rank the columns one at a time, and keep the best."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_grid, as_matrix
from pyml._core.check_params import check_choice, check_count
from pyml._core.columns import as_table, holds_text, take_columns
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Data, Floats, Mask
from pyml.base import TransformerMixin
from pyml.feature_selection._f_tests import f_classif, f_regression
from pyml.feature_selection._mutual_information import informing, mutual_info_classif, mutual_info_regression

_BY_NAME = {
    one.__name__: one for one in (mutual_info_classif, mutual_info_regression, f_classif, f_regression)
}


class SelectKBest(TransformerMixin):
    """Keep the `k` columns that score highest against the target, or "all".

    `score_func` takes (X, y) and returns a score for each column, or scores and p-values. This module's
    functions may be given by name. The default is mutual information with classes (scikit-learn's is
    `f_classif`); for a numeric target choose "mutual_info_regression". Of equal scores the first is kept
    (in scikit-learn, the last). Columns are judged singly, so two that matter only together are missed.

    Fitted: `scores_` and `pvalues_` (None if the function gives none), each (columns,).
    """

    def __init__(self, score_func: Any = "mutual_info_classif", *, k: int | str = 10) -> None:
        self.score_func = score_func
        self.k = k

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        table = as_table(X)
        width = table.shape[1]
        if self.k != "all" and check_count("k, unless 'all',", self.k, at_least=0) > width:
            warn(f"k={self.k} is more than the {width} columns of X, so all are kept.")
        self._remember_columns(table, width)
        result = yield from self._scoring(table, y)
        scores, p_values = result if isinstance(result, tuple) else (result, None)
        self.scores_: Floats = np.asarray(scores, dtype=np.float64)
        self.pvalues_ = None if p_values is None else np.asarray(p_values, dtype=np.float64)
        if self.scores_.shape != (width,):
            raise ValueError(f"score_func must give {width} scores, one a column, not {self.scores_.shape}.")

    def get_support(self, indices: bool = False) -> Array:
        """Mark the columns that are kept, or with `indices` list their positions."""
        self._check_fitted()
        # Scores that differ only by rounding error are a tie. NaN sorts last.
        fractions, exponents = np.frexp(self.scores_)
        best = np.argsort(-np.ldexp(fractions.round(10), exponents), kind="stable")
        kept: Mask = np.zeros(len(best), dtype=bool)
        kept[best if isinstance(self.k, str) else best[: self.k]] = True
        return np.flatnonzero(kept) if indices else kept

    def transform(self, X: Data) -> Array:
        """Return the columns that are kept, in their original order."""
        kept, table = self.get_support(indices=True), as_table(X)
        self._check_columns(table, table.shape[1])
        chosen = np.asarray(take_columns(table, kept.tolist()))
        return chosen if chosen.size == 0 or holds_text(chosen.ravel()) else as_matrix(chosen)

    def inverse_transform(self, X: Data) -> Array:
        """Put the kept columns back in their places, with zeros for the others."""
        kept, grid = self.get_support(), as_grid(X)
        if grid.shape[1] != kept.sum():
            raise ValueError(f"X has {grid.shape[1]} columns, but {kept.sum()} were kept.")
        restored = np.zeros((len(grid), len(kept)), dtype=grid.dtype)
        restored[:, kept] = grid
        return restored

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns that are kept."""
        return np.array(self._input_names(input_features), dtype=object)[self.get_support()]

    def _scoring(self, table: Data, y: Data) -> Work[Any]:
        function = self.score_func
        if not callable(function):
            function = _BY_NAME[check_choice("score_func", function, _BY_NAME)]
        if function in (mutual_info_classif, mutual_info_regression):
            return (yield from informing(table, y, has_classes=function is mutual_info_classif))
        result = function(np.asarray(table), y)
        yield Step(1.0)
        return result

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
