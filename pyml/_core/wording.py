"""Counts and lists as they read in a message."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 6) -> str:
    """Join as in "a, b and c", or "a, b and 7 more"."""
    shown = [str(item) for item in items[: most if len(items) <= most else most - 1]]
    shown += [f"{len(items) - len(shown):,} more"] if len(items) > most else []
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)
