"""The course's questions as the page describes them to Python."""

import re

from tooling.lessons import blocks_of, read_course


def question_facts():
    return {
        question["id"]: {
            "blanks": re.findall(r"\{\{(\w+)\}\}", question["ask"]["markdown"]),
            "n_options": len(question.get("options", [])),
            **({"exercise": question["exercise"]} if "exercise" in question else {}),
        }
        for lesson in read_course()
        for question in blocks_of(lesson, "question")
    }
