import numpy as np
import pytest

from pyml.workbench.lessons.figures.regularisation_choice import correlated
from pyml.workbench.lessons.framework import named
from tests.support.course import says, shown
from tests.support.lesson_outputs import first_layer, picture, printed

SLUG = "regularisation"
WAVE, ONE_SLOPE, PATHS, CONSTRAINTS, CORRELATED, CHOICE, DIRECTIONS, CARS = range(8)


def test_a_small_penalty_stops_the_polynomial_overfitting():
    free, small, large = (shown(SLUG, WAVE, f"lambda={penalty}").facts for penalty in (0, 0.01, 1000))
    says("0.09", free["train"])
    says("2.29", free["validation"])
    says("0.21", small["train"])
    says("0.45", small["validation"])
    assert small["largest"] < 5 < 2000 < free["largest"]
    assert large["train"] > 1
    tried = named("regularisation.wave").controls[0].values
    says("0.01", min(tried, key=lambda each: shown(SLUG, WAVE, f"lambda={each}").facts["validation"]))


@pytest.mark.parametrize(
    ("penalty", "ridge", "lasso"), [(0, "2.0", "2.0"), (2, "1.0", "1.5"), (8, "0.4", "0.0")]
)
def test_one_slope(penalty, ridge, lasso):
    slopes = shown(SLUG, ONE_SLOPE, f"lambda={penalty}").facts["slopes"]
    assert slopes == pytest.approx([4 / (2 + penalty), max(2 - penalty / 4, 0)])
    says(ridge, slopes[0])
    says(lasso, slopes[1])


def test_the_lasso_drops_columns_and_ridge_does_not():
    facts = shown(SLUG, PATHS, "lambda=2000").facts
    assert facts["kept"] == ["weight", "year"]
    ridge = facts["weights"][0]
    assert ridge.all()
    assert (ridge[0] * ridge[-1] < 0).any()
    assert (np.abs(ridge).max(axis=0) > 2 * np.abs(ridge[0])).any()
    assert (np.diff((ridge**2).sum(axis=1)) < 0).all()
    assert first_layer(picture(SLUG, CARS, "coefficients"), "boxes").x2.all()


def test_the_lasso_stays_in_its_corner():
    for place in ("0.5,2.5", "-1,3", "0,2", "0.8,3.5"):
        ridge, lasso = shown(SLUG, CONSTRAINTS, f"free={place}").facts["fits"]
        assert ridge.all()
        assert lasso[0] == 0 < lasso[1]
    assert shown(SLUG, CONSTRAINTS, "free=2,2.5").facts["fits"].all()


def test_ridge_keeps_least_of_the_narrow_direction():
    facts = shown(SLUG, DIRECTIONS).facts
    assert facts["kept"] == pytest.approx(facts["scatters"] / (facts["scatters"] + 10))
    assert facts["kept"].round(2).tolist() == [0.85, 0.33]


def test_the_lasso_picks_between_correlated_features_by_chance():
    says("0.99", np.mean([np.corrcoef(correlated(seed)[0].T)[0, 1] for seed in range(40)]))
    facts, free = shown(SLUG, CORRELATED).facts, shown(SLUG, CORRELATED, "lambda=0").facts
    assert facts["dropped"].tolist() == [[0, 0], [13, 15]]
    assert 5 * facts["spreads"][0] < facts["spreads"][1] < free["spreads"][1]


@pytest.mark.parametrize("seed", range(4))
def test_each_choice_wins_somewhere(seed):
    few, many = (shown(SLUG, CHOICE, f"truth={truth}&seed={seed}").facts for truth in ("few", "all"))
    assert few["subset"] < few["lowest"][1] < few["lowest"][0] < few["plain"]
    assert many["lowest"][0] < many["lowest"][1] < many["plain"]
    assert (few["lowest"] < few["curves"][:, [0, -1]].min(axis=1)).all()
    ample = shown(SLUG, CHOICE, f"rows=500&seed={seed}").facts
    assert ample["plain"] < 1.05 * ample["lowest"].min()


def test_the_code_prints_the_worked_values():
    assert printed(SLUG).splitlines() == [
        "λ = 0: ridge 2.0, lasso 2.0",
        "λ = 2: ridge 1.0, lasso 1.5",
        "λ = 8: ridge 0.4, lasso 0.0",
    ]
