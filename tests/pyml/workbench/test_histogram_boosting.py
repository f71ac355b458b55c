"""Histogram boosting in the workspace, where missing values and categories reach the model as they are."""

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.data import file_cache
from pyml.workbench.results.fitted_state import scene_for
from tests.support.workbench import call

TOWNS = ["Ash", "Birch", "Cedar", "Elm"]


def settings_for(rows, **more):
    content = "\n".join(["size,town,price", *(",".join(map(str, row)) for row in rows)]).encode()
    file_cache.remember(key := f"{hash(content) % 16**8:032x}", content)
    data = {"data": "file", "data.file": key, "data.target": "price", "data.task": "regression"}
    return data | {"model": "hist_boosting", "split.test": "0", "max_iter": "1", "max_leaf_nodes": "2"} | more


def root_of(settings):
    root, yes, no = call("picture", settings, kind="newest_tree").nodes
    return f"{root.label} {root.test}", yes.rows, no.rows


def test_a_category_stays_one_feature_and_a_missing_number_stays_missing():
    rows = [(i % 7 if i % 5 else "", TOWNS[i % 4] if i % 9 else "", i) for i in range(90)]
    scene = run(scene_for(settings_for(rows)))
    expected = [
        (TOWNS.index(town) if town else np.nan, np.nan if size == "" else size) for size, town, _ in rows
    ]
    np.testing.assert_array_equal(scene.prepared.X, expected)
    assert scene.model.is_categorical_.tolist() == [True, False]


def test_a_split_of_categories_names_them():
    rows = [(i % 7, TOWNS[i % 4], 10 * (i % 2)) for i in range(120)]
    assert root_of(settings_for(rows)) in [
        (f"town in {{{two}}}", 60, 60) for two in ("Ash, Cedar", "Birch, Elm")
    ]


@pytest.mark.parametrize(
    ("prices", "expected"),
    [
        ((0, 9, 0), ("size ≤ 1.5 or missing", 80, 40)),
        ((0, 9, 9), ("size ≤ 1.5", 40, 80)),
        ((0, 0, 9), ("size is known", 80, 40)),
    ],
)
def test_a_split_says_where_missing_values_go(prices, expected):
    rows = [(size, "Ash", price) for size, price in zip((1, 2, ""), prices, strict=True)] * 40
    assert root_of(settings_for(rows)) == expected


@pytest.mark.parametrize("more", [{"prep.pca": "2"}, {"prep.select": "2"}, {"prep.degree": "2"}])
def test_a_step_that_needs_numbers_gets_imputed_and_one_hot_columns(more):
    rows = [(i % 7 if i % 5 else "", TOWNS[i % 4], i) for i in range(90)]
    scene = run(scene_for(settings_for(rows, **more)))
    assert np.isfinite(scene.prepared.X).all()
    assert scene.model.is_categorical_ is None


def test_a_projection_places_rows_with_missing_values():
    plane = run(
        run(
            scene_for({"data": "penguins", "model": "hist_boosting", "max_iter": "2", "view.axes": "pca"})
        ).plane()
    )
    assert np.isfinite(plane.project(np.arange(344))).all()
