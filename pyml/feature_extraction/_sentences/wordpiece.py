"""WordPiece: cut a text into words, and each word into the longest pieces that the vocabulary has."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, groupby, islice

# The model was trained on short texts, and its authors read no more than this of a long one.
MAX_TOKENS = 256
_LONGEST_WORD = 100
_IDEOGRAPHS = (
    range(0x3400, 0x4DC0),
    range(0x4E00, 0xA000),
    range(0xF900, 0xFB00),
    range(0x20000, 0x2A6E0),
    range(0x2A700, 0x2CEB0),
    range(0x2F800, 0x2FA20),
)


def token_ids(text: str, vocabulary: Mapping[str, int]) -> list[int]:
    """Return the numbers of a text's tokens, between the marks of its start and its end."""
    pieces = chain.from_iterable(pieces_of(word, vocabulary) for word in words_of(text))
    return [vocabulary[token] for token in ("[CLS]", *islice(pieces, MAX_TOKENS - 2), "[SEP]")]


def words_of(text: str) -> Iterator[str]:
    """Yield the words in lower case and without accents. A punctuation mark or an ideograph is a word."""
    characters = chain.from_iterable(map(_normalised, text))
    return ("".join(word) for is_space, word in groupby(characters, str.isspace) if not is_space)


def pieces_of(word: str, vocabulary: Mapping[str, int]) -> list[str]:
    """Take the longest known piece from the left, again and again: "unwatchable" is un ##watch ##able."""
    if len(word) > _LONGEST_WORD:
        return ["[UNK]"]
    pieces: list[str] = []
    while word:
        mark = "##" if pieces else ""
        length = next((n for n in range(len(word), 0, -1) if mark + word[:n] in vocabulary), 0)
        if not length:
            return ["[UNK]"]
        pieces.append(mark + word[:length])
        word = word[length:]
    return pieces


@lru_cache(maxsize=4096)
def _normalised(character: str) -> str:
    """Return what a character is read as. One that is a word by itself gets a space on each side."""
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs") and character not in "\t\n\r"
    if is_control or character == "\ufffd":
        return ""
    # Decomposing makes each accent a character of its own, of the category Mn.
    parts = (part for part in unicodedata.normalize("NFD", character) if unicodedata.category(part) != "Mn")
    return "".join(f" {part} " if _stands_alone(part) else part.lower() for part in parts)


def _stands_alone(character: str) -> bool:
    if character.isascii():
        return not character.isalnum()
    is_punctuation = unicodedata.category(character).startswith("P")
    return is_punctuation or any(ord(character) in block for block in _IDEOGRAPHS)
