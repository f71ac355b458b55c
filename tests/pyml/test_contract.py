"""What every estimator promises, checked without a reference library so that it runs in Pyodide too."""

import copy
import pickle
from itertools import count

import numpy as np
import pytest

from pyml.base import BaseEstimator, clone, fitting
from pyml.exceptions import NotFittedError
from pyml.feature_extraction.text import SentenceEncoder
from pyml.neighbors import NearestNeighbors
from pyml.preprocessing import LabelEncoder
from tests.support.all_estimators import EVERY_ESTIMATOR
from tests.support.fitted import (
    answers,
    assert_same_answers,
    data_for,
    fitted,
    label,
    methods_of,
    seeded,
    takes_numbers,
)
from tooling.public_api import public_objects

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# The baselines only count the rows of X.
READERS = [one for one in EVERY_ESTIMATOR if takes_numbers(one) and not label(one).startswith("Dummy")]
# To these, NaN is a gap to pass over, to fill or to treat as a level, and any value can be a level.
TAKE_GAPS = {"StandardScaler", "MinMaxScaler", "SimpleImputer", "ColumnTransformer", "FormulaTransformer"}
TAKE_GAPS |= {"HistGradientBoostingClassifier", "HistGradientBoostingRegressor", "MixedNB"}
TAKE_GAPS |= {
    f"{stem}{task}"
    for stem in ("DecisionTree", "RandomForest", "Bagging")
    for task in ("Classifier", "Regressor")
}
TAKE_GAPS |= {"RobustScaler"}
TAKE_LEVELS = {"OneHotEncoder", "OrdinalEncoder", "ID3Classifier"}
# These learn nothing, so they answer without a fit.
LEARNERS = [one for one in EVERY_ESTIMATOR if label(one) not in ("FunctionTransformer", "Normalizer")]
SUPERVISED = [one for one in EVERY_ESTIMATOR if one._estimator_type in ("classifier", "regressor")]


def each(estimators):
    return pytest.mark.parametrize("estimator", estimators, ids=label)


def test_every_public_estimator_is_listed():
    public = {
        thing
        for name, thing in public_objects().items()
        if isinstance(thing, type) and issubclass(thing, BaseEstimator) and not name.startswith("pyml.base.")
    }
    # These have tests of their own: the first needs downloaded files, and the others lack the usual methods.
    apart = {SentenceEncoder, LabelEncoder, NearestNeighbors}
    assert public == {type(one) for one in EVERY_ESTIMATOR} | apart


@each(LEARNERS)
def test_answering_before_fitting_is_an_error(estimator):
    model = clone(estimator)
    assert not model.__sklearn_is_fitted__()
    for method in methods_of(model):
        with pytest.raises(NotFittedError, match="Call fit"):
            getattr(model, method)(data_for(model)[0])


@each(EVERY_ESTIMATOR)
def test_a_pickle_answers_the_same_and_a_clone_starts_afresh(estimator):
    model = fitted(estimator)
    assert_same_answers(answers(pickle.loads(pickle.dumps(model))), answers(model))
    twin = clone(model)
    assert repr(twin) == repr(model) == repr(seeded(estimator))
    assert twin.__sklearn_is_fitted__() == (estimator not in LEARNERS)


@each(EVERY_ESTIMATOR)
def test_refitting_forgets_the_first_fit_and_leaves_the_data_alone(estimator):
    X, y = data_for(estimator)
    before = copy.deepcopy({"X": X, "y": y})
    assert_same_answers(answers(fitted(estimator, seed=1).fit(X, y)), answers(fitted(estimator)))
    assert_same_answers({"X": X, "y": y}, before)


@each(EVERY_ESTIMATOR)
def test_a_stopped_fit_keeps_the_old_model(estimator):
    model = fitted(estimator)
    expected = copy.deepcopy(answers(model))
    for steps in (2**power for power in count()):
        work = fitting(model, *data_for(model, seed=1))
        taken = sum(1 for _ in zip(range(steps), work, strict=False))
        if taken < steps:
            break
        work.close()
        assert_same_answers(answers(model), expected)
    assert taken > 0


@each(EVERY_ESTIMATOR)
def test_progress_rises_from_zero_to_one(estimator):
    progress = [step.progress for step in fitting(seeded(estimator), *data_for(estimator))]
    assert progress
    assert np.diff([0, *progress, 1]).min() > -1e-9


def with_cell(value):
    def spoil(X):
        X = X.astype(object if isinstance(value, str) else float)
        X[:, 1] = value if isinstance(value, str) else np.where(np.arange(len(X)) == 2, value, X[:, 1])
        return X

    return spoil


BAD_ROWS = {
    "flat": (lambda X: X[:, 0], "Reshape your data", set()),
    "ragged": (lambda X: [*X[:-1].tolist(), [1.0]], "differ in length", set()),
    "no columns": (lambda X: X[:, :0], r"0 feature", set()),
    "NaN": (with_cell(np.nan), "NaN.*SimpleImputer", TAKE_GAPS | TAKE_LEVELS),
    "infinity": (with_cell(np.inf), "infinity", TAKE_LEVELS),
    "text": (with_cell("tall"), "numbers|text", TAKE_LEVELS | {"SelectKBest"}),
}


@pytest.mark.parametrize(
    ("estimator", "fault"),
    [
        pytest.param(one, fault, id=f"{label(one)}-{fault}")
        for one in READERS
        for fault, (_, _, exempt) in BAD_ROWS.items()
        if label(one) not in exempt
    ],
)
def test_bad_rows_are_refused_and_lose_nothing(estimator, fault):
    spoil, message, _ = BAD_ROWS[fault]
    model, (X, y) = fitted(estimator), data_for(estimator)
    expected = answers(model)
    with pytest.raises(ValueError, match=message):
        model.fit(spoil(X), y)
    # A selector reads only the columns that it keeps.
    for method in methods_of(model) if label(model) != "SelectKBest" else []:
        with pytest.raises(ValueError, match=message):
            getattr(model, method)(spoil(X))
    assert_same_answers(answers(model), expected)


@each([one for one in READERS if methods_of(one)])
def test_another_width_is_refused_with_both_numbers(estimator):
    model = fitted(estimator)
    for method in methods_of(model):
        with pytest.raises(ValueError, match=r"2 features.*expecting 3"):
            getattr(model, method)(data_for(model)[0][:, :2])


@each(SUPERVISED)
def test_bad_targets_are_refused(estimator):
    X, y = data_for(estimator)
    faults = {"47 values for 48 rows": y[1:], "y is None": None, "one value a row": np.column_stack([y, y])}
    if estimator._estimator_type == "classifier":
        faults["suggests regression"] = np.linspace(0.1, 0.9, len(y))
    else:
        faults["y(_true)? contains NaN"] = np.r_[np.nan, y[1:]]
    for message, target in faults.items():
        with pytest.raises(ValueError, match=message):
            clone(estimator).fit(X, target)


@each([one for one in SUPERVISED if one._estimator_type == "classifier"])
def test_renaming_the_labels_renames_the_predictions(estimator):
    X, y = data_for(estimator)
    names, codes = np.unique(y, return_inverse=True)
    by_number = seeded(estimator).fit(X, 10 * codes + 3)
    assert names[by_number.predict(X) // 10].tolist() == fitted(estimator).predict(X).tolist()


@each(EVERY_ESTIMATOR)
def test_a_senseless_setting_is_refused_by_name(estimator):
    """A setting that is accepted must be one that the other settings leave unused."""
    expected = answers(fitted(estimator))
    for name in estimator.get_params(deep=False):
        model = seeded(estimator).set_params(**{name: -12345.5j})
        try:
            model.fit(*data_for(estimator))
        except (ValueError, TypeError) as error:
            refusal = str(error)
        else:
            assert_same_answers(answers(model), expected)
            continue
        assert name in refusal


@each(EVERY_ESTIMATOR)
def test_an_unknown_setting_is_refused(estimator):
    with pytest.raises(ValueError, match="no setting 'colour'"):
        clone(estimator).set_params(colour=1)
