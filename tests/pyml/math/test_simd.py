"""What the SIMD kernel computes: with it and without it in Pyodide, and by NumPy and BLAS natively."""

import itertools
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._math import linalg
from pyml._math._fast import simd
from pyml._math.linalg import product, row_products

in_pyodide = pytest.mark.skipif(sys.platform != "emscripten", reason="Only Pyodide has the kernel.")
either_precision = pytest.mark.parametrize("dtype", [np.float64, np.float32])
LAYOUTS = (
    np.ascontiguousarray,
    np.asfortranarray,
    lambda A: np.pad(A, 1, constant_values=np.nan)[1:-1, 1:-1],
    lambda A: np.pad(A.T, 1, constant_values=np.nan).copy()[1:-1, 1:-1].T,
    lambda A: A[::-1].copy()[::-1],
    lambda A: A[:, ::-1].copy()[:, ::-1],
    lambda A: A.repeat(2, axis=1)[:, ::2],
    lambda A: np.frombuffer(b"\0" + A.tobytes(), A.dtype, offset=1).reshape(A.shape),
)


@pytest.fixture(params=["as offered", "without a kernel"])
def _either_path(request, monkeypatch):
    if request.param == "without a kernel":
        monkeypatch.setattr(simd, "kernel", None)
    monkeypatch.setattr(linalg, "_FEW_PRODUCTS", 0)
    monkeypatch.setattr(simd, "_FEWEST_ENTRIES", 1)


on_either_path = pytest.mark.usefixtures("_either_path")


def whole_numbers(m, depth, n, dtype=np.float64):
    """Return A, B and A·B. Their sums are exact in any order, so integer arithmetic gives the answer."""
    rng = np.random.default_rng(0)
    A, B = rng.integers(-9, 10, (m, depth)), rng.integers(-9, 10, (depth, n))
    return A.astype(dtype), B.astype(dtype), (A @ B).astype(dtype)


@in_pyodide
def test_pyodide_is_offered_the_kernel():
    assert simd.can_multiply(np.ones((20, 20)), np.ones((20, 20)))


@on_either_path
@either_precision
def test_every_edge_of_a_tile(dtype):
    for shape in itertools.product((0, 1, 2, 3, 4, 7, 65), (0, 1, 2, 5, 7, 67), (0, 1, 3, 7, 8, 15, 17, 33)):
        A, B, expected = whole_numbers(*shape, dtype)
        assert_array_equal(product(A, B), expected, strict=True)
        assert_array_equal(row_products(A, B.T.copy()), expected, strict=True)


@on_either_path
@either_precision
@pytest.mark.parametrize(
    "shape", [(5, 7, 35), (1, 1, 9), (3, 9, 1), (66, 3, 9), (5, 20, 1999), (3, 9001, 19)]
)
def test_any_strides(shape, dtype):
    A, B, expected = whole_numbers(*shape, dtype)
    for first, second in itertools.product(LAYOUTS, repeat=2):
        assert (product(first(A), second(B)) == expected).all()
    assert (product(np.broadcast_to(A[0], A.shape), B) == expected[0]).all()
    assert (product(A, np.broadcast_to(B[:, :1], B.shape)) == expected[:, :1]).all()


@on_either_path
@pytest.mark.parametrize("order", "CF")
def test_nan_and_infinity_reach_only_their_own_row_and_column(order):
    A, B, expected = np.ones((5, 3)), np.ones((3, 19), order=order), np.full((5, 19), 3.0)
    B[2, 18] = expected[:, 18] = np.inf
    A[4, 0] = expected[4] = np.nan
    with np.errstate(invalid="ignore"):
        assert_array_equal(product(A, B), expected)


@on_either_path
def test_other_types_and_unequal_sizes_are_left_to_numpy():
    A, B, expected = whole_numbers(4, 5, 9)
    for first, second in [("f4", "f8"), ("f8", "i8"), ("i4", "i4"), (">f8", ">f8")]:
        assert_array_equal(product(A.astype(first), B.astype(second)), expected)
    with pytest.raises(ValueError, match=r"broadcast|mismatch"):
        product(A, B[1:])


@in_pyodide
@pytest.mark.parametrize("order", "CF")
def test_equal_rows_and_columns_are_rounded_alike(order):
    a, b = np.random.default_rng(0).normal(size=(2, 123))
    products = product(np.tile(a, (7, 1)), np.tile(b[:, None], 37).copy(order))
    assert len(np.unique(products)) == 1
    assert_allclose(products, (a * b).sum(), rtol=1e-13)


@on_either_path
@either_precision
def test_exponentials_match_numpy_over_the_whole_range(dtype):
    limits = np.finfo(dtype)
    span = np.linspace(np.log(limits.smallest_subnormal) - 3, np.log(limits.max) + 3, 20_001)
    special = [0, -0.0, 1e-20, np.nan, np.inf, -np.inf, limits.max, limits.min]
    x = np.concatenate([span, np.linspace(-1, 1, 1002), special]).astype(dtype)
    with np.errstate(over="ignore"):
        expected, found = np.exp(x.astype(np.float64)).astype(dtype), simd.exp_in_place(x.copy())
    assert_allclose(found, expected, rtol=3 * limits.eps, atol=limits.smallest_subnormal)
    assert found[-8] == 1


@on_either_path
def test_exponentials_change_only_the_entries_of_the_view():
    for view in (np.s_[1], np.s_[:, 1], np.s_[1:2, 1:4], np.s_[:0], np.s_[::-1]):
        x, expected = np.zeros((3, 5)), np.zeros((3, 5))
        simd.exp_in_place(x[view])
        expected[view] = 1
        assert_array_equal(x, expected)


@on_either_path
@either_precision
@pytest.mark.parametrize("width", [1, 3, 4, 9, 31])
def test_folded_minima(dtype, width):
    A = np.random.default_rng(0).normal(size=(4, 31)).astype(dtype)
    A[0], A[1, 5], A[2, -1] = np.inf, np.nan, -9
    expected = np.column_stack([A[:, group::width].min(axis=1) for group in range(width)])
    for layout in LAYOUTS:
        assert_array_equal(simd.folded_minima(layout(A), width), expected, strict=True)
