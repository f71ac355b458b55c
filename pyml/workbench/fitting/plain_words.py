"""The library's warnings and errors, in the words of the workspace.

The library speaks to a programmer: "Lower learning_rate, or scale the columns." Here each argument becomes
its control's label, X and y become columns, advice that no control can follow is dropped, and the rest
becomes buttons. So a message needs no code here, if it words its advice as "Raise name" or "Lower name".
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from pyml._core.steps import Result, Work
from pyml._core.wording import counted, listed
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Choice, Control, Slider
from pyml.workbench.catalog.data import BINS, DEGREE, GENERATOR_CONTROLS, SCALE, SHARED_CONTROLS
from pyml.workbench.common.errors import Cure, Refusal, raised_in
from pyml.workbench.common.link_settings import literal
from pyml.workbench.data.column_roles import leaving_out
from pyml.workbench.fitting.plan import Plan, planning

# A button moves a slider this many stops: a factor of about 4 on a logarithmic one.
_STOPS_A_MOVE = 4
# The arguments of the preparation's steps, with the settings that give them.
_PREPARATION = {"k": "prep.select", "degree": DEGREE.key, "n_bins": BINS.key}
_TERMS = {
    "X": "the data",
    "y": "the target",
    "max_iter": "the limit",
    "predict_proba": "probabilities",
    "sample_weight": "row weights",
}
# The reader's overrides that are typed. The others are chosen from menus.
_READING = {"skip_rows": "Lines above", "skip_lines": "Lines to skip"}
# These modules speak of the user's columns and files already. The settings of a link are named by key.
_WORDED_FOR_USERS = re.compile(r"pyml\.(table|_saving|workbench(?!\.common\.link_settings))\.")
_MODEL_NAMES = {
    path.rpartition(".")[2]: entry.name
    for entry in MODELS.values()
    for path in filter(None, (*entry.classes.values(), entry.plain_class))
}

# Text in quotes is the user's own, and stays as it is.
_QUOTED = r"""(?<!\w)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NAME = re.compile(rf"{_QUOTED}|(?P<name>\b[A-Za-z]\w*(?:\.[a-z]\w*)?)(?P<call>\([^()]*\))?(?P<equals>=)?")
# An argument that is also a word, such as `degree`, is known by what stands around it.
_BEFORE_ARGUMENT = re.compile(r"\b(raise|lower|finite|or|with) $", re.IGNORECASE)
_AFTER_ARGUMENT = re.compile(r"=| (must|cannot) be | is \d")
_ADVICE = re.compile(r"(?<=\. )(?:Add|Fit|Leave|Lower|Mark|Raise|Scale|Set|Use) .*?(?=\.(?: |$))\.")
_MOVE = re.compile(r"(raise|lower) (\w+)", re.IGNORECASE)
_COUNT = re.compile(r"\b(\d+) ([a-z ]+)\(s\)")
_PYTHON = re.compile(r"[a-z]_[a-z]|[a-z][A-Z]")
_TOO_LARGE = re.compile(r"^(?:X|The data)(?= holds (?:numbers|values) (?:too|so) )")


class Wording:
    """Rewords messages about a plan, or about no plan if none could be made.

    With `keys`, a setting is called by its key, as on the command line, and not by its control's label.
    """

    def __init__(self, plan: Plan | None, *, keys: bool = False) -> None:
        self._plan, self._keys = plan, keys
        self._controls: dict[str, dict[str, Control]] = defaultdict(dict)
        shared = {control.key: control for control in (*GENERATOR_CONTROLS, *SHARED_CONTROLS, DEGREE, BINS)}
        for key, control in self._model_controls():
            self._controls[key.rpartition(".")[2]][key] = control
        for name, key in (_PREPARATION | {key: key for key in shared}).items():
            self._controls.setdefault(name, {key: shared[key]})

    def of(self, message: str) -> tuple[str, list[Cure]]:
        """Return the message for a user of the workspace, and the buttons that follow its advice."""
        message, cures = self._of_bad_value(message)
        message = _ADVICE.sub(lambda found: self._advice(found[0], message, cures), message).strip()
        message = _NAME.sub(self._named, message)
        message = _with_plain_grammar(message)
        if self._plan and _TOO_LARGE.match(message) and (column := _largest_column(self._plan)):
            message = _TOO_LARGE.sub(lambda _: f"Column {column!r}", message)
            if column != self._plan.data.target:
                cures.append(leaving_out(self._plan.settings, [column], f"Leave out {column}"))
        return message, cures

    def _model_controls(self) -> Iterator[tuple[str, Control]]:
        """Yield the members' controls with their keys, and then the model's own."""
        if plan := self._plan:
            # The message may be about the very setting that keeps the members from being read.
            with suppress(ValueError):
                for member in list(plan.model.with_members())[1:]:
                    yield from (
                        (member.prefix + one.key, one) for one in member.entry.controls_for(plan.task)
                    )
            yield from ((one.key, one) for one in plan.entry.controls_for(plan.task))

    def _named(self, found: re.Match[str]) -> str:
        name, rest = found["name"], " = " if found["equals"] else ""
        if name in _MODEL_NAMES:
            return _MODEL_NAMES[name]
        is_argument = (
            not (name or "").isalpha()
            or _BEFORE_ARGUMENT.search(found.string[: found.start()])
            or _AFTER_ARGUMENT.match(found.string, found.end("name"))
        )
        if name in self._controls and is_argument:
            key, control = self._meant(name)
            return (key if self._keys else f"“{control.label}”") + rest
        is_refused = found.string.startswith(" must be ", found.end())
        return _TERMS[name] + rest if name in _TERMS and not is_refused else found[0]

    def _meant(self, name: str) -> tuple[str, Control]:
        """Several members may have an argument of one name. One that the user has set is the likeliest."""
        given = self._plan.settings.given if self._plan else {}
        return min(self._controls[name].items(), key=lambda pair: pair[0] not in given)

    def _of_bad_value(self, message: str) -> tuple[str, list[Cure]]:
        """Offer the default in place of a refused value, and list a menu's choices as the menu does."""
        found = re.match(r"(?:Each of )?([\w.]+)(?:, .*,)? (?:must be (.*), but is|cannot be) ", message)
        if not (found and found[1] in self._controls):
            return message, []
        key, control = self._meant(found[1])
        if isinstance(control, Choice) and "'" in (found[2] or "") and not self._keys:
            labels = listed([label for _, label in control.options], most=10)
            message = message.replace(found[2], f"one of {labels}", 1)
        return message, [Cure("Use the default", {key: None})]

    def _advice(self, sentence: str, message: str, cures: list[Cure]) -> str:
        """Keep the alternatives of one sentence that the user can follow, and add their buttons."""
        if re.search(r"\b(None|True|False)\b", sentence):
            return ""
        kept, verb = [], ""
        for clause in re.split(r"[,;]? or |, ", sentence.removesuffix(".")):
            # "Raise max_iter or alpha" has one verb for two arguments.
            clause = f"{verb} {clause}" if verb and clause.isidentifier() else clause
            verb = move[1].lower() if (move := _MOVE.match(clause)) else ""
            if (buttons := self._following(clause, message)) is not None:
                kept.append(clause)
                cures += buttons
        text = ", or ".join(kept)
        return f"{text[0].upper()}{text[1:]}." if text else ""

    def _following(self, clause: str, message: str) -> list[Cure] | None:
        """Return the buttons that follow a piece of advice, or None if the workspace cannot follow it."""
        if self._plan is None:
            return []
        settings = self._plan.settings
        if (move := _MOVE.match(clause)) and move[2] in self._controls:
            key, control = self._meant(move[2])
            limit = re.search(r"\bonly (\d+)", message.replace(",", ""))
            stop = _moved(
                control, settings.text(key, control.default), move[1].lower(), limit and int(limit[1])
            )
            return [Cure(f"Set {control.label} to {stop}", {key: stop})] if stop else []
        if re.match(r"scale the ", clause, re.IGNORECASE):
            return None if settings.flag(SCALE.key) else [Cure(SCALE.label, {SCALE.key: "true"})]
        if "finite C" in clause and "C" in self._controls:
            key, control = self._meant("C")
            return [Cure(f"Set {control.label} to {control.default}", {key: control.default})]
        if "drop the duplicates" in clause and settings.text("data.duplicates") != "drop":
            return [Cure("Drop repeated rows", {"data.duplicates": "drop"})]
        if (switch := re.match(r"turn (\w+) off", clause)) and switch[1] in self._controls:
            key, control = self._meant(switch[1])
            return [Cure(f"Turn {control.label} off", {key: control.values[0]})]
        return None if _PYTHON.search(clause) else []


def in_plain_words(error: ValueError, given: Mapping[str, str], *, keys: bool = False) -> Work[ValueError]:
    """Return a refusal of the library's as one of the workspace, about these settings. Others stay."""
    cause = (error.__cause__ or error.__context__) if isinstance(error, Refusal) else error
    module = raised_in(cause) if isinstance(cause, ValueError) else None
    name, sign, rest = str(error).partition(" must be ")
    if name in _READING and not keys:
        error.args = (f"“{_READING[name]}”{sign}{rest}",)
    if module is None or _WORDED_FOR_USERS.match(module):
        return error
    try:
        plan = yield from planning(given)
    except ValueError:
        plan = None
    message, cures = Wording(plan, keys=keys).of(str(error))
    details = getattr(error, "details", {})
    offered = [Cure(**cure) for cure in details.get("cures", [])]
    return Refusal(message, *offered, *cures, prompt=details.get("prompt", False))


def refusing_plainly(work: Work[Result], given: Mapping[str, str], *, keys: bool = False) -> Work[Result]:
    """Pass on `work`, and reword its refusal."""
    try:
        return (yield from work)
    except ValueError as error:
        plain = yield from in_plain_words(error, given, keys=keys)
        if plain is error:
            raise
        raise plain from None


def _with_plain_grammar(message: str) -> str:
    """Turn "there are only 1 sample(s)" into "there is only 1 row", and start with a capital."""
    message = _COUNT.sub(lambda found: counted(int(found[1]), found[2]), message)
    message = re.sub(r"(?<=\d )sample(?=s?\b)", "row", message).replace(" are only 1 ", " is only 1 ")
    return re.sub(r"^the ", "The ", message)


def _moved(control: Control, text: str, verb: str, at_most: int | None) -> str | None:
    """Return the stop of a slider that lies some way above or below its value, if there is one."""
    present = literal(text)
    if not isinstance(control, Slider) or not isinstance(present, int | float):
        return None
    stops = {stop: value for stop in control.stops if isinstance(value := literal(stop), int | float)}
    if verb == "raise":
        beyond = [stop for stop, value in stops.items() if present < value < math.inf]
    else:
        beyond = [stop for stop, value in reversed(stops.items()) if value < present]
        if at_most is not None:
            return next((stop for stop in beyond if stops[stop] <= at_most), None)
    return beyond[:_STOPS_A_MOVE][-1] if beyond else None


def _largest_column(plan: Plan) -> str | None:
    table = plan.data.table.drop(plan.data.left_out)
    numbers = [name for name, kind in table.kinds.items() if kind == "number"]
    sizes = {name: np.nanmax(np.abs(table[name]), initial=0) for name in numbers}
    # Without a huge value in the table, the cause lies in new rows or in the settings.
    return max((name for name in numbers if sizes[name] > 1e15), key=sizes.__getitem__, default=None)
