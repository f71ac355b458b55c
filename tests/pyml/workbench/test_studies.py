"""The Compare, Tune and Code tabs."""

from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pyml
from pyml._core.steps import run
from pyml.model_selection import StratifiedKFold, cross_val_score
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.plan import planning
from pyml.workbench.results.cross_validation import folds_of
from tests.support.weighted_views import layers_of, run_of, scene_of
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call, concluded

MOONS = "data=moons&data.n=60&data.noise=0.5"


def fold_scores(model):
    prepared = scene_of(MOONS).prepared
    return cross_val_score(model, prepared.X, prepared.y, cv=StratifiedKFold(5, shuffle=True, random_state=0))


def taking(link, changes):
    return {key: text for key, text in (dict(parse_qsl(link)) | changes).items() if text is not None}


def test_a_comparison_has_the_scores_of_cross_validation_best_first():
    *lines, baseline = concluded(
        "compare", f"{MOONS}&model=knn&n_neighbors=1&compare.models=naive_bayes,knn"
    ).standings
    expected = {
        ("knn", "Neighbours k = 1"): fold_scores(KNeighborsClassifier(1)),
        ("knn", ""): fold_scores(KNeighborsClassifier()),
        ("naive_bayes", ""): fold_scores(GaussianNB()),
    }
    for line in lines:
        scores, spread = expected.pop((line.model, line.detail)), line.scores["accuracy"]
        assert_allclose([spread.mean, spread.deviation], [scores.mean(), scores.std(ddof=1)])
    assert not expected
    assert (np.diff([line.scores["accuracy"].mean for line in lines]) <= 1e-12).all()
    assert (baseline.name, baseline.scores["auc"].mean) == ("Baseline", 0.5)


@pytest.mark.parametrize("current", ["tree", "self_training", "id3"])
def test_every_model_gets_the_same_folds_and_no_test_row(current):
    link = f"data=iris&model={current}"
    everything = ",".join(model for model, task in MODELS_AND_TASKS if task == "classification")
    agenda = call("plan_study", f"{link}&compare.models={everything}", name="compare")
    assert len(agenda.batches) == everything.count(",") + 1
    cuts = {
        tuple((*fold.train, None, *fold.test) for fold in folds_of(run(planning(batch[0].settings))))
        for batch in agenda.batches
    }
    [folds] = cuts
    assert {row for fold in folds for row in fold} == {None, *scene_of(link).prepared.split.train}


def test_using_a_compared_model_pins_the_one_that_it_replaces():
    link = f"{MOONS}&model=knn&n_neighbors=1&compare.models=naive_bayes"
    before = concluded("compare", link).standings
    settings = taking(link, next(line.take for line in before if line.take))
    after = concluded("compare", settings).standings
    assert run_of(settings).model == "naive_bayes"
    assert [(line.detail, line.scores) for line in after] == [(line.detail, line.scores) for line in before]


def test_a_model_that_cannot_run_spoils_only_its_own_line():
    lines = concluded("compare", f"{MOONS}&model=naive_bayes&compare.models=oracle").standings
    assert [bool(line.fault) for line in lines] == [False, True, False]


def test_the_validation_curve_and_its_best():
    link = f"{MOONS}&model=knn&n_neighbors=40&tune.x=n_neighbors"
    tuning = concluded("tune", link)
    train, validation = layers_of(tuning.picture, "line")
    # A fold trains on 36 rows, so a larger k leaves a gap in the curve.
    counts = [int(name) for name in tuning.picture.x.names if int(name) <= 36]
    means = [fold_scores(KNeighborsClassifier(k)).mean() for k in counts]
    assert_allclose(validation.y[: len(counts)], means)
    assert np.isnan(validation.y[len(counts) :]).all()
    assert train.y[0] == 1
    assert tuning.best == {"n_neighbors": str(counts[np.argmax(np.round(means, 9))])}
    again = concluded("tune", taking(link, tuning.best))
    assert (again.best, again.finding.endswith("That is in use now.")) == (None, True)


def test_each_cell_of_the_heat_map_is_its_own_pair():
    tuning = concluded("tune", f"{MOONS}&model=tree&tune.x=min_samples_leaf&tune.y=criterion")
    cells, [labels] = layers_of(tuning.picture, "boxes")[0], layers_of(tuning.picture, "labels")
    assert len(cells.picks) == 14
    for pick, text in zip(cells.picks, labels.texts, strict=True):
        settings = {"min_samples_leaf": int(pick["min_samples_leaf"]), "criterion": pick["criterion"]}
        tree = DecisionTreeClassifier(max_depth=4, random_state=0, **settings)
        assert float(text) == pytest.approx(fold_scores(tree).mean(), abs=5e-4)


@pytest.mark.parametrize("study", ["tune", "compare"])
def test_no_study_notices_if_the_test_rows_are_wrecked(study):
    points = np.random.default_rng(0).normal(size=(24, 2)).round(2)

    def link():
        drawn = ";".join(f"{x},{y}" for x, y in points)
        return f"model=ridge&prep.scale=true&data=drawn&data.task=regression&data.points={drawn}"

    def found():
        lines = layers_of(concluded(study, link()).picture, "points")
        return np.concatenate([[*line.x, *line.y] for line in lines]).tolist()

    split, honest = scene_of(link()).prepared.split, found()
    points[split.test] = 1000
    assert found() == honest
    points[split.train[0]] = 1000
    assert found() != honest


def test_a_members_setting_can_be_tuned():
    tuning = concluded("tune", f"{MOONS}&model=voting&members=naive_bayes,knn&tune.x=members.1.weights")
    assert tuning.picture.x.label == "Nearest neighbours: Votes"
    assert layers_of(tuning.picture, "boxes")[0].picks[1] == {"members.1.weights": "distance"}


@pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
def test_the_code_starts_with_the_file_of_the_running_class(model, task):
    settings = {"data": DATA_FOR[task], "model": model}
    first, *_ = call("source", settings)
    text = (Path(pyml.__file__).parents[1] / first.path).read_text("utf-8")
    assert f"class {type(build_model(run(planning(settings)))).__name__}(" in text


def test_the_code_reaches_the_solver_of_a_member():
    paths = [file.path for file in call("source", "model=bagging&members=svm")]
    assert paths[0] == "pyml/ensemble/_bagging.py"
    assert "pyml/svm/_smo.py" in paths
