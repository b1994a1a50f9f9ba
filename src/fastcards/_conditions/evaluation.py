"""Works terms out, on the masks of one deal or on arrays of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from math import prod
from numbers import Integral
from typing import Any

from .._backend.constants import MAX_HANDS
from .._cards.card import Card
from .._cards.collection import Collection
from .._cards.hand import Hand, mask_of
from .._support.checks import short_repr
from .._support.errors import BadTypeError, BadValueError
from .measures import Held, Limits, widened
from .operators import OPERATORS
from .terms import CONSTANT, MEASURE, Term, in_order, seats_of

_MAX_ITEMS = 10_000_000
"""The most deals in anything but an array."""


class Evaluator:
    """Some terms, made ready to be worked out many times. What they share is worked out once."""

    def __init__(self, *roots: Term) -> None:
        self._roots = roots
        self._terms = in_order(*roots)
        self.seats = {term.seat for term in self._terms if term.kind == MEASURE}
        # A value is dropped after its last use, so that few arrays are alive at once.
        last_users = {operand: term for term in self._terms for operand in term.operands}
        self._done_with: dict[Term, list[Term]] = {term: [] for term in self._terms}
        for operand, user in last_users.items():
            if operand not in roots:
                self._done_with[user].append(operand)
        self._limits = {term: _limits_of_all(term) for term in self._terms if term.operands}

    def __call__(self, hands: Sequence[Any] | Mapping[int, Any]) -> list[Any]:
        """The roots' values. `hands` has an int for each seat, or a uint64 array for each.

        A root that is a constant gives a number in either case.
        """
        held = {seat: Held(hands[seat]) for seat in self.seats}
        values: dict[Term, Any] = {}
        for term in self._terms:
            if term.kind == CONSTANT:
                values[term] = term.value
            elif term.kind == MEASURE:
                values[term] = term.value.of_held(held[term.seat])
            else:
                operands = [values[operand] for operand in term.operands]
                if not term.is_truth:
                    operands = _as_numbers(operands, self._limits[term])
                values[term] = OPERATORS[term.kind].apply(*operands)
            for spent in self._done_with[term]:
                del values[spent]
        return [values[root] for root in self._roots]


def _limits_of_all(term: Term) -> Limits:
    """Limits that hold a term and its operands, and the steps between them."""
    size = max(max(-each.limits.least, each.limits.most) for each in (term, *term.operands))
    return Limits(-size, size + 0 * term.limits.most)


def _as_numbers(operands: list[Any], limits: Limits) -> list[Any]:
    """Operands for arithmetic: if any is an array, then all are of one type that is wide enough."""
    array = next((operand for operand in operands if hasattr(operand, "astype")), None)
    if array is None:
        return operands
    number_type = widened(array[:0], limits).dtype.type
    return [
        widened(operand, limits) if hasattr(operand, "astype") else number_type(operand)
        for operand in operands
    ]


def value_for(term: Term, deals: Any) -> Any:
    """The term's value for one deal, or an array of its values for an array of deals."""
    if isinstance(deals, str | bytes | Collection) or not hasattr(deals, "__iter__"):
        raise BadTypeError(
            f"give a deal as a list of hands, or an array of masks; not {short_repr(deals)}"
        )
    if not hasattr(deals, "__array__"):
        deals = list(islice(deals, _MAX_ITEMS + 1))
        if len(deals) > _MAX_ITEMS:
            raise BadValueError(f"give more than {_MAX_ITEMS:,} deals as an array of masks")
        if all(map(_is_one_hand, deals)):
            _check_seats(term, len(deals))
            return Evaluator(term)([_mask_of_hand(hand) for hand in deals])[0]
        deals = [list(deal) if hasattr(deal, "__iter__") else deal for deal in deals]
    return _values_for_array(term, deals)


def _is_one_hand(item: Any) -> bool:
    if isinstance(item, list | tuple):
        return all(isinstance(card, Card | str) for card in item)
    return isinstance(item, str | Collection | Integral)


def _mask_of_hand(hand: Any) -> int:
    return Hand.from_mask(int(hand)).mask if isinstance(hand, Integral) else mask_of(hand)


def _check_seats(term: Term, seats: int) -> None:
    if seats > MAX_HANDS:
        raise BadValueError(
            f"a deal has at most {MAX_HANDS} hands, not {seats:,}: the last axis runs over the "
            "seats. Give whole deals, or ask hand(0) about a column of hands as column[:, None]"
        )
    if (last := max(seats_of(term), default=-1)) >= seats:
        raise BadValueError(f"this is about hand({last}), but the deal has only {seats} hands")


def _values_for_array(term: Term, deals: Any) -> Any:
    from .._cards import arrays

    masks = arrays.as_masks(deals)
    if not masks.ndim:
        raise BadValueError("deals must have a last axis that runs over the seats")
    _check_seats(term, masks.shape[-1])
    rows = masks.reshape(prod(masks.shape[:-1]), masks.shape[-1])
    number_type = arrays.np.float64 if isinstance(term.limits.most, float) else arrays.np.int64
    out = arrays.allocate((len(rows),), arrays.np.bool_ if term.is_truth else number_type)
    evaluate = Evaluator(term)
    for start in range(0, len(rows), arrays.BLOCK):
        by_seat = arrays.np.ascontiguousarray(rows[start : start + arrays.BLOCK].T, "uint64")
        [out[start : start + arrays.BLOCK]] = evaluate(list(by_seat))
    return out.reshape(masks.shape[:-1])[()]
