"""What holds for every lab."""

import json
from urllib.parse import urlencode

import pytest

from tests.support.lab_solutions import OTHER_SOLUTIONS
from tests.support.labs import SLUGS, check_lab, lab_named
from tests.support.sandbox import run_model
from tooling.labs import BLANK, FOLDER, solution, tasks_in, with_bodies, with_mistake


@pytest.fixture(params=SLUGS)
def lab(request):
    return lab_named(request.param)


def states(results):
    return {result.state for result in results.values()}


def test_the_textbook_file_passes(lab):
    assert states(check_lab(lab, solution(lab["model"]))) == {"passed"}


def test_another_right_solution_passes(lab):
    results = check_lab(lab, with_bodies(lab["start"], OTHER_SOLUTIONS[lab["slug"]]))
    assert states(results) == {"passed"}, results


def test_the_picture_is_drawn_from_the_students_code_and_the_textbook_fills_the_blanks(lab):
    def drawn(source, replaced):
        parts = {"textbook": lab["model"], "functions": lab["functions"], "replaced": replaced}
        return run_model(source, urlencode(lab["figure"]["settings"]), lab=parts)

    def training_score(progress):
        return progress.result.run.scores[0].train

    own = drawn(with_bodies(lab["start"], OTHER_SOLUTIONS[lab["slug"]]), [])
    filled = drawn(lab["start"], lab["functions"])
    assert own.result.run.main
    # Ties can be broken in another way.
    assert training_score(own) == pytest.approx(training_score(filled), rel=0.02)
    assert drawn(lab["start"], []).error == "NotImplementedError"


def test_the_starting_code_is_blank_and_the_page_gets_no_solution(lab):
    assert states(check_lab(lab, lab["start"])) == {"blank"}
    hidden = set(solution(lab["model"]).splitlines()) - set(lab["start"].splitlines())
    assert hidden
    assert not [line for line in hidden if json.dumps(line)[1:-1] in json.dumps(lab["tasks"])]


def test_each_function_passes_while_the_others_are_blank(lab):
    for name in lab["functions"]:
        others = {other: BLANK for other in lab["functions"] if other != name}
        results = check_lab(lab, with_bodies(solution(lab["model"]), others))
        assert {other for other, result in results.items() if result.state == "passed"} == {name}


def test_each_usual_mistake_fails_with_its_own_hint(lab):
    faults = []
    for task in tasks_in(FOLDER / f"{lab['slug']}.md"):
        name = task["function"]
        assert len(task["mistake"]) >= 2
        for mistake in task["mistake"]:
            result = check_lab(lab, with_mistake(solution(lab["model"]), name, mistake), only=name)
            if (result.state, result.hint) != ("failed", mistake["hint"]):
                faults.append(f"{name}: {mistake['hint']} -> {result.state}, {result.hint}")
    assert not faults, "\n".join(faults)


def test_importing_the_solution_does_not_count(lab):
    source = f"{lab['start']}\nfrom pyml.textbook.{lab['model']} import {', '.join(lab['functions'])}\n"
    for result in check_lab(lab, source).values():
        assert result.state == "failed"
        assert "does not count" in result.fault


def test_the_experiment_of_the_pca_lab_shows_what_its_text_says():
    def kept(changes):
        link = urlencode(lab_named("pca")["figure"]["settings"] | {"data": "wine"} | changes)
        return run_model(solution("pca"), link).result.run.scores[0].train

    assert kept({}) > 0.99
    assert kept({"prep.scale": "true"}) == pytest.approx(1 / 3, abs=0.04)
