"""What holds for every lesson. The numbers that each one states are checked in lessons/test_<slug>.py."""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.lessons.framework import exercise, named
from pyml.workbench.worker.encode import encode
from pyml.workbench.worker.methods import METHODS
from tests.support.course import figures_of, result_of, says, texts_in
from tests.support.sandbox import run_script
from tooling.lessons import FOLDER, blocks_of, read_lesson

SLUGS = sorted(file.stem for file in FOLDER.glob("*.md") if "\npart = " in file.read_text("utf-8"))


@pytest.fixture(params=SLUGS)
def lesson(request):
    return read_lesson(FOLDER / f"{request.param}.md")


def test_it_ends_with_questions_code_and_a_link(lesson):
    questions = blocks_of(lesson, "question")
    assert 3 <= len(questions) <= 5
    assert any("run" in question for question in questions)
    assert blocks_of(lesson, "code")
    assert run(METHODS["run"](settings=lesson["workspace"])).main


def test_every_figure_draws_with_each_control_at_both_ends(lesson):
    for figure in figures_of(lesson):
        result = result_of(figure)
        if "name" in figure:
            assert len(result.pictures) == len(figure["panels"])
            for control in named(figure["name"]).controls:
                for value in (control.values[0], control.values[-1]):
                    assert encode(result_of(figure, f"{control.key}={value}").pictures)
        else:
            for kind in set(figure["show"]) - {"main", "scores", "timeline"}:
                assert run(METHODS["picture"](settings=figure["settings"], kind=kind)).summary
            assert "timeline" not in figure["show"] or result.timeline.sentence


def test_every_link_in_the_text_works(lesson):
    for section in lesson["sections"]:
        text = " ".join(texts_in(section))
        for changes in re.findall(r"\]\(set:([^)]*)\)", text):
            [figure] = [block for block in section["blocks"] if block["type"] == "figure"]
            assert result_of(figure, changes)
        for slug, anchor in re.findall(r"\]\(#/learn/([\w-]+)(?:\?section=([^)]*))?", text):
            if slug != "glossary":
                sections = read_lesson(FOLDER / f"{slug}.md")["sections"]
                assert anchor in ("", *(section["anchor"] for section in sections))


def test_every_code_sample_runs_and_prints(lesson):
    for block in blocks_of(lesson, "code"):
        printed = run_script(block["source"])
        assert printed.error is None
        assert printed.output
        assert "Warning" not in printed.output


def test_every_exercise_fills_its_blanks_and_marks_answers(lesson):
    for question in blocks_of(lesson, "question"):
        if name := question.get("exercise"):
            answers = [named(name)(np.random.default_rng(seed)).answer for seed in range(40)]
            assert len(set(answers)) > 3
            for seed, answer in enumerate(answers):
                marked = run(exercise(name, seed, f"{answer:.3f}"))
                assert marked["is_right"]
                assert not run(exercise(name, seed, f"{answer + 1:.3f}"))["is_right"]
                assert (
                    set(re.findall(r"\{\{(\w+)\}\}", " ".join(texts_in(question)))) <= marked["values"].keys()
                )


def test_an_exercise_is_marked_as_its_question_says(lesson):
    for question in (question for question in blocks_of(lesson, "question") if "exercise" in question):
        ask = question["ask"]["markdown"]
        for drawn in (named(question["exercise"])(np.random.default_rng(seed)) for seed in range(40)):
            if "a percentage" in ask:
                assert drawn.accepts(f"{100 * drawn.answer:.2f}"), "Give the exercise is_share=True"
            if places := re.search(r"(one|two|three|four) decimal", ask):
                digits = ["one", "two", "three", "four"].index(places[1]) + 1
                assert drawn.accepts(f"{drawn.answer:.{digits}f}")
            elif drawn.answer:
                assert drawn.tolerance < 0.05 * abs(drawn.answer), "Say how to round, or lower the tolerance"


def test_its_own_tests_confirm_computed_numbers(lesson):
    """That every decimal of the text is confirmed is checked as they run, in lessons/conftest.py."""
    file = Path(__file__).parent / "lessons" / f"test_{lesson['slug'].replace('-', '_')}.py"
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "says":
            assert not re.fullmatch(r"-?[\d.]+", ast.unparse(node.args[1])), (
                f"Line {node.lineno} computes nothing"
            )


def test_its_last_section_of_text_is_a_recap(lesson):
    kinds = {
        section["title"]: {block["type"] for block in section["blocks"]} for section in lesson["sections"]
    }
    titles = list(kinds)
    assert all(kinds[title] & {"question", "code"} for title in titles[titles.index("Recap") + 1 :])


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("0.549", 0.5494, 0.5496),
        ("63.4%", 0.6341, 63.4),
        ("-2.37", -2.371, 2.37),
        ("2,916", 2916.2, 2917),
        ("0.50", 0.504, 0.51),
    ],
)
def test_says_holds_a_value_to_the_digits_of_the_text(text, right, wrong):
    says(text, right)
    for value in (wrong, float("nan")):
        with pytest.raises(AssertionError):
            says(text, value)
