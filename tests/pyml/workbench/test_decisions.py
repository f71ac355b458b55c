"""A threshold, a calibration, a target scale and intervals hold in every answer, and never see a test row."""

import numpy as np
import pytest

from pyml._core.steps import run
from pyml._saving._file import from_text
from pyml.model_selection import StratifiedKFold, cross_val_predict
from pyml.workbench.calls.in_use import decision_facts
from pyml.workbench.common.errors import Refusal
from pyml.workbench.fitting import experiment, folds
from pyml.workbench.fitting.answers import Answers
from pyml.workbench.fitting.cost_curve import CostCurve
from pyml.workbench.fitting.goal import Costs
from pyml.workbench.results.decisions import reliability_of
from pyml.workbench.results.fitted_state import finished_scene
from tests.support.own_files import as_csv, from_csv, opened_as, remembered
from tests.support.workbench import call, concluded


def shoppers(n=600, seed=0):
    """About one in six buys. The price has noise in proportion to itself."""
    random = np.random.default_rng(seed)
    x, z = random.normal(size=(2, n)).round(3)
    buys = random.random(n) < 1 / (1 + np.exp(2.2 - 1.5 * x))
    price = np.exp(8 + 0.8 * x + random.normal(0, 0.2, n)).round()
    return {"x": x, "z": z, "buys": np.where(buys, "yes", "no"), "price": price}


def buying(columns=None, **goal):
    given = {f"goal.{key}": value for key, value in goal.items()}
    return opened_as(
        columns or shoppers(), "buys", v="2", model="logistic", **{"data.drop": "price"}, **given
    )


def pricing(columns=None, **settings):
    given = {"v": "2", "model": "linear", "data.drop": "buys"} | settings
    return opened_as(columns or shoppers(), "price", **given)


def scene_of(settings):
    return run(finished_scene(settings))


def on_test_rows(settings):
    return {score.metric: score.test for score in call("run", settings).scores}


def predicted(settings, columns, **arguments):
    return from_csv(
        call("predictions_csv", settings, file=remembered(as_csv(columns)), choices={}, **arguments)
    )


def warnings_of(settings):
    return {notice.kind: notice for notice in call("review", settings)}


def test_the_cheapest_threshold_by_hand():
    curve = CostCurve(positives=np.array([0.205, 0.6, 0.9]), negatives=np.array([0.105, 0.305, 0.405, 0.7]))
    assert [int(count) for count in curve.mistakes(0.6)] == [1, 1]
    # From 0.11 to 0.2 there are 3 false alarms and no miss; from 0.41 to 0.6, one of each.
    assert curve.cheapest(Costs(false_alarm=1, miss=10)) == 0.11
    assert curve.cheapest(Costs(false_alarm=1, miss=1)) == 0.5
    assert curve.cheapest(Costs(false_alarm=10, miss=1)) == 0.9


def test_the_best_threshold_is_the_cheapest_on_cross_validated_probabilities():
    scene = scene_of(buying(threshold="best", miss="8"))
    train, cv = scene.prepared.split.train, StratifiedKFold(5, shuffle=True, random_state=0)
    X, y = scene.plan.features.take(train), scene.data.y[train]
    chances = cross_val_predict(experiment.unfitted_pipeline(scene.plan), X, y, cv=cv, method="predict_proba")

    def cost(threshold):
        return ((chances[:, 1] >= threshold) & (y == "no")).sum() + 8 * (
            (chances[:, 1] < threshold) & (y == "yes")
        ).sum()

    assert cost(scene.post.threshold.value) <= min(map(cost, np.arange(101) / 100)) < cost(0.5)


def test_nothing_is_learned_from_the_test_rows():
    columns = shoppers()
    for settings_for in (
        lambda own: buying(own, threshold="best", miss="5", calibrate="true"),
        lambda own: pricing(own, **{"goal.interval": "0.8", "prep.target": "log"}),
    ):
        test = scene_of(settings_for(columns)).prepared.split.test
        spoiled = columns | {"x": columns["x"].copy()}
        spoiled["x"][test] *= -1
        new = shoppers(20, seed=1)
        assert predicted(settings_for(spoiled), new) == predicted(settings_for(columns), new)


def test_a_threshold_holds_in_scores_pictures_predictions_and_the_model_file():
    settings, new = buying(threshold="0.12"), shoppers(50, seed=1)
    plain = scene_of(buying())
    test = plain.prepared.split.test
    flagged = plain.final_model.predict_proba(plain.plan.features.take(test))[:, 1] >= 0.12
    right = flagged == (plain.data.y[test] == "yes")
    assert on_test_rows(settings)["accuracy"] == right.mean() != on_test_rows(buying())["accuracy"]
    assert f"{right.sum()} of the 150 test examples" in call("picture", settings, kind="confusion").caption
    [said] = call("run", settings).in_use
    assert said.message.startswith(
        f"Threshold 0.12 for 'yes'. It flags {flagged.sum()} of the 150 test examples"
    )
    low, usual = (call("run", own).main.plot.layers[0].tones.mean() for own in (settings, buying()))
    assert low > usual + 0.1
    rows = predicted(settings, new)
    assert [row["prediction"] == "yes" for row in rows] == [
        float(row["probability_yes"]) >= 0.12 for row in rows
    ]
    model = from_text(call("export_model", settings).decode()).model
    assert (model.predict(plain.plan.features.take(test)) == "yes").tolist() == flagged.tolist()


def test_a_file_is_ranked_and_counted():
    settings, new = buying(threshold="0.12"), shoppers(60, seed=1)
    ranked, in_order = predicted(settings, new), predicted(settings, new, ranked=False)
    assert [float(row["x"]) for row in in_order] == new["x"].tolist()
    assert ranked == sorted(in_order, key=lambda row: -float(row["probability_yes"]))
    assert [int(row["rank"]) for row in ranked] == list(range(1, 61))
    answer = call("predict_file", settings, file=remembered(as_csv(new)), choices={})
    count = sum(row["prediction"] == "yes" for row in ranked)
    assert answer.tally == f"{count} of 60 rows are predicted as 'yes', at a threshold of 0.12."
    column = answer.preview.header.index("x")
    assert [row[column] for row in answer.preview.rows] == [row["x"] for row in ranked[:50]]
    assert [float(row["x"]) for row in predicted(buying(), new)] == new["x"].tolist()


def test_another_goal_fits_nothing(monkeypatch):
    call("run", buying(threshold="best"))
    call("run", pricing(**{"goal.interval": "0.8"}))
    for module in (experiment, folds):
        monkeypatch.setattr(module, "fitting", lambda *_: pytest.fail("A model was fitted again."))
    for goal in ({"threshold": "0.3"}, {"threshold": "best", "miss": "20"}, {"calibrate": "true"}):
        call("run", buying(**goal))
        call("picture", buying(**goal), kind="cost_curve")
        call("picture", buying(**goal), kind="lift")
    call("run", pricing(**{"goal.interval": "0.9"}))


def test_the_folds_of_compare_follow_the_threshold():
    def recall(**goal):
        return call("run_trial", buying(**goal), fold=0, share=1, with_train=False)["validation"]["recall"]

    assert recall(threshold="0") == 1
    assert recall(threshold="best", miss="20") > recall() + 0.3
    comparison = concluded("compare", buying(threshold="0.2") | {"compare.models": "svm"})
    assert not any(standing.fault for standing in comparison.standings)


def test_a_trial_threshold_stays_in_diagnose_until_it_is_used():
    trial = buying() | {"view.threshold": "0.8", "view.positive": "no"}
    assert on_test_rows(trial) == on_test_rows(buying())
    [use] = call("picture", trial, kind="threshold").actions
    assert use.changes == {"goal.threshold": "0.8", "goal.positive": "no", "view.threshold": None}
    used = {key: text for key, text in (trial | use.changes).items() if text}
    assert call("picture", used, kind="confusion").caption == call("picture", trial, kind="confusion").caption


def test_an_old_link_cuts_the_second_class_though_the_first_is_rare():
    columns = shoppers()
    columns["buys"] = np.where(columns["buys"] == "yes", "buys", "leaves")
    settings = buying(columns) | {"view.threshold": "0.8"}
    assert call("picture", settings | {"v": "1"}, kind="threshold").x.label == "Probability of leaves"
    assert call("picture", settings, kind="threshold").x.label == "Probability of buys"


def test_a_model_without_probabilities_says_so_and_gains_them_by_calibration():
    settings = buying(threshold="0.12") | {"model": "svm"}
    assert call("run", settings).in_use == []
    cure = warnings_of(settings)["not_in_use"].cures[0]
    assert [said.kind for said in call("run", settings | cure.changes).in_use] == [
        "goal.threshold",
        "goal.calibrate",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("goal.threshold=12", "a probability from 0 to 1"),
        ("goal.miss=-1", "must be a cost"),
        ("goal.miss=0&goal.false_alarm=0", "cannot both"),
        ("data=iris&goal.threshold=0.3", "has 3 classes"),
        ("goal.interval=0.8", "target of numbers"),
        ("prep.target=log", "holds classes"),
        ("data=sine&goal.calibrate=true", "holds numbers"),
        ("data=sine&goal.interval=80", "such as 0.8"),
        ("data=sine&data.n=20&goal.interval=0.99", "at least 99 training rows"),
        ("data=sine&prep.target=log", "0 or less in"),
    ],
)
def test_what_cannot_apply_is_refused(settings, message):
    with pytest.raises(Refusal, match=message):
        call("run", settings)


def test_reliability_by_hand():
    stated = np.repeat([0.2, 0.9], 100)
    actual = np.repeat([1, 0, 1, 0], [20, 80, 50, 50])
    bins = reliability_of(Answers(np.arange(200), actual, actual, np.column_stack([1 - stated, stated])), 1)
    assert (bins.observed.tolist(), bins.counts.tolist()) == ([0.2, 0.5], [100, 100])
    assert bins.brier == pytest.approx((20 * 0.64 + 80 * 0.04 + 50 * 0.01 + 50 * 0.81) / 200)
    assert bins.gap == pytest.approx(0.2)
    assert bins.is_off


def test_balanced_weights_are_warned_of_and_calibration_mends_them():
    assert "miscalibrated" not in warnings_of(buying())
    settings = buying() | {"class_weight": "balanced"}
    mended = settings | warnings_of(settings)["miscalibrated"].cures[0].changes
    assert "miscalibrated" not in warnings_of(mended)
    before, after = (run(decision_facts(scene_of(own)))["brier"] for own in (settings, mended))
    assert after < 0.8 * before
    assert on_test_rows(mended)["auc"] == on_test_rows(settings)["auc"]


def test_a_funnel_leads_to_a_log_target_whose_intervals_cover_new_rows():
    settings = pricing(**{"goal.interval": "0.8"})
    logged = settings | warnings_of(settings)["residuals_fan_out"].cures[0].changes
    assert "residuals_fan_out" not in warnings_of(logged)
    rows = predicted(logged, shoppers(2000, seed=1))
    price, centre, lower, upper = (
        np.array([float(row[name]) for row in rows]) for name in ("price", "prediction", "lower", "upper")
    )
    assert ((lower <= price) & (price <= upper)).mean() == pytest.approx(0.8, abs=0.04)
    # The noise is normal on the log scale, where 80% lies within 1.28 standard deviations.
    assert upper / centre == pytest.approx(np.exp(1.28 * 0.2), rel=0.03)
    assert centre / lower == pytest.approx(upper / centre)
    assert on_test_rows(logged)["mae"] == pytest.approx(np.abs(price - centre).mean(), rel=0.25)


@pytest.mark.parametrize(
    "model", ["linear", "tree", "knn", "bagging", "gradient_boosting", "adaboost", "voting"]
)
def test_all_that_is_drawn_on_the_curve_is_in_the_units_of_the_file(model):
    columns = {name: values for name, values in shoppers(80).items() if name in ("x", "price")}
    settings = opened_as(columns, "price", model=model, **{"prep.target": "log", "goal.interval": "0.8"})
    layers = [*call("run", settings).main.plot.layers, *call("probe", settings, x=0, y=3000).layers]
    heights = [
        getattr(layer, name) for layer in layers for name in ("y", "y2", "low") if hasattr(layer, name)
    ]
    assert min(np.min(values) for values in heights) > 100


def test_one_extreme_row_on_a_log_scale_is_explained():
    columns = shoppers()
    settings = pricing(columns, **{"prep.target": "log"})
    assert "extrapolation" not in warnings_of(settings)
    columns["x"][scene_of(settings).prepared.split.test[0]] = 10
    assert warnings_of(pricing(columns, **{"prep.target": "log"}))["extrapolation"].message.startswith(
        "For 1 example"
    )


@pytest.mark.parametrize(
    "model",
    [
        {"model": "mlp", "max_iter": "100"},
        {"model": "voting", "members": "mlp,mlp", "members.0.max_iter": "100", "members.1.max_iter": "100"},
    ],
)
def test_a_network_learns_a_large_target_in_new_links(model):
    settings = pricing(shoppers(200), **model)
    assert on_test_rows(settings)["r2"] > 0.7 > 0 > on_test_rows(settings | {"v": "1"})["r2"]


def test_generated_data_gets_no_further_cards():
    kinds = {view.kind for link in ("data=moons", "data=sine") for view in call("run", link).views}
    assert not kinds & {"cost_curve", "lift", "reliability", "intervals"}


def test_what_leaves_the_threshold_out_says_so():
    plain, decided = buying(), buying(threshold="0.1")
    assert "before its" not in call("picture", plain, kind="sigmoid").caption
    assert call("picture", decided, kind="sigmoid").caption.endswith("the model before its threshold.")
    assert "before its" not in call("picture", decided, kind="confusion").caption
    assert "without a threshold" not in call("search_models", plain, outcomes=[]).method
    assert "without a threshold" in call("search_models", decided, outcomes=[]).method


def test_a_threshold_that_gives_up_accuracy_does_not_make_a_model_useless():
    x = np.random.default_rng(0).normal(size=200)
    columns = {"x": x.round(3), "buys": np.where(x + np.sin(np.arange(200)) > 0, "yes", "no")}
    settings = opened_as(columns, "buys", v="2", model="logistic", **{"goal.threshold": "0.001"})
    warned = {notice.kind: notice.message for notice in call("review", settings)}
    assert "no_better_than_baseline" not in warned
    assert "depends on the threshold" in warned["ranks_well"]
