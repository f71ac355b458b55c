"""Numbers into ranges, for models that want categories."""

from itertools import pairwise
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_choice, check_count
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import TransformerMixin


class KBinsDiscretizer(TransformerMixin):
    """Cut each column into `n_bins` ranges (one count, or one for each column).

    `strategy` is "quantile" (equally many rows in each) or "uniform" (equally wide). `encode` is "ordinal"
    (the bin's number from 0), or "onehot" or "onehot-dense" (both a dense column for each bin). A value on
    an edge goes to the bin above it, and a value beyond the training range to the nearest bin.

    Edges that coincide are merged, so a column with many equal values gets fewer bins. Unlike in
    scikit-learn that brings no warning, and a column that varies always keeps at least two bins.

    Fitted: `bin_edges_` (a list with each column's edges, from its least value to its greatest) and
    `n_bins_` (columns,).
    """

    def __init__(self, n_bins: Any = 5, *, encode: str = "onehot", strategy: str = "quantile") -> None:
        self.n_bins = n_bins
        self.encode = encode
        self.strategy = strategy

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("encode", self.encode, ("onehot", "onehot-dense", "ordinal"))
        check_choice("strategy", self.strategy, ("quantile", "uniform"))
        X = self._learn_input(X)
        counts = [self.n_bins] * X.shape[1] if np.ndim(self.n_bins) == 0 else self.n_bins
        if len(counts) != X.shape[1]:
            raise ValueError(f"n_bins has {len(counts)} entries. Give one for each of {X.shape[1]} columns.")
        self.bin_edges_: list[Floats] = []
        for column, count in zip(X.T, counts, strict=True):
            self.bin_edges_.append(self._edges(np.sort(column), check_count("n_bins", count, at_least=2)))
            yield Step(len(self.bin_edges_) / X.shape[1])
        self.n_bins_: Indices = np.array([len(edges) - 1 for edges in self.bin_edges_], dtype=np.intp)

    def transform(self, X: Data) -> Floats:
        """Return the bin of each value, as its number or one-hot."""
        columns = zip(self._check_input(X).T, self.bin_edges_, strict=True)
        bins = np.column_stack([np.searchsorted(edges[1:-1], x, side="right") for x, edges in columns])
        if self.encode == "ordinal":
            return bins.astype(np.float64)
        encoded = np.zeros((len(bins), self.n_bins_.sum()))
        np.put_along_axis(encoded, bins + np.cumsum(self.n_bins_) - self.n_bins_, 1, axis=1)
        return encoded

    def inverse_transform(self, X: Data) -> Floats:
        """Return the middle of each bin."""
        width, bins = len(self.get_feature_names_out()), as_matrix(X)
        if bins.shape[1] != width:
            raise ValueError(f"X has {bins.shape[1]} columns, but the encoding has {width}.")
        if self.encode != "ordinal":
            bounds = pairwise([0, *np.cumsum(self.n_bins_)])
            bins = np.column_stack([bins[:, start:stop].argmax(axis=1) for start, stop in bounds])
        if ((bins < 0) | (bins >= self.n_bins_)).any():
            raise ValueError("X must hold bin numbers, from 0 to one less than the column's n_bins_.")
        middles = ((edges[:-1] + edges[1:]) / 2 for edges in self.bin_edges_)
        return np.column_stack([middle[x] for middle, x in zip(middles, bins.T.astype(np.intp), strict=True)])

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the input columns, with each bin's number added if they are one-hot."""
        names = self._input_names(input_features)
        if self.encode != "ordinal":
            names = [f"{name}_{i}" for name, n in zip(names, self.n_bins_, strict=True) for i in range(n)]
        return np.array(names, dtype=object)

    def _edges(self, ordered: Floats, count: int) -> Floats:
        least, most = ordered[0], ordered[-1]
        if self.strategy == "uniform":
            inner = np.linspace(least, most, count + 1)[1:-1]
        else:
            inner = _quantile_cuts(ordered, count)
        inner = np.unique(inner[(inner > least) & (inner < most)])
        if len(inner) == 0 and least < most:
            inner = np.array([(least + most) / 2])
        return np.concatenate([[least], inner, [most]])


def _quantile_cuts(ordered: Floats, count: int) -> Floats:
    """Return the values at 1/count, 2/count, … of the way; between two rows, their mean (as a median)."""
    # Whole-number arithmetic tells exactly when a cut falls between two rows.
    below, remainder = np.divmod(np.arange(1, count, dtype=np.int64) * len(ordered), count)
    cuts: Floats = (ordered[below - (remainder == 0)] + ordered[below]) / 2
    return cuts
