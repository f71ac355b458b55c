"""Fitting and reading in Chromium, beside scikit-learn, ml.js and smaller data."""

import base64
import io
import json
import os
import shutil
import sys
import tempfile
import timeit
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
import pandas as pd

import pyml
from tests.benchmarks.speed.reading import spreadsheet
from tests.benchmarks.speed.report import heading, ms, row, verdict
from tests.benchmarks.speed.workloads import FURTHER, HEADLINE, HISTOGRAM, REPEATS, TABLES, data_for
from tests.support.browser import open_link
from tests.support.checkout import build_variant
from tooling.cache import cached
from tooling.paths import NODE_MODULES, ROOT
from tooling.process import node_program, run

HERE = Path(__file__).parent
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
# A user reads the screen before asking for a fit.
_IDLE_MS = 5000
_QUADRATIC = ("kNN, 2,000 queries", "SVM", "Ward clustering")
# ml.js's trees take time that grows with the square of the rows.
_RIVALS = {
    "ml-cart": ("Tree", 1_000),
    "ml-random-forest": ("Forest of 30", 500),
    "ml-knn": ("kNN, 2,000 queries", 10_000),
    "ml-kmeans": ("k-means", 100_000),
}
_CALL = """async ([method, args, file]) => {
    if (file) args.file = await engine.addFile(Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)));
    return { ...(await engine.call(method, args)), bytes: engine.heapBytes() };
}"""


class Ratios(NamedTuple):
    """Chromium's first and best time, each over the best time of native scikit-learn."""

    first: float
    warm: float


def build_timing_site(folder):
    """Build the real site, with a page and methods that only run the workloads."""
    stand_ins = {
        "web/src/main.tsx": ROOT / "tests/e2e/harness/main.tsx",
        "pyml/workbench/worker/methods.py": HERE / "in_worker.py",
        "pyml/workbench/workloads.py": HERE / "workloads.py",
        "pyml/workbench/reading_benchmark.py": HERE / "reading.py",
    }
    return build_variant(folder, {name: file.read_text("utf-8") for name, file in stand_ins.items()})


def in_chromium(lab, method, file=None, **arguments):
    """Each call has a new worker, whose heap is then the call's peak."""
    with _booted(lab) as page:
        return page.evaluate(
            _CALL, [method, arguments, file and base64.b64encode(file.read_bytes()).decode()]
        )


@contextmanager
def _booted(lab):
    with lab.page(lab.timing_address) as page:
        open_link(page, "./")
        page.wait_for_timeout(_IDLE_MS)
        yield page


def headline(lab):
    first, warm = zip(*_against_scikit_learn(lab, "Twelve workloads", HEADLINE).values(), strict=True)
    verdict("Geometric mean, first run", geometric_mean(first), most=2)
    verdict("Geometric mean, warm", geometric_mean(warm), most=1.2)
    verdict("Worst, warm", max(warm), most=3)


def further(lab):
    ratios = _against_scikit_learn(lab, "Further workloads", FURTHER)
    verdict("Forest prediction, warm", ratios["Forest of 30, predicting"].warm, most=2.5)
    verdict("Forest on 100 classes, warm", ratios["Forest of 5, 100 classes"].warm, most=4)


def histogram(lab):
    name, large = HISTOGRAM
    ours, theirs = in_chromium(lab, "measure", name=name), _natively("sklearn", name, None)
    peak = in_chromium(lab, "measure", name=large, repeats=1)
    heading("Histogram boosting", "Where", "Rows x columns", "ms", "Accuracy", "Peak MB")
    for where, result in (("scikit-learn", theirs), ("Chromium", ours), ("Chromium", peak)):
        shape, megabytes = "{:,} x {}".format(*result["shape"]), f"{result['bytes'] / 1e6:.0f}"
        row(where, shape, ms(result["seconds"]), f"{result['score']:.3f}", megabytes)
    verdict("Ratio", ours["seconds"] / theirs["seconds"], most=6)
    verdict("Difference in accuracy, in points", 100 * abs(ours["score"] - theirs["score"]), most=0.5)
    verdict("Heap, MB", peak["bytes"] / 1e6, most=1000)


def tables(lab):
    folder = Path(os.environ.get("PYML_REFERENCE_DATA", "."))
    if absent := [name for name, _ in TABLES if not (folder / name).exists()]:
        print(f"\nTo time real tables too, set PYML_REFERENCE_DATA to a folder that has {', '.join(absent)}.")
        return
    ratios = {}
    for (name, target), workloads in TABLES.items():
        table = pyml.read_table(folder / name)
        X = np.hstack([_encoded(table[own], table.kinds[own]) for own in table.columns if own != target])
        y = table[target]
        y = y if table.kinds[target] == "number" else np.unique(y, return_inverse=True)[1]
        is_test = np.arange(len(y)) % 4 == 0
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "table.npz")
            np.savez_compressed(file, X[~is_test], y[~is_test], X[is_test], y[is_test])
            ratios |= _against_scikit_learn(lab, name, workloads, file)
    first, warm = map(geometric_mean, zip(*ratios.values(), strict=True))
    print(f"\nGeometric mean on real tables: {first:.2f} on the first run, {warm:.2f} warm")
    verdict("Forest on adult, warm", ratios["Adult, forest of 30"].warm, most=3)


def _encoded(column, kind):
    if kind == "number":
        return ((column - column.mean()) / column.std())[:, None]
    labels = column.astype(str)
    return labels[:, None] == np.unique(labels)


def _against_scikit_learn(lab, title, workloads, file=None):
    sides = "Chromium, native, scikit-learn"
    times = ("First run in Chromium, ms", "Chromium, ms", "Native, ms", "scikit-learn, ms")
    heading(
        title, "Workload", "Rows x columns", *times, "First", "Warm", f"Score: {sides}", f"Peak MB: {sides}"
    )
    ratios = {}
    for name in workloads:
        ours = in_chromium(lab, "measure", file, name=name)
        results = [ours, _natively("pyml", name, file), _natively("sklearn", name, file)]
        ratios[name] = Ratios(*(ours[run] / results[-1]["seconds"] for run in ("first", "seconds")))
        row(
            name,
            "{:,} x {}".format(*ours["shape"]),
            ms(ours["first"]),
            *(ms(result["seconds"]) for result in results),
            *(f"{ratio:.2f}" for ratio in ratios[name]),
            ", ".join(f"{result['score']:.3f}" for result in results),
            ", ".join(f"{result['bytes'] / 1e6:.0f}" for result in results),
        )
    return ratios


def _natively(library, name, file):
    command = [
        sys.executable,
        "-m",
        "tests.benchmarks.speed.native",
        library,
        name,
        *([file] if file else []),
    ]
    return json.loads(run(*command, env=_ONE_THREAD))


def growth(lab):
    heading("Ten times the rows, in Chromium", "Workload", "Rows", "ms", "Ten times the rows, ms", "Ratio")
    ratios = []
    for name, workload in HEADLINE.items():
        if name not in _QUADRATIC:
            rows = min(workload.rows, 10_000)
            times = in_chromium(lab, "grow", name=name, rows=rows)
            small, large = times["small"], times["large"]
            ratios.append(large / small)
            row(name, f"{rows:,}", ms(small), ms(large), f"{ratios[-1]:.1f}")
    verdict("Worst", max(ratios), most=15)


def reading(lab):
    heading("Reading 20 columns, in Chromium", "Rows", "File, MB", "ms", "Longest step, ms", "Heap, MB")
    results = {rows: in_chromium(lab, "read", rows=rows) for rows in (50_000, 500_000)}
    for rows, result in results.items():
        times = ms(result["seconds"]), ms(result["longest_step"])
        row(f"{rows:,}", f"{result['file_bytes'] / 1e6:.0f}", *times, f"{result['bytes'] / 1e6:.0f}")
    small, large = results.values()
    verdict("Ten times the rows", large["seconds"] / small["seconds"], most=12)
    verdict("Heap, MB", large["bytes"] / 1e6, most=400)
    verdict("Over native pandas", large["seconds"] / _pandas_seconds(spreadsheet(500_000)), most=3)


def _pandas_seconds(content):
    """The best time to read the file and give its columns the kinds that pyml finds."""

    def typed():
        table = pd.read_csv(io.BytesIO(content), parse_dates=["day"])
        table["price"] = table["price"].str.replace("[$,]", "", regex=True).astype(float)
        table["share"] = table["share"].str.removesuffix("%").astype(float) / 100
        for name in ("c0", "c1", "c2", "c3"):
            table[name] = table[name].astype("category")

    return min(timeit.repeat(typed, number=1, repeat=REPEATS))


def mljs(lab):
    heading("Against ml.js", "Package", "Rows", "ml.js, ms", "pyml, ms", "Times faster", "Score: ml.js, pyml")
    bundle = cached("mljs", sorted((HERE / "mljs").glob("*.js*")), _bundle_rivals) / "bundle.js"
    ratios = []
    for package, (name, rows) in _RIVALS.items():
        data = json.dumps([array.tolist() for array in data_for(HEADLINE[name], rows)])
        with _booted(lab) as page:
            page.evaluate(bundle.read_text("utf-8"))
            turns = [
                (
                    page.evaluate("([name, data]) => timeRival(name, data)", [package, data]),
                    page.evaluate(_CALL, ["measure", {"name": name, "rows": rows, "repeats": 1}, None]),
                )
                for _ in range(REPEATS)
            ]
        theirs, ours = (min(side, key=itemgetter("seconds")) for side in zip(*turns, strict=True))
        ratios.append(theirs["seconds"] / ours["seconds"])
        scores = f"{theirs['score']:.3f}, {ours['score']:.3f}" if theirs["score"] else ""
        row(package, f"{rows:,}", ms(theirs["seconds"]), ms(ours["seconds"]), f"{ratios[-1]:.1f}", scores)
    verdict("Geometric mean", geometric_mean(ratios), least=5)
    verdict("Least", min(ratios), least=1)


def _bundle_rivals(folder):
    shutil.copytree(HERE / "mljs", folder, dirs_exist_ok=True)
    run(
        node_program("npm"), "ci", "--prefix", folder.resolve(), "--ignore-scripts", "--no-audit", "--no-fund"
    )
    bundler = NODE_MODULES / "rolldown/bin/cli.mjs"
    run(
        node_program("node"), bundler, folder / "rivals.js", "--format=iife", f"--file={folder / 'bundle.js'}"
    )
