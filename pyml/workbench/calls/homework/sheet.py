"""The calls of the student's page. None of them tells whether an answer is right."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.steps import Step, Work
from pyml.workbench.calls.homework import submission
from pyml.workbench.calls.homework.assignment import (
    CourseFacts,
    HomeworkItem,
    assignment_of,
    labs_of,
    missing_from,
    questions_of,
)
from pyml.workbench.calls.homework.student import checked_name, digest, own_question, student_key
from pyml.workbench.common.typed_numbers import typed_number


@dataclass(frozen=True)
class Homework:
    title: str
    questions: list[HomeworkItem]
    labs: list[HomeworkItem]
    points: int
    notices: list[str]
    max_file_bytes: int


@dataclass(frozen=True)
class SheetQuestion:
    """`options` are in the student's order: the code of each, and its number in the course."""

    values: Mapping[str, str]
    options: list[tuple[str, int]]
    draft_key: str


@dataclass(frozen=True)
class HomeworkSheet:
    """The browser keeps each answer, and each lab's code, under its draft key."""

    student: str
    questions: Mapping[str, SheetQuestion]
    lab_draft_keys: Mapping[str, str]


@dataclass(frozen=True)
class HandedIn:
    file: bytes
    reminders: list[str]


def open_homework(link: Mapping[str, str], course: CourseFacts) -> Work[Homework]:
    yield Step(1.0)
    assignment = assignment_of(link)
    questions, labs = questions_of(assignment, course), labs_of(assignment, course)
    points = sum(item.points for item in questions + labs)
    notices = missing_from(assignment, course)
    return Homework(assignment["title"], questions, labs, points, notices, submission.MAX_BYTES)


def homework_sheet(link: Mapping[str, str], course: CourseFacts, student: str) -> Work[HomeworkSheet]:
    assignment, name = assignment_of(link), checked_name(student)
    # Work is kept by title, so it is still there when a teacher sends the link again with one more question.
    folder = f"homework/{digest(assignment['title'], student_key(name))}"
    questions: dict[str, SheetQuestion] = {}
    for item in questions_of(assignment, course):
        yield Step(len(questions) / len(assignment["questions"]))
        own = own_question(assignment["title"], name, item.id, course["questions"][item.id])
        options = sorted((code, number) for number, code in enumerate(own.codes))
        # An answer to other numbers, from before an update, must not be handed in for these.
        draft_key = f"{folder}/question/{item.id}/{digest(sorted(own.values.items()))}"
        questions[item.id] = SheetQuestion(own.values, options, draft_key)
    labs = {item.id: f"{folder}/lab/{item.id}" for item in labs_of(assignment, course)}
    return HomeworkSheet(name, questions, labs)


def hand_in(
    link: Mapping[str, str],
    course: CourseFacts,
    student: str,
    answers: Mapping[str, str],
    code: Mapping[str, str],
) -> Work[HandedIn]:
    """Write the submission file, and say what is missing from it."""
    assignment = assignment_of(link)
    sheet = yield from homework_sheet(link, course, student)
    reminders = []
    for item in questions_of(assignment, course):
        given = answers.get(item.id, "").strip()
        if not given:
            reminders.append(f"{item.label} has no answer.")
        elif not sheet.questions[item.id].options:
            try:
                typed_number(given)
            except ValueError as error:
                reminders.append(f"{item.label}: {error}")
    reminders += [
        f"{lab.label} has none of your code." for lab in labs_of(assignment, course) if lab.id not in code
    ]
    shown = {name: question.values for name, question in sheet.questions.items() if question.values}
    file = submission.written(
        {"assignment": assignment, "student": sheet.student, "answers": answers, "shown": shown, "code": code}
    )
    return HandedIn(file, reminders)
