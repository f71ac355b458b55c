"""The search for the best model: what it tries, what it prefers, and that it never sees a test row."""

import json
from dataclasses import replace

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.cli import main, ranking
from pyml.workbench.fitting.plan import planning
from pyml.workbench.fitting.split import split_rows
from pyml.workbench.studies.search import rounds
from pyml.workbench.studies.search.candidates import Recipe, average_of, members_of, recipes_for
from pyml.workbench.studies.search.leaderboard import leaderboard
from pyml.workbench.studies.search.rounds import Candidate, designing, ranked
from pyml.workbench.studies.study import Verdict
from tests.support.own_files import as_csv, opened_as
from tests.support.workbench import call

FEW_FOLDS = {"split.folds": "2"}


@pytest.fixture
def quick(monkeypatch):
    """Three small recipes in place of the real ones, which take many seconds."""

    def recipes(task, n_rows):
        linear = ("logistic", "C=0.01") if task == "classification" else ("ridge", "alpha=1000")
        return [
            Recipe(linear[0], "linear", ("", linear[1])),
            Recipe("tree", "tree", ("max_depth=1", "max_depth=3")),
            Recipe("hist_boosting", "boosting", ("max_iter=2&min_samples_leaf=5",)),
        ]

    monkeypatch.setattr(rounds, "recipes_for", recipes)


def columns(task, n=80):
    random = np.random.default_rng(0)
    x, kind = random.normal(size=n).round(3), random.choice(list("abc"), n)
    amount = (x + (kind == "a") + random.normal(0, 0.4, n)).round(3)
    return {"x": x, "kind": kind, "y": amount if task == "regression" else np.where(amount > 0.3, "up", "no")}


def searched_as_in_page(settings):
    outcomes = []
    while not (board := call("search_models", settings, outcomes=outcomes)).is_finished:
        added = board.batches[len(outcomes) :]
        outcomes += [[call("run_trial", **vars(trial)) for trial in batch] for batch in added]
    return board, outcomes


def imagined(design, score):
    """Run a search without fitting: `score` gives a trial's accuracy from its settings."""
    verdicts = []
    while not (board := leaderboard(design, verdicts)).is_finished:
        for batch in board.batches[len(verdicts) :]:
            scores = [{"accuracy": score(trial.settings), "log_loss": 0.5} for trial in batch]
            verdicts.append(Verdict([{"validation": each} for each in scores]))
    return board, rounds.rounds_so_far(design, verdicts)


def candidate(name, accuracies, log_loss=None, n_rows=100):
    loss = {} if log_loss is None else {"log_loss": log_loss}
    outcomes = [{"validation": {"accuracy": accuracy} | loss} for accuracy in accuracies]
    return Candidate({"model": name}, n_rows, Verdict(outcomes))


def order_of(*candidates):
    return [each.own["model"] for each in ranked(candidates, "accuracy")]


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_other_test_rows_change_no_score_and_no_choice(quick, task):
    table = columns(task)
    settings = opened_as(table, "y", **FEW_FOLDS)
    test = split_rows(run(planning(settings))).test
    table["x"][test], table["kind"][test] = 1e6, "z"
    if task == "regression":  # Classes must stay, because they stratify the split.
        table["y"][test] = -1e6
    other = opened_as(table, "y", **FEW_FOLDS)
    assert split_rows(run(planning(other))).test.tolist() == test.tolist()
    (board, outcomes), (other_board, other_outcomes) = map(searched_as_in_page, (settings, other))
    assert "voting" in [line.model for line in board.standings]
    assert not any(line.fault for line in board.standings)
    assert (outcomes, board.standings, board.best) == (
        other_outcomes,
        other_board.standings,
        other_board.best,
    )


def test_after_a_sample_the_leaders_are_scored_again_on_all_rows(quick, monkeypatch):
    settings = opened_as(columns("regression", 81), "y", **FEW_FOLDS)
    whole, _ = searched_as_in_page(settings)
    monkeypatch.setattr(rounds, "_ROWS_TO_COMPARE", 20)
    sampled, outcomes = searched_as_in_page(settings)
    assert sampled.standings == whole.standings
    assert [batch[0].share for batch in sampled.batches[:4]] == [20 / 30] * 3 + [1]
    assert outcomes[3] not in outcomes[:3]


def test_of_two_that_the_main_score_cannot_tell_apart_the_better_probabilities_win():
    # The leader has the mean 0.90 and the standard deviation 0.02·√2, so its standard error is 0.02.
    leader = candidate("leader", [0.88, 0.92], log_loss=0.6)
    near, far = candidate("near", [0.885] * 2, log_loss=0.3), candidate("far", [0.875] * 2, log_loss=0.1)
    assert order_of(leader, far, near, candidate("no probabilities", [0.89] * 2)) == [
        *("near", "leader", "no probabilities", "far")
    ]


def test_a_score_on_a_sample_never_outranks_one_on_more_rows():
    assert order_of(candidate("sample", [1, 1], n_rows=10), candidate("all", [0.7, 0.7])) == ["all", "sample"]


@pytest.mark.parametrize("n_rows", [300, 24_000])
def test_the_search_starts_with_the_cheapest_and_keeps_to_its_budget(n_rows):
    design = run(designing(opened_as(columns("classification", n_rows), "y", **{"goal.threshold": "best"})))
    board, (compared, tuned, averaged) = imagined(
        design, lambda own: 0.9 - 0.1 * (own["model"] != "hist_boosting")
    )
    works = [design.work(each) for each in compared]
    assert works == sorted(works)
    assert sum(map(design.work, [*compared, *tuned, *averaged])) <= design.budget
    assert tuned[0].own["model"] == board.best["model"] == "hist_boosting"
    assert not any("goal.threshold" in trial.settings for batch in board.batches for trial in batch)
    quadratic = {"knn", "svm"} & {each.own["model"] for each in compared}
    if n_rows == 300:
        assert (len(design.folds), quadratic) == (5, {"knn", "svm"})
    else:
        assert (len(design.folds), quadratic) == (3, set())
        assert (compared[0].n_rows, tuned[0].n_rows) == (4_000, 12_000)
        assert "too slow on this table: Nearest neighbours and Support vector machine" in board.method


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("n_rows", [100, 100_000])
def test_every_recipe_names_settings_that_its_model_has(task, n_rows):
    data = opened_as(columns(task), "y")
    variants = [own for recipe in recipes_for(task, n_rows) for own in recipe.variants]
    for own in [*variants, average_of(variants[-3:])]:
        assert run(planning(data | own)).model.entry.id == own["model"]
    assert members_of(average_of(variants[-3:])) == variants[-3:]


def test_an_unfinished_search_has_a_best_so_far(quick):
    design = run(designing(opened_as(columns("classification"), "y", **FEW_FOLDS)))
    assert leaderboard(design, []).best is None
    first = leaderboard(design, []).batches[0][0].settings["model"]
    board = leaderboard(
        design, [candidate(first, [0.8, 0.9]).verdict, replace(design.baseline, outcomes=[None] * 2)]
    )
    assert (board.is_finished, board.best["model"]) == (False, first)


def test_a_link_to_auto_leads_to_the_search_which_needs_a_target():
    with pytest.raises(ValueError, match="asks for the best model") as refusal:
        call("run", "data=iris&model=auto")
    assert refusal.value.details["cures"][0]["changes"]["compare.models"] == "auto"
    with pytest.raises(ValueError, match="Choose a target"):
        call("search_models", opened_as(columns("regression")), outcomes=[])


@pytest.fixture
def command(tmp_path, capsys):
    (file := tmp_path / "rows.csv").write_bytes(as_csv(columns("classification")))

    def running(name, *more):
        status = main([name, str(file), "--target", "y", "--set", "split.folds=2", *more])
        return status, *capsys.readouterr()

    return running


def test_the_command_fits_the_model_that_the_page_finds(quick, command):
    board, _ = searched_as_in_page(opened_as(columns("classification"), "y", v="2", **FEW_FOLDS))
    result = json.loads(command("fit", "--model", "auto", "--json")[1])
    first = result["search"]["models"][0]
    assert {"model": result["model"]} | first["settings"] == board.best
    assert first["score"] == board.standings[0].scores["accuracy"].mean
    assert "ignored_setting" not in [warning["kind"] for warning in result["warnings"]]
    status, text, _ = command("fit", "--model", "auto")
    [again] = [line for line in text.splitlines() if line.startswith("To fit it without the search: ")]
    assert status == 0
    assert (
        json.loads(command("fit", *again.split(": ")[1].split(), "--json")[1])["scores"] == result["scores"]
    )


@pytest.mark.parametrize("finished", [0, 1])
def test_ctrl_c_keeps_the_best_so_far(quick, command, monkeypatch, finished):
    judging, batches = ranking.judging, []

    def interrupted(batch):
        if len(batches) == finished:
            raise KeyboardInterrupt
        batches.append(batch)
        return judging(batch)

    monkeypatch.setattr(ranking, "judging", interrupted)
    status, output, _ = command("fit", "--model", "auto", "--json")
    assert status == (0 if finished else 130)
    if finished:
        result = json.loads(output)
        assert (result["model"], result["search"]["stopped"]) == (batches[0][0].settings["model"], True)


def test_compare_prints_the_models_of_the_tab_best_first(command):
    chosen = ("--set", "compare.models=naive_bayes,logistic,knn", "--set", "goal.metric=log_loss")
    result = json.loads(command("compare", *chosen, "--json")[1])
    scores = [model["score"] for model in result["models"]]
    assert (result["metric"], scores) == ("log_loss", sorted(scores))
    assert sorted(model["model"] for model in result["models"]) == ["knn", "logistic", "naive_bayes"]
    assert command("compare", *chosen)[1].split()[:3] == ["Model", "Log", "loss"]


def test_a_setting_of_one_model_is_refused_with_auto(command):
    status, _, errors = command("fit", "--model", "auto", "--set", "max_depth=3")
    assert (status, "leave out max_depth" in errors) == (1, True)


def test_the_report_shows_the_leaderboard_and_does_not_repeat_the_search(quick):
    settings = opened_as(columns("regression"), "y", **FEW_FOLDS)
    board, outcomes = searched_as_in_page(settings)
    others = [line.scores["r2"].mean for line in board.standings[1:-1]]
    assert others == sorted(others, reverse=True)
    settings |= board.best | {"compare.models": "auto"}
    report = call("export_report", settings, compared=outcomes).html
    assert "Decision tree (Tree depth = 1)" in report
    assert report.count("(this report") == 1
    assert "not finished" not in report
    stopped = call("export_report", settings, compared=[*outcomes[:-1], [None] * len(outcomes[-1])]).html
    assert "The search is not finished." in stopped
    after_a_reload = call("export_report", settings).html
    assert "Tree depth = 1)" not in after_a_reload
    assert "Random forest" in after_a_reload
    assert "Nearest neighbours" not in after_a_reload
