"""Compiles terms to programs, which C runs on many deals at once, and applies them to deals."""

from __future__ import annotations

from array import array
from functools import cache, lru_cache, partial
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._core.backend.constants import MASK_BYTES, STANDARD
from ..._core.cards.card import Card, Rank
from ..._core.cards.collection import Collection
from ..._core.cards.hand import Hand, mask_of
from ..._core.cards.masks import SUIT_MASKS
from ..._core.support.checks import short_repr
from ..._core.support.errors import BadTypeError, BadValueError
from ..._core.support.lazy import LazyModule
from ..backend import dealer_core
from ..backend.records import Instruction, Program
from .measures import FourCs, HandMeasure, HasShape, Losers, WeightedCards
from .shapes import MAX_LENGTH
from .terms import CONSTANT, MEASURE, Evaluator, Term, all_of, check_seats, in_order

if TYPE_CHECKING:
    from ..._core.cards import arrays
else:
    arrays = LazyModule("..._core.cards.arrays", __package__)

# Compiling ----------------------------------------------------------------------------------------


_TESTS_MADE_IN_TURN = 8
"""Each test drops the deals that fail it, but then what later tests share is worked out again."""

_OF_WHOLES = {
    "+": "ADD",
    "-": "SUBTRACT",
    "*": "MULTIPLY",
    "//": "FLOOR_DIVIDE",
    "c/": "DIVIDE",
    "and": "AND",
    "or": "OR",
    "<": "LESS",
    "<=": "AT_MOST",
    "==": "EQUAL",
    "!=": "UNEQUAL",
}
_OF_FLOATS = {"+": "FLOAT_ADD", "-": "FLOAT_SUBTRACT", "*": "FLOAT_MULTIPLY", "<": "FLOAT_LESS"}
_QUOTIENT_OF_REMAINDER = {"%": "//", "c%": "c/"}
_MIRRORED = {">": "<", ">=": "<="}


def program_for_values(*roots: Term) -> Program:
    """Stores a column for each term."""
    compiler = _Compiler()
    for column, root in enumerate(roots):
        compiler.emit("STORE", compiler.value_of(root), number=column)
    return compiler.finish(roots)


def program_for_tests(tests: list[Term]) -> Program:
    """Passes the deals for which all the truths hold."""
    if len(tests) > _TESTS_MADE_IN_TURN:
        tests = [*tests[:_TESTS_MADE_IN_TURN], all_of(tests[_TESTS_MADE_IN_TURN:])]
    compiler = _Compiler()
    for test in tests:
        compiler.require(test)
    return compiler.finish(tuple(tests))


class _Value(NamedTuple):
    place: int  # of the instruction that makes it
    is_float: bool = False


_NO_OPERAND = _Value(-1)


class _Compiler:
    """Until `finish` gives out registers, an instruction names its operands by their places."""

    def __init__(self) -> None:
        self._code: list[tuple[str, int, int, int, int, int]] = []
        self._values: dict[Term, _Value] = {}
        self._constants: dict[int, _Value] = {}
        self._table_starts: dict[bytes, int] = {}
        self._tables = bytearray()

    def emit(
        self,
        operation: str,
        left: _Value = _NO_OPERAND,
        right: _Value = _NO_OPERAND,
        *,
        seat: int = 0,
        cards: int = 0,
        number: int = 0,
        is_float: bool = False,
    ) -> _Value:
        self._code.append((operation, left.place, right.place, seat, cards, number))
        return _Value(len(self._code) - 1, is_float)

    def require(self, test: Term) -> None:
        self.emit("REQUIRE", self.value_of(test))
        self._values.clear()  # The deals that are left have moved to other lanes.

    def value_of(self, root: Term) -> _Value:
        for term in in_order(root):
            if term in self._values:
                continue
            if term.kind == CONSTANT:
                value = self._constant(term.value)
            elif term.kind == MEASURE:
                value = self._measure(term.value, term.seat)
            else:
                value = self._apply(term.kind, *[self._values[each] for each in term.operands])
            self._values[term] = value
        return self._values[root]

    def _constant(self, number: float) -> _Value:
        if isinstance(number, float):
            [bits] = array("q", array("d", [number]).tobytes())
            return self.emit("CONSTANT", number=bits, is_float=True)
        if number not in self._constants:
            self._constants[int(number)] = self.emit("CONSTANT", number=int(number))
        return self._constants[number]

    def _apply(self, kind: str, *operands: _Value) -> _Value:
        if kind == "not":
            return self._apply("==", *operands, self._constant(0))
        if kind == "?":
            test, if_true, if_false = operands
            fails = self._apply("not", test)
            chosen = self._apply("*", if_true, self._apply("not", fails))
            return self._apply("+", chosen, self._apply("*", if_false, fails))
        a, b = operands
        if kind in _MIRRORED:
            return self._apply(_MIRRORED[kind], b, a)
        if kind in _QUOTIENT_OF_REMAINDER:
            multiple = self._apply("*", self._apply(_QUOTIENT_OF_REMAINDER[kind], a, b), b)
            return self._apply("?", b, self._apply("-", a, multiple), self._constant(0))
        if a.is_float or b.is_float:
            return self._apply_to_floats(kind, self._as_float(a), self._as_float(b))
        return self.emit(_OF_WHOLES[kind], a, b)

    def _as_float(self, value: _Value) -> _Value:
        return value if value.is_float else self.emit("TO_FLOAT", value, is_float=True)

    def _apply_to_floats(self, kind: str, a: _Value, b: _Value) -> _Value:
        if kind in _OF_FLOATS:
            return self.emit(_OF_FLOATS[kind], a, b, is_float=kind != "<")
        is_above = self._apply("<", b, a)
        if kind == "<=":
            return self._apply("not", is_above)
        differs = self._apply("or", is_above, self._apply("<", a, b))
        return differs if kind == "!=" else self._apply("not", differs)

    def _measure(self, measure: HandMeasure, seat: int) -> _Value:
        if isinstance(measure, HasShape):
            return self.emit("HAS_SHAPE", seat=seat, number=self._start_of(measure.table))
        total = zero = self._constant(0)
        if isinstance(measure, WeightedCards):
            for cards, weight in measure.weights:
                if isinstance(weight, float) or total.is_float:
                    held = self.emit("ADD_COUNT", zero, seat=seat, cards=cards, number=1)
                    total = self._apply("+", total, self._apply("*", held, self._constant(weight)))
                else:
                    total = self.emit("ADD_COUNT", total, seat=seat, cards=cards, number=weight)
            return total
        for cards, table in _tables_by_suit(measure):
            start = self._start_of(table)
            total = self.emit("ADD_HOLDING", total, seat=seat, cards=cards, number=start)
        return total

    def _start_of(self, table: bytes) -> int:
        if table not in self._table_starts:
            self._table_starts[table] = len(self._tables)
            self._tables += table
        return self._table_starts[table]

    def finish(self, roots: tuple[Term, ...]) -> Program:
        """Gives each value a register, which is free again after the value's last use."""
        last_uses = {}
        for place, (_, left, right, *_) in enumerate(self._code):
            last_uses[place] = last_uses[left] = last_uses[right] = place
        register_of = {_NO_OPERAND.place: 0}  # Nothing is written to register 0.
        registers, free, instructions = 1, list[int](), []
        for place, (operation, left, right, *details) in enumerate(self._code):
            if not free:
                free.append(registers)
                registers += 1
            register_of[place] = free.pop()
            used = register_of[place], register_of[left], register_of[right]
            instructions.append(Instruction(operation, *used, *details))
            for value in {place, left, right} - {_NO_OPERAND.place}:
                if last_uses[value] == place:
                    free.append(register_of[value])
        return Program(instructions, bytes(self._tables), registers, partial(Evaluator, *roots))


def _tables_by_suit(measure: HandMeasure) -> list[tuple[int, bytes]]:
    """For a sum of the values of some suits: the cards of each suit, and a table of its values."""
    if isinstance(measure, Losers):
        table = _table_of_holdings(Losers((0,)), lowest=Rank.QUEEN)
        return [(SUIT_MASKS[suit], table) for suit in measure.suits]
    assert isinstance(measure, FourCs)
    table = _table_of_holdings(FourCs(0, measure.is_quality_alone), lowest=Rank.EIGHT)
    return [(SUIT_MASKS[measure.suit] & STANDARD, table)]


@cache
def _table_of_holdings(of_clubs: HandMeasure, lowest: int) -> bytes:
    """The number of ranks that matter, and then a value for each length and set of those ranks."""
    ranks = Rank.ACE + 1 - lowest
    values = array("h")
    for length in range(MAX_LENGTH + 1):
        for top_cards in range(2**ranks):
            small = min(max(length - top_cards.bit_count(), 0), lowest - Rank.TWO)
            values.append(of_clubs.of(top_cards << lowest | (2**small - 1) << Rank.TWO))
    return bytes([ranks]) + values.tobytes()


# Values for deals ---------------------------------------------------------------------------------


_MAX_ITEMS = 10_000_000
"""The most deals in anything but an array."""


class Columns:
    """Some terms, made ready to be worked out on many deals."""

    def __init__(self, *roots: Term) -> None:
        self._count = len(roots)
        self._program = dealer_core.prepare_program(program_for_values(*roots))

    def __call__(self, deals: Any, seats: int) -> list[memoryview]:
        """A column of 64-bit ints for each term. `deals` is a contiguous buffer of masks."""
        rows = memoryview(deals).nbytes // (MASK_BYTES * seats)
        out = array("q", [0]) * (rows * self._count)
        if out:
            dealer_core.evaluate(self._program, deals, seats, out)
        return [memoryview(out)[n * rows : (n + 1) * rows] for n in range(self._count)]


@lru_cache(maxsize=16)
def _columns_for(term: Term, seats: int) -> Columns:
    check_seats(term, seats)
    return Columns(term)


def rereadable_deals(deals: Any) -> Any:
    """An array as it is, and a deal or any other deals as a list."""
    if isinstance(deals, str | bytes | Collection) or not hasattr(deals, "__iter__"):
        raise BadTypeError(
            f"give a deal as a list of hands, or an array of masks; not {short_repr(deals)}"
        )
    if hasattr(deals, "__array__"):
        return deals
    deals = list(islice(deals, _MAX_ITEMS + 1))
    if len(deals) > _MAX_ITEMS:
        raise BadValueError(f"give more than {_MAX_ITEMS:,} deals as an array of masks")
    return deals


def value_for(term: Term, deals: Any) -> Any:
    """The term's value for one deal, or an array of its values for an array of deals."""
    deals = rereadable_deals(deals)
    if isinstance(deals, list):
        if all(map(_is_one_hand, deals)):
            check_seats(term, len(deals))
            return Evaluator(term)([_mask_of_hand(hand) for hand in deals])[0]
        deals = [list(deal) if hasattr(deal, "__iter__") else deal for deal in deals]
    return _values_for_array(term, deals)


def _is_one_hand(item: Any) -> bool:
    if isinstance(item, list | tuple):
        return all(isinstance(card, Card | str) for card in item)
    return isinstance(item, str | Collection | Integral)


def _mask_of_hand(hand: Any) -> int:
    return Hand.from_mask(int(hand)).mask if isinstance(hand, Integral) else mask_of(hand)


def _values_for_array(term: Term, deals: Any) -> Any:
    np = arrays.np
    masks = arrays.as_masks(deals)
    if not masks.ndim:
        raise BadValueError("deals must have a last axis that runs over the seats")
    shape, seats = masks.shape[:-1], masks.shape[-1]
    number_type = np.float64 if isinstance(term.limits.most, float) else np.int64
    dtype = np.bool_ if term.is_truth else number_type
    if term.kind == CONSTANT:  # It may be asked of deals with no hands.
        check_seats(term, seats)
        return arrays.map_rows(lambda out: out.fill(term.value), [], shape, dtype)[()]
    columns = _columns_for(term, seats)

    def fill(run: Any, out: Any) -> None:
        out[:] = np.frombuffer(columns(run, seats)[0], number_type)

    return arrays.map_rows(fill, [(masks, arrays.MASK)], shape, dtype)[()]
