"""HandOf, Measure and Condition: the public classes, which build terms with Python's operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import update_wrapper
from math import isfinite
from numbers import Integral, Real
from types import MethodType
from typing import Any, NoReturn, Self, TypeVar, cast

from ..._core.backend.constants import MAX_HANDS
from ..._core.cards.hand import Selection, mask_of, selected_mask, split_selection
from ..._core.cards.masks import SUIT_MASKS
from ..._core.cards.point_table import Points, rank_if_number, weights_of
from ..._core.support.checks import checked_int, short_repr
from ..._core.support.errors import BadTypeError, BadValueError
from . import terms
from .division import any_by_zero
from .measures import HandMeasure, HasShape, Losers, WeightedCards
from .program import rereadable_deals, value_for
from .shapes import read_shape_set
from .small_cards import read_written_hand
from .strength import HIGH_CARD_POINTS
from .terms import Term

# Measures and conditions --------------------------------------------------------------------------


class Measure:
    """A number that each deal has, such as `hand(0).points`. Comparing it gives a Condition."""

    __slots__ = ("_term",)
    __array_ufunc__ = None  # so that a NumPy number on the left leaves the operator to us

    _term: Term

    def __init__(self) -> None:
        raise BadTypeError("start from conditions.hand(seat), as in hand(0).points >= 12")

    @classmethod
    def _of_term(cls, term: Term) -> Self:
        made = cls.__new__(cls)
        made._term = term
        return made

    def of(self, deals: Any) -> Any:
        """Its value for one deal, or an array of its values for an array of masks."""
        return _checked_value(self._term, deals)

    def between(self, least: Measure | float | None, most: Measure | float | None) -> Condition:
        """Whether it is from `least` to `most`, inclusive. None is no bound."""
        if least is None:
            return Condition._of_term(terms.constant(True)) if most is None else self <= most
        if most is None:
            return self >= least
        if isinstance(least, int | float) and isinstance(most, int | float) and least > most:
            raise BadValueError(f"between runs backwards, from {least} to {most}")
        return (self >= least) & (self <= most)

    def __add__(self, other: Measure | float) -> Measure:
        return _join("+", self, other)

    def __radd__(self, other: float) -> Measure:
        return _join("+", other, self)

    def __sub__(self, other: Measure | float) -> Measure:
        return _join("-", self, other)

    def __rsub__(self, other: float) -> Measure:
        return _join("-", other, self)

    def __mul__(self, other: Measure | float) -> Measure:
        return _join("*", self, other)

    def __rmul__(self, other: float) -> Measure:
        return _join("*", other, self)

    def __floordiv__(self, other: Measure | float) -> Measure:
        return _join("//", self, other)

    def __rfloordiv__(self, other: float) -> Measure:
        return _join("//", other, self)

    def __mod__(self, other: Measure | float) -> Measure:
        return _join("%", self, other)

    def __rmod__(self, other: float) -> Measure:
        return _join("%", other, self)

    def __neg__(self) -> Measure:
        return 0 - self

    def __truediv__(self, other: object) -> NoReturn:
        raise BadTypeError("write // to divide a measure, or multiply the other side")

    __rtruediv__ = __truediv__

    def __lt__(self, other: Measure | float) -> Condition:
        return _test("<", self, other)

    def __le__(self, other: Measure | float) -> Condition:
        return _test("<=", self, other)

    def __eq__(self, other: Measure | float) -> Condition:  # type: ignore[override]
        return _test("==", self, other)

    def __ne__(self, other: Measure | float) -> Condition:  # type: ignore[override]
        return _test("!=", self, other)

    def __gt__(self, other: Measure | float) -> Condition:
        return _test(">", self, other)

    def __ge__(self, other: Measure | float) -> Condition:
        return _test(">=", self, other)

    def __and__(self, other: Condition | bool) -> Condition:
        return _logic("and", self, other)

    def __or__(self, other: Condition | bool) -> Condition:
        return _logic("or", self, other)

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Condition:
        return _logic("not", self)

    def __bool__(self) -> NoReturn:
        raise BadTypeError(
            "a condition is not true or false until it meets a deal. For `a and b` write "
            "`(a) & (b)`, for `a or b` write `(a) | (b)`, for `not a` write `~(a)`, and for "
            "`15 <= x <= 17` write `x.between(15, 17)`"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {terms.write(self._term)}>"

    def __getstate__(self) -> list[tuple[Any, ...]]:
        return terms.flatten(self._term)

    def __setstate__(self, entries: list[tuple[Any, ...]]) -> None:
        self._term = terms.rebuild(entries)


class Condition(Measure):
    """What a deal may or may not meet. Join with `&`, `|` and `~`. In a sum it counts 1 or 0."""

    __slots__ = ()

    def holds(self, deals: Any) -> Any:
        """Whether one deal meets it, or an array of bools for an array of masks."""
        return _checked_value(self._term, deals)


BY_ZERO = (
    "this divides by zero on some deals; rule those out, as in "
    "(aces > 0) & (points // aces >= 5), or write the divisor as aces + (aces == 0)"
)


def _checked_value(term: Term, deals: Any) -> Any:
    if fault := any_by_zero(term):
        deals = rereadable_deals(deals)
        is_faulty = value_for(fault, deals)
        if is_faulty.any() if hasattr(is_faulty, "any") else is_faulty:
            raise BadValueError(BY_ZERO)
    return value_for(term, deals)


def _term_of(operand: Any) -> Term:
    if isinstance(operand, Measure):
        return operand._term
    if isinstance(operand, Integral):
        return terms.constant(operand if isinstance(operand, bool) else int(operand))
    if isinstance(operand, Real) and isfinite(operand):
        return terms.constant(float(operand))
    raise BadTypeError(f"a measure goes with a number or a measure, not {short_repr(operand)}")


def _join(kind: str, *operands: Any) -> Measure:
    joined = [_term_of(operand) for operand in operands]
    if kind in ("//", "%") and any(isinstance(term.limits.most, float) for term in joined):
        raise BadTypeError(f"{kind} takes whole numbers; multiply the other side instead")
    return Measure._of_term(terms.apply(kind, *joined))


def _test(kind: str, *operands: Any) -> Condition:
    return Condition._of_term(terms.apply(kind, *map(_term_of, operands)))


def _logic(kind: str, *operands: Any) -> Condition:
    if not all(isinstance(operand, Condition | bool) for operand in operands):
        raise BadTypeError(
            "&, | and ~ take conditions, and bind more tightly than comparisons. Put each "
            "comparison in brackets, as in (N.points >= 15) & ~(S.points < 10)"
        )
    return _test(kind, *operands)


# Methods that were not called ---------------------------------------------------------------------
# Makes it an error to compare a method that should have been called.
#
# Python takes `N.shape == "4333"` as False, which would drop out of a condition unseen.


Method = TypeVar("Method", bound=Callable[..., Any])


def must_be_called(example: str) -> Callable[[Method], Method]:
    """Decorates a method. `example` shows its right use, and goes into the error."""

    def decorate(method: Method) -> Method:
        return cast(Method, _GuardedMethod(method, example))

    return decorate


class _GuardedMethod:
    """Stands in the class for the method's function."""

    __qualname__: str

    def __init__(self, method: Callable[..., Any], example: str) -> None:
        update_wrapper(self, method)
        self._method = method
        self._example = example

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._method(*args, **keywords)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self
        return _BoundMethod(MethodType(self._method, instance), self._example)

    def __reduce__(self) -> str:
        return self.__qualname__


class _BoundMethod:
    """What `N.shape` is: it can be called, but not compared."""

    def __init__(self, method: MethodType, example: str) -> None:
        update_wrapper(self, method)
        self._method = method
        self._example = example

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._method(*args, **keywords)

    def _refuse(self, other: object) -> NoReturn:
        name, owner = self._method.__name__, self._method.__self__
        raise BadTypeError(f"{name} is a method, so call it, as in {owner}.{self._example}")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return repr(self._method)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self._method.__reduce__()


# One seat's hand ----------------------------------------------------------------------------------
# Every measure and condition starts from here.


COMPASS = ("north", "east", "south", "west")


def _weighted(pairs: Iterable[tuple[int, float]]) -> WeightedCards:
    """The measure for pairs of a mask and a weight, which is the same whatever their order."""
    return WeightedCards(tuple(pair for pair in sorted(pairs) if pair[1]))


_HIGH_CARD_POINTS = _weighted(HIGH_CARD_POINTS)


class HandOf:
    """The hand that a seat will be dealt. `hand(seat)` makes one."""

    def __init__(self, seat: int) -> None:
        vars(self)["seat"] = seat  # Pickles hold it under this name.

    @property
    def seat(self) -> int:
        """The number of the seat."""
        return cast(int, vars(self)["seat"])

    def __eq__(self, other: object) -> bool:
        return self.seat == other.seat if isinstance(other, HandOf) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.seat)

    def _measure(self, measure: HandMeasure) -> Measure:
        return Measure._of_term(terms.measured(measure, self.seat))

    def _count(self, cards: int) -> Measure:
        return self._measure(WeightedCards(((cards, 1),)))

    @property
    def points(self) -> Measure:
        """High-card points, counted 4-3-2-1."""
        return self._measure(_HIGH_CARD_POINTS)

    @property
    def losers(self) -> Measure:
        """The losing-trick count, as `bridge.losers` gives it."""
        return self._measure(Losers())

    @must_be_called('count("spades") >= 5')
    def count(self, cards: Selection) -> Measure:
        """How many it holds of some cards, suits or ranks."""
        return self._count(selected_mask(rank_if_number(cards)))

    @must_be_called("weigh([2, 1]) >= 4")
    def weigh(self, weights: Points | Mapping[Any, float] | Sequence[float]) -> Measure:
        """The sum of its cards' weights: Points, a mapping for them, or from the ace down."""
        return self._measure(_weighted(weights_of(weights)))

    @must_be_called('has("As Ks")')
    def has(self, cards: Selection) -> Condition:
        """Whether it holds all the cards. In text, an x is a card below the ten; a void holds."""
        if written := read_written_hand(cards):
            condition = self._count(written.named) == written.named.bit_count()
            for small_cards, least in written.least_small_cards():
                condition &= self._count(small_cards) >= least
            return condition & (self._count(written.voids) == 0) if written.voids else condition
        held = split_selection(rank_if_number(cards))
        if held.whole:
            is_suit = any(held.whole & suit == suit for suit in SUIT_MASKS)
            kind, example = ("suit", "fc.SPADES") if is_suit else ("rank", "fc.Rank.ACE")
            raise BadTypeError(
                f"has takes cards; for a {kind}, write {self}.count({example}) >= 1 or the like"
            )
        mask = mask_of(held.cards)
        return self._count(mask) == mask.bit_count()

    @must_be_called('shape("4333")')
    def shape(self, patterns: str | Iterable[str]) -> Condition:
        """Whether its suit lengths fit the patterns, which are written as for a Seat."""
        return Condition._of_term(terms.measured(HasShape(read_shape_set(patterns)), self.seat))

    def __repr__(self) -> str:
        return f"hand({self.seat})"


def hand(seat: int | str) -> HandOf:
    """The hand of a seat. Seats are numbered from 0, and the first four are also "N" to "W"."""
    if isinstance(seat, str):
        return HandOf(_seat_named(seat))
    return HandOf(checked_int(seat, "a seat", 0, MAX_HANDS - 1))


def _seat_named(name: str) -> int:
    for seat, point in enumerate(COMPASS):
        if name.strip().lower() in (point, point[0]):
            return seat
    raise BadValueError(f'a seat is an integer, or "N", "E", "S" or "W"; not {short_repr(name)}')
