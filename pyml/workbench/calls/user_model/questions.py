"""Ask the sandbox a question, through the page, and read its answer as untrusted data.

A worker cannot wait for the sandbox. So a question without an answer ends the call, the page gets the answer
from sandbox/user_model.py, and the call starts again. All that it had computed is still in the caches.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml.workbench.common.packed_arrays import pack, unpack

_MAX_TEXT = 500


@dataclass(frozen=True)
class SandboxQuestion:
    """A call of `function` with `arguments` in JSON. Its answer comes back under `key`."""

    key: str
    function: str
    arguments: str


class Unanswered(Exception):
    def __init__(self, question: SandboxQuestion) -> None:
        super().__init__(question.function)
        self.question = question


class WrongAnswer(Exception):
    """The user's code gave something that cannot be drawn or scored."""


class Answer:
    """Each reader returns plain data of the expected shape, whatever the sandbox sent."""

    def __init__(self, text: str) -> None:
        fields = json.loads(text)
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def text(self, name: str) -> str:
        value = self._fields.get(name)
        return value[:_MAX_TEXT].encode(errors="replace").decode() if isinstance(value, str) else ""

    def count(self, name: str) -> int:
        value = self._fields.get(name)
        return value if type(value) is int and 0 <= value < 2**31 else 0

    def lists(self, name: str, item: str) -> bool:
        items = self._fields.get(name)
        return isinstance(items, list) and item in items

    def numbers(self, name: str, *shapes: tuple[int | range, ...]) -> Floats:
        """Return a finite array of one of the `shapes`, in which a range stands for any of its lengths."""
        if name not in self:
            raise WrongAnswer(f"The fitted model needs {name}.")
        try:
            values = unpack(self._fields[name])
        except (TypeError, ValueError, KeyError, OverflowError):
            raise WrongAnswer(f"{name} did not give an array of numbers.") from None
        if not any(_has_shape(values, shape) for shape in shapes):
            wanted = ", ".join(f"up to {n[-1]}" if isinstance(n, range) else str(n) for n in shapes[0])
            wanted += "," * (len(shapes[0]) == 1)
            raise WrongAnswer(f"{name} must give the shape ({wanted}), but gave {values.shape}.")
        # Past this size, the squares in a score overflow.
        if not (np.abs(values) < 1e150).all():
            raise WrongAnswer(
                f"{name} gave NaN or an infinite number. Look for a division by zero, the mean of an empty "
                "array, or a learning rate that is too large."
            )
        return values

    def labels(self, name: str, n_rows: int, allowed: range) -> Indices:
        """Return a whole number of the `allowed` ones for each row."""
        values = self.numbers(name, (n_rows,))
        wrong = values[(values != np.rint(values)) | (values < allowed[0]) | (values > allowed[-1])]
        if len(wrong):
            raise WrongAnswer(
                f"{name} must give whole numbers from {allowed[0]} to {allowed[-1]}, but gave {wrong[0]:g}."
            )
        return values.astype(np.intp)


@dataclass(frozen=True)
class RemoteModel:
    """The user's model in the sandbox, after `step` yields or else at its end."""

    answers: Mapping[str, str]
    step: int | None = None

    def fit(self, **task: Any) -> Answer:
        return self._ask("fit", task, key="fit")

    def state(self, *attributes: str) -> Answer:
        return self._ask("state", {"step": self.step, "attributes": attributes})

    def call(self, X: Array, *methods: str) -> Answer:
        return self._ask("answer", {"step": self.step, "methods": methods, "X": X})

    def _ask(self, function: str, arguments: Mapping[str, Any], key: str = "") -> Answer:
        if key not in self.answers:
            text = json.dumps(arguments, default=_packed)
            key = key or hashlib.sha256(text.encode()).hexdigest()
            if key not in self.answers:
                raise Unanswered(SandboxQuestion(key, f"user_model.{function}", text))
        return Answer(self.answers[key])


def _packed(rows: Array) -> Any:
    return rows.tolist() if rows.dtype == object else pack(rows)


def _has_shape(values: Array, shape: tuple[int | range, ...]) -> bool:
    return values.ndim == len(shape) and all(
        length in allowed if isinstance(allowed, range) else length == allowed
        for length, allowed in zip(values.shape, shape, strict=True)
    )
