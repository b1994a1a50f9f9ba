"""Measure and Condition, which build terms with Python's operators."""

from __future__ import annotations

from math import isfinite
from numbers import Integral, Real
from typing import Any, NoReturn, Self

from .._support.checks import short_repr
from .._support.errors import BadTypeError, BadValueError
from . import terms
from .evaluation import value_for
from .terms import Term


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
        return value_for(self._term, deals)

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
        return value_for(self._term, deals)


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
