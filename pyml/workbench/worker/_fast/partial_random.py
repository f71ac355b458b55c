"""`numpy.random` with only its default generator, until something asks for more.

The package imports nine compiled modules, and a browser takes about 20 ms to link each. Four of them hold
the legacy `RandomState` and other bit generators, which the workspace does not use.
"""

import importlib.util
import sys
from typing import Any

import numpy as np


def import_partly() -> None:
    """Put `numpy.random` in place without running its `__init__`. Asking for a missing name runs that."""
    spec: Any = importlib.util.find_spec("numpy.random")
    package = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = vars(np)["random"] = package
    from numpy.random._generator import Generator, default_rng
    from numpy.random._pcg64 import PCG64

    def seeded(seed: Any = None) -> Generator:
        # NumPy's own function asks whether an integer is a RandomState, and then does the same.
        return Generator(PCG64(seed)) if type(seed) is int else default_rng(seed)

    def complete(name: str) -> Any:
        del vars(package)["__getattr__"]
        spec.loader.exec_module(package)
        return getattr(package, name)

    vars(package).update(Generator=Generator, default_rng=seeded, __getattr__=complete)
