"""The model that the settings name, with its members and all their arguments, read once and checked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyml.workbench.catalog import AUTO, MODELS
from pyml.workbench.catalog.controls import Members, Task
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.common.errors import Cure, Refusal, unknown_key
from pyml.workbench.common.link_settings import Settings, is_about_model, literal

# In these arguments a comma separates numbers, as in 8,8. In any other it is a decimal mark.
_LISTS = ("hidden_layer_sizes", "weights", "priors")


@dataclass(frozen=True)
class ModelChoice:
    """`prefix` comes before the keys of its settings, as `members.0.` does for a member.

    `arguments` are the constructor's plain ones, and `members` the inner models by their argument.
    """

    entry: Entry
    prefix: str
    arguments: Mapping[str, Any]
    members: Mapping[str, list["ModelChoice"]] = field(default_factory=dict)

    def with_members(self) -> Iterator["ModelChoice"]:
        yield self
        for members in self.members.values():
            yield from members


def model_choice(settings: Settings, entry: Entry, task: Task) -> ModelChoice:
    slots = _slots(entry, task)
    inner = {slot.argument: _slot_entries(settings, slot, task) for slot in slots.values()}
    prefixes = [prefix for entries in inner.values() for prefix, _ in entries]
    for key in filter(is_about_model, settings.given):
        if "." in key and key.rpartition(".")[0] + "." not in prefixes:
            raise unknown_key(key, list(slots), f"{entry.name} has")
    own = [key for key in settings.under("") if is_about_model(key) and key not in ("model", *slots)]
    arguments = _arguments(settings, entry, task, "", own)
    members = {
        argument: [
            ModelChoice(
                member, prefix, _arguments(settings, member, task, prefix, list(settings.under(prefix)))
            )
            for prefix, member in entries
        ]
        for argument, entries in inner.items()
    }
    return ModelChoice(entry, "", arguments, members)


def entry_named(name: str, key: str) -> Entry:
    if (key, name) == ("model", AUTO):
        raise Refusal(
            "This link asks for the best model. With a target chosen, the Compare tab can search for it.",
            Cure("Open the search", {key: None, "view.tab": "compare", "compare.models": AUTO}),
            prompt=True,
        )
    if name not in MODELS:
        raise Refusal(
            f"There is no model called {name!r}. Choose from: {', '.join(MODELS)}.",
            Cure("Use the default", {key: None}),
        )
    return MODELS[name]


def _slots(entry: Entry, task: Task) -> dict[str, Members]:
    slots = {slot.key: slot for slot in entry.controls_for(task) if isinstance(slot, Members)}
    if "members" in entry.fixed:
        slots["members"] = Members("members", "Base model", "", entry.fixed["members"], "estimator")
    return slots


def _slot_entries(settings: Settings, slot: Members, task: Task) -> list[tuple[str, Entry]]:
    entries = [entry_named(name, slot.key) for name in settings.text(slot.key).split(",") if name]
    reset = Cure("Use the default", {slot.key: None})
    if not slot.fewest <= len(entries) <= slot.most:
        raise Refusal(f"{slot.key} takes {slot.fewest} to {slot.most} models, but has {len(entries)}.", reset)
    for entry in entries:
        if not entry.can_be_member or task not in entry.classes:
            raise Refusal(f"{entry.name} cannot be a member of an ensemble for {task}.", reset)
    return [(f"{slot.key}.{index}.", entry) for index, entry in enumerate(entries)]


def _arguments(settings: Settings, entry: Entry, task: Task, prefix: str, given: list[str]) -> dict[str, Any]:
    """Lay the given settings over the defaults: the class's, the catalog's, and the ensemble's for it."""
    accepted = list(entry.estimator_class(task)._defaults())
    controls = {control.key: control for control in entry.controls_for(task)}
    other_tasks = {control.key for control in entry.controls} - controls.keys()
    for name in set(given) - set(accepted) - other_tasks:
        raise unknown_key(prefix + name, [prefix + known for known in accepted], f"{entry.name} has")
    texts = {"random_state": str(settings.count("seed"))} | dict(entry.fixed)
    texts |= {name: control.default for name, control in controls.items()}
    texts |= {name: settings.text(prefix + name) for name in accepted if prefix + name in settings}
    for name, control in controls.items():
        if any(texts[other] not in values for other, values in control.when.items()):
            del texts[name]
    return {
        name: _value(prefix + name, text)
        for name, text in texts.items()
        if name in accepted and name not in other_tasks
    }


def _value(key: str, text: str) -> Any:
    if text.startswith(("[", "{")):
        return Settings({key: text}).structure(key)
    if "," in text and key.rpartition(".")[2] in _LISTS:
        return tuple(literal(part, key) for part in text.split(","))
    return literal(text, key)
