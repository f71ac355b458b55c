import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.calls.workspace import picture
from pyml.workbench.lessons.figures.bias_variance import NOISE, TIMES, expected_error
from tests.support.course import figures_of, score, shown
from tooling.lessons import FOLDER, read_lesson

SLUG = "bias-variance"


def curves(index, kind, **changes):
    """The training and the held-out line of a workspace picture."""
    settings = figures_of(read_lesson(FOLDER / f"{SLUG}.md"))[index]["settings"] | changes
    return [layer for layer in run(picture(settings, kind)).layers if layer.type == "line"][:2]


def rounded(parts):
    return [round(size, 2) for size in (parts.squared_bias, parts.variance, parts.noise, parts.error)]


def test_underfitting_and_overfitting():
    line, fair, wild = (shown(SLUG, 0, f"prep.degree={degree}") for degree in (1, 5, 12))
    assert (line.rows["train"], line.rows["test"]) == (20, 20)
    assert score(line, "train") < 0.05
    assert [score(fair, "train"), score(fair), score(wild, "train")] == pytest.approx(
        [0.80, 0.70, 0.89], abs=0.005
    )
    assert score(wild) < 0


def test_the_line_has_bias_and_degree_14_has_variance():
    line, fair, wild = (shown(SLUG, 1, f"degree={degree}").facts["parts"] for degree in (1, 5, 14))
    assert (NOISE, len(TIMES), len(line.predictions)) == (0.6, 20, 30)
    assert line.squared_bias > 20 * line.variance
    assert rounded(fair)[2:] == [0.36, 0.48]
    assert rounded(wild) == [0.06, 0.94, 0.36, 1.36]


@pytest.mark.parametrize("family", ["degree", "k", "depth"])
def test_the_three_parts_sum_to_the_error_which_is_least_in_between(family):
    facts = shown(SLUG, 2, f"family={family}").facts
    assert facts["sizes"].sum(axis=0) == pytest.approx(facts["errors"])
    assert 1 < facts["best"] < len(facts["errors"])


def test_the_sum_is_the_error_of_numpys_own_fits_on_fresh_noise():
    random, times = np.random.default_rng(1), np.linspace(-3, 3, 500)
    recordings = random.normal(1.5 * np.sin(1.5 * TIMES), 0.6, (1000, len(TIMES)))
    readings = random.normal(1.5 * np.sin(1.5 * times), 0.6, (1000, len(times)))
    sums = shown(SLUG, 2).facts["sizes"].sum(axis=0)
    for degree in (1, 5, 9):
        predicted = np.vander(times, degree + 1) @ np.polyfit(TIMES, recordings.T, degree)
        errors = ((predicted.T - readings) ** 2).mean(axis=1)
        # The figure averages 30 recordings, so it may miss by three standard errors of such a mean.
        assert sums[degree - 1] == pytest.approx(errors.mean(), abs=3 * errors.std() / 30**0.5)


def test_which_way_each_dial_turns():
    degree, k, depth = (shown(SLUG, 2, f"family={family}").facts for family in ("degree", "k", "depth"))
    assert degree["best"] == 5
    assert (np.diff(degree["sizes"][2]) > 0).all()
    assert k["sizes"][2, 0] == pytest.approx(0.36, abs=0.02)
    assert k["sizes"][2, -1] < 0.1 < 0.8 < k["sizes"][1, -1]
    assert depth["sizes"][1, 2] < depth["sizes"][1, 0] / 10
    assert depth["sizes"][2].min() > 0.2
    assert depth["sizes"][2, -1] == pytest.approx(depth["sizes"][2, -2], abs=0.005)


def test_more_rows_cure_variance_and_not_bias():
    _, held_out = curves(3, "learning_curve")
    assert held_out.x[[0, -1]].tolist() == [18, 180]
    assert held_out.y[0] < 0
    assert round(held_out.y[-1], 2) == 0.77
    assert all(np.abs(line.y).max() < 0.15 for line in curves(3, "learning_curve", **{"prep.degree": "1"}))
    assert all(abs(score(shown(SLUG, 6, f"data.n={rows}"))) < 0.05 for rows in (50, 5000))


def test_a_penalty_trades_variance_for_bias():
    none, small, large = (shown(SLUG, 4, f"alpha={alpha}").facts["parts"] for alpha in (0, 0.01, 100))
    assert (rounded(none)[1::2], rounded(small)[1::2]) == ([0.94, 1.36], [0.14, 0.52])
    assert large.squared_bias > 20 * large.variance


def test_early_stopping():
    train, test = curves(5, "loss_by_round")
    assert (np.diff(train.y) < 0).all()
    assert test.x[test.y.argmin()] < 30
    assert round(test.y[-1], 2) == 0.81
    _, stopped = curves(5, "loss_by_round", n_iter_no_change="10")
    assert (stopped.x[-1], round(stopped.y[-1], 2)) == (21, 0.65)


@pytest.mark.parametrize("seed", range(5))
def test_the_exercises_parts_add_up(seed):
    drawn = expected_error(np.random.default_rng(seed))
    assert sum(float(drawn.values[part]) for part in ("bias", "variance", "noise")) == drawn.answer
