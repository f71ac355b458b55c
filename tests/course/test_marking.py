"""How a typed answer is marked, in a lesson and in homework."""

import itertools

import numpy as np
import pytest

from pyml.workbench.lessons.framework import Exercise, named


@pytest.mark.parametrize("typed", ["4096", "4,096", "4 096", " 4096.0 ", "4,096.0", "4.096e3"])
def test_thousands_may_be_marked(typed):
    assert Exercise({}, 4096).accepts(typed)
    assert not Exercise({}, 4095).accepts(typed)


def test_a_comma_may_also_be_a_decimal_point():
    assert Exercise({}, 4.096).accepts("4,096")
    assert Exercise({}, 0.25).accepts("0,250")
    assert not Exercise({}, 250).accepts("0,250")
    assert Exercise({}, -1234567).accepts("−1,234,567")


@pytest.mark.parametrize("typed", ["64", "64%", "64 %", "0.64", "0,64", "16/25", "64.3"])
def test_a_share_may_be_a_percentage(typed):
    assert Exercise({}, 0.643, is_share=True).accepts(typed)


def test_only_a_share_may_be_a_percentage_without_its_sign():
    assert not Exercise({}, 0.64).accepts("64")
    assert not Exercise({}, 0.64, is_share=True).accepts("6400%")


def test_one_mistake_too_few_is_a_wrong_error_rate():
    draws = (named("what_is_learning.cross_validated_error")(np.random.default_rng(n)) for n in range(2000))
    drawn = next(itertools.dropwhile(lambda one: one.answer != 13 / 200, draws))
    assert [drawn.accepts(typed) for typed in ("0.065", "6.5", "13/200")] == [True] * 3
    assert [drawn.accepts(typed) for typed in ("0.06", "0.07", "12/200")] == [False] * 3


@pytest.mark.parametrize("typed", ["", "four", "4,09,6", "1/0"])
def test_what_is_no_number_is_not_marked(typed):
    with pytest.raises(ValueError, match="Type a number"):
        Exercise({}, 4).accepts(typed)
