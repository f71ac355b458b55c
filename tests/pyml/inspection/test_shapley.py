from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml._core.columns import with_column
from pyml._core.steps import run
from pyml.base import clone
from pyml.calibration import CalibratedClassifierCV
from pyml.compose import TransformedTargetRegressor, make_column_transformer
from pyml.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
)
from pyml.feature_extraction.text import TfidfVectorizer
from pyml.impute import SimpleImputer
from pyml.inspection import shapley_values
from pyml.inspection._shapley.values import explaining
from pyml.linear_model import LinearRegression, LogisticRegression, Ridge
from pyml.model_selection import ConformalRegressor, FixedThresholdClassifier
from pyml.pipeline import make_pipeline
from pyml.preprocessing import (
    DateEncoder,
    LevelAveragingPipeline,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from pyml.table import Table
from pyml.tree import DecisionTreeRegressor

RANDOM = np.random.default_rng(0)
TABLE = Table(
    {
        "size": np.where(RANDOM.random(120) < 0.15, np.nan, RANDOM.normal(size=120)),
        "colour": RANDOM.choice(["red", "green", "blue"], 120).tolist(),
        "day": np.datetime64("2020-01-01") + RANDOM.integers(700, size=120).astype("m8[D]"),
        "note": [" ".join(words) for words in RANDOM.choice(["good", "bad", "late"], (120, 2))],
    }
)
AMOUNT = np.exp(
    np.nan_to_num(TABLE["size"], nan=-1) * (1 + (TABLE["colour"] == "red")) / 3
    + ["good" in note for note in TABLE["note"]]
    + (TABLE["day"] > np.datetime64("2021-01-01"))
)
KIND = np.array(["a", "b", "c"])[np.digitize(AMOUNT, np.quantile(AMOUNT, [0.3, 0.7]))]
ROWS, BACKGROUND = np.arange(3), np.arange(3, 10)


def prepared(*steps):
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), ["size"]),
        (OneHotEncoder(), ["colour"]),
        (DateEncoder(), ["day"]),
        (TfidfVectorizer(), "note"),
    )
    return make_pipeline(columns, StandardScaler(), *steps)


def by_definition(predict, table):
    """Put in a row's values one column at a time, in every order and from every background row."""
    own, others = table.take(ROWS.repeat(len(BACKGROUND))), table.take(np.tile(BACKGROUND, len(ROWS)))
    orders, means = list(permutations(range(table.shape[1]))), {frozenset(): predict(others)}
    values = np.zeros((len(own), table.shape[1]))
    for order in orders:
        mixed = others
        for turn, column in enumerate(order):
            mixed = with_column(mixed, column, own[own.columns[column]])
            if (coalition := frozenset(order[: turn + 1])) not in means:
                means[coalition] = predict(mixed)
            values[:, column] += means[coalition] - means[frozenset(order[:turn])]
    return values.reshape(len(ROWS), len(BACKGROUND), -1).mean(axis=1) / len(orders)


def explained(model, table=TABLE, **settings):
    return run(explaining(model, table.take(ROWS), table.take(BACKGROUND), **settings))


def test_a_line_and_an_interaction_by_hand():
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert_allclose(
        shapley_values(LinearRegression().fit(square, [0, 3, 2, 5]), [[1, 2]], square), [[1, 4.5]]
    )
    # Both values are needed for the prediction 8, and each order gives it all to the later one.
    both = DecisionTreeRegressor().fit(square, [0, 0, 0, 8])
    assert_allclose(shapley_values(both, [[1, 1], [1, 0]], [[0, 0]]), [[4, 4], [0, 0]])


@pytest.mark.parametrize(
    ("model", "method", "position", "needs_enumeration"),
    [
        (prepared(Ridge()), "predict", None, False),
        (prepared(DecisionTreeRegressor()), "predict", None, False),
        (
            ConformalRegressor(prepared(HistGradientBoostingRegressor(max_iter=4)), cv=2),
            "predict",
            None,
            False,
        ),
        (prepared(RandomForestClassifier(4, random_state=0)), "predict_proba", 1, False),
        (prepared(GradientBoostingClassifier(n_estimators=3)), "decision_function", 0, False),
        (prepared(LogisticRegression()), "decision_function", 1, False),
        (prepared(LogisticRegression()), "predict_proba", 2, True),
        (prepared(HistGradientBoostingClassifier(max_iter=3)), "predict_proba", 0, True),
        (prepared(PolynomialFeatures(), Ridge()), "predict", None, True),
        (
            TransformedTargetRegressor(prepared(Ridge()), func=np.log, inverse_func=np.exp),
            "predict",
            None,
            True,
        ),
        (CalibratedClassifierCV(prepared(LogisticRegression()), cv=2), "predict_proba", 2, True),
        (
            CalibratedClassifierCV(prepared(LogisticRegression()), cv=2, ensemble=False),
            "predict_proba",
            2,
            True,
        ),
    ],
)
def test_values_by_original_column_match_the_definition(model, method, position, needs_enumeration):
    model = clone(model).fit(TABLE, AMOUNT if position is None else KIND)
    settings = {"response_method": method, "label": None if position is None else "abc"[position]}
    expected = by_definition(
        lambda rows: getattr(model, method)(rows).reshape(len(rows), -1)[:, position or 0], TABLE
    )
    exact, frugal = explained(model, **settings), explained(model, max_evaluations=1, **settings)
    assert exact.is_exact
    assert_allclose(exact.values, expected, atol=1e-9)
    assert frugal.is_exact != needs_enumeration
    assert_allclose(frugal.values.sum(axis=1), expected.sum(axis=1), atol=1e-9)
    assert_allclose(frugal.baseline + frugal.values.sum(axis=1), frugal.predictions, atol=1e-9)


def test_the_histogram_booster_is_exact_with_its_own_categories_and_missing_values():
    table = with_column(TABLE[["size", "colour"]], 0, np.where(np.arange(120) % 4, TABLE["size"], np.nan))
    model = HistGradientBoostingRegressor(max_iter=5, min_samples_leaf=5).fit(table, AMOUNT)
    assert_allclose(explained(model, table).values, by_definition(model.predict, table), atol=1e-9)


def test_a_row_with_an_unknown_category_is_explained_as_it_is_predicted():
    steps = (
        prepared(DecisionTreeRegressor())
        .set_params(columntransformer__onehotencoder__handle_unknown="ignore")
        .steps
    )
    model = LevelAveragingPipeline(steps, ["colour"]).fit(TABLE, AMOUNT)
    table = with_column(TABLE, 1, np.where(np.arange(120) == 1, "pink", TABLE["colour"]))
    assert_allclose(explained(model, table).values, by_definition(model.predict, table), atol=1e-9)


def test_the_first_of_two_classes_has_the_opposite_values_and_an_unused_column_has_none():
    model = FixedThresholdClassifier(prepared(GradientBoostingClassifier(n_estimators=3))).fit(
        TABLE, KIND == "c"
    )
    last = explained(model, response_method="decision_function").values
    wider = Table({"id": np.arange(120)} | {name: TABLE[name] for name in reversed(TABLE.columns)})
    first = explained(model, wider, response_method="decision_function", label=False).values
    assert_allclose(first, np.column_stack([np.zeros(3), -last[:, ::-1]]), atol=1e-12)


def test_sampling_is_exact_for_pairwise_interactions_and_the_same_for_a_row_alone():
    X = np.random.default_rng(1).normal(size=(60, 8))
    model = make_pipeline(PolynomialFeatures(), Ridge()).fit(X, X[:, 0] * X[:, 1] + X[:, 2])
    sampled = run(explaining(model, X[:3], X[3:8], max_evaluations=80))
    assert not sampled.is_exact
    assert_allclose(sampled.values, shapley_values(model, X[:3], X[3:8]), atol=1e-9)
    assert_allclose(
        shapley_values(model, X[:3], X[3:8], max_evaluations=1)[2:],
        shapley_values(model, X[2:3], X[3:8], max_evaluations=1),
    )


def test_bad_requests_are_refused():
    model = prepared(LogisticRegression()).fit(TABLE, KIND)
    with pytest.raises(ValueError, match="label must be one of"):
        shapley_values(model, TABLE, TABLE, label="d")
    with pytest.raises(ValueError, match="no column 'day'"):
        shapley_values(model, TABLE, TABLE.drop("day"))
    with pytest.raises(ValueError, match="Call fit"):
        shapley_values(prepared(Ridge()), TABLE, TABLE)
