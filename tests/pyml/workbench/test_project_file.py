"""Project files: what is exported comes back, and anything else is refused in words."""

import base64
import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyml._core.steps import run
from pyml._saving._file import checksum
from pyml.workbench.calls import project_file
from pyml.workbench.calls.project_file import Project, reading_project
from tests.support.own_files import HOSTILE, opened_as, remembered
from tests.support.workbench import call

VERSION_1 = (Path(__file__).parent / "fixtures" / "version1" / "project.json").read_bytes()
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["data", "data.file", "x"]), inner),
    max_leaves=6,
)


def read(text):
    return run(reading_project(text))


def forged(**changes):
    """The fixture with some keys changed, and a checksum to match."""
    content = json.loads(VERSION_1) | changes
    signed = {key: value for key, value in content.items() if key not in ("data", "checksum")}
    return json.dumps(content | {"checksum": checksum(signed)}).encode()


def opens_or_is_refused(text):
    try:
        project = read(text)
    except ValueError as error:
        return "project" in str(error)
    return project.data == read(VERSION_1).data or project.data is None


def test_version_1_opens_and_fits():
    project = read(VERSION_1)
    assert (project.name, project.data[:13]) == ("Ripeness", b"sort;sugar;ri")
    assert remembered(project.data) == project.settings["data.file"]
    # Its fruit is ripe exactly where the sugar is high.
    assert call("run", project.settings).scores[0].test == 1


@given(st.binary(), st.text(max_size=200))
def test_an_export_comes_back_without_the_keys_of_one_page(data, name):
    link = opened_as(data, HOSTILE[0], **{"compare.runs": '[{"model":"svm"}]'})
    text = call("export_project", link | {"project": "1a", "embed": "1", "hide": "data"}, name=name)
    assert read(text) == Project(name, link, data)


def test_data_of_several_blocks_and_a_drawing_come_back():
    data = bytes(range(256)) * 5000
    assert read(call("export_project", opened_as(data), name="")).data == data
    drawing = {"data": "drawn", "data.points": "1,2,A"}
    assert read(call("export_project", drawing, name="d")) == Project("d", drawing, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (forged(version=2, settings=[[[]]]), "version 2, which is newer"),
        (forged(version=True), "no valid version"),
        (forged(format="pyml-model"), "not a project"),
        (forged(settings={"seed": 1}), "settings are not text"),
        (forged(settings=dict.fromkeys(map(str, range(301)), "")), "300 settings"),
        (forged(name="n" * 201), "no valid name"),
        (forged(data=None), "data is missing"),
        (forged(data="é"), "cannot be unpacked"),
        (forged(data=base64.b64encode(zlib.compress(b"a,b")).decode()), "not the file"),
        (VERSION_1.replace(b"tree", b"free"), "checksum"),
        (VERSION_1[:-30], "cut short"),
        (b"[" * 100_000, "100 levels of nesting"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_BYTES", "larger than the limit"), ("MAX_DATA_BYTES", "unpacks past the limit")]
)
def test_size_is_limited_before_and_after_unpacking(monkeypatch, limit, cause):
    monkeypatch.setattr(project_file, limit, 100)
    with pytest.raises(ValueError, match=cause):
        read(VERSION_1)


@given(st.sampled_from(list(json.loads(VERSION_1))), ANY_JSON)
def test_any_value_under_any_key_opens_or_is_refused(key, value):
    assert opens_or_is_refused(forged(**{key: value}))


@given(st.integers(0, len(VERSION_1)), st.integers(0, 20), st.binary(max_size=8))
def test_any_damage_to_the_bytes_opens_or_is_refused(start, length, patch):
    assert opens_or_is_refused(VERSION_1[:start] + patch + VERSION_1[start + length :])
