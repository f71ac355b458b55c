import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pyml.workbench.lessons.figures.model_selection import KEPT, KS, birds, count_of_fits
from tests.support.course import says, shown

SLUG = "model-selection"
THREE_SETS, FOLDS, SPREAD, GRID, USELESS, MANY_USELESS = range(6)


def test_one_validation_set_chooses_by_chance():
    first, second, third = (shown(SLUG, THREE_SETS, f"seed={seed}") for seed in (0, 3, 5))
    assert [key.label for key in first.pictures[0].legend] == ["Training: 200", "Validation: 50", "Test: 83"]
    assert [result.facts["best"] for result in (first, second, third)] == [9, 25, 3]
    says("98%", first.facts["scores"].max())
    says("92%", second.facts["scores"].max())


def test_the_five_folds():
    scores = shown(SLUG, FOLDS, "fold=5").facts["scores"]
    assert 100 * scores == pytest.approx([98, 82, 94, 88, 90])
    says("90.4%", scores.mean())


def test_the_spread_of_a_score():
    facts = shown(SLUG, SPREAD).facts
    says("82%", facts["single"].min())
    says("98%", facts["single"].max())
    says("88.0%", facts["means"].min())
    says("90.8%", facts["means"].max())
    says("0.9", facts["means"].mean())


@pytest.mark.parametrize(("count", "text"), [(50, "0.042"), (250, "0.019"), (83, "0.03")])
def test_the_standard_error_is_that_of_simulated_scores(count, text):
    says(text, np.random.default_rng(0).binomial(count, 0.9, 1_000_000).std() / count)


def test_the_grid_search_and_its_one_test():
    facts = shown(SLUG, GRID, "test=true").facts
    means = facts["scores"].mean(axis=2)
    assert (facts["best"], facts["scores"].size) == (("all 4", 9), 160)
    says("92.8%", means.max())
    says("92.4%", means[3, KS.index(15)])
    says("76.4%", means[1, KS.index(15)])
    says("90.4%", facts["test"])
    assert "mean 76.4%" in shown(SLUG, GRID, "features=depth&k=15").readout
    assert "75 of 83" in shown(SLUG, GRID, "features=depth&k=15&test=true").readout


def test_the_best_row_of_the_grid_is_that_of_scikit_learn():
    (X, y), facts = birds(), shown(SLUG, GRID, "test=true").facts
    model = make_pipeline(StandardScaler(), KNeighborsClassifier())
    search = GridSearchCV(model, {"kneighborsclassifier__n_neighbors": KS}, cv=KFold(5)).fit(
        X[:KEPT], y[:KEPT]
    )
    assert facts["scores"][3].mean(axis=1) == pytest.approx(search.cv_results_["mean_test_score"])
    assert facts["test"] == pytest.approx(search.score(X[KEPT:], y[KEPT:]))


def test_the_best_useless_model_is_optimistic_and_more_so_among_more():
    result = shown(SLUG, USELESS)
    says("68%", result.facts["validation"])
    says("48%", result.facts["test"])
    assert result.pictures[1].layers[1].y.max() > 60
    means = np.array(
        [
            [list(shown(SLUG, USELESS, f"models={count}&seed={seed}").facts.values()) for seed in range(21)]
            for count in (1, 10, 200)
        ]
    ).mean(axis=1)
    assert (np.diff(means[:, 0]) > 0.05).all()
    assert [means[0, 0], *means[:, 1]] == pytest.approx([0.5] * 4, abs=0.04)
    assert shown(SLUG, MANY_USELESS).facts["test"] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_counts_every_fit(seed):
    drawn = count_of_fits(np.random.default_rng(seed))
    sizes = [int(drawn.values[name]) for name in ("first", "second", "folds")]
    assert drawn.answer == len(list(np.ndindex(*sizes))) + 1
