"""What voting and stacking share: a list of unlike members, each fitted on all the rows."""

from typing import Any

from pyml._core.bunch import Bunch
from pyml._core.check_inputs import as_labels, as_rows, as_targets, encode_labels
from pyml._core.meta_estimators import NamedMembers
from pyml._core.types import Array, Data
from pyml.base import TransformerMixin, WeightedFitMixin, estimator_type


class HeterogeneousEnsemble(NamedMembers, WeightedFitMixin, TransformerMixin):
    """X goes to the members as it is, so each may be a pipeline that prepares a table in its own way."""

    estimators: list[tuple[str, Any]]
    estimators_: list[Any]
    names_: list[str]

    @property
    def named_estimators_(self) -> Bunch:
        """The fitted members by name."""
        return Bunch(zip(self.names_, self.estimators_, strict=True))

    def _active_members(self) -> list[tuple[str, Any]]:
        """Check the members, and return those that are not "drop"."""
        self._check_members(("name", "estimator"), ("drop",))
        members = [(name, member) for name, member in self.estimators if member != "drop"]
        if not members:
            raise ValueError("Every member of estimators is 'drop'. Keep at least one.")
        for name, member in members:
            self._check_kind(f"The member {name!r}", member)
        return members

    def _check_kind(self, role: str, model: Any) -> None:
        if estimator_type(model) != self._estimator_type:
            raise ValueError(f"{role} must be a {self._estimator_type}, but is {model!r}.")

    def _learn_data(self, X: Data, y: Data) -> tuple[Data, Array]:
        rows = as_rows(X)
        if len(rows.shape) == 2:
            self._remember_columns(rows, rows.shape[1])
        if self._estimator_type == "regressor":
            return rows, as_targets(y, len(rows))
        labels = as_labels(y, len(rows))
        self.classes_ = encode_labels(labels)[0]
        return rows, labels

    def _output_names(self, widths: list[int]) -> list[str]:
        """Name the columns of `transform`, given how many each member has."""
        prefix = type(self).__name__.lower()
        return [
            f"{prefix}_{name}{column if width > 1 else ''}"
            for name, width in zip(self.names_, widths, strict=True)
            for column in range(width)
        ]
