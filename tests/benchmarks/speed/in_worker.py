"""Stands in for the workbench's methods, in a site that has the workloads beside it."""

from pyml._steps import Step
from pyml.workbench import files, reading_benchmark, workloads


def measure(name, rows=None, file=None):
    arrays = file and files.recall(file)
    yield Step(0.0)
    # The browser optimises the parts of NumPy that a first run has used, and takes both cores to do it.
    return workloads.measure("pyml", name, rows, arrays, pause=1)


def read(rows):
    yield Step(0.0)
    return reading_benchmark.measure(rows)


METHODS = {"measure": measure, "read": read}
