"""The scripts that need neither pandas nor SciPy run in the browser too."""

import sys

import pytest

from tests.support.scripts import SCRIPTS, output_of

NUMPY_ONLY = [
    name for name, code in SCRIPTS.items() if not any(w in code for w in ("pandas", "scipy", "as_frame"))
]


@pytest.mark.skipif(sys.platform != "emscripten", reason="Natively, the reference test runs every script.")
@pytest.mark.parametrize("name", NUMPY_ONLY)
def test_a_script_runs_with_no_warning(name):
    printed = output_of(name, "pyml")
    assert any(mark.isdigit() for mark in printed)
    assert "nan" not in printed.split()
