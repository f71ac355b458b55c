"""What the workspace tells the user: warnings beside a result, and refusals in place of one."""

import warnings
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TypeVar

from pyml._core.steps import Work

Result = TypeVar("Result")


@dataclass(frozen=True)
class Cure:
    """A button that changes settings. An empty text among `changes` stands for itself; None unsets a key."""

    label: str
    changes: Mapping[str, str | None]


@dataclass(frozen=True)
class Notice:
    kind: str
    message: str
    columns: tuple[str, ...] = ()
    cures: tuple[Cure, ...] = ()


class Refusal(ValueError):
    """Settings that cannot give a result, with the ways out. A `prompt` asks for a next step: no fault."""

    def __init__(self, message: str, *cures: Cure, prompt: bool = False) -> None:
        super().__init__(message)
        self.details = {"cures": [asdict(cure) for cure in cures], "prompt": prompt}


def noting_warnings(work: Work[Result], messages: list[str]) -> Work[Result]:
    """Pass on `work`, and add the text of each new warning that it gives to `messages`."""
    try:
        while True:
            # Jobs take turns, so the filter must not stay in force across a pause.
            with warnings.catch_warnings(record=True, action="always") as caught:
                try:
                    step = next(work)
                except StopIteration as finished:
                    result: Result = finished.value
                    return result
                finally:
                    for warning in caught or ():
                        if issubclass(warning.category, UserWarning) and str(warning.message) not in messages:
                            messages.append(str(warning.message))
            yield step
    finally:
        work.close()
