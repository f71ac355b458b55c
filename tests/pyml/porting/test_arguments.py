"""Arguments that only scikit-learn's signatures have are accepted if they change nothing, or else refused."""

import abc
import pickle

import numpy as np
import pytest

from pyml._saving import from_text, to_text
from pyml.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from pyml.ensemble import BaggingClassifier, RandomForestClassifier
from pyml.linear_model import LinearRegression, Ridge
from pyml.metrics import mean_squared_error, pairwise_distances
from pyml.model_selection import GridSearchCV, KFold, cross_val_score
from pyml.neighbors import KNeighborsClassifier
from pyml.pipeline import Pipeline
from pyml.preprocessing import StandardScaler

X = np.random.default_rng(0).normal(size=(30, 3))
y = X @ [1.0, 2.0, 3.0]


def test_an_argument_without_effect_is_kept_by_clones_pickles_and_model_files():
    model = Ridge(2.0, random_state=7).set_params(solver="svd").fit(X, y)
    assert model.coef_.tolist() == Ridge(2.0).fit(X, y).coef_.tolist()
    for twin in (model, clone(model), pickle.loads(pickle.dumps(model)), from_text(to_text(model))[0]):
        assert twin.get_params() == {"alpha": 2.0, "fit_intercept": True, "random_state": 7, "solver": "svd"}
        assert repr(twin) == "Ridge(alpha=2.0, random_state=7, solver='svd')"


def test_a_search_can_set_such_an_argument_inside_a_pipeline():
    pipeline = Pipeline([("memory", StandardScaler()), ("ridge", Ridge())], verbose=True)
    grid = {"ridge__solver": ["svd", "lsqr"], "memory": [StandardScaler(copy=False)]}
    search = GridSearchCV(pipeline, grid, verbose=2).fit(X, y)
    assert np.ptp(search.cv_results_["mean_test_score"]) == 0
    assert search.best_estimator_["memory"].copy is False


def test_functions_and_methods_take_them_too():
    assert (cross_val_score(Ridge(), X, y, verbose=3) == cross_val_score(Ridge(), X, y)).all()
    assert pairwise_distances([[0, 0]], [[3, 4]], metric="minkowski", p=1, n_jobs=2) == 7
    assert Ridge().fit(X, y, check_input=False).n_features_in_ == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: RandomForestClassifier(warm_start=True),
            "Classifier does not support warm_start=True. Every",
        ),
        (lambda: LinearRegression(positive=np.ones(3)), "does not support positive"),
        (lambda: Ridge(solver="svdd"), "solver='svdd'. Use one of 'auto', 'svd'"),
        (lambda: BaggingClassifier(base_estimator=None), "Use estimator instead"),
        (lambda: mean_squared_error(y, y, squared=False), "squared=False. Use root_mean_squared_error"),
        (lambda: KNeighborsClassifier(n_neighbours=3), "^KNeighborsClassifier has no .* mean 'n_neighbors'"),
        (lambda: KNeighborsClassifier(1, 2, 3), r"^KNeighborsClassifier\(\) takes"),
        (lambda: RandomForestClassifier().predict_proba(X, colour=1), r"^predict_proba\(\) got .* 'colour'"),
        (lambda: KFold().split(), r"^split\(\) missing"),
        (lambda: KFold(n_folds=3), "^KFold has no argument 'n_folds'.* n_splits, shuffle"),
        (
            lambda: KNeighborsClassifier().fit(X, y > 0, sample_weight=y),
            "Classifier.fit does not support samp",
        ),
    ],
)
def test_any_other_argument_is_refused_with_advice(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_set_params_refuses_what_the_constructor_does():
    forest = RandomForestClassifier(warm_start=False)
    with pytest.raises(ValueError, match="does not support warm_start=True"):
        forest.set_params(warm_start=True)
    assert forest.warm_start is False


def test_a_subclass_that_passes_such_an_argument_on_can_be_cloned():
    class Gentle(Ridge):
        def __init__(self, strength=0.1):
            super().__init__(strength, random_state=0)
            self.strength = strength

    assert clone(Gentle(3)).get_params() == {"strength": 3}


@pytest.mark.parametrize("mixin", [TransformerMixin, ClassifierMixin])
def test_the_base_class_may_come_before_or_after_a_mixin(mixin):
    for bases in [(BaseEstimator, mixin), (mixin, BaseEstimator), (BaseEstimator, mixin, abc.ABC)]:
        assert type("Mine", bases, {}).__mro__[1:3] == (mixin, BaseEstimator)
