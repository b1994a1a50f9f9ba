"""Reads a script's statements into a Program."""

from __future__ import annotations

from ..._conditions.terms import apply, truth
from ..._support.checks import short_repr
from ..._support.errors import BadTypeError
from .action_list import ACTIONS, ActionReader
from .expressions import ExpressionReader
from .functions import FUNCTIONS
from .predeal import Predeal
from .program import Program
from .scales import SCALE_STATEMENTS, read_scale_statement, read_scales
from .tokens import END, NUMBER, WORD, Tokens
from .words import REFUSED, SEATS, take_seat

_SEAT_LETTERS = "NESW"
_VULNERABILITIES = {
    spelling: name
    for name in ("None", "NS", "EW", "All")
    for spelling in (name, name.lower(), name.upper())
}
_STATEMENTS = ("generate", "produce", "dealer", "vulnerable", "predeal", "condition", "action")
_KEYWORDS = FUNCTIONS.union(
    _STATEMENTS, SCALE_STATEMENTS, ACTIONS, SEATS, REFUSED, ("and", "or", "not", "any")
)
_DIGITS_IN_A_GROUP = 3


def read_script(text: str) -> Program:
    """What a script says. A mistake in it raises a ParseError that gives the line and column."""
    if not isinstance(text, str):
        raise BadTypeError(f"a script is text, not {short_repr(text)}")
    return _ScriptReader(Tokens(text)).read()


class _ScriptReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._expressions = ExpressionReader(tokens, read_scales(tokens), _KEYWORDS)
        self._actions = ActionReader(tokens, self._expressions)
        self._predeal = Predeal(tokens)

    def read(self) -> Program:
        program = Program()
        while self._tokens.peek().kind != END:
            program = self._read_statement(program)
        condition = program.condition
        for length in self._predeal.length_conditions():
            condition = length if condition is None else apply("and", condition, length)
        return program._replace(condition=condition, predeal=tuple(self._predeal.masks))

    def _read_statement(self, program: Program) -> Program:
        """The program, with whatever the next statement sets in place of what was set before."""
        tokens = self._tokens
        if tokens.peek().kind == WORD and tokens.peek_second().text == "=":
            self._read_definition()
        elif tokens.peek().text in SCALE_STATEMENTS:
            read_scale_statement(tokens)  # It has had its effect already.
        elif tokens.accept("predeal"):
            self._predeal.read()
        elif tokens.accept("generate"):
            return program._replace(generate=self._read_count())
        elif tokens.accept("produce"):
            return program._replace(produce=self._read_count())
        elif tokens.accept("dealer"):
            return program._replace(dealer=_SEAT_LETTERS[take_seat(tokens)])
        elif tokens.accept("vulnerable"):
            vulnerable = tokens.take_one_of(_VULNERABILITIES, "none, ns, ew or all")
            return program._replace(vulnerable=vulnerable)
        elif tokens.accept("action"):
            return program._replace(actions=self._actions.read())
        elif tokens.peek().text in ACTIONS:
            raise tokens.unexpected("the word action before the actions")
        else:
            tokens.accept("condition")  # It may be left out.
            return program._replace(condition=truth(self._expressions.read()))
        return program

    def _read_definition(self) -> None:
        tokens, definitions = self._tokens, self._expressions.definitions
        name = tokens.take()
        if name.text in _KEYWORDS or not name.text[0].isalpha():
            raise tokens.error(name, f"{short_repr(name.text)} is reserved, so it cannot be a name")
        if name.text in definitions:
            raise tokens.error(name, f"{short_repr(name.text)} is already defined (== compares)")
        tokens.expect("=")
        definitions[name.text] = self._expressions.read()

    def _read_count(self) -> int | None:
        """A number of deals. Zero asks for the default."""
        tokens = self._tokens
        count = tokens.take_number()
        # Otherwise "10 000" would be ten deals and a condition that is never true.
        after = tokens.peek_second() if tokens.peek().text == "," else tokens.peek()
        if after.kind == NUMBER and len(after.text) == _DIGITS_IN_A_GROUP:
            raise tokens.error(after, "write a number without spaces or commas")
        return count or None
