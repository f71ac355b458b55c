"""A style sheet stays in force once its part of the site has loaded, so parts must not share class names."""

import re

from tooling.paths import WEB


def classes_styled_in(part):
    """The classes that begin a rule outside any other, in the sheets under a folder of web/src."""
    sheets = [file.read_text("utf-8") for file in (WEB / "src" / part).rglob("*.css")]
    return {name for sheet in sheets for name in re.findall(r"^\.([\w-]+)", sheet, re.MULTILINE)}


def test_the_course_styles_no_class_of_another_part():
    course = classes_styled_in("course")
    assert "question" in course
    for part in ("workspace", "projects", "charts", "styles"):
        assert not course & classes_styled_in(part), part
