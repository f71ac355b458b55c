import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._saving import from_text, to_text
from pyml.base import clone
from pyml.calibration import CalibratedClassifierCV, calibration_curve
from pyml.exceptions import NotFittedError
from pyml.frozen import FrozenEstimator
from pyml.isotonic import IsotonicRegression
from pyml.linear_model import LogisticRegression
from pyml.model_selection import TimeSeriesSplit
from pyml.naive_bayes import GaussianNB
from tests.support.penguin_pipeline import PENGUINS, on_table

# Of four rows at x = 0 one is positive, and of four rows at x = 1 three are.
X, Y = np.repeat([[0.0], [1.0]], 4, axis=0), np.array([0, 0, 0, 1, 0, 1, 1, 1])


def frozen():
    return FrozenEstimator(LogisticRegression().fit([[0], [1]], [0, 1]))


def test_isotonic_regression_pools_the_points_that_fall():
    model = IsotonicRegression().fit([1, 2, 3, 4, 5], [1, 4, 3, 1, 6], sample_weight=[1, 1, 1, 2, 1])
    assert_allclose(model.X_thresholds_, [1, 2, 4, 5])
    assert_allclose(model.predict([0, 1, 3, 4.5]), [np.nan, 1, 9 / 4, (9 / 4 + 6) / 2])
    assert model.set_params(out_of_bounds="clip").predict([9]) == [6]
    with pytest.raises(ValueError, match="9 is outside the training range, 1 to 5"):
        model.set_params(out_of_bounds="raise").predict([9])


@pytest.mark.parametrize(
    ("method", "low"),
    # Platt's targets are 5/6 and 1/6, so the rows at x = 0 average (3·1/6 + 5/6) / 4.
    [("isotonic", 1 / 4), ("sigmoid", 1 / 3), ("temperature", 1 / 4)],
)
def test_a_frozen_model_is_calibrated_to_the_observed_shares(method, low):
    inner = frozen()
    model = CalibratedClassifierCV(inner, method=method).fit(X, Y)
    assert_allclose(model.predict_proba([[0], [1]]), [[1 - low, low], [low, 1 - low]], atol=1e-6)
    assert model.calibrated_classifiers_[0].estimator is inner is clone(model).estimator


def test_only_a_fitted_model_can_be_frozen():
    with pytest.raises(NotFittedError, match="before you freeze it"):
        CalibratedClassifierCV(FrozenEstimator(LogisticRegression())).fit(X, Y)


def test_the_curve_gives_the_share_and_mean_of_each_filled_bin():
    shares, means = calibration_curve(list("aabbb"), [0.1, 0.2, 0.15, 0.9, 1], pos_label="b")
    assert_allclose([shares, means], [[1 / 3, 1], [0.15, 0.95]])
    with pytest.raises(ValueError, match="from 0 to 1"):
        calibration_curve([0, 1], [0.2, 1.2])


def test_one_map_can_be_fitted_on_splits_that_leave_rows_untested():
    rows, labels = np.tile(X, (4, 1)), np.tile(Y, 4)
    model = CalibratedClassifierCV(GaussianNB(), method="isotonic", cv=TimeSeriesSplit(3), ensemble=False)
    assert_allclose(model.fit(rows, labels).predict_proba([[0], [1]])[:, 1], [0.25, 0.75], atol=1e-6)


@pytest.mark.parametrize("method", ["sigmoid", "isotonic", "temperature"])
def test_a_pipeline_over_a_table_is_calibrated_and_saved(method):
    table, species = PENGUINS.drop("species"), PENGUINS["species"]
    model = CalibratedClassifierCV(on_table(GaussianNB()), method=method, cv=2)
    model.fit(table, species, sample_weight=np.arange(len(table)) % 3)
    assert model.score(table, species) > 0.7
    assert model.feature_names_in_.tolist() == table.columns
    assert_array_equal(from_text(to_text(model, {}))[0].predict_proba(table), model.predict_proba(table))


def test_a_frozen_model_is_saved_with_its_fit():
    loaded, _ = from_text(to_text(CalibratedClassifierCV(frozen(), method="isotonic").fit(X, Y), {}))
    assert_allclose(loaded.fit(X, Y).predict_proba([[1]]), [[0.25, 0.75]])
