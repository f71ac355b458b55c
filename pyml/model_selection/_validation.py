"""Cross-validation: judge every row by a model that was fitted without it."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, encode_labels
from pyml._core.check_params import check_choice
from pyml._core.meta_estimators import RESPONSES, by_class, first_method
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Work, as_part, run
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import estimator_type, predicting
from pyml.metrics._scorers import get_scorer, scorers_for
from pyml.model_selection._holdout import Split
from pyml.model_selection._splitters import splits_for
from pyml.model_selection._trials import Trials, score_table


@portable
def cross_validate(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    params: Mapping[str, Any] | None = None,
    return_train_score: bool = False,
    return_estimator: bool = False,
    return_indices: bool = False,
    error_score: Any = math.nan,
) -> dict[str, Any]:
    """Fit a copy of the estimator on the training rows of each split, and score it on the test rows.

    `cv` is a number of folds (5 if None), a splitter, or (training, test) pairs of positions. A number
    means stratified folds for a classifier, or folds that keep `groups` whole where those are given
    (scikit-learn would ignore them). `scoring` is None for the model's own score, a name from
    `get_scorer_names`, a function of (model, X, y), a list of names, or a dict by name. `params` go to
    `fit`. `n_jobs` runs that many fits at once through joblib, which must then be installed. A split that
    fails scores `error_score` with a warning, unless that is "raise" or all fail.

    The result has a value for each split under "fit_time", "score_time" and "test_score" (or "test_" and
    each scorer's name), and on request under "train_score", "estimator" and "indices".
    """
    splits = splits_for(cv, estimator, X, y, groups)
    trials = Trials(X, y, scorers_for(scoring), params, error_score, return_train_score, return_estimator)
    results = run(cross_validating(estimator, trials, splits, n_jobs))
    if return_indices:
        results["indices"] = dict(zip(("train", "test"), zip(*splits, strict=True), strict=True))
    return results


@portable
def cross_val_score(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    params: Mapping[str, Any] | None = None,
    error_score: Any = math.nan,
) -> Floats:
    """Return the test score of each split, by one scorer. The settings are those of `cross_validate`."""
    trials = Trials(X, y, {"score": get_scorer(scoring)}, params, error_score)
    results = run(cross_validating(estimator, trials, splits_for(cv, estimator, X, y, groups), n_jobs))
    scores: Floats = results["test_score"]
    return scores


@portable
def cross_val_predict(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    cv: Any = None,
    n_jobs: int | None = None,
    params: Mapping[str, Any] | None = None,
    method: str = "predict",
) -> Array:
    """Return each row's prediction by the model that was fitted without its fold.

    `method` is "predict", "predict_proba", "predict_log_proba" or "decision_function". Columns follow the
    sorted classes of all y: a class that a fold's model never saw has probability 0, or a decision value 1
    below the row's least. Where the training rows hold one class of several, that class is predicted, with
    a decision value of 1. The other settings are those of `cross_validate`.
    """
    splits = splits_for(cv, estimator, X, y, groups)
    return run(cross_predicting(estimator, Trials(X, y, fit_params=params), splits, method, n_jobs))


def cross_validating(
    estimator: Any, trials: Trials, splits: list[Split], n_jobs: int | None = None
) -> Work[dict[str, Any]]:
    """Do `cross_validate` with pauses."""
    outcomes = yield from trials.trying_all([(estimator, splits)], n_jobs)
    results: dict[str, Any] = {
        name: np.array([getattr(outcome, name) for outcome in outcomes[0]])
        for name in ("fit_time", "score_time")
    }
    for name in trials.scorers:
        for side in ("test", "train") if trials.scores_training else ("test",):
            results[f"{side}_{name}"] = score_table(outcomes, side, name)[0]
    if trials.keeps_models:
        results["estimator"] = [outcome.model for outcome in outcomes[0]]
    return results


def cross_predicting(
    estimator: Any, trials: Trials, splits: list[Split], method: str = "predict", n_jobs: int | None = None
) -> Work[Array]:
    """Do `cross_val_predict` with pauses."""
    first_method(estimator, (check_choice("method", method, (*RESPONSES, "predict_log_proba")),))
    tested = np.concatenate([test for _, test in splits])
    if not np.array_equal(np.sort(tested), np.arange(len(trials.X))):
        raise ValueError(
            "Out-of-fold predictions need a cv that tests every row exactly once, such as KFold."
        )
    _, by_fold = yield from predicting_held_out(estimator, trials, splits, method, n_jobs)
    answers: Array = by_fold[np.argsort(tested)]
    return answers[:, 1] if method == "decision_function" and answers.shape[1:] == (2,) else answers


def predicting_held_out(
    estimator: Any, trials: Trials, splits: list[Split], method: str = "predict", n_jobs: int | None = None
) -> Work[tuple[Indices, Array]]:
    """Return the test rows of any splits, end to end, and their answers. Scores have a column a class."""
    classes = encode_labels(as_labels(trials.y))[0] if estimator_type(estimator) == "classifier" else None
    tasks = [partial(_predicting_fold, estimator, split, method, classes) for split in splits]
    answers = yield from trials.running(tasks, n_jobs)
    return np.concatenate([test for _, test in splits]), np.concatenate(answers)


def _predicting_fold(
    estimator: Any, split: Split, method: str, classes: Array | None, trials: Trials
) -> Work[Array]:
    train, test = split
    if classes is not None and len(classes) > 1 and (trials.y[train] == trials.y[train[0]]).all():
        # Many classifiers refuse to learn from one class, and all that accept it give this answer.
        known = trials.y[train[:1]]
        certain = np.full((len(test), 1), 0.0 if method == "predict_log_proba" else 1.0)
        answer = np.repeat(known, len(test)) if method == "predict" else certain
        yield Step(1.0)
    else:
        model = yield from as_part(trials.fitting_on(estimator, train), 0, 2)
        answer = yield from as_part(predicting(model, trials.part(model, test, train)[0], method), 1, 2)
        known = getattr(model, "classes_", None)
    return answer if method == "predict" or classes is None else by_class(answer, method, known, classes)
