"""What the catalog says about one model."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyml.workbench.catalog.controls import Control, Members, Task


@dataclass(frozen=True)
class Entry:
    """A model's id, its class for each task, its controls, and how its data must be prepared."""

    id: str
    name: str
    about: str
    # "module.Class" by task. Text, so that the page imports only the model that it fits.
    classes: Mapping[Task, str]
    controls: tuple[Control, ...] = ()
    # Arguments that have no control but differ from the class's own defaults, and its own `prep.` defaults.
    fixed: Mapping[str, str] = field(default_factory=dict)
    # Defaults for other settings on generated and example data, where they make the model worth watching.
    practice: Mapping[str, str] = field(default_factory=dict)
    scale_matters: bool = False
    takes_categories: bool = False
    # No feature may be negative: words are counted, and each number becomes one of a few ranges.
    takes_counts: bool = False
    # Missing values reach it as NaN, and each category column as one feature of level numbers.
    takes_raw_columns: bool = False
    # The class to build where no category is counted. It takes only some of the arguments.
    plain_class: str | None = None
    takes_unlabelled: bool = False
    # One-hot columns sum to 1, so a model with an intercept needs one level of each left out.
    drops_first_level: bool = False
    # For a method whose time or memory grows with n²: past this many rows, the user is asked first.
    comfortable_rows: int | None = None
    # It factors matrices of (features, features), which cannot be paused, so it takes only so many features.
    fits_covariances: bool = False

    @property
    def bins_numbers(self) -> bool:
        """Whether each number is cut into ranges. Scaling, powers and PCA then do not apply."""
        return self.takes_categories or self.takes_counts

    @property
    def name_in_sentence(self) -> str:
        """Only an ordinary first word loses its capital: naive Bayes, but AdaBoost and ID3."""
        first, space, rest = self.name.partition(" ")
        return (first.lower() if first.istitle() and first != "Gaussian" else first) + space + rest

    @property
    def can_be_member(self) -> bool:
        """Whether an ensemble can hold it: it learns from labelled numbers, and picks no members itself."""
        picks_members = any(isinstance(control, Members) for control in self.controls)
        return not (picks_members or self.bins_numbers or "unsupervised" in self.classes)

    def controls_for(self, task: Task) -> list[Control]:
        return [control for control in self.controls if task in control.tasks]

    def estimator_class(self, task: Task) -> Any:
        return class_at(self.classes[task])


def class_at(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(f"pyml.{module}"), name)


def both(stem: str) -> dict[Task, str]:
    """Name the classifier and the regressor that share a stem, such as `tree.DecisionTree`."""
    return {"classification": f"{stem}Classifier", "regression": f"{stem}Regressor"}
