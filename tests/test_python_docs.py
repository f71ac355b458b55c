"""The Python package keeps its public names, and its pages tell the truth."""

import re

from tooling import api_reference
from tooling.paths import ROOT
from tooling.public_api import promised, promises, public_objects


def missing(wanted, present):
    """List the names and arguments of `wanted` that `present` lacks."""
    return [name for name in wanted if name not in present] + [
        f"{name}({argument})"
        for name in wanted.keys() & present.keys()
        for argument in wanted[name]
        if argument not in present[name]
    ]


def test_no_public_name_argument_position_or_default_has_gone():
    assert missing(promised(), promises()) == []


def test_new_public_names_are_on_the_list():
    assert missing(promises(), promised()) == [], "run python -m tooling.public_api"


def test_the_api_reference_is_current():
    is_current = api_reference.PAGE.read_text("utf-8") == api_reference.page()
    assert is_current, "run python -m tooling.api_reference"


def test_every_public_class_and_function_has_a_docstring_of_its_own():
    things = public_objects().items()
    assert [name for name, one in things if callable(one) and not one.__doc__] == []


def test_the_manuals_examples_print_what_they_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.S))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)$", code, re.M) != []


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
