"""Which spellings are the same label."""

import unicodedata

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))


def tidy(label: str) -> str:
    """Give labels that look the same the same characters: single spaces and one Unicode form."""
    if not label.isascii():
        label = unicodedata.normalize("NFC", label.translate(INVISIBLE))
    return " ".join(label.split())


def label_key(label: str) -> str:
    """Return what labels share if they differ only in case, spacing or the width of their letters."""
    return unicodedata.normalize("NFKC", tidy(label)).casefold().replace("’", "'")
