import numpy as np
import pytest

from pyml.cluster import DBSCAN
from pyml.datasets import load_iris
from tests.support.memory import peak_megabytes


def test_core_border_and_noise_by_hand():
    # 3 is a border point of both clusters, and goes to the one whose core point comes first.
    x = np.array([9, 3, 4, 4.5, 5, 1, 1.5, 2])
    model = DBSCAN(1, min_samples=4).fit(x[:, None])
    assert model.labels_.tolist() == [-1, 0, 0, 0, 0, 1, 1, 1]
    assert model.core_sample_indices_.tolist() == [2, 7]
    assert model.components_.tolist() == [[4], [2]]


def test_a_weight_counts_as_copies():
    assert DBSCAN(1, min_samples=3).fit_predict([[0], [5]], sample_weight=[3, 2]).tolist() == [0, -1]


@pytest.mark.parametrize(
    ("eps", "min_samples", "sizes"),
    [(0.3, 3, [67, 38, 3, 6, 4, 14, 7, 3, 3, 5]), (0.3, 5, [96, 37, 12, 5]), (0.5, 10, [30, 48, 72])],
)
def test_pairs_at_exactly_eps_fall_as_in_scikit_learn_on_every_platform(eps, min_samples, sizes):
    labels = DBSCAN(eps, min_samples=min_samples).fit_predict(load_iris(return_X_y=True)[0])
    assert np.bincount(labels + 1).tolist() == sizes


def test_memory_does_not_grow_with_the_number_of_pairs():
    X = np.random.default_rng(0).normal(size=(4000, 2))
    # Every pair is within eps, and even one byte for each would be 16 MB.
    assert peak_megabytes(lambda: DBSCAN(100).fit(X))[1] < 10
