"""Simulated students for the lesson on decisions. The causes are known, so a model can be held to them."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np

from pyml._core.types import Floats, Indices, Mask
from pyml.linear_model import LogisticRegression
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler

FEATURES = ("homework mark", "classes missed", "help-desk visits", "locker number")
PASS_MARK = 50
_SEEDS, _COUNT = {"training": 0, "validation": 1, "test": 2}, 2000


@dataclass(frozen=True)
class Students:
    X: Floats
    marks: Floats
    is_part_time: Mask

    @property
    def failed(self) -> Indices:
        return (self.marks < PASS_MARK).astype(np.intp)


@cache
def students(part: Literal["training", "validation", "test"], extra_visits: int = 0) -> Students:
    """Ability, which no feature records, drives both the visits and the exam mark. A visit adds one mark."""
    random = np.random.default_rng(_SEEDS[part])
    ability, *noise = random.normal(size=(5, _COUNT))
    is_part_time = random.random(_COUNT) < 0.3
    homework = np.clip(np.rint(62 + 8 * ability + 10 * noise[0]), 0, 100)
    missed = np.maximum(np.rint(4 - ability + 1.5 * noise[1]), 0)
    need = np.maximum(4 - 2 * ability + 0.5 * noise[2], 0)
    visits = np.rint(np.where(is_part_time, 0.5 * need, need)) + extra_visits
    marks = 60 + 12 * ability + visits - 0.5 * missed + 5 * noise[3]
    lockers = np.floor(1 + 500 * random.random(_COUNT))
    return Students(np.column_stack([homework, missed, visits, lockers]), marks, is_part_time)


@cache
def risk_model() -> Any:
    training = students("training")
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(training.X, training.failed)


def risks(group: Students) -> Floats:
    """Return each student's predicted probability of failing."""
    probabilities: Floats = risk_model().predict_proba(group.X)[:, 1]
    return probabilities
