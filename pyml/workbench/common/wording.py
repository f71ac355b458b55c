"""Numbers and names as they read in a sentence."""

import math


def number(value: float, digits: int = 3) -> str:
    """Round to significant digits, keeping every digit before the point: 0.0123, −4.57, 12,346, 1.2e−07."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    is_long = 10 ** (digits - 1) <= abs(value) < 1e9
    return (f"{value:,.0f}" if is_long else f"{value + 0.0:.{digits}g}").replace("-", "−")


def factor(value: float, digits: int = 3) -> str:
    """Write a number for the inside of a formula, where a negative one needs brackets."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def percent(share: float) -> str:
    return f"{number(100 * share)}%"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
