"""A tree's questions in the data's own units, with enough digits that a count by hand agrees."""

from itertools import pairwise

import numpy as np

from pyml._core.types import Array, Floats, Mask
from pyml.workbench.common.wording import threshold_text
from pyml.workbench.views.shared.feature_names import Meaning

_SECONDS_A_DAY = 86_400
_MOST_LEVELS = 3


def sides_of(meaning: Meaning, threshold: float, prepared: Floats) -> tuple[str, str]:
    """Word the two sides of a threshold on a prepared column, whose values at this node are given."""
    if meaning.level is not None:
        return f"≠ {meaning.level}", f"= {meaning.level}"
    values, cut = prepared * meaning.scale + meaning.shift, threshold * meaning.scale + meaning.shift
    if meaning.start is not None:
        words = _date_text(meaning.start, cut, values, upward=False)
    else:
        # A row that a member's resample left out can lie on the threshold, but for the error of unscaling.
        words = threshold_text(cut, values[~np.isclose(values, cut, rtol=1e-13, atol=1e-13 * meaning.scale)])
    return f"≤ {words}", f"> {words}"


def sides_with_missing(meaning: Meaning, threshold: float, values: Floats, is_left: Mask) -> tuple[str, str]:
    """Word the two sides of a split that may be of categories, and that also directs the missing values."""
    if meaning.levels:
        return _among(meaning, values[is_left]), _among(meaning, values[~is_left])
    if threshold == np.inf:
        return "is known", "is missing"
    is_missing = np.isnan(values)
    low, high = sides_of(meaning, threshold, values[~is_missing])
    if not is_missing.any():
        return low, high
    return (f"{low} or missing", high) if is_left[is_missing].any() else (low, f"{high} or missing")


def _among(meaning: Meaning, values: Floats) -> str:
    """Name the levels that these rows have, the commonest first."""
    numbers, counts = np.unique(np.nan_to_num(values, nan=-1).astype(np.intp), return_counts=True)
    names = [(*meaning.levels, "missing")[number] for number in numbers[np.argsort(-counts, kind="stable")]]
    if len(names) > _MOST_LEVELS:
        names[_MOST_LEVELS - 1 :] = [f"{len(names) - _MOST_LEVELS + 1} more"]
    return f"= {names[0]}" if len(names) == 1 else f"in {{{', '.join(names)}}}"


def bin_names(meaning: Meaning, edges: Floats, values: Floats) -> list[str]:
    """Word the bins between these edges. A value on an edge belongs to the bin above it."""
    inner = [
        _edge_text(edge, values)
        if meaning.start is None
        else _date_text(meaning.start, edge, values, upward=True)
        for edge in edges[1:-1].tolist()
    ]
    if not inner:
        return ["any value"]
    return [f"< {inner[0]}", *(f"{low} to < {high}" for low, high in pairwise(inner)), f"≥ {inner[-1]}"]


def _edge_text(edge: float, values: Floats) -> str:
    """An edge is often a row's own value, with all its digits. A shorter one just below it divides alike."""
    below = values[values < edge].max()
    return min(threshold_text(edge, values), threshold_text((below + edge) / 2, values), key=len)


def _date_text(start: str, days: float, values: Floats, *, upward: bool) -> str:
    """Write the day, or the second where the values have times. Round so that no value changes side."""

    def moments(seconds: Array) -> Array:
        return np.asarray(np.datetime64(start, "s") + seconds.astype(np.int64).astype("m8[s]"))

    seconds = np.round(np.array(days * _SECONDS_A_DAY), 2)
    moment, known = (
        moments(np.ceil(seconds) if upward else np.floor(seconds)),
        moments(np.rint(values * _SECONDS_A_DAY)),
    )
    if (known != known.astype("M8[D]")).any():
        return str(moment).replace("T", " ")
    return str((moment + np.timedelta64(upward * (_SECONDS_A_DAY - 1), "s")).astype("M8[D]"))
