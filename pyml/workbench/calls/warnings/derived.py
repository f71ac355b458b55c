"""Formulas say where a column comes from, so a leak through them needs no statistics to be found."""

from pyml._core.wording import listed
from pyml.workbench.common.errors import Notice
from pyml.workbench.data.column_roles import leaving_out
from pyml.workbench.data.formulas import lineage
from pyml.workbench.fitting.plan import Plan

_MOST_SINGLE_CURES = 3


def leak_by_formula(plan: Plan) -> Notice | None:
    """Warn of features that are calculated from the target, or that hold all that it is calculated from."""
    formulas, target, features = plan.data.formulas, str(plan.data.target), plan.data.features.columns
    origins = {name: lineage([name], formulas) for name in features}
    sources = lineage([target], formulas) - formulas.keys()
    singles: list[str] = []
    if suspects := [name for name in features if target in origins[name]]:
        verb = "is" if len(suspects) == 1 else "are"
        message = f"{_quoted(suspects)} {verb} calculated from the target {target!r}, which a new row lacks."
    elif sources and sources <= set().union(*origins.values()):
        suspects = [name for name in features if origins[name] & sources]
        # Of a ratio such as price / carat, one part may well be known beforehand.
        singles = suspects if len(sources) > 1 and 1 < len(suspects) <= _MOST_SINGLE_CURES else []
        message = f"The target {target!r} is {formulas[target]}, and the model is given {_quoted(suspects)}."
    else:
        return None
    cures = [leaving_out(plan.settings, [name], f"Leave out {name}") for name in singles]
    cures += [leaving_out(plan.settings, suspects)] if len(suspects) < len(features) else []
    return Notice(
        "leak", f"{message} That is data leakage: it reveals the target.", tuple(suspects), tuple(cures)
    )


def _quoted(names: list[str]) -> str:
    return listed([repr(name) for name in names])
