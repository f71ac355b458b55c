"""The search for the best model, histogram boosting and prediction intervals, on published tables."""

import os
import time
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn import ensemble
from sklearn.metrics import r2_score, roc_auc_score

from pyml._core.steps import run
from pyml.cli.ranking import searched
from pyml.model_selection import ConformalRegressor
from pyml.workbench.common.link_settings import LINK_VERSION
from pyml.workbench.fitting.experiment import unfitted_pipeline
from pyml.workbench.fitting.plan import planning
from pyml.workbench.fitting.split import split_rows
from pyml.workbench.results.fitted_state import finished_scene
from tests.benchmarks.speed.report import heading, row, verdict
from tests.support.browser import open_link
from tests.support.own_files import opened_as
from tests.support.own_pages import pick

# The file, its target, its task, and the number of splits. One test score of a small table is noisy.
TABLES = {
    "Adult": ("adult.csv", "income", "classification", 1),
    "Diamonds": ("diamonds.csv", "price", "regression", 1),
    "Titanic": ("titanic.csv", "Survived", "classification", 3),
    "Bank": ("messy/bank.csv", "y", "classification", 3),
    "Red wine": ("messy/winequality-red.csv", "quality", "regression", 3),
}
_FIRST_ROW_AND_END = """async (button) => {
    const seen = (selector) => new Promise((done) => {
        const look = () => document.querySelector(selector) ? done(performance.now()) : setTimeout(look, 20);
        look();
    });
    const start = performance.now();
    button.click();
    const first = await seen("[data-search=running] [data-run]:not([data-run=baseline])");
    return [first - start, (await seen("[data-search=idle]")) - start];
}"""


def auto(_, names=TABLES):
    if not _has_files(*names):
        return
    columns = "Table", "Winners", "auto", "HistGradientBoosting", "Forest", "Lead", "Search, CPU s"
    heading("The best model against scikit-learn's defaults: AUC or R² on the test rows", *columns)
    leads = []
    for name in names:
        splits = [_one_split(_settings(name, seed)) for seed in range(TABLES[name][3])]
        winners, *numbers = zip(*splits, strict=True)
        ours, boosting, forest, seconds = map(mean, numbers)
        leads.append(ours - max(boosting, forest))
        scores = (f"{score:.4f}" for score in (ours, boosting, forest))
        row(name, ", ".join(winners), *scores, f"{leads[-1]:+.4f}", f"{seconds:.0f}")
    verdict("Least lead, in hundredths", 100 * min(leads), least=-1)
    verdict("Mean lead, in hundredths", 100 * mean(leads), least=0)


def auto_in_page(lab):
    if not _has_files("Bank"):
        return
    heading("Find the best model, on bank.csv in Chromium")
    with lab.page(lab.address) as page:
        open_link(page, "#/play")
        pick(page, _path("Bank"), "y")
        first, end = page.locator("[data-find-best]").first.evaluate(_FIRST_ROW_AND_END, timeout=0)
        print(page.locator("[data-search] [data-finding]").inner_text())
    verdict("First row of the leaderboard, s", first / 1000, most=3)
    verdict("End, s", end / 1000, most=75)


def intervals(_):
    if not _has_files("Diamonds"):
        return
    heading("80% intervals on diamonds", "Model", "Test rows", "Covered, %", "Median width")
    for model in ("ridge", "hist_boosting"):
        plan = run(planning(_settings("Diamonds", 0) | {"model": model}))
        split, X, y = split_rows(plan), plan.features, plan.data.y
        fitted = ConformalRegressor(unfitted_pipeline(plan), coverage=0.8).fit(
            X.take(split.train), y[split.train]
        )
        lower, upper = fitted.predict_interval(X.take(split.test)).T
        covered = 100 * np.mean((lower <= y[split.test]) & (y[split.test] <= upper))
        row(model, f"{len(split.test):,}", f"{covered:.1f}", f"{np.median(upper - lower):,.0f}")
        verdict("Distance from 80%, in points", abs(covered - 80), most=2)


def _one_split(settings):
    """Return the winner, its test score, those of the two rivals, and the search's time."""
    start = time.process_time()
    _, best = searched(settings)
    seconds, scene = time.process_time() - start, run(finished_scene(settings | best))
    ours = _test_score(scene.plan, scene.experiment.pipeline, scene.plan.features.take)
    return best.get("members", best["model"]).replace(",", " + "), ours, *_rivals(settings), seconds


def _rivals(settings):
    """Boosting gets missing values and categories as they are; the forest, imputed and one-hot columns."""
    for model, stem in (("hist_boosting", "HistGradientBoosting"), ("forest", "RandomForest")):
        plan = run(planning(settings | {"model": model}))
        train, ours = split_rows(plan).train, unfitted_pipeline(plan)
        X = ours[:-1].fit(plan.features.take(train)).transform(plan.features)
        build = getattr(ensemble, stem + ("Regressor" if plan.task == "regression" else "Classifier"))
        kinds = {"categorical_features": ours[-1].categorical_features} if model == "hist_boosting" else {}
        rival = build(random_state=0, **kinds).fit(X[train], plan.data.y[train])
        yield _test_score(plan, rival, X.__getitem__)


def _test_score(plan, model, inputs):
    test = split_rows(plan).test
    X, y = inputs(test), plan.data.y[test]
    if plan.task == "regression":
        return r2_score(y, model.predict(X))
    scores = model.predict_proba(X)[:, 1] if hasattr(model, "predict_proba") else model.decision_function(X)
    return roc_auc_score(y == model.classes_[1], scores)


def _settings(name, seed):
    _, target, task, _ = TABLES[name]
    return opened_as(_path(name).read_bytes(), target, seed=str(seed), v=str(LINK_VERSION)) | {
        "data.task": task
    }


def _path(name):
    return Path(os.environ.get("PYML_REFERENCE_DATA", "."), TABLES[name][0])


def _has_files(*names):
    if absent := [TABLES[name][0] for name in names if not _path(name).exists()]:
        print(f"\nSkipped: set PYML_REFERENCE_DATA to a folder that has {', '.join(absent)}.")
    return not absent
