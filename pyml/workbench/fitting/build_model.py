"""Build the unfitted estimator that a plan describes, with its members."""

from collections.abc import Iterator, Mapping
from typing import Any

from pyml.workbench.catalog.controls import Members
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings, literal
from pyml.workbench.fitting.memory_limit import check_footprint
from pyml.workbench.fitting.plan import ABOUT_DATA, SHOWING, Plan, entry_named, unknown_key


def build_model(plan: Plan) -> Any:
    """Return the model alone, without the preparation of its columns."""
    slots = _slots(plan)
    _check_member_keys(plan, slots)
    own = {key: text for key, text in plan.settings.under("").items() if _is_argument(key, slots)}
    arguments = _arguments(plan, plan.entry, "", own)
    for slot in slots.values():
        members = [(entry.id, _member(plan, entry, prefix)) for prefix, entry in _slot_entries(plan, slot)]
        if slot.argument in ("estimators", "layer"):
            arguments[slot.argument] = _named_apart(members)
        elif members:
            arguments[slot.argument] = members[0][1]
    build = plan.entry.estimator_class(plan.task)
    if layer := arguments.pop("layer", None):
        arguments["final_estimator"] = build(**arguments | {"estimators": layer})
    model = build(**arguments)
    check_footprint(plan, model)
    return model


def member_entries(plan: Plan) -> Iterator[tuple[str, Entry]]:
    """Yield the prefix of each member's settings, such as `members.0.`, with its catalog entry."""
    for slot in _slots(plan).values():
        yield from _slot_entries(plan, slot)


def _slots(plan: Plan) -> dict[str, Members]:
    slots = {slot.key: slot for slot in plan.entry.controls_for(plan.task) if isinstance(slot, Members)}
    if "members" in plan.entry.fixed:
        slots["members"] = Members("members", "Base model", "", plan.entry.fixed["members"], "estimator")
    return slots


def _slot_entries(plan: Plan, slot: Members) -> list[tuple[str, Entry]]:
    entries = [entry_named(name, slot.key) for name in plan.settings.text(slot.key).split(",") if name]
    reset = Cure("Use the default", {slot.key: None})
    if not slot.fewest <= len(entries) <= slot.most:
        raise Refusal(f"{slot.key} takes {slot.fewest} to {slot.most} models, but has {len(entries)}.", reset)
    for entry in entries:
        if not entry.can_be_member or plan.task not in entry.classes:
            raise Refusal(f"{entry.name} cannot be a member of an ensemble for {plan.task}.", reset)
    return [(f"{slot.key}.{index}.", entry) for index, entry in enumerate(entries)]


def _member(plan: Plan, entry: Entry, prefix: str) -> Any:
    arguments = _arguments(plan, entry, prefix, plan.settings.under(prefix))
    build = entry.estimator_class(plan.task)
    return build(**arguments)


def _arguments(plan: Plan, entry: Entry, prefix: str, given: Mapping[str, str]) -> dict[str, Any]:
    """Lay the given settings over the defaults: the class's, the catalog's, and the ensemble's for it."""
    accepted = list(entry.estimator_class(plan.task)._defaults())
    controls = {control.key: control for control in entry.controls_for(plan.task)}
    other_tasks = {control.key for control in entry.controls} - controls.keys()
    for name in given.keys() - accepted - other_tasks:
        raise unknown_key(prefix + name, [prefix + known for known in accepted], f"{entry.name} has")
    texts = {"random_state": str(plan.seed)} | dict(entry.fixed)
    texts |= {name: control.default for name, control in controls.items()}
    texts |= {name: plan.settings.text(prefix + name) for name in accepted if prefix + name in plan.settings}
    for name, control in controls.items():
        if any(texts[other] not in values for other, values in control.when.items()):
            del texts[name]
    return {
        name: _value(name, text)
        for name, text in texts.items()
        if name in accepted and name not in other_tasks
    }


def _value(name: str, text: str) -> Any:
    return Settings({name: text}).structure(name) if text.startswith(("[", "{")) else literal(text)


def _is_argument(key: str, slots: Mapping[str, Members]) -> bool:
    return key not in (*ABOUT_DATA, *SHOWING, "model", *slots)


def _check_member_keys(plan: Plan, slots: Mapping[str, Members]) -> None:
    prefixes = [prefix for prefix, _ in member_entries(plan)]
    for key in plan.settings.given:
        group, dot, _ = key.partition(".")
        if dot and group not in (*ABOUT_DATA, *SHOWING) and key.rpartition(".")[0] + "." not in prefixes:
            raise unknown_key(key, list(slots), f"{plan.entry.name} has")


def _named_apart(members: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Number the members that share an id: tree, knn, tree-2."""
    ids = [name for name, _ in members]
    counts = [ids[: index + 1].count(name) for index, name in enumerate(ids)]
    return [
        (name if n == 1 else f"{name}-{n}", model) for (name, model), n in zip(members, counts, strict=True)
    ]
