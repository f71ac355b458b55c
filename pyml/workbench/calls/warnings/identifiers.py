"""Columns that only name the rows."""

from collections.abc import Sequence

from pyml._core.wording import listed
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.data.column_roles import leaving_out, names_setting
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
        cure = Cure(f"Use {them} anyway", {"data.keep": names_setting([*kept, *names])})
        notices.append(Notice("id_column", message, tuple(names), (cure,)))
    names = [name for name in kept if name in data.features.kinds and name in data.identifiers]
    if names and len(names) < len(data.features.columns):
        subject, them = _looking_like_ids(names)
        message = f"{subject}, and the model uses {them}. It may memorise rows, or depend on their order."
        notices.append(Notice("id_column", message, tuple(names), (leaving_out(plan.settings, names),)))
    return notices


def _looking_like_ids(names: Sequence[str]) -> tuple[str, str]:
    quoted = listed([repr(name) for name in names])
    return (f"{quoted} looks like an id", "it") if len(names) == 1 else (f"{quoted} look like ids", "them")
