"""What the user has typed into a slider's box, as a link spells it."""

import math
from collections.abc import Sequence

from pyml._core.steps import Step, Work
from pyml._core.wording import listed
from pyml.workbench.common.typed_numbers import typed_number
from pyml.workbench.common.wording import number


def typed_value(text: str, stops: Sequence[str], limits: tuple[float, float] | None = None) -> Work[str]:
    """Return a number, or one of the words among the slider's `stops`. Refuse anything else."""
    yield Step(1.0)
    words = [stop for stop in stops if stop.isalpha()]
    if text.strip().lower() in words:
        return text.strip().lower()
    try:
        value = typed_number(text)
    except ValueError as error:
        raise ValueError(f"{error} Or type {listed(words)}." if words else str(error)) from None
    if value == math.inf and (unlimited := {"inf", "none"}.intersection(words)):
        return min(unlimited)
    if math.isinf(value):
        raise ValueError("Type a finite number.")
    if limits and not limits[0] <= value <= limits[1]:
        is_percentage = limits[0] <= value / 100 <= limits[1] <= 1
        hint = f" For {value:g} percent, type {value:g}%." if is_percentage and "%" not in text else ""
        raise ValueError(f"Type a number from {number(limits[0])} to {number(limits[1])}.{hint}")
    return repr(value)
