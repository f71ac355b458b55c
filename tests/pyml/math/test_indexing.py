"""Picking, repeating and adding along runs give NumPy's results, with the kernel (in Pyodide) and without."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml._math._fast import indexing, simd
from pyml._math._fast.indexing import compress, first_maxima, repeat, running_sums, take, take_rows

any_entries = pytest.mark.parametrize("dtype", [bool, "u2", "i4", "f4", "f8", "c16", "S3", "U7", object])
SIZES = np.array([3, 0, 1, 40, 2, 17, 0], np.intp)


@pytest.fixture(autouse=True, params=["as offered", "without a kernel"])
def _either_path(request, monkeypatch):
    if request.param == "without a kernel":
        monkeypatch.setattr(simd, "kernel", None)
    monkeypatch.setattr(indexing, "FEWEST_ENTRIES", 0)


def entries(shape, dtype):
    return np.random.default_rng(0).integers(0, 2 if dtype is bool else 999, shape).astype(dtype)


@any_entries
@pytest.mark.parametrize("shape", [(7,), (7, 7), (7, 3, 7), (7, 0, 7)])
def test_the_same_entries_as_numpy(shape, dtype):
    A, indices = entries(shape, dtype), entries((5, 4), np.intp) % 7
    for source in (A, A[::-1], A.T):
        for picked in (indices, indices[0], indices.T, indices[:0], -indices, indices.astype(np.uint8)):
            assert_array_equal(take(source, picked), source[..., picked], strict=True)
            assert_array_equal(take_rows(source, picked), source[picked], strict=True)
        assert_array_equal(compress(source, SIZES > 1), source[..., SIZES > 1], strict=True)
        for sizes in (SIZES, SIZES[::-1], 0 * SIZES, SIZES[:1]):
            assert_array_equal(repeat(source, sizes), source.repeat(sizes, axis=-1), strict=True)


@pytest.mark.parametrize("function", [take, take_rows])
@pytest.mark.parametrize("index", [7, -8, 2**31 - 1, -(2**31)])
def test_an_index_outside_the_array_is_refused(function, index):
    with pytest.raises(IndexError):
        function(np.ones((7, 7)), np.array([0, index], np.intp))


@pytest.mark.parametrize("sizes", [[2, -1, 1], [1, 1], [1, 1, 1, 1]])
def test_sizes_that_do_not_fit_are_refused(sizes):
    with pytest.raises(ValueError, match=r"negative|broadcast"):
        repeat(np.ones(3), np.array(sizes, np.intp))


def test_ranges_are_joined():
    firsts, sizes = np.array([5, 9, 0], np.intp), np.array([2, 0, 3], np.intp)
    assert indexing.concatenated_ranges(firsts, sizes).tolist() == [5, 6, 0, 1, 2]


@pytest.mark.parametrize("lines", [(), (3,)])
def test_sums_restart_with_each_run(lines):
    sizes = SIZES[SIZES > 0]
    A = entries((*lines, sizes.sum()), float)
    expected = np.hstack([run.cumsum(axis=-1) for run in np.split(A, sizes.cumsum()[:-1], axis=-1)])
    assert_array_equal(running_sums(A.copy("F"), sizes), expected)
    assert_array_equal(running_sums(A, sizes), expected)


def test_the_first_value_near_the_maximum_of_each_run():
    runs = [[-1], [1, 3, 3], [2.95, 0, 1, 3], [0, 1, 2, 3, 4], [-1, -1]]
    values, sizes = np.concatenate(runs), np.array(list(map(len, runs)), np.intp)
    assert first_maxima(values, sizes, 0).tolist() == [0, 2, 7, 12, 13]
    assert first_maxima(values, sizes, 0.1).tolist() == [0, 2, 4, 12, 13]
