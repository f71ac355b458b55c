"""How a text column becomes numbers: a feature for each word of a vocabulary that fits in memory."""

from typing import Any

from pyml._core.wording import counted
from pyml.workbench.catalog.data import TEXT, WORDS
from pyml.workbench.data.column_roles import MAX_WORDS
from pyml.workbench.fitting.plan import Plan

_FEWEST_AUTOMATIC = 100


def vocabulary_limit(plan: Plan, room: int) -> int:
    """Return the most words that each text column may keep. Together they have `room` features."""
    if plan.settings.text(WORDS.key) != "auto":
        return plan.settings.count(WORDS.key, at_least=1, at_most=MAX_WORDS)
    # A column with a small vocabulary leaves its share to the others.
    sizes = sorted(plan.data.word_counts.values())
    for index, size in enumerate(sizes):
        if size > (share := room // (len(sizes) - index)):
            # With fewer words the model would be poor, so it is better to refuse and offer a sample.
            return max(share, _FEWEST_AUTOMATIC)
        room -= size
    return MAX_WORDS


def text_encoder(plan: Plan, limit: int) -> Any:
    from pyml.feature_extraction.text import CountVectorizer, TfidfVectorizer

    is_counted = plan.settings.choice(TEXT.key, TEXT.values) == "counts"
    return (CountVectorizer if is_counted else TfidfVectorizer)(max_features=limit)


def text_widths(plan: Plan, limit: int) -> dict[str, int]:
    """Return the most features that each text column can give."""
    return {name: min(count, limit) for name, count in plan.data.word_counts.items()}


def text_notes(plan: Plan, limit: int) -> list[str]:
    notes = []
    for name, count in plan.data.word_counts.items():
        words = counted(count, "word") if count < limit else counted(limit, "commonest word")
        notes.append(f"{name} is read as text, by its {words}.")
    return notes
