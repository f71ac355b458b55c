"""Columns that only name the rows."""

import json
from collections.abc import Sequence

from pyml._core.wording import listed
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.data.column_roles import is_identifier
from pyml.workbench.fitting.plan import Plan


def id_columns(plan: Plan) -> list[Notice]:
    """Say which ids were left out, and warn of those that the user has brought back."""
    data, kept = plan.data, plan.settings.names("data.keep")
    notices = []
    if names := [name for name, reason in data.left_out.items() if reason == "id"]:
        subject, them = _looking_like_ids(names)
        message = (
            f"{subject}, so the model does not see {them}: a name for each row says nothing of new rows."
        )
        cure = Cure(f"Use {them} anyway", {"data.keep": _as_setting([*kept, *names])})
        notices.append(Notice("id_column", message, tuple(names), (cure,)))
    names = [name for name in kept if name in data.features.kinds and is_identifier(data.whole, name)]
    if names and len(names) < len(data.features.columns):
        subject, them = _looking_like_ids(names)
        message = f"{subject}, and the model uses {them}. It may memorise rows, or lean on their order."
        notices.append(Notice("id_column", message, tuple(names), (leaving_out(plan, names),)))
    return notices


def leaving_out(plan: Plan, names: Sequence[str]) -> Cure:
    dropped = [*plan.settings.names("data.drop"), *names]
    kept = [name for name in plan.settings.names("data.keep") if name not in names]
    changes = {"data.drop": _as_setting(dropped), "data.keep": _as_setting(kept)}
    return Cure("Leave it out" if len(names) == 1 else "Leave them out", changes)


def _looking_like_ids(names: Sequence[str]) -> tuple[str, str]:
    quoted = listed([repr(name) for name in names])
    return (f"{quoted} looks like an id", "it") if len(names) == 1 else (f"{quoted} look like ids", "them")


def _as_setting(names: Sequence[str]) -> str | None:
    return json.dumps(names, ensure_ascii=False, separators=(",", ":")) if names else None
