"""The defaults that changed with version 2 of links, beside those that version 1 keeps."""

import pytest

from tests.support.workbench import call


def score(link, metric):
    return next(score.train for score in call("run", link).scores if score.metric == metric)


def test_weather_holds_no_day_out_so_id3_grows_quinlans_tree():
    shown = call("run", "v=2&data=weather&model=id3&view.step=1")
    assert shown.rows["test"] == 0
    assert "outlook" in shown.timeline.sentence
    assert "0.247" in shown.timeline.sentence


@pytest.mark.parametrize("seed", range(4))
def test_k_means_finds_the_usual_optimum_of_iris(seed):
    # scikit-learn's KMeans(3, n_init=100) on the standardised columns gives 139.82.
    assert score(f"v=2&data=iris&model=kmeans&seed={seed}", "sse") == pytest.approx(139.82, rel=2e-3)


@pytest.mark.parametrize("version", ["", "v=1&"])
def test_a_link_of_version_1_keeps_its_defaults(version):
    assert call("run", f"{version}data=weather&model=id3").rows["test"] == 4
    assert score(f"{version}data=iris&model=kmeans", "sse") == pytest.approx(191, abs=1)


def test_the_runs_of_a_study_keep_the_links_version():
    batches = call("plan_study", "v=2&data=weather&compare.models=id3", name="compare").batches
    assert {trial.settings["v"] for batch in batches for trial in batch} == {"2"}
