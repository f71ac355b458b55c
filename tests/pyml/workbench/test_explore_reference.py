"""The measures of association, against SciPy."""

import numpy as np
import pytest
from scipy import stats

from pyml.workbench.calls.explore.association import Coded, association

RANDOM = np.random.default_rng(0)
A = RANDOM.integers(0, 4, 300)
B = A + RANDOM.integers(0, 5, 300)


def test_rank_correlation_on_the_rows_that_have_both_values():
    known = RANDOM.random(300) < 0.8
    _, value = association(Coded(np.where(known, A, -1), True), Coded(B, True))
    assert value == pytest.approx(stats.spearmanr(A[known], B[known]).statistic)


def test_correlation_ratio_is_epsilon_of_the_analysis_of_variance_of_ranks():
    F = stats.f_oneway(*(stats.rankdata(B)[level == A] for level in range(4))).statistic
    _, value = association(Coded(A, False), Coded(B, True))
    assert value**2 == pytest.approx((F - 1) / (F + (300 - 4) / (4 - 1)))


def test_cramers_v_with_its_allowance_for_chance():
    plain = stats.contingency.association(stats.contingency.crosstab(A, B).count)
    _, value = association(Coded(A, False), Coded(B, False))
    assert value**2 == pytest.approx((3 * plain**2 - 3 * 7 / 299) / (3 - 9 / 299))
