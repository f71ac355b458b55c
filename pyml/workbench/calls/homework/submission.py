"""The file that a student hands in. It holds answers and code, and no score."""

import json
from collections.abc import Mapping
from typing import Any, TypedDict, cast

from pyml import __version__
from pyml._saving import _limits
from pyml._saving._file import checksum
from pyml.workbench.calls.homework.assignment import MAX_TITLE_LENGTH, VERSION, Assignment
from pyml.workbench.calls.homework.student import checked_name

FORMAT = "pyml-homework"
MAX_BYTES = 1_000_000


class Submission(TypedDict):
    """`shown` has the values that filled each question's blanks. They tell if the question changed since."""

    assignment: Assignment
    student: str
    answers: Mapping[str, str]
    shown: Mapping[str, Mapping[str, str]]
    code: Mapping[str, str]


def written(submission: Submission) -> bytes:
    content = {"format": FORMAT, "version": VERSION, "pyml": __version__, **submission}
    text = (json.dumps(content | {"checksum": checksum(content)}, indent=1) + "\n").encode()
    if len(text) > MAX_BYTES:
        raise ValueError(f"Your work is larger than the limit of {MAX_BYTES // 10**6} MB. Shorten your code.")
    return text


def read(text: bytes) -> Submission:
    """Return what a file holds, or raise a ValueError that says why it cannot be marked."""
    content = _parsed(text)
    version = content.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError("The file is of a newer version of pyml. Reload the page to get the newest release.")
    if content.pop("checksum", None) != checksum(content):
        raise _damaged("it was changed after the download")
    if version != VERSION or not _has_every_part(content):
        raise _damaged("a part of it is missing or of the wrong type")
    try:
        content["student"] = checked_name(content["student"])
    except ValueError:
        raise _damaged("it has no valid name") from None
    return cast(Submission, content)


def check_assignment(submission: Submission, assignment: Assignment) -> None:
    title = submission["assignment"]["title"]
    if title != assignment["title"]:
        raise ValueError(f"The file is for other homework: “{title[:MAX_TITLE_LENGTH]}”.")
    if submission["assignment"] != assignment:
        raise ValueError("The file is for other homework, with the same title but other questions or labs.")


def _parsed(text: bytes) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise ValueError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB for a submission.")
    if text.startswith(b"PK\x03\x04"):
        raise ValueError("The file is a ZIP archive or an office document. Add the .json files themselves.")
    try:
        _limits.check_text(text)
        content = json.loads(text.decode("utf-8-sig"))
    except ValueError:
        raise _damaged("it is cut short, or is not a submission") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError("The file is not a homework submission.")
    return content


def _has_every_part(content: dict[str, Any]) -> bool:
    assignment, shown = content.get("assignment"), content.get("shown")
    return (
        isinstance(assignment, dict)
        and isinstance(assignment.get("title"), str)
        and isinstance(content.get("student"), str)
        and isinstance(shown, dict)
        and all(map(_holds_texts, [content.get("answers"), content.get("code"), *shown.values()]))
    )


def _holds_texts(part: object) -> bool:
    return isinstance(part, dict) and all(isinstance(value, str) for value in part.values())


def _damaged(cause: str) -> ValueError:
    return ValueError(f"The file is damaged: {cause}. Ask the student to download it again.")
