"""The cards of clusters, their names, and the export of a file's own rows with their results."""

import json

import numpy as np
import pytest

from tests.support.own_files import customers, from_csv, opened_as
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call

# Two groups that cannot be missed. The means are 105 and 40, against 66 of all five.
SHOPPERS = {
    "who": ["=Ann", "Bo", "Cy", "Di", "Ed"],
    "income": ["$100", "$110", "$38", "$40", "$42"],
    "born": [1961, 1963, 1964, 1965, 1966],
    "town": ["Bonn", "Bonn", "Bonn", "Kiel", "Kiel"],
}
TWO = {"model": "hierarchical", "n_clusters": "2", "data.drop": '["who"]', "prep.scale": "false"}


def cards(settings):
    return sorted(call("picture", settings, kind="segments").cards, key=lambda card: card.subtitle)


def rows(settings):
    return from_csv(call("export_rows", settings))


def test_a_card_gives_the_size_and_the_means_in_the_files_units():
    rich, _ = cards(opened_as(SHOPPERS, **TWO | {"prep.scale": "true", "data.drop": '["who", "town"]'}))
    assert rich.subtitle == "2 examples, 40%"
    assert [(each.label, each.own, each.overall, each.is_higher) for each in rich.traits] == [
        ("income", "105", "66", True),
        ("born", "1962", "1963.8", False),
    ]


def test_a_card_gives_the_share_of_a_category():
    rich, _ = cards(opened_as(SHOPPERS, **TWO))
    assert ("town = Bonn", "100%", "60%") in [(each.label, each.own, each.overall) for each in rich.traits]


def test_names_reach_the_cards_the_legend_and_the_rows():
    settings = opened_as(SHOPPERS, **TWO)
    number = cards(settings)[0].tone
    settings["segments.names"] = json.dumps(["@Rich" if index == number else "" for index in range(2)])
    assert [card.title for card in cards(settings)] == ["@Rich", f"Cluster {2 - number}"]
    assert [row["segment"] for row in rows(settings)] == ["'@Rich"] * 2 + [f"Cluster {2 - number}"] * 3
    named = {"data": "iris", "model": "kmeans", "segments.names": '["", "Small"]'}
    assert [key.label for key in call("run", named).main.plot.legend][:3] == [
        "Cluster 1",
        "Small",
        "Cluster 3",
    ]


def test_names_that_are_no_list_are_refused():
    with pytest.raises(ValueError, match="must list a name for each cluster"):
        cards(opened_as(SHOPPERS, **TWO, **{"segments.names": "Rich"}))


def test_the_rows_keep_their_cells_as_written_and_run_no_formula():
    first = rows(opened_as(SHOPPERS, **TWO))[0]
    assert list(first) == [*SHOPPERS, "prediction", "cluster"]
    assert (first["who"], first["income"]) == ("'=Ann", "$100")


def test_rows_outside_a_sample_have_no_cluster_where_the_model_has_no_rule_for_them():
    written = rows(opened_as(SHOPPERS, **TWO, **{"data.sample": "3"}))
    assert [row["cluster"] == "" for row in written] == [row["used_for"] == "nothing" for row in written]
    assert [row["used_for"] for row in written].count("training") == 3


def test_the_test_rows_give_the_test_score():
    settings = opened_as(customers(), "churn", model="logistic")
    tested = [row for row in rows(settings) if row["used_for"] == "test"]
    accuracy = next(score.test for score in call("run", settings).scores if score.metric == "accuracy")
    assert np.mean([row["prediction"] == row["churn"] for row in tested]) == pytest.approx(accuracy)


def test_the_rows_hold_the_outliers_of_the_fit():
    link = "data=iris&model=lof&contamination=0.1"
    assert [row["prediction"] for row in rows(link)].count("-1") == 15 == call("run", link).scores[0].train


@pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
def test_every_model_gives_a_result_for_every_row(model, task):
    written = rows(f"data={DATA_FOR[task]}&data.n=30&model={model}")
    assert len(written) == 30
    assert {"prediction", "pca0"} & written[0].keys()
    assert all(all(row.values()) for row in written)


def test_only_overlapping_clusters_get_the_caution():
    cloud = dict(zip("abcdef", np.random.default_rng(0).normal(size=(6, 120)).round(2), strict=True))
    assert [notice.kind for notice in call("review", opened_as(cloud, model="kmeans"))] == ["weak_clusters"]
    assert call("review", "v=2&data=iris&model=kmeans") == []
