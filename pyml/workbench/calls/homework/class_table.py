"""The marks of a class: a row for each file, on the page and as CSV."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from pyml._core.steps import Step, Work
from pyml.workbench.calls.homework.assignment import (
    CourseFacts,
    HomeworkItem,
    assignment_of,
    labs_of,
    questions_of,
)
from pyml.workbench.calls.homework.marking import FileMarks
from pyml.workbench.calls.homework.student import student_key
from pyml.workbench.calls.predicting.spreadsheet import as_csv


class ClassFile(TypedDict):
    name: str
    hash: str
    summary: FileMarks


@dataclass(frozen=True)
class ClassRow:
    """Points are text, which is empty where they are not decided. So is a total that would count those."""

    file: str
    hash: str
    student: str
    points: list[str]
    total: str
    notes: list[str]


@dataclass(frozen=True)
class ClassMarks:
    rows: list[ClassRow]
    csv: bytes


def class_marks(link: Mapping[str, str], course: CourseFacts, files: Sequence[ClassFile]) -> Work[ClassMarks]:
    """Sort the files by student, with those that name nobody last, and add up their points."""
    assignment = assignment_of(link)
    items = questions_of(assignment, course) + labs_of(assignment, course)
    by_student = defaultdict(list)
    for file in sorted(files, key=lambda file: (len(file["name"]), file["name"])):
        by_student[student_key(file["summary"]["student"])].append(file)
    rows: list[ClassRow] = []
    for key in sorted(by_student, key=lambda key: (not key, key)):
        yield Step(len(rows) / len(files))
        readable = [file for file in by_student[key] if "problem" not in file["summary"]]
        rows += [_row(file, readable, items) for file in by_student[key]]
    return ClassMarks(rows, _marks_file(rows, items))


def _row(file: ClassFile, same_student: list[ClassFile], items: list[HomeworkItem]) -> ClassRow:
    summary = file["summary"]
    names = (file["name"], file["hash"], summary["student"])
    if "problem" in summary:
        return ClassRow(*names, [""] * len(items), "", [summary["problem"]])
    marks = summary["marks"]
    notes = [
        f"{item.label}: {mark.get('note', 'The checks have not run yet.')}"
        for item, mark in zip(items, marks, strict=True)
        if "note" in mark or "points" not in mark
    ]
    clash = _clash(file, same_student)
    is_decided = not clash and all("points" in mark for mark in marks)
    total = str(sum(mark["points"] for mark in marks)) if is_decided else ""
    return ClassRow(*names, [str(mark.get("points", "")) for mark in marks], total, clash + notes)


def _clash(file: ClassFile, same_student: list[ClassFile]) -> list[str]:
    """Of equal files, the first counts. Between different files of one name, only the teacher can choose."""
    if other := next((other for other in same_student if other["hash"] != file["hash"]), None):
        return [f"{other['name']} has the same student's name. Remove the file that should not count."]
    return [] if file is same_student[0] else [f"This is a copy of {same_student[0]['name']}."]


def _marks_file(rows: list[ClassRow], items: list[HomeworkItem]) -> bytes:
    most = str(sum(item.points for item in items))
    lines = [
        ["student", "file", *(f"{item.label} ({item.id})" for item in items), "total", "out of", "notes"]
    ]
    lines += [[row.student, row.file, *row.points, row.total, most, " ".join(row.notes)] for row in rows]
    # Excel needs the byte order mark to read UTF-8. JSON can hold half a character, which UTF-8 cannot.
    return as_csv(iter(lines)).encode("utf-8-sig", "replace")
