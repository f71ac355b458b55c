"""What a user waits for in the real page: the first picture, a slider, and a comparison."""

import gzip
import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.speed.report import heading, row, verdict
from tests.support.browser import open_link, wait_ready
from tests.support.workbench import DATA_FOR
from tooling.dependencies import wasm_wheels
from tooling.paths import PYODIDE
from tooling.server import serving

_COMPARISON = (
    "#/play?data=spirals&data.n=20000&model=forest&compare.models=bagging,gradient_boosting,adaboost"
)

# Resolves with the page's clock once it has been busy and is ready again.
_NEXT_READY = """globalThis.nextReady = () => new Promise((done) => {
    const watcher = new MutationObserver(() => {
        if (document.documentElement.dataset.engine !== "ready") return;
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now()));
    });
    watcher.observe(document, { subtree: true, attributeFilter: ["data-engine"] });
});
globalThis.firstReady = nextReady();
globalThis.afterPaint = () => new Promise((done) => {
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
});
globalThis.firstPicture = new Promise((done) => {
    const watcher = new MutationObserver(() => {
        if (!document.querySelector(".stage .sheet > [role=img] svg")) return;
        watcher.disconnect();
        done(afterPaint());
    });
    watcher.observe(document, { subtree: true, childList: true });
});"""

# The stops on both sides of the default are visited once each, so that no result comes from a cache.
# All is ready when the last change to any picture, score or sentence is painted. The page's own "ready" comes
# later, since it also waits for the address.
_STEPS = """async (slider) => {
    const painted = () => new Promise((done) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            done(afterPaint());
        });
        watcher.observe(document.querySelector(".stage .sheet > [role=img] > div"), { childList: true });
    });
    const start = Math.max(0, Math.min(slider.valueAsNumber - 2, slider.max - 4));
    const stops = [0, 1, 2, 3, 4].map((step) => start + step).filter((stop) => stop != slider.value);
    const times = [];
    for (const stop of stops.filter((stop) => stop <= slider.max)) {
        let last;
        const changes = new MutationObserver(() => (last = afterPaint()));
        changes.observe(slider.closest("main"), { subtree: true, childList: true, characterData: true });
        const drawn = painted(), ready = nextReady(), before = performance.now();
        slider.value = stop;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await Promise.all([drawn, ready]);
        changes.disconnect();
        times.push([(await drawn) - before, (await last) - before]);
        await new Promise((done) => setTimeout(done, 400));
    }
    return times;
}"""

_DRAG = """async (slider) => {
    const tasks = [0], start = Math.max(0, slider.valueAsNumber - 4);
    const note = (list) => tasks.push(...list.getEntries().map((task) => task.duration));
    const watcher = new PerformanceObserver(note);
    watcher.observe({ type: "longtask" });
    for (let frame = 0; frame < 90; frame++) {
        slider.value = start + Math.abs(Math.floor(frame / 3) % 16 - 8);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    watcher.disconnect();
    return Math.max(...tasks);
}"""

_STOCK_BOOT = """async (wheels) => {
    const { loadPyodide } = await import("./pyodide.mjs");
    const python = await loadPyodide();
    await python.loadPackage(new URL(wheels.micropip, location).href);
    await python.pyimport("micropip").install(new URL(wheels.numpy, location).href);
    python.runPython("import numpy");
    return performance.now();
}"""


def sliders(lab):
    times = "Main picture, ms", "Everything, ms", "Longest task in a drag, if over 50 ms"
    heading("Slider to new picture, 300 points", "Model", "Task", "Slider", *times)
    waits, tasks = [], []
    with lab.page(lab.address) as page:
        page.add_init_script(_NEXT_READY)
        for model in json.loads((lab.site / "catalog.json").read_bytes())["models"]:
            for task in model["tasks"]:
                open_link(page, f"#/play?data={DATA_FOR[task]}&data.n=300&model={model['id']}")
                keys = [*(control["key"] for control in model["controls"]), "data.noise"]
                found = (page.locator(f"[data-slider='{key}']") for key in keys)
                slider = next(slider for slider in found if slider.count())
                waits.append([median(times) for times in zip(*slider.evaluate(_STEPS), strict=True)])
                tasks.append(slider.evaluate(_DRAG))
                wait_ready(page)
                key = slider.get_attribute("data-slider")
                row(
                    model["id"],
                    task,
                    key,
                    *(f"{wait:.0f}" for wait in waits[-1]),
                    f"{tasks[-1]:.0f}" if tasks[-1] else "",
                )
    for name, times in zip(("Main picture", "Everything"), zip(*waits, strict=True), strict=True):
        verdict(f"{name}: median, ms", median(times), most=100)
        verdict(f"{name}: worst, ms", max(times), most=300)
    verdict("Longest task during a drag, if over 50 ms", max(tasks), most=50)


def start(lab):
    heading("First picture, empty cache", "What", "Best of three, ms")
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as address:
        wheels = _copy_stock_files(Path(scratch))
        pairs = [(_first_picture(lab), _stock_boot(lab, address, wheels)) for _ in range(3)]
    ours, stocks = zip(*pairs, strict=True)
    pictures, readies, (files, *_) = zip(*ours, strict=True)
    picture, ready, stock = min(pictures), min(readies), min(stocks)
    row("pyml, to the first picture on screen", f"{picture:,.0f}")
    row("pyml, until Python is ready and has fitted", f"{ready:,.0f}")
    row("Stock Pyodide, to `import numpy` through micropip", f"{stock:,.0f}")
    verdict("First picture over stock", picture / stock, most=0.15)
    verdict("Python ready over stock", ready / stock, most=0.5)
    sizes = {name: len(gzip.compress((lab.site / name).read_bytes())) for name in files}
    own = [name for name in files if name.startswith("assets/") and name.endswith((".js", ".css"))]
    verdict("Download with gzip, MB", sum(sizes.values()) / 1e6, most=9)
    verdict("Of which our JS and CSS, kB", sum(sizes[name] for name in own) / 1e3, most=200)


def _first_picture(lab):
    """Return the milliseconds from navigation to the picture and to ready, and the files fetched."""
    with lab.page(lab.address) as page:
        urls = []
        page.context.on("request", lambda request: urls.append(request.url))
        page.add_init_script(_NEXT_READY)
        page.goto("#/play")
        elapsed = page.evaluate("Promise.all([firstPicture, firstReady])")
        assert page.locator("[data-view]").count()
        own = {url.removeprefix(lab.address) for url in urls if url.startswith(lab.address)}
        return *elapsed, {name or "index.html" for name in own}


def _copy_stock_files(folder):
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    wheels = wasm_wheels("site")
    for file in (*wheels.values(), *PYODIDE.glob("py*")):
        shutil.copy(file, folder)
    return {name: file.name for name, file in wheels.items()}


def _stock_boot(lab, address, wheels):
    with lab.page(address) as page:
        page.goto("./")
        return page.evaluate(_STOCK_BOOT, wheels)


def pool(lab):
    heading("Comparing four ensembles on 20,000 rows", "Cores", "Seconds")
    seconds, tables = zip(*(_comparison(lab, cores) for cores in (1, 2) * 3), strict=True)
    assert all(table == tables[0] for table in tables), "The numbers depend on the workers."
    verdict("Times faster, with the same numbers", min(seconds[::2]) / min(seconds[1::2]), least=1.5)


def _comparison(lab, cores):
    with lab.page(lab.address) as page:
        page.add_init_script(f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})")
        page.add_init_script(_NEXT_READY)
        open_link(page, _COMPARISON)
        # The button is pressed as soon as it shows, so the second worker's boot counts.
        page.get_by_role("button", name="Compare", exact=True).click()
        timed = "async (button) => { const ready = nextReady(), start = performance.now(); button.click();"
        seconds = page.locator("[data-start]").evaluate(f"{timed} return (await ready - start) / 1000 }}")
        row(cores, f"{seconds:.1f}")
        return seconds, page.locator(".tab-panel [data-value]").evaluate_all(
            "all => all.map((e) => e.dataset.value)"
        )
