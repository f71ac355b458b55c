"""Example data: seeded generators, and a few classic tables."""

from typing import TYPE_CHECKING

from pyml.datasets._examples import load_breast_cancer, load_digits, load_iris, load_table, load_wine
from pyml.datasets._generators import (
    make_blobs,
    make_circles,
    make_line,
    make_moons,
    make_sine,
    make_spirals,
    make_xor,
)
from pyml.datasets._playground import generate

if TYPE_CHECKING:
    from pyml.datasets._problems import make_classification, make_regression

__all__ = [
    "generate",
    "load_breast_cancer",
    "load_digits",
    "load_iris",
    "load_table",
    "load_wine",
    "make_blobs",
    "make_circles",
    "make_classification",
    "make_line",
    "make_moons",
    "make_regression",
    "make_sine",
    "make_spirals",
    "make_xor",
]

# These are imported on first use.
_HOMES = {"make_classification": "pyml.datasets._problems", "make_regression": "pyml.datasets._problems"}
