"""Build the unfitted estimator that a plan describes, with its members."""

from typing import Any

from pyml.workbench.catalog.entry import class_at
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.fitting.memory_limit import check_footprint
from pyml.workbench.fitting.model_choice import ModelChoice
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.preprocessing import columns_of_kind


def build_model(plan: Plan) -> Any:
    """Return the model alone, without the preparation of its columns."""
    model = _built(plan.model, plan)
    if hasattr(model, "categorical_features"):
        model.set_params(categorical_features=_categorical_features(plan))
    check_footprint(plan, model)
    return model


def _categorical_features(plan: Plan) -> list[int] | None:
    """The preparation puts the category columns first."""
    if "categorical_features" in plan.settings:
        raise Refusal(
            "The kinds of the columns decide which features are categorical. Change a column's kind instead.",
            Cure("Remove categorical_features", {"categorical_features": None}),
        )
    count = len(columns_of_kind(plan, "category")) if plan.keeps_raw_columns else 0
    return list(range(count)) or None


def _built(choice: ModelChoice, plan: Plan) -> Any:
    arguments = dict(choice.arguments)
    for argument, members in choice.members.items():
        if argument in ("estimators", "layer"):
            arguments[argument] = _named_apart(
                [(member.entry.id, _built(member, plan)) for member in members]
            )
        elif members:
            arguments[argument] = _built(members[0], plan)
    build = choice.entry.estimator_class(plan.task)
    if choice.entry.plain_class and not plan.counts_categories:
        build = class_at(choice.entry.plain_class)
        arguments = {name: value for name, value in arguments.items() if name in build._defaults()}
    if layer := arguments.pop("layer", None):
        arguments["final_estimator"] = build(**arguments | {"estimators": layer})
    return build(**arguments)


def _named_apart(members: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Number the members that share an id: tree, knn, tree-2."""
    ids = [name for name, _ in members]
    counts = [ids[: index + 1].count(name) for index, name in enumerate(ids)]
    return [
        (name if n == 1 else f"{name}-{n}", model) for (name, model), n in zip(members, counts, strict=True)
    ]
