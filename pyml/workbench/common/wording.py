"""Numbers and names as they read in a sentence."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_ALL_DIGITS = 15


def number(value: float, digits: int = 3, *, places: int | None = None) -> str:
    """Round to significant digits, keeping every digit before the point: 0.0123, −4.57, 12,346, 1.2e−07.

    `places` limits the decimal places too. Rounding before the call would round twice.
    """
    if places is not None and abs(value) < 10.0 ** (digits - places):
        value = round(value, places)
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    is_long = 10 ** (digits - 1) <= abs(value) < 1e9
    return (f"{value:,.0f}" if is_long else f"{value + 0.0:.{digits}g}").replace("-", "−")


def signed_number(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def threshold_text(threshold: float, values: ArrayLike | None = None) -> str:
    """Write a threshold so that a reader who compares `values` with the text counts as the model does.

    Rounding moves it at most half way to the nearest value: 1.265, not 1.27, between 1.26 and 1.27.
    Leave `values` out for a threshold that the user gave, which is then written in full: 0.9995.
    """
    allowed = 0.0
    if values is not None:
        distances = np.abs(np.asarray(values, dtype=float) - threshold)
        allowed = float(np.min(distances, where=~np.isnan(distances), initial=np.inf)) / 2
        # Undoing a scaling leaves 1e-17 where the data has 0.
        if abs(threshold) < 1e-9 * allowed < math.inf:
            return "0"
    digits = 3
    while digits < _ALL_DIGITS and abs(float(f"{threshold:.{digits}g}") - threshold) > allowed:
        digits += 1
    return number(threshold, digits)


def factor(value: float, digits: int = 3) -> str:
    """Write a number for the inside of a formula, where a negative one needs brackets."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def percent(share: float, *, places: int | None = None) -> str:
    return f"{number(100 * share, places=places)}%"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def cell_text(value: Any, kind: str) -> str:
    """Write a value of a table's column, or nothing for a missing one."""
    if kind == "date":
        return "" if np.isnat(value) else str(value).removesuffix("T00:00:00")
    if kind != "number":
        return value or ""
    # A large number keeps every digit, since it may be an id.
    digits = 15 if abs(value) >= 1000 else 5
    return "" if np.isnan(value) else f"{value:.{digits}g}".replace("-", "−")
