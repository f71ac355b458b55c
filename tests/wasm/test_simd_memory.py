"""The SIMD kernel shares Python's memory, wherever that has grown to."""

import pytest

from tooling import wasm
from tooling.process import run
from tooling.simd import build_kernel

HIGH_ADDRESSES = """
import numpy as np
from pyml._math._fast import indexing, simd

filler = [np.empty(2**30 + 2**20, np.uint8) for _ in range(2)]
A, B = np.ones((5, 4)), np.arange(4e6).reshape(4, -1)
assert simd.can_multiply(A, B) and B.__array_interface__["data"][0] > 2**31
assert (simd.multiply(A, B) == B.sum(axis=0)).all()
assert (simd.multiply(A, B.copy("F")) == B.sum(axis=0)).all()
assert (simd.exp_in_place(B * 0) == 1).all()
assert (indexing.take(B, np.arange(10**6)[::-1].copy()) == B[:, ::-1]).all()
assert (indexing.repeat(B, np.ones(10**6, np.intp)) == B).all()
assert (indexing.first_maxima(B.ravel(), np.full(4, 10**6), 0) == np.arange(1, 5) * 10**6 - 1).all()
assert (indexing.running_sums(B * 0 + 1, np.array([10**6])) == B[0] + 1).all()
# Small blocks fill the gaps, until the objects themselves lie that high too.
views = [A]
while id(views[-1]) < 2**31:
    views.append(B[:, :9])
assert (simd.multiply(A, views[-1]) == B[:, :9].sum(axis=0)).all()
"""


def sections(module):
    """Yield the number of each section of a WebAssembly file. A section's size is in LEB128."""
    at = 8
    while at < len(module):
        yield module[at]
        end = next(index for index in range(at + 1, len(module)) if module[index] < 128) + 1
        at = end + sum((byte & 127) << 7 * place for place, byte in enumerate(module[at + 1 : end]))


@pytest.mark.slow
def test_loading_the_kernel_writes_nothing_into_pythons_memory():
    start, code, data = 8, 10, 11
    assert {start, code, data} & set(sections(build_kernel().read_bytes())) == {code}


@pytest.mark.slow
def test_arrays_above_two_gibibytes(tmp_path):
    script = tmp_path / "high.py"
    script.write_text(HIGH_ADDRESSES, "utf-8")
    run(*wasm.script_command(script))
