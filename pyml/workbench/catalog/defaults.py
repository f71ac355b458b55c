"""What a setting is when a link leaves it out. That depends on the model, the data and the link's version.

A link keeps the defaults of its version. To change a default, add it to `_SINCE_VERSION_2` (or, once that
is released, raise LINK_VERSION and start another list), and leave the control's own default as it is.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml.workbench.catalog.data import SCALE, SOURCES, Source
from pyml.workbench.catalog.entry import Entry

_TABLES = tuple(source.id for source in SOURCES.values() if source.is_table)


@dataclass(frozen=True)
class NewDefault:
    """`values` for these `models` on these `sources`. Where none is named, it is for all."""

    values: Mapping[str, str]
    models: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    def applies(self, entry: Entry, source: Source) -> bool:
        return entry.id in (self.models or [entry.id]) and source.id in (self.sources or [source.id])


_SINCE_VERSION_2 = (
    # The textbooks' tree and gains come from all 14 days.
    NewDefault({"split.test": "0"}, sources=("weather",)),
    # One start often ends in a poor optimum. Generated data keeps one, since watching that is the lesson.
    NewDefault({"n_init": "10"}, models=("kmeans",), sources=_TABLES),
    # Tables have one-hot and whole-number columns. A component would shrink onto one of their values.
    NewDefault({"n_init": "3", "reg_covar": "0.01"}, models=("mixture",), sources=_TABLES),
    # A bell curve over a one-hot column has no width in a class that lacks the level, and drowns the rest.
    NewDefault(
        {"prep.categories": "counts"},
        models=("naive_bayes", "bagging", "adaboost", "voting", "stacking", "self_training"),
        sources=_TABLES,
    ),
    # In real files, that a number is missing often says something. The examples lack only a few.
    NewDefault({"prep.missing": "keep"}, models=("tree", "forest"), sources=("file",)),
    # A network starts with outputs near 0, and its steps are too small to reach a target in the thousands.
    NewDefault({"prep.target": "scale"}, models=("mlp",), sources=_TABLES),
)


def special_defaults(entry: Entry, source: Source, version: int) -> dict[str, str]:
    """Return the defaults that take the place of the controls' own, and those that have no control."""
    defaults = dict(entry.fixed)
    if source.kind in ("generator", "example"):
        defaults |= entry.practice
    if entry.scale_matters and source.is_table:
        defaults[SCALE.key] = "true"
    for new in _SINCE_VERSION_2 if version >= 2 else ():
        if new.applies(entry, source):
            defaults |= new.values
    return defaults
