"""From the text of a formula to its instructions in postfix order, by recursive descent.

    either     = both {"or" both}
    both       = negation {"and" negation}
    negation   = "not" negation | comparison
    comparison = sum {("=" | "!=" | "<" | "<=" | ">" | ">=") sum} | sum ["not"] "in" "(" list ")"
    sum        = product {("+" | "-") product}
    product    = signed {("*" | "/" | "%") signed}
    signed     = ("+" | "-") signed | atom ["^" signed]
    atom       = number | text | column | function "(" list ")" | "(" either ")"

`a * (b + 1)` becomes a, b, 1, +, *. A loop with a stack evaluates that, however long the formula is.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

MAX_LENGTH = 2000
MAX_DEPTH = 20

Form: TypeAlias = Literal["number", "text", "column", "operator", "comparison", "function"]

_WORD = r"[^\W\d][\w.]*"
_KEYWORD = r"(?i:and|or|not|in)(?![\w.])"
_TOKEN = re.compile(
    rf"""(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)
    |(?P<text>"([^"]|"")*"|'([^']|'')*'|“[^”]*”|‘[^’]*’)
    |(?P<sign>{_KEYWORD}|\*\*|[<>=!]=|<>|&&|\|\||[-+*/%^<>=(),&|\]−×÷≤≥≠])
    |(?P<quoted>`([^`]|``)*`|\[[^\]]*\])
    |(?P<name>{_WORD}(\ +(?!{_KEYWORD})\w[\w.]*)*)""",
    re.VERBOSE,
)
_SPELLINGS = {"**": "^", "==": "=", "<>": "!=", "&": "and", "&&": "and", "|": "or", "||": "or"}
_SPELLINGS |= {"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


class FormulaError(ValueError):
    """A fault in `formula`, from character `start` up to `stop`. `problem` words it without the place."""

    def __init__(self, problem: str, formula: str, start: int, stop: int) -> None:
        super().__init__(problem, formula, start, stop)
        self.problem, self.formula, self.start, self.stop = problem, formula, start, stop

    def __str__(self) -> str:
        first, last = max(0, self.start - 30), self.start + 40
        excerpt = "…" * (first > 0) + self.formula[first:last] + "…" * (last < len(self.formula))
        place = "the end" if self.start >= len(self.formula) else f"character {self.start + 1}"
        return f"At {place} of “{excerpt}”: {self.problem}"


@dataclass(frozen=True)
class Instruction:
    """Takes `count` values from the stack, and leaves one: that of the text from `start` up to `stop`."""

    form: Form
    word: str
    count: int
    start: int
    stop: int


class _Token(NamedTuple):
    form: str
    word: str
    start: int
    stop: int


def parse(formula: str) -> list[Instruction]:
    if not isinstance(formula, str):
        raise ValueError(f'A formula must be text, such as "a / b", but is {formula!r}.')
    if len(formula) > MAX_LENGTH:
        problem = f"A formula may have {MAX_LENGTH:,} characters. Divide it into several columns."
        raise FormulaError(problem, formula, MAX_LENGTH, len(formula))
    return _Parser(formula).whole()


def columns_in(formula: str) -> list[str]:
    """Return the columns that a formula names, each once."""
    return list(dict.fromkeys(one.word for one in parse(formula) if one.form == "column"))


def spelled(name: str) -> str:
    """Write a column's name as a formula needs it."""
    is_plain = re.fullmatch(_WORD, name) and not re.fullmatch(_KEYWORD, name)
    return name if is_plain else "`" + name.replace("`", "``") + "`"


def _tokens(formula: str) -> Iterator[_Token]:
    position, last = 0, _Token("start", "", 0, 0)
    while (position := len(formula) - len(formula[position:].lstrip())) < len(formula):
        if last[:2] == ("sign", "in") and formula[position] == "[":
            last = _Token("sign", "[", position, position + 1)
        elif found := _TOKEN.match(formula, position):
            form, word = str(found.lastgroup), found.group()
            if form in ("text", "quoted"):
                word = word[1:-1].replace(word[-1] * 2, word[-1])
            elif form == "sign":
                word = _SPELLINGS.get(word, word.lower())
            last = _Token(form, word, *found.span())
        else:
            sign = formula[position]
            problem = f"{sign} has no meaning here. If it is part of a name, put the name in `backticks`."
            problem = f"This {sign} is never closed." if sign in "\"'“‘`[" else problem
            raise FormulaError(problem, formula, position, position + 1)
        position = last.stop
        yield last
    yield _Token("end", "", len(formula), len(formula))


class _Parser:
    """Each rule of the grammar is a method, which adds its instructions to `_program`."""

    def __init__(self, formula: str) -> None:
        self._formula = formula
        self._tokens = list(_tokens(formula))
        self._position = self._depth = 0
        self._program: list[Instruction] = []

    def whole(self) -> list[Instruction]:
        self._take("=")  # A spreadsheet's formula starts so.
        self._either()
        if self._next.form == "end":
            return self._program
        if self._next[:2] == ("sign", ","):
            raise self._error("Write numbers with a decimal point and no separators, such as 1234.5.")
        if self._next[:2] == ("sign", ")"):
            raise self._error("This bracket was never opened.")
        raise self._error("An operator is missing before this. Put a name with signs in `backticks`.")

    def _either(self) -> None:
        self._series(self._both, "or")

    def _both(self) -> None:
        self._series(self._negation, "and")

    def _negation(self) -> None:
        start = self._next.start
        if self._take("not"):
            self._nested(self._negation)
            self._add("operator", "not", 1, start)
        else:
            self._comparison()

    def _comparison(self) -> None:
        start, signs = self._next.start, []
        self._sum()
        is_negated = self._take("not")
        if self._take("in"):
            closing = "]" if self._expect("(", "[") == "[" else ")"
            self._add("operator", "in", 1 + self._list(closing), start)
            if is_negated:
                self._add("operator", "not", 1, start)
            return
        if is_negated:
            raise self._error("Write 'not in' here, or put 'not' before the whole condition.")
        while sign := self._take(*_COMPARISONS):
            signs.append(sign)
            self._sum()
        if signs:
            self._add("comparison", " ".join(signs), len(signs) + 1, start)

    def _sum(self) -> None:
        self._series(self._product, "+", "-")

    def _product(self) -> None:
        self._series(self._signed, "*", "/", "%")

    def _signed(self) -> None:
        start = self._next.start
        if sign := self._take("+", "-"):
            self._nested(self._signed)
            self._add("operator", sign, 1, start)
            return
        self._atom()
        if self._take("^"):
            self._nested(self._signed)
            self._add("operator", "^", 2, start)

    def _atom(self) -> None:
        form, word, start, _ = self._next
        if self._take("("):
            self._nested(self._either)
            self._expect(")")
            return
        if form in ("sign", "end"):
            raise self._error("A column, a number or text in quotes is needed here.")
        self._position += 1
        if form == "name" and self._take("("):
            self._add("function", word, self._list(")"), start)
        else:
            self._add(
                "number" if form == "number" else "text" if form == "text" else "column", word, 0, start
            )

    def _series(self, operand: Callable[[], None], *signs: str) -> None:
        start = self._next.start
        operand()
        while sign := self._take(*signs):
            operand()
            self._add("operator", sign, 2, start)

    def _list(self, closing: str) -> int:
        """Read values with commas between them up to the closing bracket, and count them."""
        count = 0
        while not count or self._take(","):
            self._nested(self._either)
            count += 1
        self._expect(closing)
        return count

    def _nested(self, rule: Callable[[], None]) -> None:
        if self._depth == MAX_DEPTH:
            raise self._error(f"A formula may be nested {MAX_DEPTH} deep. Divide it into several columns.")
        self._depth += 1
        rule()
        self._depth -= 1

    @property
    def _next(self) -> _Token:
        return self._tokens[self._position]

    def _take(self, *signs: str) -> str | None:
        """Pass over the next token if it is one of these signs, and return it."""
        form, word, *_ = self._next
        if form != "sign" or word not in signs:
            return None
        self._position += 1
        return word

    def _expect(self, *signs: str) -> str:
        if sign := self._take(*signs):
            return sign
        raise self._error(f"A bracket {signs[0]} is needed here.")

    def _add(self, form: Form, word: str, count: int, start: int) -> None:
        self._program.append(Instruction(form, word, count, start, self._tokens[self._position - 1].stop))

    def _error(self, problem: str) -> FormulaError:
        return FormulaError(problem, self._formula, self._next.start, self._next.stop)
