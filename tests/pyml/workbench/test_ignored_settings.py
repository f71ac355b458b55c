"""A key or a value that has no effect gets a notice."""

from urllib.parse import parse_qsl

import pytest

from pyml._core.steps import run
from pyml.workbench.calls.ignored_settings import ignored_in_command
from pyml.workbench.fitting.plan import planning
from tests.support.workbench import call

MOONS = "data=moons&data.n=40&model=knn"


def test_each_unknown_name_in_hide_gets_a_guess_and_a_button():
    first, second = call("ignored_in_link", f"{MOONS}&hide=score,models,tab")
    assert "'score', so the page ignores it. Did you mean 'scores'?" in first.message
    assert "Did you mean 'tabs'?" in second.message
    assert first.cures[0].changes == {"hide": "models,tab"}


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("view.treshold=0.2", "Did you mean 'view.threshold'?"),
        ("view.tab=comapre", "Did you mean 'compare'?"),
        ("view.picture=nothing", "view.picture cannot be 'nothing'"),
        ("view.x=height", "view.x cannot be 'height'"),
        ("view.positive=Z", "view.positive cannot be 'Z'"),
        ("view.explore=pair", "Did you mean 'pairs'?"),
        ("view.cell=0,2", "view.cell cannot be '0,2'"),
        ("view.words=review", "view.words cannot be 'review'"),
        ("tune.x=n_neighbours", "Did you mean 'n_neighbors'?"),
        ("compare.metric=acuracy", "Did you mean 'accuracy'?"),
        ("embed=yes", "embed cannot be 'yes'"),
    ],
)
def test_an_unknown_key_or_value_of_the_page_is_named(setting, words):
    [notice] = call("ignored_in_link", f"{MOONS}&{setting}")
    assert words in notice.message
    assert notice.cures[0].changes == {setting.partition("=")[0]: None}


@pytest.mark.parametrize(
    ("link", "key", "right", "wrong"),
    [
        ("data=iris&model=pca&n_components=3", "view.component", "3", "4"),
        ("data=moons&data.n=40&model=mlp&hidden_layer_sizes=2,2&max_iter=2", "view.layer", "2", "3"),
        ("data=auto_mpg&model=linear", "view.weight_x", "weight", "mass"),
        (MOONS, "view.cell", "1,0", "1"),
    ],
)
def test_a_part_that_the_model_lacks_is_named(link, key, right, wrong):
    assert call("ignored_in_link", f"{link}&{key}={right}") == []
    [notice] = call("ignored_in_link", f"{link}&{key}={wrong}")
    assert notice.message.startswith(f"{key} cannot be {wrong!r}")


def test_what_the_page_itself_writes_gets_no_notice():
    shown = "view.x=y&view.positive=B&view.tab=tune&view.picture=tree&tune.x=members.0.C&tune.metric=rmse"
    assert call("ignored_in_link", f"{MOONS}&{shown}&hide=tune, C,members.1.max_depth,data.target,") == []


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("view.threshold=0.12", "only what the web page shows"),
        ("data=breast_cancer&goal.miss=5", "set goal.threshold=best"),
        ("data.noise=0.5", "generated or drawn data"),
        ("model=svm&kernel=linear&gamma=2", "only if kernel is"),
        ("model=voting&members=svm,tree&members.0.degree=2", "only if kernel is poly"),
        ("model=kmeans&split.test=0.5", "does not apply to unsupervised"),
        ("model=tree&prep.bins=3", "takes numbers as they are"),
    ],
)
def test_a_command_says_why_a_setting_has_no_effect(link, reason):
    [notice] = ignored_in_command(run(planning(dict(parse_qsl(f"data=iris&{link}")))))
    assert notice.message.startswith(f"{parse_qsl(link)[-1][0]} has no effect")
    assert reason in notice.message


def test_a_command_says_nothing_of_settings_that_work():
    link = "v=2&data=iris&model=svm&gamma=2&C=3&seed=1&split.test=0.5&prep.scale=false"
    assert ignored_in_command(run(planning(dict(parse_qsl(link))))) == []
