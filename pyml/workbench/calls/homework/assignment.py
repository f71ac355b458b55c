"""What a homework link sets, and which of it the course of this release has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

VERSION = 1
MAX_TITLE_LENGTH = 100
MAX_ITEMS = 200


class QuestionFacts(TypedDict):
    """A question has an `exercise` that fills its `blanks`, or `n_options` of which number 0 is right."""

    exercise: NotRequired[str]
    blanks: Sequence[str]
    n_options: int


class CourseFacts(TypedDict):
    """The questions by id, and each lab's functions. They are in the site, not in this package."""

    questions: Mapping[str, QuestionFacts]
    labs: Mapping[str, Sequence[str]]


class Assignment(TypedDict):
    title: str
    questions: list[str]
    labs: list[str]


@dataclass(frozen=True)
class HomeworkItem:
    id: str
    label: str
    points: int


def assignment_of(link: Mapping[str, str]) -> Assignment:
    """Read the keys of a homework link, or raise a ValueError that says why it cannot be used."""
    version = link.get("version", "")
    if version.isdecimal() and len(version) < 10 and int(version) > VERSION:
        raise ValueError(
            f"This homework link has version {version}, which is newer than this pyml can read (up to "
            f"{VERSION}). Reload the page to get the newest release."
        )
    title = " ".join(link.get("title", "").split())
    questions, labs = (_listed_in(link.get(key, "")) for key in ("questions", "labs"))
    # The version is the last key, so a link that a message has cut short is not taken for a shorter homework.
    if version != str(VERSION) or not title or not (questions or labs):
        raise ValueError("This homework link is incomplete. Copy the whole link, or ask for it again.")
    if len(title) > MAX_TITLE_LENGTH or len(questions) + len(labs) > MAX_ITEMS:
        raise ValueError(
            f"Homework can have a title of {MAX_TITLE_LENGTH} characters, and {MAX_ITEMS} questions and labs."
        )
    return {"title": title, "questions": questions, "labs": labs}


def questions_of(assignment: Assignment, course: CourseFacts) -> list[HomeworkItem]:
    """Return the questions that the course still has. Each keeps its number in the link."""
    numbered = enumerate(assignment["questions"], 1)
    return [HomeworkItem(name, f"Question {n}", 1) for n, name in numbered if name in course["questions"]]


def labs_of(assignment: Assignment, course: CourseFacts) -> list[HomeworkItem]:
    """Return the labs that the course still has. Each function is worth a point."""
    numbered, labs = enumerate(assignment["labs"], 1), course["labs"]
    return [HomeworkItem(slug, f"Lab {n}", len(labs[slug])) for n, slug in numbered if slug in labs]


def missing_from(assignment: Assignment, course: CourseFacts) -> list[str]:
    """Say which of the link's questions and labs the course does not have."""
    kinds = (
        ("Question", assignment["questions"], course["questions"]),
        ("Lab", assignment["labs"], course["labs"]),
    )
    return [
        f"{kind} {n} ({name}) is not in this release of the course, so it is left out and gives no points."
        for kind, names, known in kinds
        for n, name in enumerate(names, 1)
        if name not in known
    ]


def _listed_in(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, text.split(","))))
