"""Each warning fires where its rule says, its cure works, and sound experiments get none."""

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.calls.warnings import leak, review
from pyml.workbench.catalog.data import SOURCES
from tests.support.own_files import customers, opened_as
from tests.support.workbench import call


def warned(settings):
    return {notice.kind: notice for notice in call("review", settings)}


def cured(settings, notice):
    return {key: text for key, text in {**settings, **notice.cures[0].changes}.items() if text is not None}


def noise(n=200, seed=1):
    random = np.random.default_rng(seed)
    return {name: random.normal(size=n).round(5) for name in ("a", "b", "c")}


def labelled(n=200):
    columns = noise(n)
    return columns | {"y": np.where(columns["a"] + columns["b"] > 0, "up", "down")}


@pytest.mark.parametrize("data", ["iris", "penguins"])
@pytest.mark.parametrize("model", ["logistic", "tree", "forest", "knn", "svm", "naive_bayes", "kmeans"])
def test_sensible_models_on_the_classics_get_no_warning(data, model):
    for seed in "012":
        assert warned({"data": data, "model": model, "seed": seed}) == {}


@pytest.mark.parametrize("data", [name for name, source in SOURCES.items() if source.kind == "generator"])
def test_generated_data_gets_no_warning(data):
    assert warned({"data": data}) == {}


def test_an_id_is_left_out_and_can_be_brought_back_and_left_out_again():
    settings = opened_as(customers(), "churn", model="logistic")
    left_out = warned(settings)["id_column"]
    assert left_out.columns == ("customer_id",)
    assert "does not see it" in left_out.message
    kept = cured(settings, left_out)
    in_use = warned(kept)["id_column"]
    assert "the model uses it" in in_use.message
    assert "id_column" not in warned(cured(kept, in_use))


def test_the_notes_say_which_columns_are_left_out_and_why():
    columns = customers() | {"blank": [""] * 160}
    chosen = {"data.drop": '["age"]', "split.by": "group", "split.column": "shop"}
    notes = call("run", opened_as(columns, "churn", **chosen)).notes
    expected = {
        "Left out by choice: age.",
        "Left out as empty: blank.",
        "Left out as the groups of the split: shop.",
    }
    assert expected <= set(notes)


@pytest.mark.parametrize(
    "leaking",
    [
        lambda is_up: np.where(is_up, "paid", "owed"),
        lambda is_up: is_up * 5 + np.linspace(0, 1, len(is_up)),
        lambda is_up: [f"{index}.5" if up else "" for index, up in enumerate(is_up)],
        lambda is_up: np.datetime64("2020-01-01") + (is_up * 400 + np.arange(len(is_up))).astype("m8[D]"),
    ],
    ids=["label", "number", "gap", "date"],
)
def test_a_column_that_gives_away_the_class_is_asked_about(leaking):
    columns = labelled()
    settings = opened_as(columns | {"after": leaking(columns["y"] == "up")}, "y")
    leak = warned(settings)["leak"]
    assert leak.columns == ("after",)
    assert leak.message.startswith("Does 'after' reveal 'y'? Alone it reaches a cross-validated balanced")
    assert "leak" not in warned(cured(settings, leak))


def test_a_leak_into_an_amount_is_found_by_fit_or_by_rank():
    columns = noise()
    nearly = warned(opened_as(columns | {"y": columns["a"] + 0.07 * columns["b"]}, "y"))["leak"]
    assert nearly.columns == ("a",)
    assert "R² of 0.99" in nearly.message
    steep = warned(opened_as(columns | {"y": np.exp(-6 * columns["c"])}, "y"))["leak"]
    assert "rank correlation of -1.000" in steep.message
    # The one column explains 1 / (1 + 0.2²) = 96% of the variance.
    assert "leak" not in warned(opened_as(columns | {"y": columns["a"] + 0.2 * columns["b"]}, "y"))


def test_no_leak_is_seen_in_an_only_column_or_in_a_rare_class():
    x = noise()["a"]
    assert "leak" not in warned(opened_as({"x": x, "y": 2 * x}, "y"))
    rare = ["rare" if index < 3 else "usual" for index in range(600)]
    assert "leak" not in warned(opened_as(noise(600) | {"y": rare}, "y"))


def test_the_search_for_leaks_is_not_repeated_for_another_model(monkeypatch):
    settings = opened_as(labelled(90) | {"copy": labelled(90)["y"]}, "y")
    first = warned(settings)["leak"]
    monkeypatch.setattr(review, "leaks", None)
    assert warned(settings | {"model": "knn", "seed": "4"})["leak"] == first


def test_repeated_rows_are_counted_and_can_be_dropped():
    columns = {name: np.concatenate([values, values[:80]]) for name, values in labelled().items()}
    settings = opened_as(columns, "y")
    notice = warned(settings)["duplicates"]
    split = run(review.finished_scene(settings)).prepared.split
    twins = len(set(split.test % 200) & set(split.train % 200))
    assert notice.message.startswith(f"{twins} of the 70 test rows")
    assert "duplicates" not in warned(cured(settings, notice))
    assert "80 repeated rows: left out." in call("run", cured(settings, notice)).notes


def test_rows_that_repeat_by_chance_are_no_duplicates():
    a, b, c = np.random.default_rng(0).integers(0, 4, (3, 400))
    assert "duplicates" not in warned(opened_as({"a": a, "b": b, "c": c, "y": a + b > c}, "y"))


def test_the_red_wine_file_has_duplicates(reference_data):
    content = (reference_data / "messy" / "winequality-red.csv").read_bytes()
    assert "duplicates" in warned(opened_as(content, "quality"))


@pytest.mark.parametrize(("n_rare", "fires"), [(19, True), (20, False)])
def test_a_class_is_rare_below_a_fifth_of_an_even_share(n_rare, fires):
    settings = opened_as(noise() | {"y": ["rare"] * n_rare + ["usual"] * (200 - n_rare)}, "y")
    assert ("imbalance" in warned(settings)) == fires
    if fires:
        assert warned(settings)["imbalance"].cures[0].changes == {"class_weight": "balanced"}
        assert warned(settings | {"model": "knn"})["imbalance"].cures == ()


def test_under_thirty_test_rows_are_few():
    assert "small_test_set" not in warned(opened_as(labelled(120), "y"))
    settings = opened_as(labelled(116), "y")
    notice = warned(settings)["small_test_set"]
    assert "29 test examples" in notice.message
    assert "small_test_set" not in warned(cured(settings, notice))
    assert "There is no test set" in warned(settings | {"split.test": "0"})["small_test_set"].message


@pytest.mark.parametrize("model", ["tree", "knn"])
def test_a_target_of_noise_is_no_better_than_the_baseline(model):
    unrelated = noise(seed=7)["a"]
    for y in (unrelated, unrelated > 0):
        assert "no_better_than_baseline" in warned(opened_as(noise() | {"y": y}, "y", model=model))


def test_a_drawing_of_one_class_asks_for_another():
    notices = warned({"data": "drawn", "data.points": "0,0,A;1,0,A;2,1,A;0,2,A"})
    assert "Pick another class" in notices["one_class"].message
    assert "no_better_than_baseline" not in notices


def test_a_lead_on_few_rows_is_doubted_and_not_denied():
    points = ";".join(f"{x},0,A;{x + 10},0,B" for x in range(4))
    settings = {"data": "drawn", "data.points": points}
    accuracy = call("run", settings).scores[0]
    assert (accuracy.test, accuracy.baseline) == (1, 0.5)
    assert "could be due to chance" in warned(settings)["no_better_than_baseline"].message
    on_one_spot = settings | {"data.points": ";".join(["0,0,A;0,0,B"] * 4)}
    assert "does no better" in warned(on_one_spot)["no_better_than_baseline"].message


def test_balanced_weights_are_not_blamed_for_their_accuracy():
    columns = noise(1000)
    y = columns["a"] + 0.8 * noise(1000, seed=3)["a"] > 2
    settings = opened_as(columns | {"y": y}, "y", model="logistic", class_weight="balanced")
    settings["goal.metric"] = "accuracy"
    accuracy = call("run", settings).scores[0]
    assert accuracy.test < accuracy.baseline
    assert "no_better_than_baseline" not in warned(settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"data.noise": "0.9", "model": "tree", "max_depth": "none"},
        {"data.noise": "0.9", "model": "knn", "n_neighbors": "1"},
        {"data.noise": "0.9", "model": "svm", "gamma": "100"},
        {"data": "sine", "data.n": "20", "data.noise": "0.4", "model": "linear", "prep.degree": "12"},
    ],
    ids=lambda settings: settings["model"],
)
def test_the_cure_for_overfitting_halves_the_gap(settings):
    before = call("run", settings).scores[0]
    after = call("run", cured(settings, warned(settings)["overfit"])).scores[0]
    assert after.train - after.test <= (before.train - before.test) / 2
    assert after.test >= before.test


def test_a_forest_is_not_blamed_for_its_training_score():
    settings = {"data.noise": "0.9", "model": "forest"}
    accuracy = call("run", settings).scores[0]
    assert accuracy.train - accuracy.test > 0.15
    assert "overfit" not in warned(settings)


@pytest.mark.parametrize("y", [["a"] * 40, [1.5] * 40, ["a"] * 39 + ["b"], [1e150, -1e150, 0.5, 3.5] * 10])
def test_degenerate_targets_are_reviewed_without_a_fault(y):
    assert "small_test_set" in warned(opened_as(noise(40) | {"same": [1] * 40, "y": y}, "y", model="knn"))


def left_out(columns, **settings):
    description = call("describe", opened_as(columns, "y", **settings))
    return {column.name: column.left_out for column in description.columns if column.left_out}


def repeated(columns, count):
    return {name: np.concatenate([values, values[:count]]) for name, values in columns.items()}


@pytest.mark.parametrize("count", [1, 60, 200])
@pytest.mark.parametrize("ids", [np.arange(200) + 7, 3 * np.arange(200), [f"K-{n}" for n in range(200)]])
def test_an_id_is_still_one_where_rows_are_repeated(ids, count):
    columns = repeated(labelled() | {"client_id": ids, "d": ["", "1.5"] * 100}, count)
    assert left_out(columns) == {"client_id": "id"}
    assert left_out(columns | {"line": range(200 + count)}) == {"client_id": "id", "line": "id"}


def test_a_value_that_different_rows_share_is_no_id():
    assert left_out(labelled() | {"shop_id": np.arange(200) % 150, "age": np.arange(200) % 80}) == {}


@pytest.mark.parametrize("ticks", [{}, {"data.drop": '["a","b","c"]'}, {"data.keep": '["id"]'}])
def test_the_same_rows_are_repeated_whatever_is_ticked(ticks):
    columns = repeated(labelled() | {"size": np.arange(200) % 3}, 80) | {"id": range(280)}
    settings = opened_as(columns, "y", **{"data.duplicates": "drop"}, **ticks)
    assert call("describe", settings).rows_in_use == 200


def test_twins_that_are_not_repeated_rows_get_no_button():
    columns = repeated(labelled(), 80) | {"d": noise(280)["a"]}
    assert warned(opened_as(columns, "y", **{"data.drop": '["d"]'}))["duplicates"].cures == ()


def test_a_text_that_gives_away_the_class_is_asked_about():
    columns = labelled()

    def with_remarks(words):
        remarks = [
            f"visit {n}: the guest told us that all was {word} this time" for n, word in enumerate(words)
        ]
        return opened_as(columns | {"remark": remarks}, "y")

    leak = warned(with_remarks(np.where(columns["y"] == "up", "fine", "awful")))["leak"]
    assert leak.columns == ("remark",)
    assert "leak" not in warned(with_remarks(np.where(columns["a"] > 0, "fine", "awful")))


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (lambda a, b, c: a + b, "'a' + 'b'"),
        (lambda a, b, c: (a + c - b).round(1), "'a' + 'c' − 'b'"),
        (lambda a, b, c: a * c, "'a' × 'c'"),
        (lambda a, b, c: b / c, "'b' / 'c'"),
    ],
)
def test_a_target_that_is_calculated_from_columns_is_asked_about(formula, text):
    columns = {name: 50 + 10 * values for name, values in noise().items()}
    y = formula(*columns.values())
    columns["b"] = ["" if index % 20 == 0 else value for index, value in enumerate(columns["b"])]
    others = {"tiny": noise(seed=4)["a"] / 100, "like_a": columns["a"] + 3 * noise(seed=4)["b"]}
    settings = opened_as(columns | others | {"y": y}, "y")
    leak = warned(settings)["leak"]
    assert f"It follows {text}. " in leak.message
    assert "leak" not in warned(cured(settings, leak))


def test_a_wide_table_is_searched_with_few_fits(monkeypatch):
    fits, fitting = [], leak.fitting
    monkeypatch.setattr(leak, "fitting", lambda *given: fits.append(given) or fitting(*given))
    columns = {
        f"c{n}": own for n, own in enumerate(np.random.default_rng(0).normal(size=(150, 120)).round(3))
    }
    assert warned(opened_as(columns | {"y": columns["c7"] + columns["c140"]}, "y"))["leak"].columns == (
        "c140",
        "c7",
    )
    assert warned(opened_as(columns | {"y": columns["c9"] > 0, "copy": columns["c9"] > 0}, "y"))["leak"]
    assert len(fits) < 20
