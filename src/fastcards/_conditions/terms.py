"""Term: the one form of every condition and measure.

A term is a constant, a measure of one seat's hand, or an operator on other terms. Equal terms are
the same object, so whatever is written twice is worked out once. Nothing here recurses, so a term
may be as deep as it is large.
"""

from __future__ import annotations

from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from .._support.errors import BadValueError
from .measures import PICKLED_AS, HandMeasure, Limits
from .operators import DIVISIONS, LOGICAL, OPERATORS

MAX_TERMS = 20_000
MAX_VALUE = 2**62

CONSTANT, MEASURE = "constant", "measure"

_MAX_CHARACTERS_SHOWN = 300


class Term:
    """Make one with `constant`, `measured` or `apply`."""

    __slots__ = ("__weakref__", "is_truth", "kind", "limits", "operands", "seat", "value")

    kind: str  # CONSTANT, MEASURE or a key of OPERATORS
    value: Any  # a constant's number, or a HandMeasure
    seat: int  # whose hand a measure is of
    operands: tuple[Term, ...]
    limits: Limits
    is_truth: bool  # A truth counts as 0 or 1 in arithmetic.


_terms: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()
_lock = RLock()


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
    term = Term()
    term.kind, term.limits, term.is_truth = kind, limits, is_truth
    term.value, term.seat, term.operands = value, seat, operands
    key = kind, value, type(limits.most), is_truth, seat, tuple(map(id, operands))
    with _lock:
        return _terms.setdefault(key, term)


def constant(value: float) -> Term:
    """A plain int, float or bool."""
    number = int(value) if isinstance(value, bool) else value
    return _term(CONSTANT, Limits(number, number), isinstance(value, bool), value)


def measured(measure: HandMeasure, seat: int) -> Term:
    return _term(MEASURE, measure.limits, measure.is_truth, measure, seat)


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
            raise BadValueError(f"a condition has at most {MAX_TERMS:,} distinct parts")
    return list(done)


def conjuncts(term: Term) -> list[Term]:
    """The distinct truths that `term` joins with "and", from left to right."""
    seen: dict[Term, None] = {}
    waiting = [term]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen[part] = None
            waiting += reversed(part.operands) if part.kind == "and" else ()
    return [part for part in seen if part.kind != "and"]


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
            name, fields = PICKLED_AS[type(term.value)]
            values = tuple(getattr(term.value, field) for field in fields)
            entries.append((MEASURE, name, values, term.seat))
        else:
            entries.append((term.kind, *(places[operand] for operand in term.operands)))
    return entries


def rebuild(entries: list[tuple[Any, ...]]) -> Term:
    measures = {name: (measure, fields) for measure, (name, fields) in PICKLED_AS.items()}
    terms: list[Term] = []
    for kind, *details in entries:
        if kind == CONSTANT:
            terms.append(constant(*details))
        elif kind == MEASURE:
            name, values, seat = details
            measure, fields = measures[name]
            terms.append(measured(measure(**dict(zip(fields, values, strict=True))), seat))
        else:
            terms.append(apply(kind, *(terms[place] for place in details)))
    return terms[-1]
