"""Choose settings by trying combinations that are drawn at random."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.check_params import check_count, random_generator
from pyml._core.sklearn_compat import warn
from pyml._core.types import Seed
from pyml.model_selection._search import Search, combinations_of, spaces_of


class RandomizedSearchCV(Search):
    """Cross-validate `n_iter` random combinations of settings, and refit the best on all rows.

    `param_distributions` is a dict, or a list of dicts of which each draw picks one. A value is a list, whose
    entries are equally likely, or any object with a method `rvs(random_state=...)`, as the distributions of
    `scipy.stats` have. If all are lists, no combination is drawn twice. `random_state` seeds the draws.

    The other settings and the fitted attributes are those of `GridSearchCV`.
    """

    def __init__(
        self,
        estimator: Any,
        param_distributions: Any,
        *,
        n_iter: int = 10,
        scoring: Any = None,
        n_jobs: int | None = None,
        refit: Any = True,
        cv: Any = None,
        random_state: Seed = None,
        error_score: Any = math.nan,
        return_train_score: bool = False,
    ) -> None:
        self.estimator = estimator
        self.param_distributions = param_distributions
        self.n_iter = n_iter
        self.scoring = scoring
        self.n_jobs = n_jobs
        self.refit = refit
        self.cv = cv
        self.random_state = random_state
        self.error_score = error_score
        self.return_train_score = return_train_score

    def _candidates(self) -> list[dict[str, Any]]:
        spaces = spaces_of("param_distributions", self.param_distributions, allow_distributions=True)
        count, random = check_count("n_iter", self.n_iter), random_generator(self.random_state)
        if any(hasattr(values, "rvs") for space in spaces for values in space.values()):
            return [_drawn(spaces[random.integers(len(spaces))], random) for _ in range(count)]
        sizes = [math.prod(map(len, space.values())) for space in spaces]
        if sum(sizes) < count:
            warn(f"There are only {sum(sizes)} combinations for n_iter={count}, so each is tried once.")
        if sum(sizes) <= count:
            return combinations_of(spaces)
        return _distinct(spaces, sizes, count, random)


def _drawn(space: Mapping[str, Any], random: np.random.Generator) -> dict[str, Any]:
    # A distribution written for scikit-learn may call methods that only a RandomState has.
    legacy = np.random.RandomState(random.integers(2**31 - 1))
    return {
        name: values.rvs(random_state=legacy)
        if hasattr(values, "rvs")
        else values[random.integers(len(values))]
        for name, values in sorted(space.items())
    }


def _distinct(
    spaces: list[Mapping[str, Any]], sizes: list[int], count: int, random: np.random.Generator
) -> list[dict[str, Any]]:
    """Draw until `count` combinations differ. The whole grid may be far too large to list."""
    shares = [size / sum(sizes) for size in sizes]
    chosen: dict[tuple[int, ...], dict[str, Any]] = {}
    while len(chosen) < count:
        index = int(random.choice(len(spaces), p=shares))
        space = spaces[index]
        places = {name: int(random.integers(len(space[name]))) for name in sorted(space)}
        chosen[index, *places.values()] = {name: space[name][place] for name, place in places.items()}
    return list(chosen.values())
