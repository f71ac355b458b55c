import math

import numpy as np
import pytest

from pyml.cluster import DBSCAN
from pyml.metrics import adjusted_rand_score
from pyml.mixture import GaussianMixture
from pyml.workbench.lessons.figures.mixtures import EXAMPLES
from tests.support.course import say_all, says, shown
from tests.support.lesson_outputs import printed
from tests.support.lesson_scenes import scene

SLUG = "mixtures"
RESPONSIBILITY, BY_HAND, ELLIPSES, LIMIT, BIC, DENSITY, SHAPES, RINGS = range(8)


def test_the_responsibility_for_one_example():
    densities = np.exp(-np.array([1, 4]) / 2) / math.sqrt(2 * math.pi)
    facts = shown(SLUG, RESPONSIBILITY).facts
    assert facts["heights"] == pytest.approx(densities / 2)
    say_all("0.242 0.054 0.121 0.027 0.148", [*densities, *facts["heights"], facts["heights"].sum()])
    say_all("0.818 0.182", facts["shares"])
    say_all("0.5 0.332", [shown(SLUG, RESPONSIBILITY, c).facts["shares"][0] for c in ("x=1.5", "weight=0.1")])


def test_em_on_five_examples():
    found = [shown(SLUG, BY_HAND, f"iterations={count}").facts for count in range(13)]
    shares, (weights, means, deviations) = found[0]["shares"][:, 0], found[1]["mixture"]
    say_all("0.989 0.818 0.182 0.000 0.000 1.989", [*shares, shares.sum()])
    say_all("0.40 0.59 4.59", [weights[0], *means])
    assert deviations[1] > 1
    say_all("1.00 6.00 1.00", [*found[12]["mixture"][1], found[12]["shares"][2, 0]])
    likelihoods = np.array([facts["log_likelihood"] for facts in found])
    say_all("-18.65 -10.82 -9.85", likelihoods[[0, 1, 12]])
    assert (np.diff(likelihoods) > 0).all()


def test_the_library_ends_where_the_figure_does():
    start = {"weights_init": [0.5, 0.5], "means_init": [[0], [3]], "precisions_init": np.ones((2, 1, 1))}
    model = GaussianMixture(2, tol=1e-8, **start).fit(EXAMPLES[:, None])
    fitted = [model.weights_, model.means_.ravel(), np.sqrt(model.covariances_.ravel())]
    assert np.array(shown(SLUG, BY_HAND, "iterations=12").facts["mixture"]) == pytest.approx(
        np.array(fitted), abs=0.002
    )


def test_the_start_decides_whether_em_finds_the_species():
    ends = "view.step=74", "seed=2&view.step=10"
    assert [shown(SLUG, ELLIPSES, end).timeline.count for end in ends] == [74, 10]
    fits = [scene(SLUG, ELLIPSES, end) for end in ends]
    counts = [
        sum(np.bincount(fit.data.codes[fit.model.labels_ == j]).max() for j in range(3)) for fit in fits
    ]
    assert (counts, fits[0].prepared.X.shape) == ([324, 263], (344, 2))
    assert fits[0].model.score(fits[0].prepared.X) > fits[1].model.score(fits[1].prepared.X)
    kinds = [scene(SLUG, ELLIPSES, f"view.step={step}").moment.kind for step in (1, 2, 3)]
    assert kinds == ["start", "expectation", "maximisation"]


def test_narrow_components_assign_as_k_means_does():
    shares = [shown(SLUG, LIMIT, f"deviation={width}").facts["shares"][0] for width in (1, 0.5, 0.1)]
    say_all("0.818 0.998 1.000", shares)
    says("0.1", math.sqrt(3 / 2 / -math.log(shown(SLUG, LIMIT, "deviation=0.1").facts["shares"][1])))


def test_bic_chooses_three_components():
    fits = [scene(SLUG, BIC, f"n_components={k}") for k in (2, 3, 4)]
    X = fits[0].prepared.X
    say_all("1,692 1,637 1,658", [fit.model.bic(X) for fit in fits])
    penalties = [fit.model.bic(X) + 2 * len(X) * fit.model.score(X) for fit in fits]
    assert np.diff(penalties) == pytest.approx(6 * math.log(344))
    says("35", penalties[1] - penalties[0])


def test_dbscan_by_hand_and_on_the_arcs():
    model = DBSCAN(1, min_samples=3).fit([[0], [1], [2], [3], [8]])
    assert (model.labels_.tolist(), model.core_sample_indices_.tolist()) == ([0, 0, 0, 0, -1], [1, 2])
    models = [scene(SLUG, DENSITY, changes).model for changes in ("", "eps=0.3", "eps=0.7")]
    say_all("0.5 0.3 0.7", [model.eps for model in models])
    assert [model.labels_.max() + 1 for model in models] == [2, 6, 1]
    assert (models[0].labels_ < 0).sum() == 2


def test_each_method_finds_the_shape_that_it_assumes():
    round_, long, unequal, arcs = (
        shown(SLUG, SHAPES, f"shape={shape}").facts["agreements"]
        for shape in ("round", "long", "unequal", "moons")
    )
    assert round_[0] == round_[1] == 1 > round_[2] > 0.95
    say_all("50% 61% 86% 86% 100%", [long[0], unequal[2], *arcs])
    assert min(long[1], unequal[1]) > 0.98 > 0.95 > unequal[0]


def test_dbscan_follows_the_rings_until_its_radius_joins_them():
    fitted = scene(SLUG, RINGS)
    assert adjusted_rand_score(fitted.data.codes, fitted.model.labels_) == 1
    assert not scene(SLUG, RINGS, "eps=2").model.labels_.any()


def test_the_code_finds_two_components():
    assert len(printed(SLUG).split("Weights [")[1].split("]")[0].split()) == 2
