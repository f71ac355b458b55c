"""A column matters as much as the score falls when its values are shuffled."""

import math
from functools import partial
from typing import Any

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.check_inputs import as_vector, as_weights, flattened, is_column, take_rows
from pyml._core.check_params import check_count, check_number, random_generator
from pyml._core.columns import as_table, column_at, with_column
from pyml._core.parallel import running_jobs
from pyml._core.steps import Work, as_part, run, within
from pyml._core.types import Data, Floats, Seed
from pyml.metrics._scorers import names_several, scorers_for, scoring_model


def permutation_importance(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    scoring: Any = None,
    n_repeats: int = 5,
    n_jobs: int | None = None,
    random_state: Seed = None,
    sample_weight: Data = None,
    max_samples: float = 1.0,
) -> Any:
    """Measure how far a fitted model's score falls when each column of X in turn is shuffled.

    Give it rows that the model has not seen. With a pipeline the columns are the original ones, categories
    and text included. Columns that carry the same information cover for each other, and both score low.

    Each column is shuffled `n_repeats` times, seeded by `random_state`. `scoring` and `n_jobs` are as in
    `cross_validate`, and `sample_weight` goes to the scorer. `max_samples`, a share or a count, draws one
    sample of the rows that serves every score (scikit-learn draws anew each time).

    The result has `importances` (columns, repeats), `importances_mean` and `importances_std`. With several
    scorers there is a dict of such results by name.
    """
    settings = scoring, n_repeats, n_jobs, random_state, sample_weight, max_samples
    return run(permuting(estimator, X, y, *settings))


def permuting(
    estimator: Any,
    X: Data,
    y: Data,
    scoring: Any = None,
    n_repeats: int = 5,
    n_jobs: int | None = None,
    random_state: Seed = None,
    sample_weight: Data = None,
    max_samples: float = 1.0,
) -> Work[Any]:
    """Do `permutation_importance` with pauses."""
    table, scorers, random = as_table(X), scorers_for(scoring), random_generator(random_state)
    n_rows, width = table.shape
    rows = np.sort(random.permutation(n_rows)[: _sample_size(max_samples, n_rows)])
    table = take_rows(table, rows)
    if y is not None:
        y = as_vector(flattened(y), n_rows)[rows].reshape((-1, 1) if is_column(y) else -1)
    weights = None if sample_weight is None else as_weights(sample_weight, n_rows)[rows]
    # Every column gets the same shuffles, so that chance does not favour one over another.
    seeds = random.integers(2**31 - 1, size=check_count("n_repeats", n_repeats))
    jobs = [partial(_scoring_shuffled, scorers, column, seed) for column in range(width) for seed in seeds]
    data = estimator, table, y, weights
    intact = yield from as_part(scoring_model(scorers, *data), 0, len(jobs) + 1)
    shuffled = yield from within(running_jobs(jobs, n_jobs, data=data), 1 / (len(jobs) + 1), 1)
    results = {
        name: _summary(intact[name] - np.reshape([scores[name] for scores in shuffled], (width, n_repeats)))
        for name in scorers
    }
    return results if names_several(scoring) else results["score"]


def _scoring_shuffled(
    scorers: Any, column: int, seed: int, estimator: Any, table: Data, y: Data, weights: Floats | None
) -> Work[dict[str, float]]:
    order = np.random.default_rng(seed).permutation(len(table))
    shuffled = with_column(table, column, column_at(table, column)[order])
    return scoring_model(scorers, estimator, shuffled, y, weights)


def _summary(falls: Floats) -> Bunch:
    return Bunch(importances_mean=falls.mean(axis=1), importances_std=falls.std(axis=1), importances=falls)


def _sample_size(max_samples: Any, n_rows: int) -> int:
    if isinstance(max_samples, float):
        return math.ceil(check_number("max_samples, as a share,", max_samples, above=0, at_most=1) * n_rows)
    return check_count("max_samples", max_samples)
