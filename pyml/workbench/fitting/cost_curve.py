"""The mistakes that each threshold makes, and the threshold whose mistakes cost least."""

from dataclasses import dataclass

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.workbench.fitting.answers import Answers
from pyml.workbench.fitting.goal import Costs

# Two significant digits are easy to repeat, and finer steps would follow the noise of single rows.
THRESHOLDS: Floats = np.array(
    [
        0,
        *(digits / 10**places for places in (5, 4, 3, 2) for digits in range(10, 100)),
        *(digits / 1000 for digits in range(991, 1001)),
    ]
)


@dataclass(frozen=True)
class CostCurve:
    """The sorted probabilities of the positive class, for the rows that are of it and for the others."""

    positives: Floats
    negatives: Floats

    def mistakes(self, thresholds: Floats | float) -> tuple[Indices, Indices]:
        """Count the false alarms and the misses at each threshold."""
        false_alarms = len(self.negatives) - self.negatives.searchsorted(thresholds)
        return np.asarray(false_alarms), np.asarray(self.positives.searchsorted(thresholds))

    def cheapest(self, costs: Costs) -> float:
        """Of thresholds that cost the same, take the one nearest to the best for exact probabilities.

        Flagging a row of probability p costs (1 − p)·false alarm, and not flagging it costs p·miss. These
        are equal at p = false alarm / (false alarm + miss).
        """
        totals = costs.total(*self.mistakes(THRESHOLDS))
        tied = THRESHOLDS[totals <= totals.min() * (1 + 1e-12)]
        return float(tied[np.abs(tied - costs.false_alarm / (costs.false_alarm + costs.miss)).argmin()])


def cost_curve(answers: Answers, positive: int) -> CostCurve:
    scores, is_positive = np.asarray(answers.scores)[:, positive], answers.actual == positive
    return CostCurve(np.sort(scores[is_positive]), np.sort(scores[~is_positive]))
