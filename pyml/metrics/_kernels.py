"""The kernels, each as an object that compares any rows with a fixed set of rows."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.types import Floats
from pyml._math._fast.simd import exp_in_place
from pyml._math.linalg import product, row_blocks, squared_lengths
from pyml.metrics._euclidean import SquaredDistances

KernelChoice: TypeAlias = str | Callable[[Floats, Floats], Floats]

# The settings that each named kernel reads.
KERNEL_SETTINGS = {
    "linear": (),
    "poly": ("degree", "gamma", "coef0"),
    "polynomial": ("degree", "gamma", "coef0"),
    "rbf": ("gamma",),
    "sigmoid": ("gamma", "coef0"),
}


class Kernel:
    """K(a, b) for the fixed `rows` b (n, d)."""

    def __init__(self, rows: Floats) -> None:
        self.rows = rows

    def __call__(self, A: Floats) -> Floats:
        """Return the kernel of each row of A with each fixed row, of shape (m, n)."""
        raise NotImplementedError

    def own_row(self, index: int) -> Floats:
        """Return the kernel of one fixed row with each fixed row."""
        values: Floats = self(self.rows[index : index + 1])[0]
        return values

    def diagonal(self) -> Floats:
        """Return K(b, b) for each fixed row."""
        raise NotImplementedError


class DotProductKernel(Kernel):
    """A function of a·b: the linear, polynomial and sigmoid kernels."""

    def __init__(self, rows: Floats, of_products: Callable[[Floats], Floats]) -> None:
        super().__init__(rows)
        self._columns, self._of_products = np.ascontiguousarray(rows.T), of_products

    def __call__(self, A: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return _finite(self._of_products(product(A, self._columns)))

    def diagonal(self) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return _finite(self._of_products(squared_lengths(self.rows)))


class GaussianKernel(Kernel):
    """exp(−γ·‖a − b‖²)."""

    def __init__(self, rows: Floats, gamma: float) -> None:
        super().__init__(rows)
        self._squares_to, self._gamma = SquaredDistances(rows), gamma

    def __call__(self, A: Floats) -> Floats:
        return self._of_squares(self._squares_to(A))

    def own_row(self, index: int) -> Floats:
        return self._of_squares(self._squares_to.from_own_row(index))

    def _of_squares(self, squares: Floats) -> Floats:
        squares *= -self._gamma
        return exp_in_place(squares)

    def diagonal(self) -> Floats:
        return np.ones(len(self.rows))


class CustomKernel(Kernel):
    """A user's function of two tables of rows."""

    def __init__(self, rows: Floats, function: Callable[[Floats, Floats], Floats]) -> None:
        super().__init__(rows)
        self._function = function

    def __call__(self, A: Floats) -> Floats:
        return self._between(A, self.rows)

    def diagonal(self) -> Floats:
        blocks = (self.rows[block] for block in row_blocks(len(self.rows), 1, 64))
        return np.concatenate([self._between(block, block).diagonal() for block in blocks])

    def _between(self, A: Floats, B: Floats) -> Floats:
        values = np.array(self._function(A, B), dtype=np.float64)
        if values.shape != (len(A), len(B)):
            raise ValueError(
                f"kernel(A, B) must return a value for each pair of rows, of shape {(len(A), len(B))}, "
                f"but returned the shape {values.shape}."
            )
        return _finite(values)


def kernel_to(
    rows: Floats, kernel: KernelChoice, degree: int = 3, gamma: float | None = None, coef0: float = 1
) -> Kernel:
    """Check a kernel and its settings, and prepare to compare with `rows`. γ is 1/columns unless given."""
    degree, coef0 = check_count("degree", degree, at_least=0), check_number("coef0", coef0)
    scale = 1 / rows.shape[1] if gamma is None else check_number("gamma", gamma, at_least=0)
    if callable(kernel):
        return CustomKernel(rows, kernel)
    if check_choice("kernel", kernel, KERNEL_SETTINGS) == "rbf":
        return GaussianKernel(rows, scale)
    if kernel == "linear":
        return DotProductKernel(rows, lambda products: products)
    if kernel == "sigmoid":
        return DotProductKernel(rows, lambda products: np.tanh(scale * products + coef0))
    return DotProductKernel(rows, lambda products: _whole_power(scale * products + coef0, degree))


def is_symmetric(table: Floats) -> bool:
    """Tell whether a square table equals its transpose, to the rounding of single precision."""
    allowed = 1e-6 * max(table.max(), -table.min())
    return all(np.abs(table[rows] - table[:, rows].T).max() <= allowed for rows in row_blocks(*table.shape))


def _whole_power(base: Floats, degree: int) -> Floats:
    """Raise to a power by repeated squaring, which is many times faster than `**`."""
    power = np.ones_like(base)
    for bit in f"{degree:b}":
        power *= power
        if bit == "1":
            power *= base
    return power


def _finite(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise ValueError("The kernel gave NaN or infinity. Scale the columns, or lower gamma or degree.")
    return values
