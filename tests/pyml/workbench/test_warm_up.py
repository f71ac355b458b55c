"""The fits that an idle worker makes."""

import pytest

from pyml._core.steps import Step
from pyml.workbench.worker import jobs, warm_up


@pytest.mark.slow
def test_every_fit_of_the_warm_up_runs_in_steps_and_without_a_warning(monkeypatch):
    monkeypatch.setattr(warm_up, "_ROUNDS", 1)
    assert len(list(warm_up.warming_up())) > 100


def test_the_warm_up_pauses_when_its_time_is_up_and_then_ends(monkeypatch):
    monkeypatch.setattr(jobs, "_warming", iter([Step(0.0)] * 2))
    assert [jobs.warm_up(0) for _ in range(4)] == [True, True, False, False]


def test_an_error_only_ends_the_warm_up(monkeypatch):
    def short_of_memory():
        yield Step(0.0)
        raise MemoryError

    monkeypatch.setattr(jobs, "_warming", short_of_memory())
    assert [jobs.warm_up(0) for _ in range(3)] == [True, False, False]
