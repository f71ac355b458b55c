"""What the threshold, the probabilities and the intervals achieve on the held-out rows."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Indices, Mask
from pyml.metrics import brier_score_loss
from pyml.workbench.fitting.answers import Answers
from pyml.workbench.fitting.goal import Costs
from pyml.workbench.results.fitted_state import Scene

_MOST_BINS = 10
_FEWEST_IN_A_BIN = 15
_LARGE_GAP = 0.05
# For a rare class, a gap is also large if it is this part of the class's share.
_LARGE_PART = 0.3
# One group of rows may spread this many times as widely as another before the residuals count as a funnel.
_WIDE_RATIO = 2
_FEWEST_FOR_A_FUNNEL = 60


@dataclass(frozen=True)
class Tally:
    """How the decisions about the positive class turned out on some rows."""

    rows: int
    flagged: int
    false_alarms: int
    misses: int
    cost: float


@dataclass(frozen=True)
class Reliability:
    """Rows in bins of about equal size: each bin's mean probability, its observed share, and its count.

    The probability is that of the positive class. If there is none, it is that of each row's likeliest class.
    """

    predicted: Floats
    observed: Floats
    counts: Indices
    brier: float

    @property
    def gap(self) -> float:
        """The expected calibration error: the mean distance between a probability and the observed share."""
        return float(np.average(np.abs(self.predicted - self.observed), weights=self.counts))

    @property
    def standard_errors(self) -> Floats:
        """How far chance typically moves each observed share, by whichever share gives more."""
        variances = np.maximum(self.predicted * (1 - self.predicted), self.observed * (1 - self.observed))
        return np.sqrt(variances / self.counts)

    @property
    def is_off(self) -> bool:
        """Whether the gap is large, and twice the standard error."""
        share = float(np.average(self.observed, weights=self.counts))
        chance = float(np.average(self.standard_errors, weights=self.counts))
        return self.gap > max(min(_LARGE_GAP, _LARGE_PART * share), 2 * chance)


@dataclass(frozen=True)
class Coverage:
    """The interval of each row of `answers`: (rows, 2)."""

    answers: Answers
    bounds: Floats

    @property
    def is_inside(self) -> Mask:
        return (self.bounds[:, 0] <= self.answers.actual) & (self.answers.actual <= self.bounds[:, 1])

    @property
    def share(self) -> float:
        return float(self.is_inside.mean())

    @property
    def median_width(self) -> float:
        return float(np.median(np.diff(self.bounds)))


def tally_of(answers: Answers, positive: int, costs: Costs) -> Tally:
    is_positive, is_flagged = answers.actual == positive, answers.predicted == positive
    false_alarms, misses = int((is_flagged & ~is_positive).sum()), int((is_positive & ~is_flagged).sum())
    cost = float(costs.total(false_alarms, misses))
    return Tally(len(answers.rows), int(is_flagged.sum()), false_alarms, misses, cost)


def reliability_of(answers: Answers, positive: int | None) -> Reliability:
    from pyml.calibration._curve import reliability_bins  # The first picture should not wait for this import.

    scores = np.asarray(answers.scores).clip(0, 1)
    if positive is None:
        happened, stated = answers.actual == scores.argmax(axis=1), scores.max(axis=1)
        brier = brier_score_loss(answers.actual, scores, labels=np.arange(scores.shape[1]))
    else:
        happened, stated = answers.actual == positive, scores[:, positive]
        brier = brier_score_loss(happened, stated, pos_label=True)
    n_bins = int(np.clip(len(stated) // _FEWEST_IN_A_BIN, 2, _MOST_BINS))
    # A tree gives few different probabilities, which equally full bins would merge.
    is_coarse = len(np.unique(stated)) <= _MOST_BINS
    manner = (100, "uniform") if is_coarse else (n_bins, "quantile")
    observed, predicted, counts = reliability_bins(happened, stated, *manner)
    return Reliability(predicted, observed, counts, brier)


def coverage_of(scene: Scene) -> Work[Coverage]:
    """Return the intervals of the held-out rows, for a scene that has intervals."""
    answers, _ = yield from scene.held_out_answers()
    return Coverage(answers, bounds_around(scene, answers.predicted))


def bounds_around(scene: Scene, predicted: Floats) -> Floats:
    """Return the interval (rows, 2) of each prediction, as `predict_interval` does."""
    scale, half_width = scene.prepared.scale, scene.predictor.half_width_
    return np.asarray(scale.restored(scale.applied(predicted)[:, None] + [-half_width, half_width]))


def funnel_ratio(scene: Scene) -> Work[float | None]:
    """If a log scale would suit the target, return how much the residuals fan out.

    That is their spread in the third of rows with the highest predictions, over that in the lowest third.
    The spread is taken between rows of neighbouring predictions, so that a bend does not count as spread.
    """
    if scene.prepared.scale.kind == "log" or np.nanmin(scene.data.y) <= 0:
        return None
    answers, _ = yield from scene.held_out_answers()
    if len(answers.rows) < _FEWEST_FOR_A_FUNNEL:
        return None
    residuals = (answers.actual - answers.predicted)[np.argsort(answers.predicted, kind="stable")]
    low, _, high = (float(third.mean()) for third in np.array_split(np.abs(np.diff(residuals)), 3))
    is_exact = low <= 1e-9 * np.abs(answers.actual).max()
    return high / low if not is_exact and high > _WIDE_RATIO * low else None
