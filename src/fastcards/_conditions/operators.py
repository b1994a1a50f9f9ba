"""The operators that join terms. Each works on numbers and on NumPy arrays alike."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from .measures import Limits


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


def _division_limits(a: Limits, b: Limits) -> Limits:
    """A whole quotient is no larger than the dividend, and a remainder than the divisor."""
    size = max(_size(a), _size(b)) + 0 * (a.least + b.least)  # A float makes the result one.
    return Limits(-size, size)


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
    "//": Operator("({} // {})", _zero_if_by_zero(operator.floordiv), _division_limits),
    "%": Operator("({} % {})", _zero_if_by_zero(operator.mod), _division_limits),
    "c/": Operator("quotient({}, {})", _zero_if_by_zero(_c_quotient), _division_limits),
    "c%": Operator("remainder({}, {})", _zero_if_by_zero(_c_remainder), _division_limits),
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
DIVISIONS = ("//", "%", "c/", "c%")
