"""Stands in for the workbench's methods: jobs that are as slow, stuck or broken as a test needs."""

import inspect
import io
import os
import time
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step
from pyml._math._fast import simd
from pyml._math.linalg import product
from pyml.datasets import make_moons
from pyml.linear_model import LogisticRegression
from pyml.workbench.common import errors
from pyml.workbench.data import file_cache

WORKER = os.urandom(16).hex()


@dataclass
class Point:
    x: float
    label: str | None = None


def echo(**arguments):
    yield Step(1.0)
    return arguments


def values():
    yield Step(1.0)
    return {
        "matrix": np.array([[1.5, np.nan], [3, 4]]).T,
        "small": np.array([1, -2], dtype=np.int64),
        "large": np.array([2**40], dtype=np.int64),
        "flags": np.array([True, False]),
        "empty": np.zeros(0, dtype=np.float32),
        "bytes": b"ab",
        "rest": [np.array(["a", "é"]), (np.float32(0.5), -np.inf), Point(np.inf), None],
    }


def count(steps, seconds=0.01):
    """Work for `steps` steps of `seconds` each, and tell which worker did it."""
    for step in range(steps):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            pass
        yield Step((step + 1) / steps)
    return WORKER


def hang():
    yield from count(1, seconds=0.1)
    while True:
        pass


def fail(how):
    yield Step(0.5)
    if how == "input":
        error = ValueError("Choose a target.")
        error.details = {"columns": ["a"]}
        raise error
    if how == "memory":
        return [np.empty(2**27) for _ in range(8)]
    if how == "fatal":
        os.abort()
    return {}["oops"]


def read(file):
    yield Step(1.0)
    return file_cache.recall(file).decode()


def example(name):
    yield Step(1.0)
    return len(file_cache.example(name))


def sheets(file):
    yield Step(1.0)
    errors.need_package("python-calamine")
    from python_calamine import load_workbook

    return load_workbook(io.BytesIO(file_cache.recall(file))).get_sheet_by_index(0).to_python()


def numerics():
    yield Step(1.0)
    draws = np.random.default_rng(0).normal(size=(20, 3))
    return [*np.linalg.svd(draws)[1], np.median(draws), np.unique(draws)[0], np.polyfit(*draws.T[:2], 1)[0]]


def rare_modules():
    """Use a codec and a part of NumPy that a worker does not boot with."""
    yield Step(1.0)
    return [b"\xe4".decode("cp1251"), float(np.polynomial.Polynomial([1, 2])(3))]


def large_product():
    """Return a product whose operand makes the heap grow, and whether the SIMD kernel takes it."""
    yield Step(1.0)
    A, B = np.ones((2, 1000)), np.ones((1000, 8000))
    return [simd.can_multiply(A, B), float(product(A, B).sum())]


def has_warmed_up():
    """Tell whether the warm-up has begun."""
    from pyml.workbench.worker import jobs  # That module imports this one.

    yield Step(1.0)
    return inspect.getgeneratorstate(jobs._warming) != inspect.GEN_CREATED


def fold(seed):
    """A seeded fit that is slow enough to be spread over workers."""
    worker = yield from count(30)
    X, y = make_moons(200, noise=0.3, random_state=seed)
    return {"worker": worker, "coef": LogisticRegression().fit(X, y).coef_.ravel().tolist()}


_ALL = (
    echo,
    values,
    count,
    hang,
    fail,
    read,
    example,
    sheets,
    numerics,
    rare_modules,
    large_product,
    has_warmed_up,
    fold,
)
METHODS = {method.__name__: method for method in _ALL}


def functions():
    """The build asks which calls to write types for. The harness needs none."""
    return {}
