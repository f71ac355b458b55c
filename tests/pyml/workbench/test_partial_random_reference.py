"""A worker's `numpy.random` must draw as the whole package does. This needs a new process."""

import subprocess
import sys

import numpy as np

from tooling.paths import ROOT

SCRIPT = """
import sys
import numpy as np
from pyml.workbench.worker._fast.partial_random import import_partly

import_partly()
from pyml._core.steps import run
from pyml.workbench.calls import workspace

run(workspace.run({}))
print(np.random.default_rng(7).random())
print([name for name in ("numpy.random.mtrand", "pyml.ensemble") if name in sys.modules])
print(np.random.default_rng([7, 1]).random(), np.random.RandomState(7).rand(), hasattr(np.random, "nothing"))
"""


def test_the_first_fit_needs_only_a_part_and_the_rest_comes_on_demand():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT, text=True)
    assert output.splitlines() == [
        str(np.random.default_rng(7).random()),
        "[]",
        f"{np.random.default_rng([7, 1]).random()} {np.random.RandomState(7).rand()} False",
    ]
