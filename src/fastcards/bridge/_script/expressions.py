"""Reads an expression as a term, by the shunting-yard method, which needs no recursion.

An operator waits on a stack until one that binds no more tightly comes. In `1 + 2 * 3 > 4`, both
`+` and `*` wait; then `>` has `*` and `+` applied, in that order, and waits in their place.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from ..._conditions.terms import MAX_TERMS, Term, apply, constant
from ..._support.checks import short_repr
from ..._support.errors import BadValueError
from .functions import FUNCTIONS, read_call
from .scales import Scale
from .tokens import NUMBER, WORD, Token, Tokens
from .words import refuse_if_unsupported

MAX_NESTING = 500
MAX_SHAPES = 1_000
MAX_PARTS = MAX_TERMS // 2  # The rest is room for what running a script adds.


class Precedence(IntEnum):
    """From the loosest to the tightest, as in C."""

    OPEN = auto()  # A "(" or a "?" waits until it is closed.
    CHOICE = auto()
    OR = auto()
    AND = auto()
    EQUALITY = auto()
    ORDER = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()


class _Operator(NamedTuple):
    kind: str
    """What `apply` calls it."""
    precedence: Precedence
    operand_count: int = 2


_BINARY = {
    **dict.fromkeys(("or", "||"), _Operator("or", Precedence.OR)),
    **dict.fromkeys(("and", "&&"), _Operator("and", Precedence.AND)),
    **{sign: _Operator(sign, Precedence.EQUALITY) for sign in ("==", "!=")},
    **{sign: _Operator(sign, Precedence.ORDER) for sign in ("<", "<=", ">", ">=")},
    **{sign: _Operator(sign, Precedence.SUM) for sign in ("+", "-")},
    "*": _Operator("*", Precedence.PRODUCT),
    "/": _Operator("c/", Precedence.PRODUCT),
    "%": _Operator("c%", Precedence.PRODUCT),
}
_BRACKET = _Operator(")", Precedence.OPEN)  # The kind of these two is the symbol that closes them.
_QUESTION = _Operator(":", Precedence.OPEN)
_CHOICE = _Operator("?", Precedence.CHOICE, 3)
_NEGATION = _Operator("-", Precedence.PREFIX)  # It subtracts from zero.
_PREFIXES = {
    **dict.fromkeys(("not", "!"), _Operator("not", Precedence.PREFIX, 1)),
    "-": _NEGATION,
    "(": _BRACKET,
}


class _Waiting(NamedTuple):
    operator: _Operator
    token: Token


class ExpressionReader:
    """Reads the expressions of one script, and keeps them within the limits on size."""

    def __init__(
        self, tokens: Tokens, scales: Mapping[str, Scale], keywords: frozenset[str]
    ) -> None:
        self.definitions: dict[str, Term] = {}
        self._tokens, self._scales, self._keywords = tokens, scales, keywords
        self._values: list[Term] = []
        self._waiting: list[_Waiting] = []
        self._parts: set[Term] = set()
        self._shapes: set[Term] = set()

    def read(self) -> Term:
        """Reads as far as the tokens continue one expression."""
        self._read_operand()
        while self._read_operator():
            self._read_operand()
        if self._waiting:
            raise self._tokens.unexpected(f"an operator or {self._waiting[-1].operator.kind!r}")
        return self._values.pop()

    def _read_operand(self) -> None:
        tokens = self._tokens
        while operator := _PREFIXES.get(tokens.peek().text):
            if operator is _NEGATION:
                self._values.append(constant(0))
            self._wait(operator)
        refuse_if_unsupported(tokens)
        token = tokens.peek()
        if token.kind == NUMBER:
            value = constant(tokens.take_number())
        elif token.text in FUNCTIONS:
            value = read_call(tokens, self._scales)
        elif token.text in self.definitions:
            value = self.definitions[tokens.take().text]
        elif token.kind == WORD and token.text not in self._keywords:
            is_miswritten = token.text.lower() in self._keywords
            advice = "keywords are in lower case" if is_miswritten else "define it before its use"
            raise tokens.error(token, f"unknown name {short_repr(token.text)}: {advice}")
        else:
            raise tokens.unexpected("a number, a name or a function")
        self._push(value, token)

    def _read_operator(self) -> bool:
        """Reads closing brackets and then an operator. Returns False if the expression ends."""
        tokens = self._tokens
        while tokens.peek().text == ")" and self._close(_BRACKET):
            tokens.take()
        symbol = tokens.peek().text
        if operator := _BINARY.get(symbol):
            self._apply_down_to(operator.precedence)
            self._wait(operator)
        elif symbol == "?":
            self._apply_down_to(Precedence.OR)  # Choices group from the right.
            self._wait(_QUESTION)
        elif symbol == ":" and self._close(_QUESTION):
            self._wait(_CHOICE)
        elif symbol == "=":
            raise tokens.error(tokens.peek(), "write == to compare; = defines a new name")
        else:
            self._apply_down_to(Precedence.CHOICE)
            return False
        return True

    def _wait(self, operator: _Operator) -> None:
        token = self._tokens.take()
        if len(self._waiting) == MAX_NESTING:
            raise self._tokens.error(token, f"an expression nests at most {MAX_NESTING} deep")
        self._waiting.append(_Waiting(operator, token))

    def _close(self, opener: _Operator) -> bool:
        """Finishes all since the last "(" or "?", and closes that if it is the one given."""
        self._apply_down_to(Precedence.CHOICE)
        is_open = bool(self._waiting) and self._waiting[-1].operator is opener
        if is_open:
            self._waiting.pop()
        return is_open

    def _apply_down_to(self, loosest: Precedence) -> None:
        while self._waiting and self._waiting[-1].operator.precedence >= loosest:
            operator, token = self._waiting.pop()
            operands = self._values[-operator.operand_count :]
            del self._values[-operator.operand_count :]
            try:
                value = apply(operator.kind, *operands)
            except BadValueError as error:
                raise self._tokens.error(token, str(error)) from None
            self._push(value, token)

    def _push(self, value: Term, token: Token) -> None:
        self._values.append(value)
        self._parts.update((value, *value.operands))
        if len(self._parts) > MAX_PARTS:
            raise self._tokens.error(token, f"a script has at most {MAX_PARTS:,} distinct parts")
        if token.text == "shape":
            self._shapes.add(value)
            if len(self._shapes) > MAX_SHAPES:
                raise self._tokens.error(token, f"a script has at most {MAX_SHAPES:,} shape lists")
