"""Dealer: checks its arguments, has a plan made, and has the backend walk it."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from types import MethodType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from .._core.backend import core
from .._core.backend.constants import MASK_BYTES
from .._core.cards.decktype import DeckLike, distinct_cards
from .._core.cards.hand import Hand, hand_of
from .._core.random.rng import RngLike, generator_of, reserve_rows, row_generator
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import (
    BadTypeError,
    BadValueError,
    BudgetError,
    CannotCountError,
    ImpossibleDealError,
)
from .._core.support.public import PACKAGE, publish
from .._core.support.saved_state import own_attributes, set_attributes
from . import last_resort
from .backend import dealer_core, frozen
from .backend.records import MAX_SEATS
from .conditions.division import any_by_zero
from .conditions.expressions import BY_ZERO, Condition, Measure
from .conditions.measures import WeightedCards
from .conditions.small_cards import WrittenHand
from .conditions.terms import Term, apply, constant, measured, seats_of
from .filter import Filter, all_deals, candidates_for
from .plan import make_plan
from .problem import Problem, check_feasible, problem_of
from .seat import Seat, seat_condition
from .where import Narrowed, narrow

if TYPE_CHECKING:
    from .._core.cards.arrays import Masks

DEFAULT_BUDGET = 1_000_000
MAX_BUDGET = 100_000_000

# Rough costs, by which `parallel` shares rows among threads. An uncounted deal may be tried again.
_NANOSECONDS_PER_COUNTED_DEAL = 100
_NANOSECONDS_PER_UNCOUNTED_DEAL = 1000
# A filter works best on many rows at once, and pauses by itself, so its slices are made long.
_NANOSECONDS_PER_FILTERED_DEAL = 20


class _Ready(NamedTuple):
    """A plan in the backend's form, with the width of the rows that it writes.

    They are one value, so that C never writes rows of another width, even if another thread calls
    `__init__` again.
    """

    plan: Any
    width: int
    for_last_resort: Problem | None  # None if the plan counts all the lacks
    filter: Filter | None = None  # if there is one, it deals in place of the plan
    planned_deals: int | None = None  # how many deals fit, if every walk of the plan gives one
    forgoes_last_resort: bool = False  # whether the filter must meet lacks that the plan leaves out


class Dealer:
    """Deals to up to ten seats, so that every deal that fits them all is equally likely.

    `where` is a further condition on the whole deal, made with `fastcards.conditions`.
    Where several seats have conditions on shape, lengths or points, those too dear to count
    are met by trying again, at most `budget` times for each deal.
    """

    __slots__ = ("_budget", "_count", "_counts_tries", "_deck", "_ready", "_seats", "_where")

    def __init__(
        self,
        seats: Iterable[Seat],
        deck: DeckLike = "standard",
        *,
        where: Condition | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        self._build(seats, deck, where, budget, counts_tries=False)
        if where is not None:
            self._refuse_division_by_zero(where._term, given=constant(True))

    def _refuse_division_by_zero(self, term: Term, given: Term) -> None:
        fault = any_by_zero(term)
        if fault is not None and self._may_meet(apply("and", given, fault)):
            raise BadValueError(BY_ZERO)

    def _may_meet(self, condition: Term) -> bool:
        """False if a count shows that no deal to these seats meets the condition."""
        from .exact import count_deals

        try:
            whole = apply("and", self._seats_condition(), condition)
            return count_deals(self._deck, self._sizes, whole) > 0
        except CannotCountError:
            return True

    @classmethod
    def _counting_tries(cls, seats: Iterable[Seat], where: Condition) -> Self:
        """A dealer that knows how many candidates it tries, as a script's `generate` needs.

        Where a plan would try again unseen, this one filters, so a seed may give it other deals.
        """
        dealer = cls.__new__(cls)
        dealer._build(seats, "standard", where, DEFAULT_BUDGET, counts_tries=True)
        return dealer

    def _build(
        self,
        seats: Iterable[Seat],
        deck: DeckLike,
        where: Condition | None,
        budget: int,
        counts_tries: bool,
    ) -> None:
        seats = _checked_seats(seats)
        cards = distinct_cards(deck)
        budget = checked_int(budget, "budget", 1, MAX_BUDGET)
        term = _beyond_the_seats(seats, where)
        narrowed = Narrowed(list(seats), []) if term is None else narrow(seats, term, cards)
        problem = problem_of(narrowed.seats, cards)
        check_feasible(problem, cards)
        planned = make_plan(problem, budget)
        if narrowed.tests or (counts_tries and planned.deals is None):
            chosen = Filter(candidates_for(narrowed, cards, problem, planned))
            ready = _Ready(None, len(seats), None, chosen, forgoes_last_resort=planned.omits_lacks)
        else:
            for_last_resort = problem if planned.omits_lacks else None
            plan = dealer_core.prepare(planned.compile())
            ready = _Ready(plan, len(seats), for_last_resort, planned_deals=planned.deals)
        self._seats, self._deck, self._budget, self._where = seats, cards, budget, where
        self._ready, self._count, self._counts_tries = ready, ready.planned_deals, counts_tries

    @property
    def _filters(self) -> bool:
        return self._ready.filter is not None

    @property
    def _candidates(self) -> int:
        """How many equally likely deals it chooses among, before any test."""
        return self.count() if self._ready.filter is None else self._ready.filter.candidate_count

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats, in the order of the hands dealt."""
        return self._seats

    def count(self) -> int:
        """The exact number of deals that fit."""
        if self._count is None:
            from .exact import count_deals  # Slow to import, and dealing does not need it.

            self._count = count_deals(self._deck, self._sizes, self._whole_condition())
        return self._count

    def probability(self) -> Fraction:
        """The exact share of all deals of these sizes that fit."""
        return Fraction(self.count(), all_deals(self._deck.bit_count(), self._sizes))

    def distribution(self, measure: Measure) -> dict[Any, Fraction]:
        """The exact chance of each value that a measure has in the deals that fit, lowest first.

        A value that cannot occur has no entry. The values of a condition are False and True.
        """
        from .exact import count_by_value

        term = _term_of_measure(measure)
        self._refuse_division_by_zero(term, given=self._whole_condition())
        counts = count_by_value(self._deck, self._sizes, self._whole_condition(), term)
        if not counts:
            raise ImpossibleDealError("no deal meets the condition, so there is no distribution")
        total = sum(counts.values())
        return {value: Fraction(counts[value], total) for value in sorted(counts)}

    @property
    def _sizes(self) -> list[int]:
        return [seat.size for seat in self._seats]

    def _seats_condition(self) -> Term:
        terms = [seat_condition(i, seat, self._deck)._term for i, seat in enumerate(self._seats)]
        return reduce(partial(apply, "and"), terms)

    def _whole_condition(self) -> Term:
        """Whether a deal fits both the seats and `where`."""
        seats, beyond = self._seats_condition(), _beyond_the_seats(self._seats, self._where)
        return seats if beyond is None else apply("and", seats, beyond)

    def deal(self, rng: RngLike = None) -> tuple[Hand, ...]:
        """One Hand for each seat."""
        ready = self._ready
        if ready.filter is not None:
            hands = ready.filter.one(reserve_rows(rng, 1), self._budget)
            if hands is None:
                raise self._over_budget()
            return tuple(map(hand_of, hands))
        masks = array("Q", bytes(MASK_BYTES * ready.width))
        for _ in self._fill(ready, reserve_rows(rng, 1), masks, 0, 1):
            pass
        return tuple(map(hand_of, masks))

    def deals(
        self, n: int, rng: RngLike = None, threads: int | None = None, *, out: Masks | None = None
    ) -> Masks:
        """`n` deals as rows of masks, the same as `n` calls of `deal` with one Rng."""
        from .._core.cards import arrays

        ready = self._ready
        if ready.filter is not None:
            cost = _NANOSECONDS_PER_FILTERED_DEAL
        elif ready.planned_deals is not None:
            cost = _NANOSECONDS_PER_COUNTED_DEAL
        else:
            cost = _NANOSECONDS_PER_UNCOUNTED_DEAL
        fill = partial(self._fill, ready)
        return arrays.fill_rows(fill, n, ready.width, arrays.np.uint64, cost, rng, threads, out)

    def _deals_within(
        self,
        n: int,
        max_tried: int,
        rng: RngLike = None,
        threads: int | None = 1,
        report: Callable[[int, int], None] = lambda dealt, tried: None,
    ) -> tuple[Masks, int]:
        """Up to `n` deals from at most `max_tried` candidates in all, and the number tried.

        They are the first of `deals(n, rng)`, and `n` rows of the generator are spent. With a
        filter, `max_tried` takes the place of the budget. Without one, a deal is one candidate.
        A filter may be slow, so it calls `report` now and then with the two counts so far.
        """
        from .._core.cards.arrays import np

        ready = self._ready
        if ready.filter is None:
            state = generator_of(rng)
            deals = self.deals(min(n, max_tried), rng, threads)
            core.rng_reserve(state, n - len(deals))
            return deals, len(deals)
        deals, dealt, tried = np.empty((n, ready.width), np.uint64), 0, 0
        budget = min(max_tried, frozen.CANDIDATES_PER_ROW)
        for found in filter(None, ready.filter.many(reserve_rows(rng, n), 0, n, budget)):
            totals = tried + found.attempts.cumsum()
            in_time = int(totals.searchsorted(max_tried, "right"))
            deals[dealt : dealt + in_time] = found.deals[:in_time]
            dealt += in_time
            tried += int(found.attempts.sum())
            if tried >= max_tried:
                break
            report(dealt, tried)
        return deals[:dealt], tried if dealt == n else max_tried

    def _fill(
        self, ready: _Ready, reserved: core.Rows, out: Any, start: int, stop: int
    ) -> Iterator[None]:
        """Deals some of the reserved rows to `out`. Yields whenever it could be stopped."""
        if ready.filter is not None:
            for found in ready.filter.many(reserved, start, stop, self._budget):
                if found is not None:
                    out[start : start + len(found.deals)] = found.deals
                    start += len(found.deals)
                yield
            if start < stop:
                raise self._over_budget()
        elif ready.for_last_resort is None:
            for within_budget in dealer_core.deals(ready.plan, reserved, start, stop, out):
                if not within_budget:
                    raise self._over_budget()
                yield
        else:
            for index in range(start, stop):
                for within_budget in dealer_core.deals(ready.plan, reserved, index, index + 1, out):
                    if not within_budget:
                        yield from self._card_by_card(ready.for_last_resort, reserved, out, index)
                        break
                    yield
                yield

    def _card_by_card(
        self, problem: Problem, reserved: core.Rows, out: Any, index: int
    ) -> Iterator[None]:
        rng = row_generator(frozen.LAST_RESORT_PURPOSE, reserved, reserved.row + index)
        for hands in last_resort.attempts(problem, self._budget, rng):
            if hands is not None:
                masks, width = memoryview(out).cast("B").cast("Q"), len(hands)
                masks[index * width : (index + 1) * width] = array("Q", hands)
                return
            yield
        raise self._over_budget()

    def _over_budget(self) -> BudgetError:
        message = (
            f"no deal fitted in {self._budget:,} attempts; the conditions are very rare or "
            "impossible together. Loosen them, or give the Dealer a larger budget"
        )
        if self._ready.forgoes_last_resort:
            message += (
                ". The lacks may be the cause: rare ones are met by dealing card by card, "
                "but not when `where` or small cards need a filter, as here"
            )
        return BudgetError(message)

    def __repr__(self) -> str:
        where = "" if self._where is None else f" where {self._where!r}"
        return f"<Dealer: {list(self._seats)} from {self._deck.bit_count()} cards{where}>"

    def __getstate__(self) -> tuple[Any, ...]:
        saved = self._seats, hand_of(self._deck), self._budget, own_attributes(self)
        if self._counts_tries:
            return *saved, self._where, True
        return saved if self._where is None else (*saved, self._where)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        seats, deck, budget, *added = saved
        where = added[1] if len(added) > 1 else None
        self._build(seats, deck, where, budget, counts_tries=len(added) > 2)
        set_attributes(self, added[0] if added else {})  # Release 1.0 saved none.


def _beyond_the_seats(seats: tuple[Seat, ...], where: object) -> Term | None:
    """What the planner cannot take straight from the seats: `where`, and their small cards."""
    terms = [
        apply(">=", measured(WeightedCards(((cards, 1),)), number), constant(least))
        for number, seat in enumerate(seats)
        for cards, least in WrittenHand(seat._has, seat._small).least_small_cards()
    ]
    if where is not None:
        if not isinstance(where, Condition):
            raise BadTypeError(
                f"where takes a condition, such as hand(0).points >= 12, not {short_repr(where)}"
            )
        if (last := max(seats_of(where._term), default=0)) >= len(seats):
            raise BadValueError(
                f"where is about hand({last}), but the dealer's last seat is {len(seats) - 1}"
            )
        terms.append(where._term)
    return reduce(partial(apply, "and"), terms) if terms else None


def _term_of_measure(measure: object) -> Term:
    if isinstance(measure, Measure):
        return measure._term
    if isinstance(getattr(measure, "__wrapped__", None), MethodType):
        name = measure.__name__  # type: ignore[attr-defined]
        raise BadTypeError(f"{name} is a method, so call it, as in hand(0).{name}(...)")
    raise BadTypeError(
        "distribution takes a measure or a condition, such as hand(0).points, "
        f"not {short_repr(measure)}"
    )


def _checked_seats(seats: Any) -> tuple[Seat, ...]:
    if isinstance(seats, Iterable):
        given = tuple(islice(seats, MAX_SEATS + 1))  # one too many is enough to refuse
        if all(isinstance(seat, Seat) for seat in given):
            if not 1 <= len(given) <= MAX_SEATS:
                raise BadValueError(f"a dealer takes from 1 to {MAX_SEATS} seats")
            return given
    raise BadTypeError("seats must be a list of Seat, as in [Seat(13), Seat(13)]")


publish(PACKAGE, Dealer)
