"""Every model, in every task, gives a result or a helpful message, whatever its controls and data."""

import re
import sys
from functools import partial
from itertools import chain
from urllib.parse import urlencode

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.base import clone, fitting
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Members
from pyml.workbench.catalog.data import GENERATOR_CONTROLS, SHARED_CONTROLS, SOURCES
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.fitting.timeline import moments_in
from pyml.workbench.results.picture_types import Plot
from pyml.workbench.views.shared import registry
from pyml.workbench.worker.encode import encode
from tests.support.weighted_views import scene_of
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call

every_model = pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
natively = pytest.mark.skipif(sys.platform == "emscripten", reason="the whole sweep is too slow in Pyodide")
full = partial(pytest.param, marks=[pytest.mark.full, natively])

SIDE, EVERYWHERE = ("side",), ("side", "diagnose", "explain")
quick_and_thorough = pytest.mark.parametrize(
    "places", [pytest.param((), id="main"), full(EVERYWHERE, id="all")]
)

GENERATORS = [name for name, source in SOURCES.items() if source.kind == "generator"]
LENGTHS = {"n_estimators", "max_iter"}
ANSWERS = ("predict_proba", "decision_function", "transform", "predict")
INVITATION = re.compile(r"\b(drag|point at|press|click|tap|pick a|choose an?)\b", re.IGNORECASE)
DEGENERATE = {
    "no points": "",
    "one point": "1,1,A",
    "two points": "1,1,A;2,0,B",
    "one class": ";".join(f"{i % 5},{i % 3},A" for i in range(15)),
    "identical points": ";".join(f"1,1,{'AB'[i % 2]}" for i in range(16)),
    "no labels": ";".join(f"{i % 5},{i % 3}," for i in range(15)),
    "a class of one": ";".join(f"{i % 5},{i % 3},{'AB'[i % 2]}" for i in range(15)) + ";9,9,C",
}


def result_or_message(method, settings, **arguments):
    """Return the result, or None after a message that pyml worded itself (NumPy's have no full stop)."""
    try:
        result = call(method, settings, **arguments)
    except ValueError as error:
        if not (str(error).endswith((".", "?")) and len(str(error).split()) >= 5):
            raise
        return None
    encode(result)
    plot = getattr(getattr(result, "main", None), "plot", result)
    assert not INVITATION.search(getattr(plot, "caption", "")), "This belongs in the picture's hint."
    if isinstance(plot, Plot):
        assert plot.summary
        for axis in (plot.x, plot.y):
            assert np.isfinite(axis.domain).all()
            assert axis.domain[0] != axis.domain[1]
    return result


def look_at_everything(settings, places):
    """Ask for what the page would: the fit and, if any `places` are given, their pictures at two steps."""
    result = result_or_message("run", settings)
    if result is None:
        return None
    assert result.scores
    moments = [(settings, result)]
    if places and result.timeline:
        first = settings | {"view.step": "1"}
        moments.append((first, call("run", first)))
    is_long = any(int(settings.get(key, 0)) > 3 for key in LENGTHS)
    for moment, shown in moments:
        if shown.timeline:
            assert shown.timeline.sentence
            assert not re.search(r"\bnan\b", shown.timeline.sentence)
        for view in shown.views:
            # A costly picture refits dozens of times, and never shows a step.
            if view.place in places and not (view.costly and (moment is not settings or is_long)):
                result_or_message("picture", moment, kind=view.kind)
        encode(call("probe", moment, x=0.5, y=0.5))
    return result


def briefly(model):
    """Return the settings that cut a long fit short."""
    keys = {control.key for control in MODELS[model].controls}
    return {"model": model} | dict.fromkeys(keys & LENGTHS, "3")


@every_model
def test_the_defaults_give_pictures_and_no_warning(model, task):
    settings = {"data": DATA_FOR[task], "data.n": "100", "model": model}
    result = look_at_everything(settings, SIDE)
    assert (result.task, result.notices) == (task, [])
    inside = [view.kind for view in result.views if view.place == "side"]
    # Only a model that no folder of views knows may have none.
    assert inside or not any(
        when(scene_of(urlencode(settings))) for when in chain(*registry._families.values())
    )
    for kind in inside:
        # Standard errors mean nothing under a penalty, which logistic regression has by default.
        unpenalised = {"C": "inf"} if (model, kind) == ("logistic", "summary") else {}
        assert call("picture", settings | unpenalised, kind=kind).summary


@every_model
def test_the_last_step_is_the_fitted_model(model, task):
    scene = scene_of(urlencode({"data": DATA_FOR[task], "data.n": "40"} | briefly(model)))
    fitted, last, X = scene.model, scene.moment, scene.prepared.X
    if last is None:
        assert not any(step.kind for step in fitting(clone(fitted), X, scene.prepared.y))
        assert not hasattr(fitted, "_replay_steps")
        return
    # The workspace takes a short cut to the last step, so this goes the long way, as for any other.
    window = range(last.number, last.number + 2)
    rewinding = moments_in(window, fitted, lambda: fitting(clone(fitted), X, scene.prepared.y))
    moments = run(noting_warnings(rewinding, []))
    assert list(moments) == [last.number]
    method = next((name for name in ANSWERS if hasattr(fitted, name)), None)
    answers = [
        getattr(one, method)(X) if method else one.labels_ for one in (moments[last.number].model, fitted)
    ]
    np.testing.assert_allclose(*answers, atol=1e-9)


@every_model
@quick_and_thorough
def test_each_control_at_both_ends(model, task, places):
    for control in MODELS[model].controls_for(task):
        enabling = {key: values[0] for key, values in control.when.items()}
        for value in (control.values[0], control.values[-1]):
            settings = {"data": DATA_FOR[task], "data.n": "20"} | briefly(model) | enabling
            look_at_everything(settings | {control.key: value}, places)


@pytest.mark.parametrize("control", [*GENERATOR_CONTROLS, *SHARED_CONTROLS], ids=lambda control: control.key)
@pytest.mark.parametrize("data", [name if name in ("moons", "sine") else full(name) for name in GENERATORS])
def test_each_control_of_the_data_at_both_ends(data, control):
    for value in (control.values[0], control.values[-1]):
        result = look_at_everything({"data": data, control.key: value}, SIDE)
        assert result or (control.key, value) in {("split.by", "time")}


@every_model
@quick_and_thorough
def test_degenerate_drawings(model, task, places):
    for points in DEGENERATE.values():
        settings = {"data": "drawn", "data.points": points} | briefly(model)
        settings |= {"data.task": "regression"} if task == "regression" else {}
        look_at_everything(settings, places)
        assert call("sketch", settings).plot.summary
        if places:
            look_at_everything(settings | {"split.test": "0"}, places)


@every_model
@pytest.mark.parametrize(
    ("view", "places"),
    [
        pytest.param({}, (), id="main"),
        full({}, EVERYWHERE, id="columns"),
        full({"view.axes": "pca", "prep.pca": "3"}, SIDE, id="pca"),
        full({"view.x": "island", "view.y": "sex"}, SIDE, id="categories"),
    ],
)
def test_real_data_with_gaps_and_categories(model, task, view, places):
    target = {"data.target": "body_mass_g"} if task == "regression" else {}
    assert look_at_everything({"data": "penguins"} | briefly(model) | target | view, places).main


@pytest.mark.full
@natively
@pytest.mark.parametrize(
    ("model", "task"), [pair for pair in MODELS_AND_TASKS if MODELS[pair[0]].can_be_member]
)
def test_any_member_in_any_place(model, task):
    for ensemble, entry in MODELS.items():
        for slot in entry.controls_for(task) if task in entry.classes else ():
            if isinstance(slot, Members):
                own = {f"{slot.key}.0.{key}": text for key, text in briefly(model).items() if key != "model"}
                members = {slot.key: f"{model},tree" if slot.fewest > 1 else model}
                settings = {"data": DATA_FOR[task], "data.n": "60"} | briefly(ensemble) | members | own
                assert look_at_everything(settings, SIDE) or (ensemble, model) == ("self_training", "svm")
