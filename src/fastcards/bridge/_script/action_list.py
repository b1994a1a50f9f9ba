"""Reads the list of actions that follows the word `action`."""

from __future__ import annotations

from ..._conditions.terms import Term
from . import program
from .expressions import ExpressionReader
from .tokens import Tokens
from .words import refuse_if_unsupported, take_seat

MAX_ACTIONS = 1_000
MAX_CELLS = 100_000
"""In all of a script's frequency tables together."""

_PLAIN: dict[str, program.Action] = {
    "printall": program.PrintAll(),
    "printew": program.PrintEastWest(),
    "printpbn": program.PrintPbn(),
}
ACTIONS = (*_PLAIN, "print", "printcompact", "printoneline", "printes", "average", "frequency")


class ActionReader:
    def __init__(self, tokens: Tokens, expressions: ExpressionReader) -> None:
        self._tokens, self._expressions = tokens, expressions
        self._cells = 0

    def read(self) -> tuple[program.Action, ...]:
        """The list may be empty, or end with a comma."""
        tokens = self._tokens
        actions: list[program.Action] = []
        while tokens.peek().text in ACTIONS:
            if len(actions) == MAX_ACTIONS:
                raise tokens.error(tokens.peek(), f"a script has at most {MAX_ACTIONS:,} actions")
            actions.append(self._read_action())
            if not tokens.accept(",") and tokens.peek().text in ACTIONS:
                raise tokens.unexpected("a comma between actions")
        refuse_if_unsupported(tokens)
        return tuple(actions)

    def _read_action(self) -> program.Action:
        name = self._tokens.take().text
        if name == "print":
            return self._read_print()
        if name == "printcompact":
            return program.PrintCompact(self._read_optional_term())
        if name == "printoneline":
            return program.PrintOneLine(self._read_optional_term())
        if name == "printes":
            return self._read_printes()
        if name == "average":
            return program.Average(self._tokens.take_text(), self._expressions.read())
        if name == "frequency":
            return self._read_frequency()
        return _PLAIN[name]

    def _read_print(self) -> program.PrintSeats:
        self._tokens.expect("(")
        seats = {take_seat(self._tokens)}
        while self._tokens.accept(","):
            seats.add(take_seat(self._tokens))
        self._tokens.expect(")")
        return program.PrintSeats(tuple(sorted(seats)))

    def _read_optional_term(self) -> Term | None:
        if not self._tokens.accept("("):
            return None
        term = self._expressions.read()
        self._tokens.expect(")")
        return term

    def _read_printes(self) -> program.PrintValues:
        self._tokens.expect("(")
        parts = [self._read_printed_part()]
        while self._tokens.accept(","):
            parts.append(self._read_printed_part())
        self._tokens.expect(")")
        return program.PrintValues(tuple(parts))

    def _read_printed_part(self) -> str | Term:
        if self._tokens.accept(r"\n"):
            return "\n"
        text = self._tokens.take_text()
        return self._expressions.read() if text is None else text

    def _read_frequency(self) -> program.Frequency | program.Frequency2D:
        tokens = self._tokens
        label = tokens.take_text()
        start = tokens.peek()
        tokens.expect("(")
        term, low, high = self._read_axis()
        table: program.Frequency | program.Frequency2D
        cells = high - low + 1
        if tokens.accept(","):
            table = program.Frequency2D(label, term, low, high, *self._read_axis())
            cells *= table.column_high - table.column_low + 1
        else:
            table = program.Frequency(label, term, low, high)
        tokens.expect(")")
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise tokens.error(start, f"a script's tables have at most {MAX_CELLS:,} cells in all")
        return table

    def _read_axis(self) -> tuple[Term, int, int]:
        """A term, and the lowest and the highest value to count."""
        tokens = self._tokens
        term = self._expressions.read()
        tokens.expect(",")
        start = tokens.peek()
        low = tokens.take_signed_number()
        tokens.expect(",")
        high = tokens.take_signed_number()
        if low > high:
            raise tokens.error(start, f"the lower bound, {low}, is above the upper one, {high}")
        return term, low, high
