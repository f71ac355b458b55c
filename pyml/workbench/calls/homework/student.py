"""A student's own version of each question.

Files that students have handed in are marked by drawing their questions again, so nothing here may change
its result within a version of the format.
"""

import hashlib
import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pyml.workbench.calls.homework.assignment import QuestionFacts
from pyml.workbench.lessons.framework import Exercise, named

MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class OwnQuestion:
    """`values` fill the blanks. `codes` name the options in a file, without saying which of them is right."""

    values: Mapping[str, str]
    codes: list[str]
    exercise: Exercise | None


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalnum, name)):
        raise ValueError(f"Type a name or id with letters or digits, of up to {MAX_NAME_LENGTH} characters.")
    return name


def student_key(name: str) -> str:
    """Return a name without its letter case, spaces, invisible characters and Unicode form."""
    # Going through capitals, and dropping the dot that İ leaves, makes the Turkish letters i one letter too.
    folded = unicodedata.normalize("NFKD", name).upper().casefold().replace("i\u0307", "i")
    visible = (char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible))


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def own_question(title: str, name: str, question_id: str, facts: QuestionFacts) -> OwnQuestion:
    """Draw a question for the student of this name. Another title gives other numbers."""
    seed = digest(title, student_key(name), question_id)
    if "exercise" not in facts:
        return OwnQuestion({}, [digest(seed, option) for option in range(facts["n_options"])], None)
    exercise: Exercise = named(facts["exercise"])(np.random.default_rng(int(seed, 16)))
    # The other values are for the explanation, and hold the answer.
    return OwnQuestion({blank: exercise.values[blank] for blank in facts["blanks"]}, [], exercise)
