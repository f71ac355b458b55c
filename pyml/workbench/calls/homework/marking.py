"""Marking one file afresh. No code runs here: the page reports what a lab's checks did in the sandbox."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from pyml._core.steps import Step, Work
from pyml.workbench.calls.homework import submission
from pyml.workbench.calls.homework.assignment import CourseFacts, assignment_of, labs_of, questions_of
from pyml.workbench.calls.homework.student import OwnQuestion, own_question
from pyml.workbench.data import file_cache

_CHANGED = "The question has changed since this file was made. Mark it by hand."


class LabRun(TypedDict):
    """The functions that passed all their checks, and any `fault` that ended a run."""

    passed: Sequence[str]
    fault: NotRequired[str]


class ItemMark(TypedDict):
    """Without `points`, the mark is not decided yet. A `note` is for the teacher's attention."""

    points: NotRequired[int]
    note: NotRequired[str]


class FileMarks(TypedDict):
    """A file has a mark for each question and then each lab, or else a `problem`."""

    student: str
    marks: list[ItemMark]
    problem: NotRequired[str]


@dataclass(frozen=True)
class GivenAnswer:
    """What the student saw and answered: an option's number in the course, or typed text."""

    values: Mapping[str, str]
    option: int | None = None
    typed: str | None = None
    expected: str | None = None


@dataclass(frozen=True)
class MarkedFile:
    summary: FileMarks
    answers: Mapping[str, GivenAnswer] = field(default_factory=dict)
    code: Mapping[str, str] = field(default_factory=dict)


def mark_submission(
    link: Mapping[str, str], course: CourseFacts, file: str, runs: Mapping[str, LabRun]
) -> Work[MarkedFile]:
    """Mark the file that has this hash. `runs` are those of its labs that have been checked."""
    assignment, name = assignment_of(link), ""
    try:
        work = submission.read(file_cache.recall(file))
        name = work["student"]
        submission.check_assignment(work, assignment)
    except ValueError as error:
        return MarkedFile({"student": name, "marks": [], "problem": str(error)})
    marks: list[ItemMark] = []
    answers = {}
    for item in questions_of(assignment, course):
        yield Step(len(marks) / len(assignment["questions"]))
        own = own_question(assignment["title"], name, item.id, course["questions"][item.id])
        given, shown = work["answers"].get(item.id, "").strip(), work["shown"].get(item.id, {})
        marks.append(_question_mark(own, given, shown))
        answers[item.id] = _given_answer(own, given, shown)
    labs = [lab.id for lab in labs_of(assignment, course)]
    code = {slug: work["code"][slug] for slug in labs if slug in work["code"]}
    marks += [
        _lab_mark(course["labs"][slug], runs.get(slug)) if slug in code else {"points": 0} for slug in labs
    ]
    return MarkedFile({"student": name, "marks": marks}, answers, code)


def _question_mark(own: OwnQuestion, given: str, shown: Mapping[str, str]) -> ItemMark:
    if not given:
        return {"points": 0}
    try:
        is_right = own.exercise.accepts(given) if own.exercise else given == own.codes[0]
    except ValueError:
        return {"points": 0, "note": "The answer cannot be read as one number."}
    # A right answer needs no second look if only the words around the numbers have changed.
    return {"note": _CHANGED} if shown != own.values and not is_right else {"points": int(is_right)}


def _given_answer(own: OwnQuestion, given: str, shown: Mapping[str, str]) -> GivenAnswer:
    if given in own.codes:
        return GivenAnswer(shown, option=own.codes.index(given))
    expected = f"{own.exercise.answer:.5g}" if own.exercise and shown == own.values else None
    return GivenAnswer(shown, typed=given or None, expected=expected)


def _lab_mark(functions: Sequence[str], run: LabRun | None) -> ItemMark:
    if run is None:
        return {}
    points = sum(function in run["passed"] for function in functions)
    return {"points": points, "note": run["fault"]} if "fault" in run else {"points": points}
