"""A formula's value for each row of a table: its instructions in turn, on a stack of arrays."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import reduce

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array
from pyml._core.wording import listed
from pyml.formula._operations import (
    CONDITION,
    DATE,
    FUNCTIONS,
    NUMBER,
    OPERATORS,
    TEXT,
    Signature,
    as_dates,
    as_seconds,
    both,
    either,
    missing_in,
)
from pyml.formula._syntax import FormulaError, Instruction, parse, spelled
from pyml.table._table import Table, no_such_column

MAX_EXPONENT = 100
_OPERATIONS_A_STEP = 1_000_000
_ROWS_A_STEP = (2000, 50_000)
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2})?)?")
_NAMES = {NUMBER: "a number", CONDITION: "a condition", DATE: "a date", TEXT: "text"}


@dataclass(frozen=True)
class _Value:
    """`origin` is the instruction that gave it. A constant depends on no column, and has one entry."""

    values: Array
    kind: str
    origin: Instruction
    is_constant: bool


def evaluating(formula: str, table: Table, *, as_condition: bool = False) -> Work[tuple[Array, str]]:
    """Return a formula's column as a `Table` holds it, and its kind. A condition is 1, 0 or NaN."""
    program, blocks = parse(formula), []
    size = int(np.clip(_OPERATIONS_A_STEP // len(program), *_ROWS_A_STEP))
    for start in range(0, max(len(table), 1), size):
        rows = range(start, min(start + size, len(table)))
        block = _Block(formula, table, rows)
        with np.errstate(all="ignore"):
            value = block.result_of(program)
            value = block.condition(value) if as_condition else value
        blocks.append(np.broadcast_to(value.values, len(rows)))
        yield Step(rows.stop / max(len(table), 1))
    values = np.concatenate(blocks)
    if value.kind == DATE:
        return as_dates(values), "date"
    if value.kind != TEXT:
        return values + 0.0, "number"  # Adding zero turns −0 into 0.
    # Part of a formula may only test free text, and give labels.
    is_free = any(table.kinds[one.word] == "text" for one in program if one.form == "column")
    return values, "text" if is_free and program[-1].word.lower() != "if" else "category"


@dataclass(frozen=True)
class _Block:
    """The evaluation of a formula on some of a table's rows."""

    formula: str
    table: Table
    rows: range

    def result_of(self, program: list[Instruction]) -> _Value:
        stack: list[_Value] = []
        for instruction in program:
            first = len(stack) - instruction.count
            stack[first:] = [self._value(instruction, stack[first:])]
        return stack[0]

    def condition(self, value: _Value) -> _Value:
        if (converted := self._as_kind(value, CONDITION)) is None:
            problem = f"{self._described(value)}, and a condition is needed. Compare it with =, < or >."
            raise self._error(problem, value.origin)
        return converted

    def _value(self, at: Instruction, operands: list[_Value]) -> _Value:
        if at.form == "number":
            if not np.isfinite(float(at.word)):
                raise self._error("This number is too large.", at)
            return _Value(np.array([float(at.word)]), NUMBER, at, True)
        if at.form == "text":
            return _Value(np.array([at.word or None], dtype=object), TEXT, at, True)
        if at.form == "column":
            return self._column(at)
        if at.form == "function":
            return self._applied(self._function(at), at, operands)
        if at.form == "comparison":
            pairs = zip(at.word.split(), operands, operands[1:], strict=False)
            parts = [self._applied(OPERATORS[sign], at, sides) for sign, *sides in pairs]
            return _joined(both, parts)
        if at.word == "in":
            return _joined(
                either, [self._applied(OPERATORS["="], at, [operands[0], one]) for one in operands[1:]]
            )
        if at.word == "^":
            self._check_exponent(operands[1])
        return self._applied(OPERATORS[at.word], at, operands)

    def _check_exponent(self, power: _Value) -> None:
        if power.is_constant and power.kind == NUMBER and abs(power.values[0]) > MAX_EXPONENT:
            raise self._error(f"An exponent must be from −{MAX_EXPONENT} to {MAX_EXPONENT}.", power.origin)

    def _unknown_column(self, at: Instruction) -> FormulaError:
        # In capital-gain, the name ends at the minus sign.
        meant = max(
            (name for name in self.table if self.formula.startswith(name, at.start)), key=len, default=""
        )
        if len(meant) <= len(at.word):
            return self._error(no_such_column(at.word, self.table.columns), at)
        return self._error(
            f"There is no column {at.word!r}. Did you mean {spelled(meant)}, in backticks?", at
        )

    def _column(self, at: Instruction) -> _Value:
        if at.word not in self.table.kinds:
            raise self._unknown_column(at)
        values, kind = self.table[at.word][self.rows.start : self.rows.stop], self.table.kinds[at.word]
        if kind == "date":
            return _Value(as_seconds(values), DATE, at, False)
        return _Value(values, NUMBER if kind == "number" else TEXT, at, False)

    def _function(self, at: Instruction) -> list[Signature]:
        if (name := at.word.lower()) in FUNCTIONS:
            return FUNCTIONS[name]
        close = get_close_matches(name, FUNCTIONS, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"The functions are {', '.join(FUNCTIONS)}."
        if (whole := self.formula[at.start : at.stop]) in self.table.kinds:
            advice = f"Did you mean the column {spelled(whole)}, in backticks?"
        raise self._error(f"There is no function {at.word!r}. {advice}", at)

    def _applied(self, signatures: list[Signature], at: Instruction, operands: list[_Value]) -> _Value:
        """Use the first signature that suits the operands."""
        for signature in signatures:
            kinds = _kinds_for(signature, len(operands))
            suited = [self._as_kind(*pair) for pair in zip(operands, kinds, strict=False)]
            arrays = [value.values for value in suited if value is not None]
            if len(arrays) == len(kinds) == len(operands) and not _guesses_dates(
                signature, signatures, operands
            ):
                is_constant = all(value.is_constant for value in operands)
                return _Value(_computed(signature, arrays), signature.gives, at, is_constant)
        raise self._mismatch(signatures, at, operands)

    def _as_kind(self, value: _Value, kind: str) -> _Value | None:
        """A condition counts as 1 or 0, a column of those as a condition, and "2024-01-31" as a date."""
        form, word = value.origin.form, value.origin.word
        if value.kind == kind or (value.kind, kind) == (CONDITION, NUMBER):
            return value
        if (value.kind, kind, form) == (NUMBER, CONDITION, "column"):
            return (
                value if ((value.values == 0) | (value.values == 1) | np.isnan(value.values)).all() else None
            )
        if (kind, form) != (DATE, "text") or not _ISO_DATE.fullmatch(word):
            return None
        try:
            return replace(value, values=as_seconds(np.array([word], dtype="M8[s]")), kind=DATE)
        except ValueError:
            raise self._error(
                "There is no such date. Write the year, the month, the day.", value.origin
            ) from None

    def _mismatch(self, signatures: list[Signature], at: Instruction, operands: list[_Value]) -> FormulaError:
        if signatures[0].takes[0] == CONDITION:
            for value, kind in zip(operands, signatures[0].takes, strict=False):
                if kind == CONDITION:
                    self.condition(value)
        kinds = {value.kind for value in operands}
        if at.form == "comparison" or at.word == "in":
            problem = "These cannot be compared"
        else:
            counted = [one for one in signatures if len(_kinds_for(one, len(operands))) == len(operands)]
            ways = (
                listed([_NAMES.get(kind, "so on") for kind in one.takes]) for one in counted or signatures
            )
            problem = f"{at.word} takes {', or '.join(ways)}"
        advice = ""
        if quoted := [
            one for one in operands if one.origin.form == "text" and one.origin.word in self.table.kinds
        ]:
            advice = f" For the column, write {spelled(quoted[0].origin.word)}."
        elif DATE in kinds:
            advice = ' Write a date in quotes, as "2024-01-31".'
        elif TEXT in kinds and at.form != "function" and any(one.origin.form == "number" for one in operands):
            advice = " Put a label in quotes, or read the column as numbers."
        return self._error(f"{problem}: {listed(list(map(self._described, operands)))}.{advice}", at)

    def _described(self, value: _Value) -> str:
        return f"{self.formula[value.origin.start : value.origin.stop][:60]} is {_NAMES[value.kind]}"

    def _error(self, problem: str, at: Instruction) -> FormulaError:
        return FormulaError(problem, self.formula, at.start, at.stop)


def _kinds_for(signature: Signature, count: int) -> tuple[str, ...]:
    *first, last = signature.takes
    return (*first, *[first[-1]] * (count - len(first))) if last is ... else signature.takes


def _guesses_dates(signature: Signature, signatures: list[Signature], operands: list[_Value]) -> bool:
    """Where text would do, it is read as a date only beside a real one."""
    takes_text = any(TEXT in other.takes for other in signatures)
    return DATE in signature.takes and takes_text and all(value.kind != DATE for value in operands)


def _computed(signature: Signature, arrays: list[Array]) -> Array:
    """A missing operand gives a missing result, and so does an infinite one such as that of 1 / 0."""
    arrays = list(np.broadcast_arrays(*arrays))
    result = np.full(len(arrays[0]), None if signature.gives == TEXT else np.nan)
    known = slice(None) if signature.reads_missing else ~reduce(np.logical_or, map(missing_in, arrays))
    result[known] = signature.compute(*(array[known] for array in arrays))
    return result if signature.gives == TEXT else np.where(np.isfinite(result), result, np.nan)


def _joined(join: Callable[[Array, Array], Array], parts: list[_Value]) -> _Value:
    values = reduce(join, (part.values for part in parts))
    return replace(parts[0], values=values, is_constant=all(part.is_constant for part in parts))
