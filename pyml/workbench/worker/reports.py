"""How a job stands after a slice of time. Any report but progress ends the job."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, TypedDict

from pyml.workbench.common.errors import Cure
from pyml.workbench.data.read_errors import Menu


class ErrorDetails(TypedDict, total=False):
    """What `errors.describe` tells beside the message. A dataclass comes as the dictionary of its fields."""

    cures: list[Cure]
    prompt: bool
    menu: Menu | None
    cause: str


@dataclass(frozen=True)
class ProgressReport:
    share: float
    type: str = "progress"


class ResultReport(TypedDict):
    """This is no dataclass, because a result of None must arrive too."""

    type: Literal["result"]
    value: object


@dataclass(frozen=True)
class ErrorReport:
    """An `input` error is the user's to mend, and an `internal` one is a fault of pyml."""

    kind: Literal["input", "memory", "internal"]
    message: str
    details: ErrorDetails | None = None
    type: str = "error"


@dataclass(frozen=True)
class MissingReport:
    kind: Literal["file", "example", "package", "bundle"]
    name: str
    type: str = "missing"


@dataclass(frozen=True)
class UnencodedReport:
    """The job needs the sentence vectors of these texts, which the page has or will have computed."""

    texts: list[str]
    type: str = "unencoded"


JobReport: TypeAlias = ProgressReport | ResultReport | ErrorReport | MissingReport | UnencodedReport
