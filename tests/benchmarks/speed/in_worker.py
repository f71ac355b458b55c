"""Stands in for the workbench's methods, in a site that has the workloads beside it."""

from pyml._core.steps import Step
from pyml.workbench import reading_benchmark, workloads
from pyml.workbench.data import file_cache

# The browser optimises the parts of NumPy that a first run has used, and takes both cores to do it.
_PAUSE_SECONDS = 1


def measure(name, rows=None, file=None, repeats=workloads.REPEATS):
    arrays = file and file_cache.recall(file)
    yield Step(0.0)
    return workloads.measure("pyml", name, rows, arrays, _PAUSE_SECONDS, repeats)


def grow(name, rows):
    yield Step(0.0)
    return workloads.measure_growth(name, rows, _PAUSE_SECONDS)


def read(rows):
    yield Step(0.0)
    return reading_benchmark.measure(rows)


METHODS = {"measure": measure, "grow": grow, "read": read}


def functions():
    """The build asks which calls to write types for. The timing page needs none."""
    return {}
