"""Term: the one form of every condition and measure.

A term is a constant, a measure of one seat's hand, or an operator on other terms. Equal terms are
the same object, so whatever is written twice is worked out once. Nothing here recurses, so a term
may be as deep as it is large.
"""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ..._core.backend.constants import MAX_HANDS
from ..._core.backend.lock import Lock
from ..._core.support.errors import BadValueError
from .measures import PICKLED_AS, HandMeasure, Limits

MAX_TERMS = 20_000
MAX_VALUE = 2**62

CONSTANT, MEASURE = "constant", "measure"
DIVISIONS = ("//", "%", "c/", "c%")

_MAX_CHARACTERS_SHOWN = 300
_TOO_MANY_TERMS = f"a condition has at most {MAX_TERMS:,} distinct parts"


class Term:
    """Make one with `constant`, `measured`, `supplied` or `apply`."""

    __slots__ = (
        "__weakref__",
        "depth",
        "divides",
        "is_truth",
        "kind",
        "limits",
        "operands",
        "seat",
        "value",
    )

    kind: str  # CONSTANT, MEASURE, a key of OPERATORS, or the kind given to `supplied`
    value: Any  # a constant's number, or a HandMeasure
    seat: int  # whose hand a measure is of
    operands: tuple[Term, ...]
    depth: int  # the number of terms in the longest chain of operands, with this one
    divides: bool  # whether any of its parts is a division
    limits: Limits
    is_truth: bool  # A truth counts as 0 or 1 in arithmetic.


_terms: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()
_lock = Lock()  # Without it, two threads could each make their own copy of one term.


def _renew_lock() -> None:
    """A forked child lacks the thread that may hold the lock. `_terms` is sound at every step."""
    global _lock
    _lock = Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


def _term(
    kind: str,
    limits: Limits,
    is_truth: bool,
    value: Any = None,
    seat: int = 0,
    operands: tuple[Term, ...] = (),
) -> Term:
    if not -MAX_VALUE < limits.least <= limits.most < MAX_VALUE:
        raise BadValueError("a condition's values must stay between -2**62 and 2**62")
    # To count the parts takes a walk, which `in_order` makes. The depth stops a long loop sooner.
    depth = 1 + max([operand.depth for operand in operands], default=0)
    if depth > MAX_TERMS:
        raise BadValueError(_TOO_MANY_TERMS)
    term = Term()
    term.kind, term.limits, term.is_truth = kind, limits, is_truth
    term.value, term.seat, term.operands, term.depth = value, seat, operands, depth
    term.divides = kind in DIVISIONS or any(operand.divides for operand in operands)
    key = kind, value, type(limits.most), is_truth, seat, tuple(map(id, operands))
    with _lock:
        return _terms.setdefault(key, term)


def constant(value: float) -> Term:
    """A plain int, float or bool."""
    number = int(value) if isinstance(value, bool) else value
    return _term(CONSTANT, Limits(number, number), isinstance(value, bool), value)


TRUE, FALSE = constant(True), constant(False)


def measured(measure: HandMeasure, seat: int) -> Term:
    return _term(MEASURE, measure.limits, measure.is_truth, measure, seat)


def supplied(kind: str, value: Any, limits: Limits, *operands: Term) -> Term:
    """A number that its maker must work out, as a script does its `tricks`. No Dealer takes it."""
    return _term(kind, limits, False, value, operands=operands)


def truth(term: Term) -> Term:
    """Whether the term is not zero."""
    return term if term.is_truth else apply("!=", term, constant(0))


def apply(kind: str, *operands: Term) -> Term:
    """One of OPERATORS on other terms. If those are all constants, so is the result."""
    operator = OPERATORS[kind]
    if kind in LOGICAL:
        operands = tuple(map(truth, operands))
    if kind in DIVISIONS and operands[1].kind == CONSTANT and operands[1].value == 0:
        raise BadValueError("a condition divides by zero")
    if all(operand.kind == CONSTANT for operand in operands):
        return constant(operator.apply(*(operand.value for operand in operands)))
    if operator.limits is None:
        return _term(kind, Limits(0, 1), True, operands=operands)
    limits = operator.limits(*(operand.limits for operand in operands))
    return _term(kind, limits, False, operands=operands)


def all_of(truths: Iterable[Term]) -> Term:
    return _joined("and", truths, neutral=TRUE, deciding=FALSE)


def any_of(truths: Iterable[Term]) -> Term:
    return _joined("or", truths, neutral=FALSE, deciding=TRUE)


def _joined(kind: str, truths: Iterable[Term], neutral: Term, deciding: Term) -> Term:
    joined = neutral
    for each in dict.fromkeys(truths):
        if each is deciding:
            return deciding
        if each is not neutral:
            joined = each if joined is neutral else apply(kind, joined, each)
    return joined


def in_order(*roots: Term) -> list[Term]:
    """The distinct terms that make up the roots, each after its operands."""
    done: dict[Term, None] = {}
    waiting = list(reversed(roots))
    while waiting:
        term = waiting[-1]
        if missing := [operand for operand in term.operands if operand not in done]:
            waiting += reversed(missing)
        else:
            done[waiting.pop()] = None
        if max(len(done), len(waiting) // 3) > MAX_TERMS:
            raise BadValueError(_TOO_MANY_TERMS)
    return list(done)


def conjuncts(term: Term) -> list[Term]:
    """The distinct truths that `term` joins with "and", from left to right."""
    seen: dict[Term, None] = {}
    waiting = [term]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen[part] = None
            waiting += reversed(part.operands) if part.kind == "and" else ()
    return [part for part in seen if part.kind != "and" and part is not TRUE]


def seats_of(term: Term) -> set[int]:
    return {part.seat for part in in_order(term) if part.kind == MEASURE}


def write(root: Term) -> str:
    """The term much as it was written in Python, cut short if it is long."""
    texts: dict[Term, str] = {}
    for term in in_order(root):
        if term.kind == CONSTANT:
            text = repr(term.value)
        elif term.kind == MEASURE:
            text = f"hand({term.seat}).{term.value}"
        else:
            text = OPERATORS[term.kind].form.format(*(texts[part] for part in term.operands))
        is_long = len(text) > _MAX_CHARACTERS_SHOWN
        texts[term] = text[:_MAX_CHARACTERS_SHOWN] + "..." if is_long else text
    return texts[root]


def flatten(root: Term) -> list[tuple[Any, ...]]:
    """Plain data for `rebuild`, which pickles hold: an entry for each term, operands first."""
    terms = in_order(root)
    places = {term: place for place, term in enumerate(terms)}
    entries: list[tuple[Any, ...]] = []
    for term in terms:
        if term.kind == CONSTANT:
            entries.append((CONSTANT, term.value))
        elif term.kind == MEASURE:
            entries.append((MEASURE, PICKLED_AS[type(term.value)], term.value.fields, term.seat))
        else:
            entries.append((term.kind, *(places[operand] for operand in term.operands)))
    return entries


def rebuild(entries: list[tuple[Any, ...]]) -> Term:
    measures = {name: measure for measure, name in PICKLED_AS.items()}
    terms: list[Term] = []
    for kind, *details in entries:
        if kind == CONSTANT:
            terms.append(constant(*details))
        elif kind == MEASURE:
            name, values, seat = details
            terms.append(measured(measures[name](*values), seat))
        else:
            terms.append(apply(kind, *(terms[place] for place in details)))
    return terms[-1]


# Operators ----------------------------------------------------------------------------------------
# Each works on numbers and on NumPy arrays alike.


class Operator(NamedTuple):
    form: str
    """How it is written, with {} for each operand."""
    apply: Callable[..., Any]
    limits: Callable[..., Limits] | None = None
    """The result's limits from those of the operands. None if the result is a truth."""


def _size(limits: Limits) -> float:
    return max(-limits.least, limits.most)


def _sum_limits(a: Limits, b: Limits) -> Limits:
    return Limits(a.least + b.least, a.most + b.most)


def _difference_limits(a: Limits, b: Limits) -> Limits:
    return Limits(a.least - b.most, a.most - b.least)


def _product_limits(a: Limits, b: Limits) -> Limits:
    corners = [x * y for x in a for y in b]
    return Limits(min(corners), max(corners))


def _quotient_limits(a: Limits, b: Limits) -> Limits:
    smallest_divisor = max(b.least, -b.most, 1)
    size = (_size(a) + smallest_divisor - 1) // smallest_divisor
    return Limits(-size, size)


def _remainder_limits(_: Limits, b: Limits) -> Limits:
    return Limits(-_size(b), _size(b))


def _either_limits(_: Limits, a: Limits, b: Limits) -> Limits:
    zero = 0 * (a.least + b.least)
    return Limits(min(a.least, b.least) + zero, max(a.most, b.most) + zero)


def _zero_if_by_zero(divide: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Every deal needs a value, even one that another part of a condition rules out."""
    return lambda a, b: divide(a, b + (b == 0)) * (b != 0)


def _c_quotient(a: Any, b: Any) -> Any:
    """Rounds towards zero, as C does."""
    return a // b + ((a % b != 0) & ((a < 0) != (b < 0)))


def _c_remainder(a: Any, b: Any) -> Any:
    return a - _c_quotient(a, b) * b


def _choose(condition: Any, if_true: Any, if_false: Any) -> Any:
    return if_true * (condition != 0) + if_false * (condition == 0)


# Pickles hold these keys, so none may change.
OPERATORS = {
    "+": Operator("({} + {})", operator.add, _sum_limits),
    "-": Operator("({} - {})", operator.sub, _difference_limits),
    "*": Operator("({} * {})", operator.mul, _product_limits),
    "//": Operator("({} // {})", _zero_if_by_zero(operator.floordiv), _quotient_limits),
    "%": Operator("({} % {})", _zero_if_by_zero(operator.mod), _remainder_limits),
    "c/": Operator("quotient({}, {})", _zero_if_by_zero(_c_quotient), _quotient_limits),
    "c%": Operator("remainder({}, {})", _zero_if_by_zero(_c_remainder), _remainder_limits),
    "?": Operator("choose({}, {}, {})", _choose, _either_limits),
    "<": Operator("({} < {})", operator.lt),
    "<=": Operator("({} <= {})", operator.le),
    "==": Operator("({} == {})", operator.eq),
    "!=": Operator("({} != {})", operator.ne),
    ">": Operator("({} > {})", operator.gt),
    ">=": Operator("({} >= {})", operator.ge),
    # The operands of these three are truths.
    "and": Operator("({} & {})", operator.and_),
    "or": Operator("({} | {})", operator.or_),
    "not": Operator("~{}", lambda truth: truth ^ True),
}
LOGICAL = ("and", "or", "not")


# Evaluation ---------------------------------------------------------------------------------------


class Evaluator:
    """Some terms, made ready to be worked out one deal at a time. program.py is for many deals."""

    def __init__(self, *roots: Term) -> None:
        self._roots = roots
        self._terms = in_order(*roots)

    def __call__(self, hands: Sequence[int]) -> list[Any]:
        """The roots' values, given each seat's mask."""
        values: dict[Term, Any] = {}
        for term in self._terms:
            if term.kind == CONSTANT:
                values[term] = term.value
            elif term.kind == MEASURE:
                values[term] = term.value.of(hands[term.seat])
            else:
                values[term] = OPERATORS[term.kind].apply(*[values[each] for each in term.operands])
        return [values[root] for root in self._roots]


def check_seats(term: Term, seats: int) -> None:
    if seats > MAX_HANDS:
        raise BadValueError(
            f"a deal has at most {MAX_HANDS} hands, not {seats:,}: the last axis runs over the "
            "seats. Give whole deals, or ask hand(0) about a column of hands as column[:, None]"
        )
    if (last := max(seats_of(term), default=-1)) >= seats:
        raise BadValueError(f"this is about hand({last}), but the deal has only {seats} hands")
