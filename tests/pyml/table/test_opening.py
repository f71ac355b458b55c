"""What the workspace is given when a file cannot be read as it stands."""

import hashlib
import sys

import pytest

from pyml._core.steps import run
from pyml.workbench.common import errors
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data import file_cache
from pyml.workbench.data.load import loading, source_of
from pyml.workbench.data.read_errors import ENCODINGS
from tests.support.tables import contents, xlsx


def opened(content, changes=None):
    name = hashlib.sha256(content).hexdigest()
    file_cache.remember(name, content)
    given = {"data": "file", "data.file": name} | (changes or {})
    return run(loading(source_of(given), Settings(given)))


def details(content, cause, changes=None):
    with pytest.raises(ValueError, match=cause) as refusal:
        opened(content, changes)
    return errors.describe(refusal.value)["details"]


def test_other_bytes_get_an_encoding_menu():
    content = "city,n\nKöln,1".encode("cp1252")
    menu = details(content, "not UTF-8")["menu"]
    assert opened(content, {menu["setting"]: menu["choices"][1]["value"]})["city"][0] == "Köln"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_of_the_menu_works(encoding):
    assert contents(opened("a,b\n1,2".encode(encoding), {"read.encoding": encoding})) == {"a": [1], "b": [2]}


def test_a_sheet_without_a_table_gets_a_sheet_menu():
    content = xlsx({"Notes": [["Read me"]], "0": [["a", "b"], [1, 2]]})
    found = details(content, "no rows", {"read.sheet": "Notes"})
    assert [choice["label"] for choice in found["menu"]["choices"]] == ["Notes", "0"]
    assert opened(content, {"read.sheet": found["menu"]["choices"][1]["value"]}).columns == ["a", "b"]
    assert found["cures"][-1]["changes"] == {"read.sheet": None}


def test_ragged_rows_get_a_button():
    content = b"a,b\n1,2\n3,4,5"
    found = details(content, "line 3")
    assert found["menu"] is None
    assert contents(opened(content, found["cures"][0]["changes"])) == {"a": [1], "b": [2]}


def test_the_browser_is_asked_for_calamine_only_by_a_workbook(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    assert len(opened(b"only,text\n1,2")) == 1
    with pytest.raises(errors.Missing) as missing:
        opened(xlsx({"First use": [["a", "b"], [1, 2]]}))
    assert (missing.value.kind, missing.value.name) == ("package", "python-calamine")
