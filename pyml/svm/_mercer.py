"""Mercer's condition: a similarity is a kernel only if all its Gram matrices are positive semi-definite."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.types import Data, Floats
from pyml.metrics._kernels import KernelChoice, is_symmetric, kernel_to
from pyml.metrics.pairwise import pairwise_kernels
from pyml.svm._gram import check_square

_MOST_ROWS = 2000


@dataclass(frozen=True, eq=False)
class MercerCheck:
    """The result of `check_mercer`, which is true where the condition holds.

    - `holds`: the Gram matrix is symmetric and has no negative eigenvalue, beyond rounding.
    - `symmetric`: K(a, b) = K(b, a) for all the points.
    - `eigenvalues`: those of the Gram matrix (of its symmetric part), the largest first.
    - `gram`: the kernel of each pair of points, of shape (rows, rows).
    """

    holds: bool
    symmetric: bool
    eigenvalues: Floats
    gram: Floats

    def __bool__(self) -> bool:
        return self.holds


def check_mercer(X: Data, kernel: KernelChoice = "rbf", **settings: Any) -> MercerCheck:
    """Test Mercer's condition on the rows of X, at most 2,000: is cᵀKc ≥ 0 for every c?

    A failure proves that the similarity is no dot product in any space. A pass speaks only for these points.

    `kernel` is a name that `pyml.metrics.pairwise_kernels` knows, with its `settings`; a function of two
    tables of rows, as `SVC` takes; or "precomputed", if X is the Gram matrix.
    """
    X = as_matrix(X)
    if len(X) > _MOST_ROWS:
        raise ValueError(
            f"check_mercer takes at most {_MOST_ROWS:,} rows, but X has {len(X):,}. Use a sample."
        )
    if callable(kernel):
        gram = kernel_to(X, lambda A, B: kernel(A, B, **settings))(X)
    elif kernel != "precomputed":
        gram = pairwise_kernels(X, metric=kernel, **settings)
    elif settings:
        raise ValueError(f"A precomputed kernel has no settings, but was given {', '.join(settings)}.")
    else:
        gram = check_square(X).copy()
    eigenvalues = np.linalg.eigvalsh(gram / 2 + gram.T / 2)[::-1].astype(np.float64)
    symmetric = is_symmetric(gram)
    holds = symmetric and bool(eigenvalues[-1] >= -1e-10 * np.abs(eigenvalues).max())
    return MercerCheck(holds, symmetric, eigenvalues, gram)
