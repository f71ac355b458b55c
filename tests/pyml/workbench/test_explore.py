"""The rankings, pictures and sorted rows of the Explore tab."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.workbench.calls.explore import calls
from tests.support.own_files import customers, opened_as
from tests.support.workbench import call

SMALL = {
    "size": [1, 2, 2, 3, 3, 3, 4, ""],
    "falls": [9.5, 7, 7, 2, 2, 2, 1, 0],
    "shop": ["b", "b", "b", "A", "A", "A", "A", ""],
    "bought": ["no", "no", "yes", "yes", "no", "yes", "yes", "no"],
}


def bars_of(panel):
    return panel.plot.layers[0]


def test_each_pair_of_kinds_has_its_measure_and_the_strongest_comes_first():
    entries = call("rank_pairs", opened_as(SMALL, "bought")).entries
    assert (entries[0].name, entries[0].other, entries[0].measure) == ("size", "falls", "rank correlation")
    assert entries[0].value == pytest.approx(-1)
    target, *others = call("rank_columns", opened_as(SMALL, "bought")).entries
    assert (target.name, target.kind) == ("bought", "target")
    measures = {"size": "correlation ratio", "falls": "correlation ratio", "shop": "Cramér's V"}
    assert {entry.name: entry.measure for entry in others} == measures


def test_an_id_is_not_ranked_and_without_a_target_nothing_is():
    entries = call("rank_columns", opened_as(customers(), "churn")).entries
    assert [entry.name for entry in entries[:2]] == ["churn", "age"]
    assert (entries[-1].name, entries[-1].value) == ("customer_id", None)
    assert [entry.name for entry in call("rank_columns", opened_as(SMALL)).entries] == list(SMALL)


def test_a_histogram_is_split_by_the_target_and_counts_what_it_cannot_draw():
    counts, shares = call("column_pictures", opened_as(SMALL, "bought"), column="size")
    bars = bars_of(counts)
    drawn = zip(((bars.x1 + bars.x2) / 2).round(6), bars.tones, bars.y2 - bars.y1, strict=True)
    assert sorted(drawn) == [(1, 0, 1), (2, 0, 1), (2, 1, 1), (3, 0, 1), (3, 1, 2), (4, 1, 1)]
    assert counts.plot.caption == "7 rows. Not drawn: 1 with a missing value."
    assert_allclose(bars_of(shares).y2 - bars_of(shares).y1, [100, 50, 50, 100 / 3, 200 / 3, 100])


def test_a_far_value_does_not_squeeze_the_histogram():
    [panel] = call(
        "column_pictures", opened_as({"v": [*np.arange(999) / 10, 1e9], "w": [1] * 1000}), column="v"
    )
    assert panel.plot.x.domain[1] < 110
    assert panel.plot.caption == "999 rows. Not drawn: 1 far outside this range."


def test_box_plots_mark_each_median():
    [panel] = call("pair_pictures", opened_as(SMALL), column="shop", other="falls")
    assert panel.plot.y.names == ["b", "A", "(missing)"]
    assert_allclose(panel.plot.layers[-1].x1, [7, 2, 0])


@pytest.mark.parametrize("target", ["churn", "spend", None])
def test_every_kind_of_column_has_pictures(target):
    odd = {
        "same": [7] * 60,
        "empty": [""] * 60,
        "note": [f"a long remark with number {n} in it" for n in range(60)],
    }
    settings = opened_as(customers(60) | odd, target, **{"data.derive": '{"nothing": "1 / 0"}'})
    names = ["age", "plan", "joined", "spend", "churn", "nothing", *odd]
    for name in names:
        panels = call("column_pictures", settings, column=name)
        for other in names:
            panels += call("pair_pictures", settings, column=name, other=other)
        assert all(np.isfinite([*panel.plot.x.domain, *panel.plot.y.domain]).all() for panel in panels)
        assert all(
            abs(entry.value or 0) <= 1 + 1e-9 for entry in call("rank_pairs", settings, column=name).entries
        )


def test_a_large_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(calls, "MOST_RANKED_ROWS", 100)
    monkeypatch.setattr(calls, "MOST_PAIRED_COLUMNS", 3)
    values = np.random.default_rng(0).normal(size=(6, 2500)).round(3)
    settings = opened_as(dict(zip("abcdef", values, strict=True)), "f")
    ranking = call("rank_pairs", settings)
    assert len(ranking.entries) == 3
    assert ranking.notes[0] == "Measured on a random sample of 100 of the 2,500 rows."
    assert "3 columns most associated with f" in ranking.notes[1]
    [panel] = call("pair_pictures", settings, column="a", other="b")
    assert panel.plot.caption == "A random sample of 2,000 of the 2,500 rows."


@pytest.mark.parametrize(
    ("sort", "descending", "lines"),
    [
        ("size", True, [8, 5, 6, 7, 3, 4, 9]),
        ("size", False, [3, 4, 5, 6, 7, 8, 9]),
        ("shop", False, [5, 6, 7, 8, 3, 4, 9]),
        ("gone", False, [3, 4, 5, 6, 7, 8, 9]),
    ],
)
def test_sorted_rows_keep_their_order_in_ties_and_put_missing_values_last(sort, descending, lines):
    settings = opened_as(SMALL, **{"data.filter": "falls < 9"})
    assert call("preview_rows", settings, sort=sort, descending=descending).places == lines


def test_free_text_is_drawn_by_its_length():
    reviews = ["it was " + "very " * (2 if row < 45 else 9) + ("good", "bad")[row % 2] for row in range(60)]
    settings = opened_as({"review": reviews, "x": range(60)}, **{"read.kinds": '{"review": "text"}'})
    [panel] = call("column_pictures", settings, column="review")
    assert bars_of(panel).tips == ["1 to 5 words: 45 rows", "11 to 20 words: 15 rows"]
