"""Every model of the catalog keeps to its role, and the workspace needs no more than the role states."""

import numpy as np
import pytest

from pyml._core.steps import Step, run
from pyml.base import ClusterMixin
from pyml.workbench.calls.predicting.outputs import outputs_for
from pyml.workbench.catalog import MODELS, roles
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.views.shared import registry
from tests.support.weighted_views import layers_of, picture_of, run_of, scene_of
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call, concluded

every_model = pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
# Two pairs, and two rows of noise that would be a very wide cluster.
ROWS = "data=drawn&data.points=0,0,A;0,1,A;2,0,B;2,1,B;-3,0,A;-1,3,B&model=by_sign"


def small_scene(model, task):
    return scene_of(f"data={DATA_FOR[task]}&data.n=40&model={model}")


@every_model
def test_a_model_offers_what_its_role_states(model, task):
    scene = small_scene(model, task)
    role, fitted, X = scene.role, scene.model, scene.prepared.X
    assert role is roles.role_of(scene.experiment.pipeline)
    assert role.task == task
    assert [name for name in role.required if not hasattr(fitted, name)] == []
    if role is roles.CLASSIFIER:
        assert set(fitted.predict(X)) <= set(fitted.classes_)
        if scene.offers("predict_proba"):
            assert fitted.predict_proba(X).shape == (len(X), len(fitted.classes_))
    elif role is roles.REGRESSOR:
        assert fitted.predict(X).shape == (len(X),)
    elif role is roles.CLUSTERER:
        assert fitted.labels_.shape == (len(X),)
        assert set(fitted.labels_) - {roles.NOISE} == set(range(roles.cluster_count(fitted)))
    elif role is roles.PROJECTOR:
        assert fitted.transform(X).shape == (len(X), len(fitted.get_feature_names_out()))
        assert fitted.inverse_transform(fitted.transform(X)).shape == X.shape
    else:
        assert fitted.negative_outlier_factor_.shape == (len(X),)
        assert np.array_equal(fitted.predict(X) == -1, fitted.score_samples(X) < fitted.offset_)


@every_model
def test_no_view_applies_to_a_model_that_would_not_have_loaded_it(model, task):
    scene = small_scene(model, task)
    for folder in registry._folders():
        registry._import_modules(folder)
    homes = {offer.function.__module__.rpartition(".")[0] for offer in registry._offers if offer.when(scene)}
    for home in homes & registry._families.keys():
        assert any(when(scene) for when in registry._families[home]), home


class BySign(ClusterMixin):
    """Cluster 0 is at x = 0, cluster 1 is right of it, and the rest is noise. Its attributes mislead."""

    def _fit_steps(self, X, y):
        self.components_ = self._learn_input(X)
        self.labels_ = np.sign(self.components_[:, 0]).astype(int)
        yield Step(1.0)


class AssigningBySign(BySign):
    def predict(self, X):
        return np.sign(X[:, 0]).astype(int)

    def score_samples(self, X):
        return X[:, 0]


@pytest.fixture
def by_sign(monkeypatch):
    for name, build in {"by_sign": BySign, "assigning": AssigningBySign}.items():
        monkeypatch.setattr(f"pyml.cluster.{build.__name__}", build, raising=False)
        monkeypatch.setitem(
            MODELS, name, Entry(name, name, "", {"unsupervised": f"cluster.{build.__name__}"})
        )


def test_noise_is_not_scored_as_a_cluster(by_sign):
    scores = {score.metric: score.train for score in run_of(ROWS).scores}
    # Each row is 1 from its partner, and 2 and √5 from the other pair.
    silhouette = 1 - 2 / (2 + 5**0.5)
    # Of 15 pairs, 2 share a cluster and 6 a class, so 0.8 would share both by chance.
    rand = (2 - 0.8) / ((2 + 6) / 2 - 0.8)
    expected = {"clusters": 2, "noise": 2, "sse": 1, "silhouette": silhouette, "adjusted_rand": rand}
    assert scores == pytest.approx(expected)
    compared = concluded("compare", ROWS).standings[0].scores
    assert {name: spread.mean for name, spread in compared.items()} == pytest.approx(expected)


def test_noise_is_not_drawn_as_a_cluster(by_sign):
    main = run_of(ROWS).main
    assert (main.kind, main.axes.projected) == ("clusters", False)
    assert [(key.label, key.tone) for key in main.plot.legend] == [
        ("Cluster 1", 0),
        ("Cluster 2", 1),
        ("Noise", -1),
    ]
    table = picture_of(ROWS, "clusters_classes")
    assert table.x.names == ["1", "2", "Noise"]
    assert layers_of(table, "labels")[0].texts == ["2", "0", "1", "0", "2", "1"]
    assert "4 examples in 2 clusters" in picture_of(ROWS, "silhouette").summary
    sizes_and_errors = [[name, size, error] for name, _, size, error in picture_of(ROWS, "centres").rows]
    assert sizes_and_errors == [["1", "2", "0.5"], ["2", "2", "0.5"], ["Noise", "2", ""], ["All", "6", "1"]]


def test_a_new_row_can_be_noise(by_sign):
    link = ROWS.replace("by_sign", "assigning")
    scene = scene_of(link)
    outputs = run(outputs_for(scene.experiment.pipeline, scene.plan.features))
    assert outputs["cluster"].tolist() == [1, 1, 2, 2, "noise", "noise"]
    assert call("predict_row", link, row={"x": "-1", "y": "0"}).text == "noise"
    [surface] = layers_of(run_of(link).main.plot, "surface")
    assert surface.depth[0, 0] == 0 < surface.depth[0, -1]
