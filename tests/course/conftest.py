"""One figure can switch to sentence vectors, whose weights are a download."""

import pytest

from pyml.exceptions import _WeightsNotFoundError


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except _WeightsNotFoundError as error:
        pytest.skip(str(error))
