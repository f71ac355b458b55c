"""Training and validation scores against a setting, or against the number of rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.check_params import check_flag, random_generator
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Work, run
from pyml._core.types import Data, Floats, Indices, Seed
from pyml.metrics._scorers import get_scorer
from pyml.model_selection._holdout import Split, random_order
from pyml.model_selection._splitters import splits_for
from pyml.model_selection._trials import Trials, score_table, with_settings

_USUAL_SIZES = (0.1, 0.325, 0.55, 0.775, 1.0)


@portable
def validation_curve(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    param_name: str,
    param_range: Sequence[Any],
    groups: Data = None,
    cv: Any = None,
    scoring: Any = None,
    n_jobs: int | None = None,
    error_score: Any = math.nan,
    params: Mapping[str, Any] | None = None,
) -> tuple[Floats, Floats]:
    """Return the training and the test scores, each (values, splits), as one setting runs through values.

    Both low means underfitting; a wide gap between them, overfitting. The setting is `param_name`, and its
    values `param_range`. The other settings are those of `cross_validate`, with one scorer.
    """
    trials = Trials(X, y, {"score": get_scorer(scoring)}, params, error_score)
    splits = splits_for(cv, estimator, X, y, groups)
    return run(tracing_validation(estimator, trials, splits, param_name, param_range, n_jobs))


@portable
def learning_curve(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    train_sizes: Data = _USUAL_SIZES,
    shuffle: bool = False,
    random_state: Seed = None,
    groups: Data = None,
    cv: Any = None,
    scoring: Any = None,
    n_jobs: int | None = None,
    params: Mapping[str, Any] | None = None,
    error_score: Any = math.nan,
) -> tuple[Indices, Floats, Floats]:
    """Return numbers of training rows, and the training and test scores with each: (sizes, splits).

    `train_sizes` are counts, or shares of the smallest training part; repeats are left out. Each fit takes
    the first rows of its training part, so sorted data needs `shuffle`, which `random_state` seeds. The
    other settings are those of `cross_validate`, with one scorer.
    """
    splits = splits_for(cv, estimator, X, y, groups)
    if check_flag("shuffle", shuffle):
        splits = shuffled(splits, random_state)
    trials = Trials(X, y, {"score": get_scorer(scoring)}, params, error_score)
    return run(tracing_learning(estimator, trials, splits, train_sizes, n_jobs))


def tracing_validation(
    estimator: Any,
    trials: Trials,
    splits: list[Split],
    param_name: str,
    param_range: Sequence[Any],
    n_jobs: int | None = None,
) -> Work[tuple[Floats, Floats]]:
    """Do `validation_curve` with pauses."""
    plan = [(with_settings(estimator, {param_name: value}), splits) for value in param_range]
    if not plan:
        raise ValueError("param_range is empty. Give at least one value to try.")
    return (yield from _tracing(trials, plan, n_jobs))


def tracing_learning(
    estimator: Any,
    trials: Trials,
    splits: list[Split],
    train_sizes: Data = _USUAL_SIZES,
    n_jobs: int | None = None,
) -> Work[tuple[Indices, Floats, Floats]]:
    """Do `learning_curve` with pauses."""
    sizes = _row_counts(train_sizes, min(len(train) for train, _ in splits))
    plan = [(estimator, [(train[:size], test) for train, test in splits]) for size in sizes]
    return sizes, *(yield from _tracing(trials, plan, n_jobs))


def shuffled(splits: list[Split], random_state: Seed) -> list[Split]:
    """Put the training rows of each split in a random order."""
    random = random_generator(random_state)
    return [(train[random_order(len(train), random)], test) for train, test in splits]


def _tracing(
    trials: Trials, plan: list[tuple[Any, list[Split]]], n_jobs: int | None
) -> Work[tuple[Floats, Floats]]:
    outcomes = yield from replace(trials, scores_training=True).trying_all(plan, n_jobs)
    name = next(iter(trials.scorers))
    return score_table(outcomes, "train", name), score_table(outcomes, "test", name)


def _row_counts(train_sizes: Data, most: int) -> Indices:
    sizes = np.asarray(train_sizes)
    limit = {"f": 1, "i": most}.get(sizes.dtype.kind)
    if limit is None or sizes.ndim != 1 or len(sizes) == 0 or not ((sizes > 0) & (sizes <= limit)).all():
        raise ValueError(
            f"train_sizes must list shares above 0 and up to 1.0, or counts from 1 to {most}, "
            f"but is {train_sizes!r}."
        )
    counts = np.maximum(sizes * most, 1) if sizes.dtype.kind == "f" else sizes
    return np.unique(counts.astype(np.intp))
