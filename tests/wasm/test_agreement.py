"""Pyodide has 32-bit integers, no BLAS and another order for ties, and must give the same answers."""

import json
from pathlib import Path

import pytest

from tests.support.all_estimators import ESTIMATORS
from tests.support.fitted import answers, assert_same_answers, fitted, label
from tooling import wasm
from tooling.process import run

pytestmark = pytest.mark.needs_build


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    out = tmp_path_factory.mktemp("wasm") / "answers.json"
    run(*wasm.script_command(Path(__file__).with_name("seeded_run.py"), [wasm.inside(out)], [out.parent]))
    return json.loads(out.read_text())


@pytest.mark.parametrize("row", range(len(ESTIMATORS)), ids=[label(estimator) for estimator, _ in ESTIMATORS])
def test_a_seeded_run_in_pyodide_agrees_with_the_native_one(in_pyodide, row):
    assert_same_answers(in_pyodide[row], answers(fitted(ESTIMATORS[row][0])), tolerance=1e-6)
