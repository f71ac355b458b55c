"""Users' code can reach no storage and no server, cannot outlast its run, and sends back only data."""

import pytest
from playwright.sync_api import expect

from tests.e2e.test_privacy import EVERYWHERE, attempt
from tests.support.browser import open_link
from tests.support.editor import REACH, REACHED_NOTHING, run_typed, type_code
from tests.support.servers import listening

LESSON = "#/learn/regression-metrics"

SPOIL = """import builtins, json, pyml.metrics, numpy as np
np.mean = builtins.sum = json.dumps = pyml.metrics.accuracy_score = None
"""

USE = """import builtins, os, pyml.metrics, numpy as np
print(np.mean([1, 3]), sum([1, 3]), pyml.metrics.accuracy_score([1, 0], [1, 1]), os.path.exists("/tmp/left"))
"""


@pytest.fixture
def lesson(shared_page):
    open_link(shared_page, LESSON)
    yield shared_page
    shared_page.get_by_role("button", name="Reset").and_(shared_page.locator(".run-bar *")).click()


@pytest.mark.console_errors(r"Content Security Policy|/elsewhere/|catalog\.json")
def test_code_reaches_no_storage_and_no_server(lesson, site_url):
    with listening() as (address, paths):
        run_typed(lesson, "pass")
        [worker] = [worker for worker in lesson.workers if worker.url.startswith("data:")]
        attempt(worker, f"{address}elsewhere/", EVERYWHERE)
        printed = run_typed(lesson, REACH % (f"{address}elsewhere/python", f"{site_url}catalog.json"))
        assert list(paths.queue) == []
    assert printed.split() == REACHED_NOTHING


def test_each_run_starts_clean(lesson):
    assert run_typed(lesson, f"{SPOIL}print(np.mean)") == "None\n"
    assert run_typed(lesson, USE) == "2.0 4 0.5 False\n"
    run_typed(lesson, "open('/tmp/left', 'w').write('over')")
    assert run_typed(lesson, USE) == "2.0 4 0.5 False\n"
    draw = "import numpy as np\nprint(np.random.rand())"
    assert run_typed(lesson, draw) != run_typed(lesson, draw)


def test_code_imports_what_the_workers_do_not_boot_with(lesson):
    code = "import doctest, email.utils, unittest, xml.dom.minidom, numpy as np\n"
    printed = run_typed(lesson, f"{code}print(np.fft.fft([1, 1]).real, list('é'.encode('cp850')))")
    assert printed == "[2. 0.] [130]\n"


def test_stop_ends_an_endless_loop_and_keeps_its_output(lesson):
    type_code(lesson, "print('before')\nwhile True: pass")
    lesson.locator("[data-run]").click()
    expect(lesson.locator("[data-output]")).to_have_text("before")
    lesson.get_by_role("button", name="Stop").click()
    expect(lesson.locator(".sample").get_by_role("alert")).to_have_text("Stopped.")
    expect(lesson.locator("[data-output]")).to_have_text("before")
    assert run_typed(lesson, "print('after')") == "after\n"


def test_output_and_errors_stay_text_and_point_at_their_line(lesson):
    assert run_typed(lesson, "print('<b>bold</b>')\nraise ValueError('<i>slanted</i>')") == "<b>bold</b>\n"
    expect(lesson.locator(".sample").get_by_role("alert")).to_have_text("Line 2: ValueError: <i>slanted</i>")
    expect(lesson.locator("[data-lit=error]")).to_contain_text("raise ValueError")
    assert lesson.locator(".output :is(b, i)").count() == 0


def test_a_forged_reply_is_refused(lesson):
    forge = "entry.dumps = lambda *_, **__: '[' * 99 + ']' * 99"
    run_typed(lesson, f"from pyml.workbench.sandbox import entry\n{forge}")
    expect(lesson.locator(".sample").get_by_role("alert")).to_contain_text("is not a result")
