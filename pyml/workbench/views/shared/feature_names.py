"""The names of prepared columns as a picture writes them: x², where a script has x^2."""

import re
from collections.abc import Collection

from pyml.workbench.fitting.preprocessing import columns_of_kind
from pyml.workbench.results.fitted_state import Scene

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_POWER = re.compile(r"\^(\d+)(?= |$)")


def column_name(scene: Scene, column: int) -> str:
    name = scene.prepared.names[column]
    return with_raised_powers(name, columns_of_kind(scene.plan, "number")) if "^" in name else name


def column_names(scene: Scene) -> list[str]:
    return [column_name(scene, column) for column in range(len(scene.prepared.names))]


def with_raised_powers(term: str, numbers: Collection[str]) -> str:
    """Raise the powers of the number columns in a term. A ^ that may be the user's own is left as it is."""
    if any("^" in name for name in numbers):
        return term
    bases = tuple(numbers)
    return _POWER.sub(
        lambda power: power[1].translate(RAISED) if term.endswith(bases, 0, power.start()) else power[0], term
    )
