"""The bell curves of a naive Bayes model."""

import numpy as np

from pyml._core.types import Floats


def log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    logs: Floats = -((x - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2
    return logs
