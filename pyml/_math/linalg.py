"""Numerical building blocks that several algorithms share."""

import sys
from collections.abc import Iterator

import numpy as np

from pyml._core.types import Floats

# NumPy in the browser has no BLAS: there `einsum` over contiguous rows beats `@`, and elsewhere it loses.
HAS_BLAS = sys.platform != "emscripten"

# Half a megabyte of float64: a block and its temporaries stay in the processor's cache.
BLOCK_CELLS = 1 << 16


def row_blocks(n_rows: int, cells_per_row: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut `n_rows` into consecutive slices of about `cells` cells each."""
    size = max(1, cells // max(1, cells_per_row))
    return (slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size))


def row_products(A: Floats, B: Floats) -> Floats:
    """Return the dot product of each row of A (m, d) with each row of B (n, d): A·Bᵀ, of shape (m, n)."""
    if HAS_BLAS:
        return A @ B.T
    products: Floats = np.einsum("ik,jk->ij", with_contiguous_rows(A), with_contiguous_rows(B))
    return products


def with_contiguous_rows(A: Floats) -> Floats:
    """Return the matrix, or a copy of it if the entries of a row do not lie side by side."""
    return A if A.strides[1] == A.itemsize else np.ascontiguousarray(A)


def gram(X: Floats, weights: Floats | None = None) -> Floats:
    """Return XᵀWX, of shape (columns, columns), where W is the diagonal of the row weights."""
    total = np.zeros((X.shape[1], X.shape[1]))
    for rows in row_blocks(len(X), min(X.shape[1], 64)):
        columns = X[rows].T if HAS_BLAS else np.ascontiguousarray(X[rows].T)
        total += row_products(columns if weights is None else columns * weights[rows], columns)
    return total


def squared_lengths(X: Floats) -> Floats:
    """Return the squared Euclidean length of each row."""
    lengths: Floats = np.einsum("ij,ij->i", X, X)
    return lengths


def least_distance(distances: Floats, axis: int) -> Floats:
    """Return the minimum along an axis of numbers that only rounding can make negative.

    Their bits sort as whole numbers do, and a browser compares those without a branch, in half the time.
    """
    least: Floats = distances.view(np.int64).min(axis=axis).view(np.float64)
    return least


def sigmoid(z: Floats) -> Floats:
    """Return 1 / (1 + e⁻ᶻ), without overflow."""
    decay = np.exp(-np.abs(z))
    share: Floats = np.where(z >= 0, 1 / (1 + decay), decay / (1 + decay))
    return share


def softmax(scores: Floats) -> Floats:
    """Turn each row of scores (rows, classes) into probabilities in proportion to eˢᶜᵒʳᵉ."""
    powers: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def log_sum_exp(scores: Floats) -> Floats:
    """Return ln Σ eˢᶜᵒʳᵉ of each row, without overflow."""
    largest: Floats = scores.max(axis=1)
    totals: Floats = np.exp(scores - largest[:, None]).sum(axis=1)
    return largest + np.log(totals)
