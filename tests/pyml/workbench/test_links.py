"""What a link's settings mean, and what a wrong one is told."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyml._core.steps import run
from pyml.datasets import generate, load_iris
from pyml.metrics import accuracy_score
from pyml.metrics._euclidean import centred_on
from pyml.model_selection import train_test_split
from pyml.svm import SVC
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.data import DATA_KEYS
from pyml.workbench.common.errors import Missing, Refusal, describe
from pyml.workbench.data.dataset import DATA_DEFAULTS
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.views.main_picture.surface import class_surface, on_grid
from tests.support.workbench import call


def test_a_link_gives_the_score_of_the_same_few_lines_of_python():
    X, y = generate("moons", n=300, noise=0.6, seed=3)
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=3, stratify=y)
    expected = accuracy_score(y_test, SVC(C=10).fit(X_train, y_train).predict(X_test))
    result = call("run", "data=moons&data.n=300&data.noise=0.6&model=svm&C=10&seed=3")
    assert result.scores[0].test == expected < 1
    assert result.rows == {"train": 225, "test": 75, "unlabelled": 0}


def test_the_preparation_never_sees_a_test_row():
    scene = run(scene_for({"data": "iris", "model": "knn"}))
    assert np.allclose(scene.prepared.X.mean(axis=0), 0)
    assert not np.allclose(run(scene.experiment.inputs(np.arange(150))).mean(axis=0), 0, atol=1e-3)
    assert not set(scene.prepared.rows) & set(scene.prepared.split.test)


def test_the_baseline_is_the_commonest_training_class():
    # 152 of the 344 penguins are Adelie, and so are 38 of the 86 held out.
    assert call("run", "data=penguins").scores[0].baseline == 38 / 86


@pytest.mark.parametrize("model", ["logistic", "tree", "kmeans", "adaboost", "svm", "mlp"])
def test_the_last_step_is_the_fitted_model(model):
    fitted = call("run", f"model={model}")
    for step in (fitted.timeline.count, fitted.timeline.count + 5):
        assert call("run", f"model={model}&view.step={step}").scores == fitted.scores
    assert call("run", f"model={model}&view.step=1").scores != fitted.scores


def test_the_refined_surface_is_that_of_asking_every_place():
    scene = run(scene_for({"data": "moons", "model": "svm"}))
    plane = run(scene.plane())
    surface = run(class_surface(scene, plane, scene.model, np.arange(2)))
    everywhere = run(on_grid(scene, plane, scene.model.predict, surface.width))
    assert np.mean(scene.model.classes_[surface.tones] != everywhere) < 1e-4


def test_the_picture_says_what_the_other_columns_are_set_to():
    link = {"data": "iris", "view.x": "sepal length (cm)", "view.y": "sepal width (cm)"}
    assert "usual values at each place, by a linear fit" in call("run", link).main.plot.caption
    X, _ = load_iris(return_X_y=True)
    weights = np.linalg.lstsq(np.column_stack([np.ones(150), X[:, :2]]), X[:, 2:])[0]
    place = run(run(scene_for(link)).plane()).inputs_at(np.array([6.0]), np.array([3.0]))
    assert place[0] == pytest.approx([6, 3, *np.array([1, 6, 3]) @ weights])
    assert "jump" not in call("run", link).main.plot.caption
    assert "can jump where island or sex changes" in call("run", "data=penguins").main.plot.caption
    # An axis of categories has no linear fit.
    assert "year = 2008" in call("run", "data=penguins&view.x=island").main.plot.caption


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("model=oracle", "no model called 'oracle'"),
        ("data=mars", "no data called 'mars'"),
        ("model=tree&max_dept=3", "Did you mean 'max_depth'"),
        ("data.noize=1", "Did you mean 'data.noise'"),
        ("model=svm&C=-1", "C must be"),
        ("data.n=1e9", "data.n must be"),
        ("data=sine&model=logistic", "predicts classes"),
        ("data=iris&data.target=colour", "no column 'colour'"),
        ("data=drawn&data.points=1,2,A;3", "is damaged"),
        ("model=voting&members=tree,kmeans", "cannot be a member"),
        ("v=3", "version 3"),
    ],
)
def test_a_wrong_link_is_told_what_is_wrong(link, message):
    with pytest.raises(ValueError, match=message):
        call("run", link)


def test_a_quadratic_method_asks_before_it_takes_many_rows():
    link = {"data.n": "6000", "model": "hierarchical"}
    with pytest.raises(Refusal, match="compares every row") as refusal:
        call("run", link)
    assert refusal.value.details["cures"][0]["changes"] == {"data.sample": "5000"}
    assert "sample of 200 of the 6,000 rows" in call("run", link | {"data.sample": "200"}).notes[0]


SHARED_KEYS = [
    *DATA_DEFAULTS,
    *DATA_KEYS,
    "v",
    "data",
    *(f"view.{name}" for name in ("x", "y", "axes", "step", "frame")),
]
VALUES = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "1e400",
    "nan",
    "inf",
    "none",
    "true",
    "x",
    "class",
    "iris",
    "drawn",
    "tree",
    "1,2",
    "[",
    "[1]",
    "{}",
    "[[1,2]]",
]


@st.composite
def links(draw):
    model = draw(st.sampled_from(sorted(MODELS)))
    entry = MODELS[model]
    own = list(entry.estimator_class(next(iter(entry.classes)))._defaults())
    keys = st.sampled_from(SHARED_KEYS) | st.sampled_from(
        [*own, *(control.key for control in entry.controls)]
    )
    values = st.sampled_from(VALUES) | st.text(max_size=3)
    data = "sine" if list(entry.classes) == ["regression"] else "moons"
    return {"data": data, "data.n": "30", "model": model} | draw(st.dictionaries(keys, values, max_size=2))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(links())
def test_any_link_gives_a_result_or_a_value_error(link):
    try:
        result = call("run", link)
    except Missing:
        return
    except ValueError as error:
        refusal = error
    else:
        refusal = None
        assert result.scores
    assert refusal is None or describe(refusal)["kind"] == "input"


def test_numpy_does_not_speak_to_the_user():
    with pytest.raises(ValueError, match="broadcast") as raised:
        centred_on(np.ones((4, 2)), np.ones(3))
    assert describe(raised.value)["kind"] == "internal"
