"""Precision, recall and F1 of every class in one table."""

from typing import Any

from pyml._core.check_params import check_count
from pyml._core.types import Data
from pyml.metrics._classification import Tally, coded_labels

_HEADINGS = ("precision", "recall", "f1-score", "support")


def classification_report(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    target_names: Data = None,
    sample_weight: Data = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: Any = "warn",
) -> Any:
    """Tabulate each class's precision, recall, F1 and size, then the accuracy and the averages.

    `target_names` names the classes, and `digits` rounds the text. `output_dict` gives the unrounded
    numbers, by row and heading. Where `labels` leaves a class out, the micro average replaces the accuracy.
    """
    check_count("digits", digits, at_least=0)
    tally = Tally(y_true, y_pred, labels, None, None, sample_weight, zero_division)
    names = [str(name) for name in (tally.classes if target_names is None else target_names)]
    if len(names) != len(tally.classes):
        raise ValueError(
            f"target_names has {len(names)} names. Give one for each of {len(tally.classes)} classes."
        )
    by_class = zip(tally.precision(), tally.recall(), tally.f_score(1), tally.actual, strict=True)
    rows = list(zip(names, by_class, strict=True))
    total = tally.actual.sum()
    summary: list[tuple[str, tuple[Any, ...]]] = []
    for average in ("micro", "macro", "weighted"):
        # The rows of the classes have already warned of what is undefined.
        quiet = 0 if zero_division == "warn" else zero_division
        pooled = Tally(y_true, y_pred, labels, None, average, sample_weight, quiet)
        summary.append((f"{average} avg", (pooled.precision(), pooled.recall(), pooled.f_score(1), total)))
    if set(coded_labels(y_true, y_pred, None)[0].tolist()) <= set(tally.classes.tolist()):
        summary[0] = ("accuracy", (None, None, *summary[0][1][2:]))
    if output_dict:
        return {name: _as_entry(values) for name, values in [*rows, *summary]}
    width = max(len(name) for name, _ in [*rows, *summary])
    blocks = [[_line("", _HEADINGS, width)]]
    blocks += [
        [_line(name, _cells(values, digits), width) for name, values in part] for part in (rows, summary)
    ]
    return "\n".join("".join(block) for block in blocks)


def _as_entry(values: tuple[Any, ...]) -> Any:
    return values[2] if values[0] is None else dict(zip(_HEADINGS, map(float, values), strict=True))


def _cells(values: tuple[Any, ...], digits: int) -> tuple[str, ...]:
    return (*("" if score is None else f"{score:.{digits}f}" for score in values[:3]), f"{values[3]:.9g}")


def _line(name: str, cells: tuple[str, ...], width: int) -> str:
    return f"{name:>{width}} {''.join(f' {cell:>9}' for cell in cells)}\n"
