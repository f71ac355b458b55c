"""Python annotations -> the TypeScript types of the values that pyml/workbench/worker/encode.py sends."""

import dataclasses
import json
import typing
from collections.abc import Mapping, Sequence
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeAlias, Union

import numpy as np

from tooling.process import BuildError

_KINDS = ("Float64", "Float32", "Int32", "Int16", "Int8", "Uint32", "Uint16", "Uint8")
_SIMPLE: dict[Any, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    bytes: "Uint8Array<ArrayBuffer>",
    np.ndarray: "TypedArray",
}


class Property(NamedTuple):
    name: str
    annotation: Any
    is_optional: bool = False


class Translator:
    """Collects `declarations` for the classes that it meets, and for the type aliases of `modules`."""

    def __init__(self, modules: Sequence[ModuleType]) -> None:
        self.declarations = {"TypedArray": " | ".join(f"{kind}Array" for kind in _KINDS)}
        self._declared: dict[str, Any] = {}
        self._aliases = [
            (name, getattr(module, name))
            for module in modules
            for name, annotation in getattr(module, "__annotations__", {}).items()
            if annotation is TypeAlias and not name.startswith("_")
        ]

    def type_of(self, annotation: Any, place: str) -> str:
        """Translate an annotation. `place` says where it stands, for the message of an error."""
        names = [name for name, value in self._aliases if value == annotation]
        if dataclasses.is_dataclass(annotation) or typing.is_typeddict(annotation):
            names = [typing.cast(type, annotation).__name__]
        for name in names:
            if name not in self._declared:
                self._declared[name] = annotation
                self.declarations[name] = self._spelled_out(annotation, name)
            elif self._declared[name] != annotation:
                raise BuildError(f"{annotation} and {self._declared[name]} share a name. Rename one of them.")
        return names[0] if names else self._spelled_out(annotation, place)

    def object_type(self, properties: Sequence[Property], place: str) -> str:
        lines = [
            f"  {name}{'?' * is_optional}: {self.type_of(annotation, f'{place}.{name}')};\n"
            for name, annotation, is_optional in properties
        ]
        return f"{{\n{''.join(lines)}}}"

    def _spelled_out(self, annotation: Any, place: str) -> str:
        origin, parts = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if origin in _SIMPLE:
            return _SIMPLE[origin]
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if dataclasses.is_dataclass(annotation):
            return self._dataclass_type(typing.cast(type, annotation))
        if typing.is_typeddict(annotation):
            return self.object_type(_keys_of(annotation), place)
        types = [self.type_of(part, place) for part in parts if part is not ...]
        if types and origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(types))
        if types and origin in (dict, Mapping):
            return f"Readonly<Record<{', '.join(types)}>>"
        if types and (origin in (list, Sequence) or ... in parts):
            return f"Array<{types[0]}>"
        if types and origin is tuple:
            return f"[{', '.join(types)}]"
        raise BuildError(
            f"{place} is annotated with {annotation}, which has no type in the page. Use a dataclass, a "
            "TypedDict, a list, tuple, mapping or union of exact types, or `object` for any value."
        )

    def _dataclass_type(self, cls: type) -> str:
        """A base class, such as `Picture`, stands for any of the subclasses in its module."""
        subclasses: list[type] = cls.__subclasses__()
        if variants := [each for each in subclasses if each.__module__ == cls.__module__]:
            return " | ".join(self.type_of(variant, cls.__name__) for variant in variants)
        hints = typing.get_type_hints(cls)
        fields = [_property_of(field, hints[field.name]) for field in dataclasses.fields(cls)]
        return self.object_type(fields, cls.__name__)


def _property_of(field: dataclasses.Field[Any], annotation: Any) -> Property:
    """The default of a field named `type` tells the variants of a union apart. None is left out."""
    if field.name == "type" and isinstance(field.default, str):
        return Property(field.name, Literal[field.default])
    parts = typing.get_args(annotation)
    if typing.get_origin(annotation) in (Union, UnionType) and NoneType in parts:
        others = tuple(part for part in parts if part is not NoneType)
        return Property(field.name, Union[others], is_optional=True)  # noqa: UP007
    return Property(field.name, annotation)


def _keys_of(typed_dict: Any) -> list[Property]:
    hints = typing.get_type_hints(typed_dict)
    return [Property(name, hint, name in typed_dict.__optional_keys__) for name, hint in hints.items()]
