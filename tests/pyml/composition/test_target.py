import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml._saving import from_text, to_text
from pyml.compose import TransformedTargetRegressor
from pyml.pipeline import make_pipeline
from pyml.preprocessing import FunctionTransformer, StandardScaler

X = [[0], [1], [2]]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"func": np.log, "inverse_func": np.exp}, 1000),
        ({"transformer": FunctionTransformer(np.log2, np.exp2)}, 1000),
        # The straight line has the mean 37 at x = 1, and the slope 49.5.
        ({"transformer": StandardScaler()}, 136),
    ],
)
def test_predictions_are_in_the_units_of_the_target_and_survive_saving(settings, expected):
    loaded, _ = from_text(to_text(TransformedTargetRegressor(**settings).fit(X, [1, 10, 100]), {}))
    assert_allclose(loaded.predict([[3]]), [expected])


def test_a_target_that_has_no_logarithm_is_refused():
    with pytest.raises(ValueError, match="undefined for 2 of the target's values, such as 0"):
        TransformedTargetRegressor(func=np.log, inverse_func=np.exp).fit(X, [0, -1, 5])


def test_a_pipeline_gives_a_function_all_rows_at_once():
    rows = np.arange(5000.0)[:, None]
    centred = make_pipeline(FunctionTransformer(lambda X: X - X.mean()), "passthrough").fit_transform(rows)
    assert_allclose(centred, rows - 2499.5)


def test_a_wrong_inverse_brings_a_warning():
    with pytest.warns(UserWarning, match="does not undo"):
        TransformedTargetRegressor(func=np.log, inverse_func=np.expm1).fit(X, [1, 2, 3])


@pytest.mark.parametrize("function", [np.sin, np.load])
def test_a_model_file_holds_only_the_listed_functions_of_numpy(function):
    with pytest.raises(ValueError, match="cannot be saved"):
        to_text(FunctionTransformer(function), {})
