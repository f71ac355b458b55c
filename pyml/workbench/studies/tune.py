"""Cross-validated scores along one setting (`tune.x`) or over two (`tune.y` too). No test row is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Choice, Control, Members, Slider
from pyml.workbench.catalog.data import REDUCTION_CONTROLS, SCALE
from pyml.workbench.common.link_settings import literal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.experiment import check_comfortable
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.cross_validation import folds_in_words, folds_of
from pyml.workbench.results.metrics import METRICS, in_a_sentence
from pyml.workbench.results.picture_types import Changes, Plot
from pyml.workbench.studies.study import (
    Study,
    Trial,
    Verdict,
    fitting_settings,
    merit,
    metric_menu,
)
from pyml.workbench.studies.tune_pictures import Dial, heat_map, validation_curve

_MOST_ON_A_CURVE = 16
_MOST_ON_A_SIDE = 7


@dataclass(frozen=True)
class Tuning:
    """`best` holds the changes that take the best values, once all are tried and if they are not in use."""

    kind: str
    controls: Sequence[Choice]
    picture: Plot | None
    finding: str
    best: Changes | None


def sweep(plan: Plan) -> Study:
    folds = folds_of(plan)
    check_comfortable(plan)
    tunable = tunable_controls(plan)
    x, y = plan.settings.text("tune.x"), plan.settings.text("tune.y")
    # A choice made for another model gives way to this one's first setting.
    x = x if x in tunable else next(iter(tunable))
    keys = [x, y] if y in tunable and y != x else [x]
    most = _MOST_ON_A_CURVE if len(keys) == 1 else _MOST_ON_A_SIDE
    dials = [_dial(plan, tunable[key], most) for key in keys]
    given = fitting_settings(plan)
    batches = [
        [
            Trial(dict(sorted((given | changes).items())), fold, with_train=len(keys) == 1)
            for fold in range(len(folds))
        ]
        for changes in _combinations(dials)
    ]
    method = f"Scored on {folds_in_words(plan, folds)}; the test set is not used."
    if plan.data.is_sample:
        method += f" They come from a random sample of {len(plan.data.table):,} rows."
    return Study(plan, batches, partial(_concluded, plan, dials, _menus(tunable, keys), method))


def tunable_controls(plan: Plan) -> dict[str, Control]:
    """Return, by key, the settings that have an effect: the model's, its members' and the preparation's."""
    controls: dict[str, Control] = {}
    for choice in plan.model.with_members():
        prefix, entry = choice.prefix, choice.entry
        own = [control for control in entry.controls_for(plan.task) if not isinstance(control, Members)]
        now = {control.key: plan.settings.text(prefix + control.key, control.default) for control in own}
        for control in own:
            is_out_of_reach = (prefix and "." in control.key) or control.needs not in (None, *plan.data.holds)
            is_out_of_reach = is_out_of_reach or (
                control.needs == "categories" and not plan.counts_categories
            )
            if not is_out_of_reach and all(now[other] in values for other, values in control.when.items()):
                label = f"{entry.name}: {control.label}" if prefix else control.label
                controls.setdefault(
                    prefix + control.key, replace(control, key=prefix + control.key, label=label)
                )
    shared = () if plan.entry.bins_numbers else (SCALE, *REDUCTION_CONTROLS)
    return controls | {control.key: control for control in shared}


def _dial(plan: Plan, control: Control, most: int) -> Dial:
    """Try the control's values, evenly thinned around its default, and the value in use."""
    values, now = list(control.values), plan.settings.text(control.key, control.default)
    if not isinstance(control, Choice):
        now = next((value for value in values if literal(value) == literal(now, control.key)), now)
    if isinstance(control, Slider) and len(values) > most:
        picks = np.rint(np.linspace(0, len(values) - 1, most)).astype(int)
        usual = values.index(control.default)
        if usual not in picks:
            picks[1 + np.abs(picks[1:-1] - usual).argmin()] = usual
        values = [values[pick] for pick in sorted(picks)]
    if now not in values:
        values.insert(_place_for(now, values) if isinstance(control, Slider) else len(values), now)
    labels = (
        dict(control.options) if isinstance(control, Choice) else {"false": "Off", "true": "On", "inf": "∞"}
    )
    names = [labels.get(value, value) for value in values]
    return Dial(control.key, control.label, values, names, values.index(now), isinstance(control, Slider))


def _place_for(text: str, values: Sequence[str]) -> int:
    """Return the position after the last smaller number; a word goes last."""
    own, others = literal(text), [literal(value) for value in values]
    if not isinstance(own, int | float):
        return len(values)
    smaller = [index for index, other in enumerate(others) if isinstance(other, int | float) and other < own]
    return smaller[-1] + 1 if smaller else 0


def _combinations(dials: Sequence[Dial]) -> list[dict[str, str]]:
    keys = [dial.key for dial in dials]
    return [dict(zip(keys, values, strict=True)) for values in product(*(dial.values for dial in dials))]


def _menus(tunable: dict[str, Control], keys: Sequence[str]) -> list[Choice]:
    options = [(key, control.label) for key, control in tunable.items()]
    others = (("", "Nothing"), *(option for option in options if option[0] != keys[0]))
    return [
        Choice("tune.x", "Vary", "The hyperparameter to try at many values.", keys[0], tuple(options)),
        Choice(
            "tune.y",
            "Together with",
            "A second hyperparameter gives a grid search, shown as a heat map.",
            "".join(keys[1:]),
            others,
        ),
    ]


def _concluded(
    plan: Plan, dials: Sequence[Dial], menus: Sequence[Choice], method: str, verdicts: Sequence[Verdict]
) -> Tuning:
    menu = metric_menu(plan, "tune.metric")
    metric, controls = menu.default, [*menus, menu]
    kind = "validation_curve" if len(dials) == 1 else "heat_map"
    shape = [len(dial.values) for dial in dials]
    merits = np.array([merit(verdict.spread(metric).mean, metric) for verdict in verdicts])
    faults = [verdict.fault for verdict in verdicts if verdict.fault]
    is_done = not any(verdict.is_pending for verdict in verdicts)
    if not np.isfinite(merits).any():
        reason = faults[0] if faults else f"{METRICS[metric][0]} is undefined for this model on these folds."
        return Tuning(kind, controls, None, reason if is_done else "", None)
    now = int(np.ravel_multi_index([dial.now for dial in dials], shape))
    best = now if merits[now] == merits.max() else int(merits.argmax())
    caption = method + (
        f" {counted(len(faults), 'choice')} could not be fitted: {faults[0]}" if faults else ""
    )
    draw = validation_curve if len(dials) == 1 else heat_map
    picture = draw(dials, verdicts, metric, best if is_done else None, caption)
    if not is_done:
        return Tuning(kind, controls, picture, "", None)
    places = np.unravel_index(best, shape)
    named = " and ".join(
        f"{dial.label} = {dial.names[int(place)]}" for dial, place in zip(dials, places, strict=True)
    )
    finding = _finding(named, verdicts[best], None if best == now else verdicts[now], metric)
    return Tuning(kind, controls, picture, finding, None if best == now else _combinations(dials)[best])


def _finding(named: str, best: Verdict, in_use: Verdict | None, metric: str) -> str:
    top = best.spread(metric)
    score = f"{number(top.mean)} ± {number(top.deviation, 2)}"
    found = f"Best: {named}, with a validation {in_a_sentence(metric)} of {score}."
    if in_use is None:
        return f"{found} That is in use now."
    if np.isnan(now := in_use.spread(metric).mean):
        return found
    doubt = ", which is within the spread of the folds" if abs(top.mean - now) < top.deviation else ""
    return f"{found} The present choice has {number(now)}{doubt}."
