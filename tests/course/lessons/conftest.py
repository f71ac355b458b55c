"""Once all the tests of a lesson have run, `says` must have confirmed every decimal of its text."""

import pytest

from tests.support.course import confirmed, decimals_in, texts_in
from tooling.lessons import FOLDER, read_lesson

_partly_selected = set()


def pytest_deselected(items):
    _partly_selected.update(item.path for item in items)


@pytest.fixture(autouse=True, scope="module")
def every_decimal_is_confirmed(request):
    confirmed.clear()
    failures = request.session.testsfailed
    yield
    lesson = read_lesson(FOLDER / f"{request.path.stem.removeprefix('test_').replace('_', '-')}.md")
    is_partial = request.path in _partly_selected or any("::" in path for path in request.config.args)
    if is_partial or request.session.testsfailed > failures:
        return
    if missing := decimals_in(" ".join(texts_in(lesson))) - confirmed:
        pytest.fail(
            f"No call of `says` confirmed these numbers of {lesson['slug']}.md: {sorted(missing)}", False
        )
