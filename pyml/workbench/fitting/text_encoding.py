"""How a text column becomes numbers: a sentence vector, or a feature for each word that fits in memory."""

from typing import Any

from pyml._core.steps import Steps
from pyml._core.wording import counted
from pyml.base import fitting
from pyml.compose import ColumnTransformer
from pyml.workbench.catalog.data import TEXT, WORDS
from pyml.workbench.data.column_roles import MAX_WORDS
from pyml.workbench.fitting.plan import Plan

_FEWEST_AUTOMATIC = 100
VECTOR_WIDTH = 384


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
    from pyml.feature_extraction.text import CountVectorizer, SentenceEncoder, TfidfVectorizer

    if plan.embeds_text:
        return SentenceEncoder()
    is_counted = plan.settings.choice(TEXT.key, TEXT.values) == "counts"
    return (CountVectorizer if is_counted else TfidfVectorizer)(max_features=limit)


def texts_to_embed(plan: Plan) -> list[str | None]:
    """Return the cells of all the columns that become sentence vectors."""
    kinds = plan.features.kinds if plan.embeds_text else {}
    return [text for name, kind in kinds.items() if kind == "text" for text in plan.features[name].tolist()]


def embedding_ahead(plan: Plan) -> Steps:
    """Encode every row's texts at once, with pauses. Later, the pipeline finds their vectors remembered.

    The encoder learns nothing from the texts, so test rows can be among them without a leak.
    """
    if texts := texts_to_embed(plan):
        yield from fitting(text_encoder(plan, 0), texts)


def text_widths(plan: Plan, limit: int) -> dict[str, int]:
    """Return the most features that each text column can give."""
    if plan.embeds_text:
        return {name: VECTOR_WIDTH for name, kind in plan.features.kinds.items() if kind == "text"}
    return {name: min(count, limit) for name, count in plan.data.word_counts.items()}


def text_notes(plan: Plan, limit: int, encoders: ColumnTransformer) -> list[str]:
    """The fitted `encoders` know the words of the training rows, which are fewer than the file's."""
    if plan.embeds_text:
        made = f"a sentence vector of {VECTOR_WIDTH} numbers from all-MiniLM-L6-v2"
        limits = "which knows English and reads about the first 200 words"
        return [f"{name} is read as text: {made}, {limits}." for name in text_widths(plan, limit)]
    notes = []
    for _, encoder, name in encoders.transformers_:
        if not hasattr(encoder, "vocabulary_"):
            continue
        count = len(encoder.vocabulary_)
        words = counted(count, "word") if count < limit else counted(limit, "most common word")
        notes.append(f"{name} is read as text, by its {words}.")
    return notes
