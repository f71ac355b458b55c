"""What each prepared column stands for, in the data's own names and units: never `sex_None` or `x^2`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from pyml._core.types import Floats
from pyml.pipeline import Pipeline
from pyml.preprocessing import OrdinalEncoder
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.text_encoding import VECTOR_WIDTH
from pyml.workbench.results.fitted_state import Scene

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_POWER = re.compile(r"\^(\d+)(?= |$)")


@dataclass(frozen=True)
class Meaning:
    """A prepared column is `name` = value · scale + shift, or else is 1 where `name` has this `level`.

    With `start`, that number counts the days since then. With `edges`, the value is the number of a bin.
    A product of standardised columns `is_unitless`: it has no value in the data's units.
    With `levels`, the value is a position among them.
    """

    name: str
    scale: float = 1.0
    shift: float = 0.0
    level: str | None = None
    start: str | None = None
    edges: Floats | None = None
    is_unitless: bool = False
    levels: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        if self.level is not None:
            return f"{self.name} = {self.level}"
        return self.name if self.start is None else f"{self.name} (days)"

    @property
    def subject(self) -> str:
        """The name as it stands before a comparison with a value."""
        return f"{self.name} (scaled)" if self.is_unitless else self.name


def column_name(scene: Scene, column: int) -> str:
    return meanings_of(scene.prepared.steps)[column].label


def column_names(scene: Scene) -> list[str]:
    return [meaning.label for meaning in meanings_of(scene.prepared.steps)]


@lru_cache(maxsize=2)
def meanings_of(preparation: Pipeline) -> list[Meaning]:
    """Return what each column that a fitted preparation gives stands for."""
    steps = preparation.named_steps
    if "reduce" in steps:
        return [Meaning(f"Component {index + 1}") for index in range(steps["reduce"].n_components_)]
    meanings: list[Meaning] = []
    for part, encoder, columns in steps["prepare"].transformers_:
        if isinstance(columns, str) and not hasattr(encoder, "vocabulary_"):
            meanings += _of_numbers(encoder, [f"{columns} [{at + 1}]" for at in range(VECTOR_WIDTH)])
        elif isinstance(columns, str):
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
    if isinstance(encoder, OrdinalEncoder):
        return [Meaning(name, levels=_numbered_levels(encoder, index)) for index, name in enumerate(names)]
    meanings = []
    for index, name in enumerate(names):
        levels = ["missing" if level is None else str(level) for level in encoder._labels(index)[:-1]]
        if encoder.infrequent_categories_[index] is not None:
            levels[-1] = "a rare level"
        meanings += [Meaning(name, level=level) for level in levels]
    return meanings


def _numbered_levels(encoder: OrdinalEncoder, index: int) -> tuple[str, ...]:
    pooled = encoder.infrequent_categories_[index]
    rare = [] if pooled is None else pooled.tolist()
    unnamed = {None, *rare}
    own = [str(level) for level in encoder.categories_[index].tolist() if level not in unnamed]
    return (*own, "a rare level") if rare else tuple(own)


def _of_numbers(pipeline: Any, names: list[str]) -> list[Meaning]:
    meanings = [Meaning(name) for name in names]
    for _, step in getattr(pipeline, "steps", ()):  # "passthrough" has none.
        if hasattr(step, "parts_"):
            meanings = [
                Meaning(name, start=start) if part == "days" else Meaning(f"{part} of {name}")
                for name, parts, start in zip(names, step.parts_, step.starts_, strict=True)
                for part in parts
            ]
        elif hasattr(step, "bin_edges_") and step.encode != "ordinal":
            meanings = [
                Meaning(one.label, level=f"{number(low)} to {number(high)}")
                for one, edges in zip(meanings, step.bin_edges_, strict=True)
                for low, high in pairwise(edges.tolist())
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
            is_scaled = "scale" in pipeline.named_steps
            terms = step.get_feature_names_out(names)[len(names) :]
            meanings += [Meaning(with_raised_powers(term, names), is_unitless=is_scaled) for term in terms]
    return meanings


def with_raised_powers(term: str, numbers: Collection[str]) -> str:
    """Raise the powers of the number columns in a term. A ^ that may be the user's own is left as it is."""
    if any("^" in name for name in numbers):
        return term
    bases = tuple(numbers)
    return _POWER.sub(
        lambda power: power[1].translate(RAISED) if term.endswith(bases, 0, power.start()) else power[0], term
    )
