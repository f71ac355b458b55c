"""What holds for every lesson. The numbers that each one states are checked in lessons/test_<slug>.py."""

import re
from pathlib import Path

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.lessons.framework import exercise, named
from pyml.workbench.worker.encode import encode
from pyml.workbench.worker.methods import METHODS
from tests.support.course import figures_of, result_of
from tests.support.sandbox import run_script
from tooling.lessons import FOLDER, blocks_of, read_lesson

SLUGS = sorted(file.stem for file in FOLDER.glob("*.md") if "\npart = " in file.read_text("utf-8"))


@pytest.fixture(params=SLUGS)
def lesson(request):
    return read_lesson(FOLDER / f"{request.param}.md")


def texts_in(value):
    if isinstance(value, dict):
        return [value["markdown"]] if "markdown" in value else texts_in(list(value.values()))
    return [text for item in value for text in texts_in(item)] if isinstance(value, list) else []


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
        assert set(re.findall(r"\]\(#/learn/([\w-]+)", text)) <= {file.stem for file in FOLDER.glob("*.md")}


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


def test_every_decimal_in_the_text_appears_in_the_lessons_own_test(lesson):
    checks = (Path(__file__).parent / "lessons" / f"test_{lesson['slug'].replace('-', '_')}.py").read_text(
        "utf-8"
    )
    text = re.sub(r"\]\([^)]*\)", "", " ".join(texts_in(lesson)))
    decimals = re.compile(r"\d+\.\d+")
    assert set(decimals.findall(text)) <= set(decimals.findall(checks))
