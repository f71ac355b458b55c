"""The page's types of Python's messages follow the annotations, and `tsc` holds the page to them."""

import json
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from typing import Any, Literal, NotRequired, TypedDict, get_type_hints

import pytest

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.workbench.calls.workspace import Run
from pyml.workbench.common.errors import describe
from pyml.workbench.data.read_errors import opening
from pyml.workbench.results.scores import Score
from pyml.workbench.views.shared.registry import Probe
from pyml.workbench.worker import methods
from pyml.workbench.worker.encode import encode
from pyml.workbench.worker.reports import ErrorDetails
from tooling.dependencies import node_with_packages
from tooling.message_types import message_types
from tooling.paths import MESSAGE_TYPES, NODE_MODULES, ROOT, WEB
from tooling.process import BuildError
from tooling.typescript import Translator


@dataclass
class Shape:
    label: str | None


@dataclass
class Dot(Shape):
    at: tuple[float, float]
    type: str = "dot"


@dataclass
class Curve(Shape):
    heights: Floats
    type: str = "curve"


class Marked(TypedDict):
    mark: int | None
    remark: NotRequired[str]


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (int | float | None, "number | null"),
        (Literal["a", 1], '"a" | 1'),
        (Sequence[tuple[str, ...]], "Array<Array<string>>"),
        (Mapping[str, bool], "Readonly<Record<string, boolean>>"),
        (bytes, "Uint8Array<ArrayBuffer>"),
    ],
)
def test_plain_annotations_are_spelled_out(annotation, expected):
    assert Translator([]).type_of(annotation, "") == expected


def test_classes_follow_the_encoding():
    assert json.loads(encode([Dot(None, (1, 2)), Marked(mark=None)])[0])["value"] == [
        {"at": [1, 2], "type": "dot"},
        {"mark": None},
    ]
    translator = Translator([])
    assert translator.type_of(Shape | Marked, "") == "Shape | Marked"
    assert {name: words(translator.declarations[name]) for name in ("Shape", "Dot", "Curve", "Marked")} == {
        "Shape": "Dot | Curve",
        "Dot": '{ label?: string; at: [number, number]; type: "dot"; }',
        "Curve": '{ label?: string; heights: TypedArray; type: "curve"; }',
        "Marked": "{ mark: number | null; remark?: string; }",
    }


def test_a_new_call_needs_only_its_annotations():
    def draw(size: int, title: str | None = None) -> Work[list[Dot]]: ...

    expected = "draw: { arguments: { size: number; title?: string | null; }; result: Array<Dot>; };"
    assert expected in words(message_types({"draw": draw}))


@pytest.mark.parametrize("loose", [Any, dict[str, Any], list, set[str]])
def test_a_loose_annotation_is_refused_by_its_place(loose):
    def draw(size: loose) -> Work[None]: ...

    with pytest.raises(BuildError, match=r"draw\.size is annotated with"):
        message_types({"draw": draw})


def test_two_classes_may_not_share_a_name():
    with pytest.raises(BuildError, match="share a name"):
        Translator([]).type_of(Dot | TypedDict("Dot", {"size": int}), "")


def test_the_details_of_real_errors_are_the_declared_ones():
    with pytest.raises(ValueError, match="bad") as refusal, opening(b"", {}):
        raise ValueError("bad")
    sent = describe(refusal.value)["details"] | describe(KeyError())["details"]
    assert sent.keys() == get_type_hints(ErrorDetails).keys()


def test_a_renamed_field_argument_or_call_fails_tsc_where_the_page_uses_it(tmp_path, monkeypatch):
    fields = [("floor" if name == "baseline" else name, hint) for name, hint in get_type_hints(Score).items()]
    monkeypatch.setitem(Run.__annotations__, "scores", list[make_dataclass("Score", fields)])

    # The page passes `node` in a spread, where TypeScript by itself accepts an unknown name.
    def probe(settings: Mapping[str, str], x: float = 0, y: float = 0, leaf: int = 0) -> Work[Probe]: ...

    calls = methods.functions() | {"probe": probe}
    calls["listing"] = calls.pop("source")
    shutil.copytree(WEB / "src", tmp_path / "web" / "src")
    (tmp_path / MESSAGE_TYPES.relative_to(ROOT)).write_text(message_types(calls), "utf-8")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    command = [node_with_packages(), NODE_MODULES / "typescript/bin/tsc"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "Property 'baseline' does not exist on type 'Score'" in said
    assert "Types of property 'node' are incompatible" in said
    assert """Argument of type '"source"' is not assignable""" in said
