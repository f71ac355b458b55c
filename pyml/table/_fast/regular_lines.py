"""Many regular lines split into columns at once, with no Python object for each cell."""

import re

import numpy as np

from pyml._core.types import Array, Indices, Mask
from pyml.table._grid import JOINT

_NEWLINE = ord("\n")
_LEADING_SPACES = re.compile(rb"\0 +")
_PADDING = b"\xff"  # never part of UTF-8
_WIDEST_WINDOW = 64  # bytes
_MOST_CHARACTERS = 4_000_000  # the arrays take several times as many bytes


def regular_columns(lines: list[str], separator: str, quote: str, width: int) -> list[str] | None:
    """Return each column's cells as `csv` reads them, joined by JOINT.

    Return None unless each line has `width` cells, and each cell with a quote is enclosed in quotes.
    """
    if separator in ("", " ") or not (separator + quote).isascii() or sum(map(len, lines)) > _MOST_CHARACTERS:
        return None
    written = bytearray("".join(["\n", *lines, " " * _WIDEST_WINDOW]), "utf-8", "surrogatepass")
    signs = np.frombuffer(written, np.uint8)
    is_border = (signs == ord(separator)) | (signs == _NEWLINE)
    is_quoted = bool(quote) and ord(quote) in written
    borders = _borders_outside(signs == ord(quote), is_border) if is_quoted else np.flatnonzero(is_border)
    if borders is None or len(borders) != 1 + width * len(lines):
        return None
    if np.any(signs[borders[::width]] != _NEWLINE):
        return None
    signs[borders] = ord(JOINT)
    starts, lengths = borders[:-1].reshape(-1, width), np.diff(borders).reshape(-1, width)
    return [_as_block(_gathered(written, *own), quote) for own in zip(starts.T, lengths.T, strict=True)]


def _borders_outside(is_quote: Mask, is_border: Mask) -> Indices | None:
    """Return where the separators and line ends outside quotes are, or None if a quote is stray."""
    quotes = np.flatnonzero(is_quote)
    if len(quotes) % 2:
        return None
    is_doubled = quotes[1:-1:2] + 1 == quotes[2::2]
    opening, closing = quotes[::2][np.append(True, ~is_doubled)], quotes[1::2][np.append(~is_doubled, True)]
    if not (is_border[opening - 1].all() and is_border[closing + 1].all()):
        return None
    borders = np.flatnonzero(is_border)
    first, end = np.searchsorted(borders, opening), np.searchsorted(borders, closing)
    depth = np.zeros(len(borders), np.int8)
    depth[first] = 1
    depth[end] -= 1
    outside: Indices = borders[np.cumsum(depth, dtype=np.int8) == 0]
    return outside


def _gathered(written: bytearray, starts: Indices, lengths: Indices) -> bytes:
    """Join these stretches. Short ones are picked as windows of one size, whose surplus is then deleted."""
    size = int(lengths.max())
    if size > _WIDEST_WINDOW:
        return b"".join(map(written.__getitem__, map(slice, starts.tolist(), (starts + lengths).tolist())))
    windows: Array = np.ndarray(len(written) - size + 1, f"V{size}", written, strides=1)
    surplus = np.frombuffer(b"".join(bytes(n).ljust(size, _PADDING) for n in range(size + 1)), windows.dtype)
    padded = windows[starts].view(np.uint8) | surplus.take(lengths).view(np.uint8)
    return padded.tobytes().translate(None, _PADDING)


def _as_block(cells: bytes, quote: str) -> str:
    """Drop the spaces before cells and the quotes around them. Each of `cells` comes after a JOINT."""
    if b" " in cells:
        cells = _LEADING_SPACES.sub(b"\0", cells)
    block = cells.decode("utf-8", "surrogatepass") + JOINT
    if quote and quote in block:
        block = block.replace(JOINT + quote, JOINT).replace(quote + JOINT, JOINT).replace(2 * quote, quote)
    return block[1:-1]
