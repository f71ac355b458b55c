"""Reach the members of an ensemble, and name them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pyml._core.types import Array
from pyml.workbench.catalog import MODELS


@dataclass(frozen=True)
class Fed:
    """A member that takes rows only after `feed`: some of their columns, or a layer's answers."""

    model: Any
    feed: Callable[[Array], Array]

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.model, name)
        return (lambda X: found(self.feed(X))) if callable(found) else found


def copy_at(model: Any, index: int) -> Any:
    """Return one of the copies of a base model, ready for the ensemble's own rows."""
    member, columns = model.estimators_[index], model._columns_of(index)
    return member if columns is None else Fed(member, lambda X: X[:, columns])


def named_members(model: Any) -> list[tuple[str, Any]]:
    """Return a committee's members by their titles, and then those of a stack's further layers."""
    members = [(title_of(name), member) for name, member in model.named_estimators_.items()]
    if hasattr(final := getattr(model, "final_estimator_", None), "stack_method_"):
        members += [(f"Layer 2: {title}", Fed(one, model.transform)) for title, one in named_members(final)]
    return members


def title_of(name: str) -> str:
    """Turn a member's name, such as `tree-2`, into "Decision tree 2"."""
    model, _, count = name.partition("-")
    return f"{MODELS[model].name} {count}".strip()
