"""`tricks` and `rnd`, which are *late*: they are worked out after the Dealer has done its part.

To solve a deal takes as long as to deal a million. So an expression is first worked out as far as
it can be without the solver. Each deal whose result is still open is solved for one declarer and
strain that it waits for, and so on until all the results are known.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from ..._core.backend import core
from ..._core.backend.constants import WORD_BITS
from ..._core.cards.arrays import BLOCK, Masks, np
from ..._core.random.rng import Rng, generator_of, reserve_rows, row_generator
from ..._core.support.parallel import usable_cores
from ..._dealer.conditions.program import Columns
from ..._dealer.conditions.terms import (
    CONSTANT,
    OPERATORS,
    Term,
    conjuncts,
    constant,
    in_order,
)
from ..._dealer.dealer import Dealer
from .._contracts import STRAINS
from .._double_dummy import tricks
from .program import RND, SEATS, TRICKS, late_parts

# rnd ----------------------------------------------------------------------------------------------
# The rule is in docs/stream.md.


_RND_PURPOSE = b"fastcards script, rnd"
_WORD_VALUES = 2**WORD_BITS


class _Die:
    """One `rnd` of a script. Each of the Dealer's deals has a word, whether it is used or not."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._first = 0  # the number of the deal that has the first of `_words`
        self._words = np.empty(0, np.uint64)

    def cover(self, first: int, count: int) -> None:
        """Gets the words of `count` deals from number `first`, and forgets those before."""
        kept = self._words[first - self._first :]
        drawn = map(self._rng.below, repeat(_WORD_VALUES, count - len(kept)))
        self._first, self._words = first, np.concatenate([kept, np.fromiter(drawn, np.uint64)])

    def roll(self, numbers: Any, bounds: Any) -> Any:
        """The value on each of the deals with these numbers."""
        sides = np.maximum(np.abs(bounds), 1).astype(np.uint64)
        products = self._words[numbers - self._first] * sides
        values = (products >> WORD_BITS).astype(np.int64)
        for at in np.flatnonzero(products % _WORD_VALUES < np.uint64(_WORD_VALUES) % sides):
            spare = row_generator(_RND_PURPOSE, reserve_rows(self._rng, 0), int(numbers[at]))
            values[at] = spare.below(int(sides[at]))
        return values * np.sign(bounds)


# Expressions --------------------------------------------------------------------------------------


_UNSOLVED = -1


@dataclass(frozen=True)
class Batch:
    """Some deals, and what has been solved of them."""

    deals: Masks
    numbers: Any  # each deal's place among all that the Dealer has given in this run
    solved: dict[Term, Any]  # for each `tricks`, an array of them, or of _UNSOLVED

    def only(self, rows: Any) -> Batch:
        solved = {term: taken[rows] for term, taken in self.solved.items()}
        return Batch(self.deals[rows], self.numbers[rows], solved)


class _Value(NamedTuple):
    """A term on each deal of a batch."""

    numbers: Any  # meaningless where it is not known
    is_known: Any


class _LateEvaluator:
    def __init__(self, roots: Sequence[Term], dice: dict[Term, _Die], threads: int | None) -> None:
        self._roots, self._dice, self._threads = roots, dice, threads
        self._late = late_parts(*roots)
        used = [*roots, *(operand for term in self._late for operand in term.operands)]
        self._early = [term for term in dict.fromkeys(used) if term not in self._late]
        self._evaluate_early = Columns(*self._early)

    def without_solving(self, batch: Batch) -> dict[Term, _Value]:
        size = len(batch.deals)
        everywhere = np.ones(size, bool)
        early = self._evaluate_early(batch.deals.ravel(), SEATS)
        values = {
            term: _Value(np.asarray(numbers, np.int64), everywhere)
            for term, numbers in zip(self._early, early, strict=True)
        }
        for term in self._late:
            operands = [values[operand] for operand in term.operands]
            if term.kind == TRICKS:
                values[term] = _Value(batch.solved[term], batch.solved[term] != _UNSOLVED)
            elif term.kind == RND:
                [(bounds, is_known)] = operands
                values[term] = _Value(self._dice[term].roll(batch.numbers, bounds), is_known)
            else:
                numbers = OPERATORS[term.kind].apply(*(each.numbers for each in operands))
                values[term] = _Value(numbers.astype(np.int64), _is_known(term.kind, operands))
        return values

    def __call__(self, batch: Batch) -> list[Any]:
        """The values of the roots. Whatever is solved for them is kept in the batch."""
        while True:
            values = self.without_solving(batch)
            if all(values[root].is_known.all() for root in self._roots):
                return [values[root].numbers for root in self._roots]
            for term, rows in self._awaited(values).items():
                declarer, strain = term.value
                batch.solved[term][rows] = tricks(
                    batch.deals[rows], declarer, STRAINS[strain], threads=self._threads
                )

    def _awaited(self, values: dict[Term, _Value]) -> dict[Term, Any]:
        """The `tricks` to solve next, and on which deals. An open term asks for one operand."""
        asked: dict[Term, Any] = defaultdict(bool, dict.fromkeys(self._roots, True))
        awaited = {}
        for term in reversed(self._late):
            is_open = asked[term] & ~values[term].is_known
            if term.kind == TRICKS and is_open.any():
                awaited[term] = is_open
            for place, operand in enumerate(term.operands):
                asks = is_open & ~values[operand].is_known
                if term.kind == "?" and place == 1:
                    asks &= values[term.operands[0]].numbers != 0
                asked[operand] = asked[operand] | asks
                is_open = is_open & ~asks
        return awaited


def _is_known(kind: str, operands: list[_Value]) -> Any:
    """Where an operator's result no longer depends on what is unsolved."""
    if kind == "?":
        test, if_true, if_false = operands
        return test.is_known & np.where(test.numbers, if_true.is_known, if_false.is_known)
    is_known = np.all([operand.is_known for operand in operands], axis=0)
    if kind in ("and", "*", "or"):  # One operand can settle these.
        settling_value = 1 if kind == "or" else 0
        for operand in operands:
            is_known |= operand.is_known & (operand.numbers == settling_value)
    return is_known


# Impossible conditions ----------------------------------------------------------------------------


_MOST_AXES = 32  # NumPy broadcasts no more.


def is_never_met(condition: Term) -> bool:
    """Whether the condition, or a part that it needs, is false whatever its calls may give.

    Each call has an axis with every value in its limits. A term with too many is left unknown.
    """
    terms = in_order(condition)
    most_values = _MOST_VALUES_AT_ONCE // len(terms)
    values: dict[Term, Any] = {}
    axes = 0
    for term in terms:
        least, most = map(int, term.limits)
        if least == most:
            values[term] = np.int64(least)
        elif term.kind not in OPERATORS:
            if most - least < most_values and axes < _MOST_AXES:
                values[term] = np.arange(least, most + 1).reshape(-1, *[1] * axes)
                axes += 1
        elif all(operand in values for operand in term.operands):
            operands = [values[operand] for operand in term.operands]
            if np.broadcast(*operands).size <= most_values:
                values[term] = OPERATORS[term.kind].apply(*operands).astype(np.int64)
    needed = [condition, *conjuncts(condition)]
    return any(part in values and not values[part].any() for part in needed)


# The search ---------------------------------------------------------------------------------------
# No size here shapes what a run prints, or where it leaves the generator.


_MOST_SOLVED_AT_ONCE = 200
_MOST_VALUES_AT_ONCE = 2**22


class LateSearch:
    """Tests the Dealer's deals on the late part of a condition, and gives actions their values."""

    def __init__(
        self,
        condition: Term | None,
        action_terms: Sequence[Term],
        dealer: Dealer,
        rng: Rng,
        threads: int | None,
    ) -> None:
        self._dealer, self._rng, self._threads = dealer, rng, threads
        self._condition = condition or constant(True)
        late = late_parts(self._condition, *action_terms)
        self.action_terms = [term for term in dict.fromkeys(action_terms) if term in late]
        self._tricks = [term for term in late if term.kind == TRICKS]
        calls = [term for term in late if term.kind == RND]
        start = reserve_rows(rng, 0)
        parent = row_generator(_RND_PURPOSE, start, start.row)
        children = parent.spawn(max((call.value + 1 for call in calls), default=0))
        self._dice = {call: _Die(children[call.value]) for call in calls}
        self._test = _LateEvaluator([self._condition], self._dice, threads)
        self._for_actions = _LateEvaluator(self.action_terms, self._dice, threads)
        self._most_dealt = min(_MOST_VALUES_AT_ONCE // (len(late) + 1), BLOCK)
        self._dealt = self._lately_dealt = 0

    def deals_within(self, wanted: int, max_tried: int) -> tuple[array[int], int]:
        """Up to `wanted` more deals that fit, perhaps none, and the number of candidates tried."""
        most_tested = wanted if self._condition.kind == CONSTANT else self._most_dealt
        if self._tricks:
            most_tested = min(most_tested, max(wanted, usable_cores()), _MOST_SOLVED_AT_ONCE)
        size = min(max(min(wanted, most_tested), 2 * self._lately_dealt), self._most_dealt)
        before = deepcopy(self._rng)
        masks, tried = self._dealer._deals_within(size, max_tried, self._rng, self._threads)
        deals = np.asarray(masks, np.uint64).reshape(-1, SEATS)
        used = self._find(deals, wanted, most_tested)
        if used is None:
            used = len(deals)
            before.skip(used)
        elif used < size:  # Deal those again, to count their candidates.
            _, tried = self._dealer._deals_within(used, max_tried, before, self._threads)
        if used < size:
            core.rng_give_back(generator_of(self._rng), reserve_rows(before, 0), size - used, 0)
        self._lately_dealt = used
        self._dealt += used
        return array("Q", self._found.deals.tobytes()), tried

    def _find(self, deals: Masks, wanted: int, most_tested: int) -> int | None:
        """Keeps the deals that fit. If it stops early, it returns how many deals it has used."""
        for die in self._dice.values():
            die.cover(self._dealt, len(deals))
        unsolved = {term: np.full(len(deals), _UNSOLVED, np.int64) for term in self._tricks}
        batch = Batch(deals, self._dealt + np.arange(len(deals)), unsolved)
        fits, is_known = self._test.without_solving(batch)[self._condition]
        hopeful = np.flatnonzero((fits != 0) | ~is_known)
        tested = batch.only(hopeful[:most_tested])
        [fits] = self._test(tested)
        self._found = tested.only(np.flatnonzero(fits)[:wanted])
        if len(self._found.deals) == wanted:
            return int(self._found.numbers[-1]) + 1 - self._dealt
        return int(hopeful[most_tested]) if len(hopeful) > most_tested else None

    def action_values(self, rows: slice) -> dict[Term, memoryview]:
        """The values of `action_terms` on some of the deals that were found last."""
        columns = [
            each.data.cast("B").cast("q") for each in self._for_actions(self._found.only(rows))
        ]
        return dict(zip(self.action_terms, columns, strict=True))
