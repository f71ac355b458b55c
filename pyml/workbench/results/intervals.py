"""How far a test score could be from the score on all rows like these: its 95% confidence interval.

A share of rows gets Wilson's interval. Other scores get the percentile bootstrap: the test rows are drawn
with replacement many times, and the middle 95% of the scores are kept. The model stays as it was fitted.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work, within
from pyml._core.types import Floats, Indices, Mask
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import split_shape
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.metrics import ranked_classes

PERCENTILES = (2.5, 97.5)
_Z = 1.959963984540054
_MOST_RESAMPLES, _FEWEST_RESAMPLES = 1000, 200
# Many test rows give a narrow interval, whose ends need fewer resamples to be right to three digits.
_ROWS_IN_ALL = 2_000_000
_ROWS_IN_A_STEP = 200_000


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


def intervals_of(scene: Scene) -> Work[dict[str, Interval]]:
    """Return the interval of each test score by metric. One test row, or one group of them, gives none."""
    return scene.remember("intervals", lambda: _intervals(scene))


def wilson(share: float, count: int) -> Interval:
    """Return the true shares p for which the seen one is within 1.96 standard errors, √(p(1 − p)/count)."""
    pull = _Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(centre - reach if share > 0 else 0.0, centre + reach if share < 1 else 1.0)


def resampling(answers: Answers, plan: Plan) -> Work[dict[str, Floats]]:
    """Return each metric on every resample, NaN where it is undefined. Equal rows get equal resamples."""
    units = _units(answers, plan)
    n_units, random = int(units.max()) + 1, np.random.default_rng(plan.seed)
    total = min(_MOST_RESAMPLES, max(_FEWEST_RESAMPLES, _ROWS_IN_ALL // len(units)))
    n_classes = len(plan.data.classes) if plan.task == "classification" else 1
    at_once, parts = max(1, _ROWS_IN_A_STEP // (len(units) * n_classes)), []
    for start in range(0, total, at_once):
        draws = random.integers(n_units, size=(min(at_once, total - start), n_units))
        # Each resample gets bins of its own, so that one call counts them all.
        bins = draws + n_units * np.arange(len(draws))[:, None]
        counts = (
            np.bincount(bins.ravel().astype(np.intp), minlength=bins.size).reshape(bins.shape).astype(float)
        )
        parts.append(measure_resamples(answers, plan, counts[:, units]))
        yield Step((start + len(draws)) / total)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def measure_resamples(answers: Answers, plan: Plan, counts: Floats) -> dict[str, Floats]:
    """Do `measure` for many resamples at once. `counts` (resamples, rows) is how often a row is drawn."""
    with np.errstate(all="ignore"):
        if plan.task == "regression":
            return _regression(answers, counts)
        return _classification(answers, plan.goal.positive, counts)


def _intervals(scene: Scene) -> Work[dict[str, Interval]]:
    plan = scene.plan
    if plan.task == "unsupervised" or not len(scene.prepared.split.test):
        return {}
    test = yield from within(scene.answers("test"), 0, 0.3)
    n_units = int(_units(test, plan).max()) + 1
    if n_units < 2:
        return {}
    intervals = {}
    for name, values in (yield from within(resampling(test, plan), 0.3, 1)).items():
        if len(defined := values[np.isfinite(values)]):
            intervals[name] = Interval(*np.percentile(defined, PERCENTILES).tolist())
    if plan.task == "regression":
        return intervals
    # Without a mistake every resample is perfect. The rows of the smallest class limit what that shows.
    fewest = min(n_units, int(np.unique(test.actual, return_counts=True)[1].min()))
    for name, interval in intervals.items():
        if name != "log_loss" and (interval.high < 1e-12 or interval.low > 1 - 1e-12):
            intervals[name] = wilson(round(interval.low), fewest)
    return intervals | (_of_shares(test, plan.goal.positive) if n_units == len(test.rows) else {})


def _units(answers: Answers, plan: Plan) -> Indices:
    """Number what is drawn: each row, or each group, since the rows of a group are not independent."""
    groups = split_shape(plan, answers.rows).get("groups")
    return np.arange(len(answers.rows)) if groups is None else levels_of(groups)[1]


def _of_shares(test: Answers, positive: int | None) -> dict[str, Interval]:
    is_right = test.predicted == test.actual
    outcomes = {
        "accuracy": is_right,
        "recall": is_right[test.actual == positive],
        "precision": is_right[test.predicted == positive],
    }
    return {name: wilson(float(each.mean()), len(each)) for name, each in outcomes.items() if len(each)}


def _regression(answers: Answers, counts: Floats) -> dict[str, Floats]:
    shares = counts / counts.sum(axis=1, keepdims=True)
    errors, centred = answers.actual - answers.predicted, answers.actual - answers.actual.mean()
    squared_error, squared = shares @ errors**2, shares @ centred**2
    variance = squared - (shares @ centred) ** 2
    return {
        "r2": np.where(variance > 1e-12 * squared, 1 - squared_error / variance, np.nan),
        "rmse": np.sqrt(squared_error),
        "mae": shares @ np.abs(errors),
    }


def _classification(answers: Answers, positive: int | None, counts: Floats) -> dict[str, Floats]:
    actual, predicted, scores = answers.actual, answers.predicted, answers.scores
    sizes, classes = counts.sum(axis=1), np.union1d(actual, predicted)
    is_actual, is_called = actual[:, None] == classes, predicted[:, None] == classes
    hits, rows, called = counts @ (is_actual & is_called), counts @ is_actual, counts @ is_called
    f1 = 2 * hits / (rows + called)  # (resamples, classes)
    values = {"accuracy": hits.sum(axis=1) / sizes, "f1": _mean_of_defined(f1.T)}
    for column in np.flatnonzero(classes == positive):
        by_class = {"recall": hits / rows, "precision": hits / called, "positive_f1": f1}
        values |= {name: each[:, column] for name, each in by_class.items()}
    if scores is None:
        return values
    if ranked := ranked_classes(actual, positive):
        areas = np.array([_areas(actual == code, scores[:, code], counts) for code in ranked])
        values["auc"], values["average_precision"] = _mean_of_defined(areas)
    if answers.are_probabilities:
        given = scores[np.arange(len(actual)), actual].clip(np.finfo(float).eps)
        values["log_loss"] = counts @ -np.log(given) / sizes
    return values


def _areas(is_positive: Mask, scores: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Lower the threshold through each distinct score, and return the AUC and the average precision."""
    order = np.argsort(-scores, kind="stable")
    firsts_of_ties = np.flatnonzero(np.r_[True, np.diff(scores[order]) != 0])
    drawn = counts[:, order]
    new_true = np.add.reduceat(drawn * is_positive[order], firsts_of_ties, axis=1)
    new_false = np.add.reduceat(drawn, firsts_of_ties, axis=1) - new_true
    true, false = new_true.cumsum(axis=1), new_false.cumsum(axis=1)
    auc = (new_false * (true - new_true / 2)).sum(axis=1) / (true[:, -1] * false[:, -1])
    return auc, (new_true * true / np.maximum(true + false, 1)).sum(axis=1) / true[:, -1]


def _mean_of_defined(values: Floats) -> Floats:
    """Average over the first axis, leaving out the classes that a resample lacks."""
    means: Floats = np.nansum(values, axis=0) / np.isfinite(values).sum(axis=0)
    return means
