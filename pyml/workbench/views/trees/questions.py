"""A tree's questions about prepared columns, put back into the data's own names and units."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.experiment import Prepared
from pyml.workbench.views.shared.feature_names import with_raised_powers

_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Meaning:
    """A prepared column is `name` = value · scale + shift, or else is 1 where `name` has this `level`.

    With `start`, that number counts the days since then. With `edges`, the value is the number of a bin.
    """

    name: str
    scale: float = 1.0
    shift: float = 0.0
    level: str | None = None
    start: str | None = None
    edges: Floats | None = None

    @property
    def label(self) -> str:
        return self.name if self.level is None else f"{self.name} = {self.level}"

    def tests(self, threshold: float, values: Floats) -> tuple[str, str]:
        """Word the two sides of a threshold, with digits enough to tell the column's `values` apart."""
        if self.level is not None:
            return f"≠ {self.level}", f"= {self.level}"
        words = self._amount(threshold * self.scale + self.shift, _usual_gap(values) * self.scale)
        return f"≤ {words}", f"> {words}"

    def category(self, value: Any) -> str:
        """Word one of ID3's branches: a category as it is, or a bin by its edges."""
        if self.edges is None:
            return str(value)
        index, last = int(value), len(self.edges) - 2
        gap = float(np.diff(self.edges).min()) / 50
        low, high = (self._amount(edge, gap) for edge in self.edges[index : index + 2].tolist())
        return f"≥ {low}" if index == last else f"< {high}" if index == 0 else f"{low} to {high}"

    def _amount(self, value: float, gap: float) -> str:
        if self.start is not None:
            moment = np.datetime64(self.start, "s") + np.timedelta64(round(value * _SECONDS_A_DAY), "s")
            return str(moment.astype("M8[D]" if gap > 0.99 else "M8[s]")).replace("T", " ")
        close = (digits for digits in range(3, 16) if abs(float(f"{value:.{digits}g}") - value) <= gap / 4)
        return number(0 if abs(value) < 1e-9 * gap else value, next(close, 16))


def meanings_of(prepared: Prepared) -> list[Meaning]:
    """Return what each column of `prepared.X` stands for."""
    steps = prepared.steps.named_steps
    if "reduce" in steps:
        return [Meaning(f"Component {index + 1}") for index in range(prepared.X.shape[1])]
    meanings: list[Meaning] = []
    for part, encoder, columns in steps["prepare"].transformers_:
        if isinstance(columns, str):
            meanings += [Meaning(f"“{word}” in {columns}") for word in encoder.get_feature_names_out()]
        else:
            meanings += (
                _of_categories(encoder, columns) if part == "category" else _of_numbers(encoder, columns)
            )
    kept = steps["select"].get_support(indices=True) if "select" in steps else range(len(meanings))
    return [meanings[index] for index in kept]


def _of_categories(encoder: Any, names: list[str]) -> list[Meaning]:
    if not hasattr(encoder, "categories_"):
        return [Meaning(name) for name in names]
    meanings = []
    for index, name in enumerate(names):
        levels = ["missing" if level is None else str(level) for level in encoder._labels(index)[:-1]]
        if encoder.infrequent_categories_[index] is not None:
            levels[-1] = "a rare level"
        meanings += [Meaning(name, level=level) for level in levels]
    return meanings


def _of_numbers(pipeline: Any, names: list[str]) -> list[Meaning]:
    meanings = [Meaning(name) for name in names]
    for _, step in pipeline.steps:
        if hasattr(step, "parts_"):
            meanings = [
                Meaning(name, start=start) if part == "days" else Meaning(f"{part} of {name}")
                for name, parts, start in zip(names, step.parts_, step.starts_, strict=True)
                for part in parts
            ]
        elif hasattr(step, "bin_edges_"):
            meanings = [
                replace(one, edges=edges) for one, edges in zip(meanings, step.bin_edges_, strict=True)
            ]
        elif hasattr(step, "scale_"):
            meanings = [
                replace(one, scale=one.scale * scale, shift=one.shift + one.scale * mean)
                for one, scale, mean in zip(meanings, step.scale_.tolist(), step.mean_.tolist(), strict=True)
            ]
        elif hasattr(step, "degree"):
            # A product of standardised columns has no value in the data's units, so its name says so.
            suffix = " (scaled)" if "scale" in pipeline.named_steps else ""
            terms = step.get_feature_names_out(names)[len(names) :]
            meanings += [Meaning(with_raised_powers(term, names) + suffix) for term in terms]
    return meanings


def _usual_gap(values: Floats) -> float:
    gaps = np.diff(np.unique(values))
    return float(np.median(gaps)) if len(gaps) else 0.0
