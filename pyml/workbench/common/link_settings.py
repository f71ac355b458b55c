"""The settings of a link or a command line: flat text, by key, read into checked values."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from pyml._core.check_params import check_choice, check_count, check_number
from pyml.workbench.common.typed_numbers import typed_number
from pyml.workbench.common.wording import shortened

# A link that names no version is of version 1. catalog/defaults.py says how they differ.
LINK_VERSION = 2
MAX_SETTINGS = 300
MAX_SETTING_LENGTH = 100_000
MAX_BRACKETS = 200

# A key's group is the part before its first dot. These change what is shown, and never the fitted model.
SHOWING = ("view", "code", "compare", "tune", "predict", "segments", "embed", "present", "hide", "project")
# These stay when another model is chosen. Every key of another group belongs to the model.
ABOUT_DATA = ("data", "read", "prep", "split", "goal", "seed", "v")

_WORDS = {"none": None, "null": None, "true": True, "false": False}


def is_about_model(key: str) -> bool:
    return key.partition(".")[0] not in (*ABOUT_DATA, *SHOWING)


def literal(text: str, key: str = "A setting") -> Any:
    """Read a setting as none, true, false, a number or a word. An error names the `key`."""
    word = text.strip().lower()
    if word in _WORDS:
        return _WORDS[word]
    try:
        return typed_number(text)
    except ValueError as error:
        if not word or word[0].isalpha():
            return text
        raise ValueError(f"{key} cannot be {shortened(text, 40)!r}. {error}") from None


class Settings:
    """What was given, over the defaults of the catalog. Each reader's error names the key."""

    def __init__(self, given: Mapping[str, str], defaults: Mapping[str, str] | None = None) -> None:
        if len(given) > MAX_SETTINGS or any(len(text) > MAX_SETTING_LENGTH for text in given.values()):
            raise ValueError(
                f"A link may hold {MAX_SETTINGS} settings of {MAX_SETTING_LENGTH:,} characters each, "
                "and this one holds more."
            )
        self.given = dict(given)
        self._defaults = dict(defaults or {})
        self._values = self._defaults | self.given

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """Return these settings with some replaced."""
        return Settings(self.given | dict(changes), self._defaults)

    def text(self, key: str, default: str = "") -> str:
        return self._values.get(key, default)

    def count(self, key: str, *, at_least: int = 0, at_most: int | None = None) -> int:
        typed = literal(self.text(key), key)
        is_whole = isinstance(typed, float) and typed.is_integer()
        value = check_count(key, int(typed) if is_whole else typed, at_least=at_least)
        check_number(key, value, at_most=at_most)
        return value

    def number(self, key: str, *, at_least: float | None = None, at_most: float | None = None) -> float:
        return check_number(key, literal(self.text(key), key), at_least=at_least, at_most=at_most)

    def optional_count(self, key: str) -> int | None:
        """Read a positive whole number that may also be absent or `none`."""
        return None if literal(self.text(key, "none"), key) is None else self.count(key, at_least=1)

    def flag(self, key: str) -> bool:
        return check_choice(key, self.text(key, "0").lower(), ("true", "false", "1", "0")) in ("true", "1")

    def choice(self, key: str, choices: Collection[str]) -> str:
        return check_choice(key, self.text(key), choices)

    def names(self, key: str) -> list[str]:
        """Read a list of column names. It is JSON, because a name may hold any character."""
        names = self.structure(key) if key in self else []
        names = [names] if isinstance(names, str) else names
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise ValueError(f'{key} must be a list of column names, such as ["age", "city"].')
        return names

    def structure(self, key: str) -> Any:
        """Read a setting as JSON, or as plain text where it is not JSON."""
        text = self.text(key)
        # Deeply nested JSON overflows the browser's stack, which kills Python instead of raising an error.
        if text.count("[") + text.count("{") > MAX_BRACKETS:
            raise ValueError(f"{key} may hold {MAX_BRACKETS} brackets, and holds more.")
        try:
            return json.loads(text)
        except ValueError:
            return text

    def under(self, prefix: str) -> dict[str, str]:
        """Return the given settings directly below a prefix such as `members.0.`, by their bare names."""
        below = {key.removeprefix(prefix): text for key, text in self.given.items() if key.startswith(prefix)}
        return {name: text for name, text in below.items() if "." not in name}

    def fingerprint(self, *, only: Collection[str] = (), without: Collection[str] = ()) -> str:
        """Identify the values of some groups of keys (a group is the part before the first dot)."""
        groups = {key: key.partition(".")[0] for key in self._values}
        keys = (key for key, group in groups.items() if (group in only if only else group not in without))
        return json.dumps({key: self._values[key] for key in keys}, sort_keys=True)
