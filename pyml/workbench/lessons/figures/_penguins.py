"""The Palmer penguins, as the lessons' own figures use them."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.workbench.data import file_cache

SPECIES = ("Adelie", "Chinstrap", "Gentoo")


def penguins(*columns: str) -> tuple[Floats, Indices]:
    """Return these columns of the birds that have them all, and each one's place in `SPECIES`."""
    table = file_cache.example("penguins")
    X = np.column_stack([table[name] for name in columns])
    species = np.array([SPECIES.index(name) for name in table["species"]])
    measured = np.isfinite(X).all(axis=1)
    return X[measured], species[measured]
