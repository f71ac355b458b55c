"""The formula that lecture mode shows for each step."""

import pytest

from pyml.workbench.calls.lecture import _FORMULAS
from pyml.workbench.views.shared import registry
from tests.support.workbench import call


def test_every_kind_of_step_that_has_a_sentence_has_a_formula():
    registry.every_kind("side")
    told = {offer.name for offer in registry._offers if offer.use == "narrator"}
    assert told - {kind for formula in _FORMULAS for kind in formula.kinds} == set()


@pytest.mark.parametrize(
    ("link", "part"),
    [
        ("model=tree&view.step=1", r"1 - \sum_k p_k^2"),
        ("model=tree&criterion=entropy", r"\log_2"),
        ("model=tree&data=sine", r"(y_i - \bar y)^2"),
        ("model=kmeans&view.step=2", r"c_i = \arg\min"),
        ("model=kmeans&view.step=3", r"\mu_k = "),
        ("model=hierarchical&linkage=complete", r"\max_"),
        ("model=adaboost&n_estimators=2&data.classes=3", r"\ln(K - 1)"),
        ("model=voting&voting=hard", "h_m(x) = k"),
        ("model=gradient_descent&max_iter=2", r"\eta\, \nabla L"),
        ("model=mlp&max_iter=2", r"\delta_j"),
        ("model=ridge&data=line", r"\alpha \|w\|^2"),
        ("model=lof", "LOF"),
        ("model=knn", "y_i = c"),
        ("model=naive_bayes", r"\prod_j"),
    ],
)
def test_the_formula_follows_the_step_and_the_settings(link, part):
    assert part in " ".join(call("step_formula", f"{link}&data.n=40"))
