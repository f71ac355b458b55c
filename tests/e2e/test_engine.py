"""The engine alone: a site whose page and Python methods are those of harness/."""

import io
from pathlib import Path

import openpyxl
import pytest

from pyml._core.steps import run
from tests.e2e.harness import methods
from tests.support.browser import Tab, open_link
from tests.support.checkout import build_variant
from tooling.server import serving

HARNESS = Path(__file__).parent / "harness"
FOREVER = 10**6

# Three cores and plenty of memory, whatever this machine has.
DEVICE = """for (const [name, value] of [["hardwareConcurrency", 3], ["deviceMemory", 8]])
    Object.defineProperty(navigator, name, { value });"""
RUN_SCRIPT = """async ([source, options]) => {
    let printed = "";
    const onOutput = (text) => (printed += text);
    const run = runPython("user_code.run_script", { source }, { ...options, onOutput });
    return run.then(() => printed, (error) => error.kind);
}"""


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    stand_ins = {"web/src/main.tsx": "main.tsx", "pyml/workbench/worker/methods.py": "methods.py"}
    texts = {name: (HARNESS / file).read_text("utf-8") for name, file in stand_ins.items()}
    with serving(build_variant(tmp_path_factory.mktemp("harness"), texts), prefix="/pyml/") as address:
        tab = Tab(browser, address)
        with tab.context:
            tab.context.add_init_script(DEVICE)
            open_link(tab.page, "./")
            yield tab


@pytest.fixture
def page(tab, expected_errors):
    yield tab.page
    tab.check(expected_errors)


def call(page, method, **arguments):
    return page.evaluate("([method, args]) => engine.call(method, args)", [method, arguments])


def failure(page, method, **arguments):
    script = "([method, args]) => engine.call(method, args).catch((e) => ({ ...e, message: e.message }))"
    return page.evaluate(script, [method, arguments])


def worker_id(page):
    return call(page, "count", steps=1)


def add_file(page, content):
    return page.evaluate("(bytes) => engine.addFile(new Uint8Array(bytes))", list(content))


def test_loading_counts_real_bytes(page):
    statuses = page.evaluate("statuses")
    states = [status["state"] for status in statuses]
    loading = statuses[: states.index("starting")]
    loaded = [status["loaded"] for status in loading]
    assert states[len(loading) :][:2] == ["starting", "ready"]
    assert loaded == sorted(loaded)
    assert 0 == loaded[0] < loaded[-1] < loading[-1]["total"]


def test_arguments_reach_python_unchanged(page):
    script = """engine.call("echo", { text: "é'\\"\\n", list: new Float64Array([1, 0.1]), C: Infinity })"""
    assert page.evaluate(script) == {"text": "é'\"\n", "list": [1, 0.1], "C": "inf"}


def test_results_arrive_as_typed_arrays_and_plain_values(page):
    script = """engine.call("values", {}).then((result) => JSON.stringify(result, (_, value) =>
        ArrayBuffer.isView(value) ? `${value.constructor.name} ${value}`
        : typeof value === "number" ? `${value}` : value)).then(JSON.parse)"""
    assert page.evaluate(script) == {
        "matrix": "Float64Array 1.5,3,NaN,4",
        "small": "Int32Array 1,-2",
        "large": f"Float64Array {2**40}",
        "flags": "Uint8Array 1,0",
        "empty": "Float32Array ",
        "bytes": "Uint8Array 97,98",
        "rest": [["a", "é"], ["0.5", "-Infinity"], {"x": "Infinity"}, None],
    }


def test_the_trimmed_numpy_computes_what_the_native_one_does(page):
    assert call(page, "numerics") == pytest.approx(run(methods.numerics()))


def test_the_worker_and_the_sandbox_have_the_simd_kernel(page):
    assert call(page, "large_product") == [True, 2 * 1000 * 8000]
    source = "import numpy as np\nfrom pyml._math._fast import simd\nA = np.ones((20, 20))\n"
    source += "print(simd.can_multiply(A, A), simd.multiply(A, A).sum())"
    # The second run starts from the restored memory.
    assert [page.evaluate(RUN_SCRIPT, [source, {}]) for _ in range(2)] == ["True 8000.0\n"] * 2


def test_progress_rises(page):
    shares = page.evaluate("""async () => {
        const shares = [];
        await engine.call("count", { steps: 20 }, { onProgress: (share) => shares.push(share) });
        return shares;
    }""")
    assert len(shares) > 2
    assert shares == sorted(set(shares))


def test_a_short_call_overtakes_a_long_one_which_stops_without_a_new_worker(page):
    before = worker_id(page)
    script = """async (steps) => {
        const stop = new AbortController();
        const long = engine.call("count", { steps }, { signal: stop.signal }).catch((error) => error.name);
        await engine.call("echo", {});
        stop.abort();
        return long;
    }"""
    assert page.evaluate(script, FOREVER) == "AbortError"
    assert call(page, "count", steps=100) == before


def test_a_stuck_worker_is_replaced_and_loses_neither_calls_nor_files(page):
    before, file = worker_id(page), add_file(page, b"kept")
    script = """async (file) => {
        const stop = new AbortController();
        await new Promise((done) => {
            const onProgress = (share) => share === 1 && done();
            engine.call("hang", {}, { signal: stop.signal, onProgress }).catch(() => {});
        });
        await new Promise((done) => setTimeout(done, 200));
        const waiting = engine.call("read", { file });
        stop.abort();
        return waiting;
    }"""
    assert page.evaluate(script, file) == "kept"
    assert worker_id(page) != before


def test_a_pool_of_workers_gives_the_numbers_of_one(page):
    # The endless job keeps the pool in demand until a second worker has done a fold.
    script = """async (steps) => {
        const stop = new AbortController();
        const options = { background: true, signal: stop.signal };
        engine.call("count", { steps }, options).catch(() => {});
        const fold = (seed) => engine.call("fold", { seed }, options);
        const folds = [];
        while (new Set(folds.map(({ worker }) => worker)).size < 2)
            folds.push(...(await Promise.all([0, 1, 2].map(fold))));
        stop.abort();
        return folds;
    }"""
    pooled = [fold["coef"] for fold in page.evaluate(script, FOREVER)]
    serial = [call(page, "fold", seed=seed)["coef"] for seed in range(3)]
    assert pooled == serial * (len(pooled) // 3)
    # The sandbox, which another test has started, is no part of the pool.
    assert sum(worker.url.startswith("blob:") for worker in page.workers) <= 3


def test_bad_input_keeps_its_message_and_details(page):
    error = failure(page, "fail", how="input")
    assert (error["kind"], error["message"]) == ("input", "Choose a target.")
    assert error["details"] == {"columns": ["a"]}


def test_a_bug_shows_no_traceback(page):
    error = failure(page, "fail", how="bug")
    assert (error["kind"], error["details"]) == ("internal", {"cause": "KeyError: 'oops'"})
    assert "KeyError" not in error["message"]


def test_running_out_of_memory_says_what_to_do_and_spares_the_worker(page):
    before = worker_id(page)
    error = failure(page, "fail", how="memory")
    assert error["kind"] == "memory"
    assert "fewer rows" in error["message"]
    assert worker_id(page) == before


@pytest.mark.console_errors("(?i)fatal|abort|unreachable")
def test_a_crash_of_the_interpreter_is_reported_and_retry_recovers(page):
    page.evaluate("""() => {
        window.stopper = new AbortController();
        engine.call("fail", { how: "fatal" }, stopper).catch(() => {});
    }""")
    page.wait_for_selector("html[data-engine=failed]")
    assert "stopped unexpectedly" in page.evaluate("engine.status.value.message")
    page.evaluate("stopper.abort(), engine.retry()")
    assert call(page, "echo", alive=True) == {"alive": True}


def test_a_file_that_the_page_lacks_is_asked_for(page):
    error = failure(page, "read", file="0123")
    assert (error["kind"], error["details"]) == ("missing-file", {"hash": "0123"})


@pytest.mark.console_errors(r"wine\.csv")
def test_example_data_loads_on_demand_and_can_be_tried_again(page):
    with page.context.route("**/wine.csv", lambda route: route.abort()):
        assert failure(page, "example", name="wine")["kind"] == "download"
    assert call(page, "example", name="wine") == 178


@pytest.mark.console_errors(r"numpy-rest\.bin")
def test_rare_modules_load_on_demand_and_can_be_tried_again(page):
    with page.context.route("**/numpy-rest.bin", lambda route: route.abort()):
        assert failure(page, "rare_modules")["kind"] == "download"
    assert call(page, "rare_modules") == ["д", 7]


def test_excel_support_loads_on_demand(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["a", 1.5])
    book.save(content)
    with page.context.expect_event("request", lambda request: "calamine" in request.url):
        assert call(page, "sheets", file=add_file(page, content.getvalue())) == [["a", 1.5]]


@pytest.mark.full
def test_the_sandbox_keeps_a_time_limit_and_gives_an_isolated_run_its_own_python(page):
    assert page.evaluate(RUN_SCRIPT, ["while True: pass", {"seconds": 0.2}]) == "time"
    # This change is hidden from the checks that would replace the Python.
    hidden = "import importlib, sys\njs = importlib.import_module('js')\ndel sys.modules['js']\n"
    assert page.evaluate(RUN_SCRIPT, [f"{hidden}js.left = 1", {}]) == ""
    assert page.evaluate(RUN_SCRIPT, [f"{hidden}print(hasattr(js, 'left'))", {"isolated": True}]) == "False\n"


@pytest.mark.full
def test_an_idle_worker_warms_up_only_in_a_visible_tab(page):
    with page.context.new_page() as other:
        other.add_init_script("Object.defineProperty(document, 'hidden', { value: true, writable: true })")
        open_link(other, "./")
        other.wait_for_timeout(1500)
        assert not call(other, "has_warmed_up")
        other.evaluate("document.hidden = false; document.dispatchEvent(new Event('visibilitychange'))")
        # Each question puts the warm-up off again, so they are far apart.
        assert any(other.wait_for_timeout(1500) or call(other, "has_warmed_up") for _ in range(20))
