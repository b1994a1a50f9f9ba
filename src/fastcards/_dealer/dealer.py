"""Dealer: makes one condition of its seats and `where`, and deals or counts what meets it."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, islice
from types import MethodType
from typing import TYPE_CHECKING, Any, Self

from .._core.backend import core
from .._core.cards.decktype import DeckLike, distinct_cards
from .._core.cards.hand import Hand, hand_of, hands_of
from .._core.random.rng import RngLike, reserve_rows
from .._core.support import parallel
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
from .backend import dealer_core, frozen
from .backend.records import MAX_SEATS
from .conditions.division import any_by_zero
from .conditions.expressions import BY_ZERO, Condition, Measure
from .conditions.terms import TRUE, Term, all_of, check_seats, seats_of
from .counting import MAX_WORK, MAX_WORK_BY_VALUE, all_deals, allowed_cards, count_deals
from .groups import Groups
from .refusals import check_placements
from .seat import Seat, seat_condition
from .source import Source, choose_source, run
from .trackers import TooDear

if TYPE_CHECKING:
    from fractions import Fraction

    from .._core.cards.arrays import Masks
else:
    Fraction = Any

DEFAULT_BUDGET = 1_000_000
MAX_BUDGET = 100_000_000

_NANOSECONDS_PER_ATTEMPT = 15
"""For `parallel`. This is low, since a search works best on many rows, and pauses by itself."""

_MOST_TRIED_FOR_A_ROW = frozen.CANDIDATES_PER_ROW // 2  # The rest is room for void candidates.
_ATTEMPTS_BETWEEN_REPORTS = 2**23
_FIRST_ROWS_AT_ONCE = 16

_TOO_DEAR_TO_COUNT = (
    "cannot count these deals: the condition follows too many things at once, such as both the "
    f"points and the shapes of several hands, and would pass the limit of {MAX_WORK:,} units of "
    "work. Estimate it by sampling instead: deal without the condition, and take "
    "where.holds(deals).mean()"
)
_TOO_DEAR_BY_VALUE = (
    "cannot count this distribution: the seats, the condition and the measure follow too many "
    f"things at once, and would pass the limit of {MAX_WORK_BY_VALUE:,} units of work. Estimate it "
    "by sampling instead: numpy.unique(measure.of(dealer.deals(100_000)), return_counts=True)"
)


class Dealer:
    """Deals to up to ten seats, so that every deal that fits them all is equally likely.

    `where` is a further condition on the whole deal, made with `fastcards.conditions`.
    What is too dear to count is met by trying again, at most `budget` times for each deal.
    """

    __slots__ = ("_budget", "_count", "_groups", "_seats", "_source", "_where")

    def __init__(
        self,
        seats: Iterable[Seat],
        deck: DeckLike = "standard",
        *,
        where: Condition | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        self._build(seats, deck, where, budget)
        if where is not None:
            self._refuse_division_by_zero(where._term, given=TRUE)

    @classmethod
    def _of_script(cls, seats: Iterable[Seat], where: Condition) -> Self:
        """A script looks for a division by zero in the deals that it meets, and not beforehand."""
        dealer = cls.__new__(cls)
        dealer._build(seats, "standard", where, DEFAULT_BUDGET)
        return dealer

    def _build(
        self, seats: Iterable[Seat], deck: DeckLike, where: Condition | None, budget: int
    ) -> None:
        seats = _checked_seats(seats)
        cards = distinct_cards(deck)
        budget = checked_int(budget, "budget", 1, MAX_BUDGET)
        condition = all_of([_condition_of(seats, cards), _term_of_where(where, len(seats))])
        groups = Groups(cards, [seat.size for seat in seats], condition)
        check_placements(groups)
        source = choose_source(groups, budget)
        self._seats, self._budget, self._where = seats, budget, where
        self._groups, self._source = groups, source
        self._count = None if source.tests else source.candidates

    def _refuse_division_by_zero(self, term: Term, given: Term) -> None:
        fault = any_by_zero(term)
        if fault is not None and self._may_meet(all_of([given, fault])):
            raise BadValueError(BY_ZERO)

    def _may_meet(self, condition: Term) -> bool:
        """False if a count shows that no deal to these seats meets the condition."""
        deck, sizes = self._groups.deck, self._groups.sizes
        whole = all_of([_condition_of(self._seats, deck), condition])
        try:
            return count_deals(deck, sizes, whole).total > 0
        except TooDear:
            return True

    @property
    def _filters(self) -> bool:
        return bool(self._source.tests)

    @property
    def _candidates(self) -> int:
        """How many equally likely deals it chooses among, before any test."""
        return self._source.candidates

    @property
    def _attempts(self) -> float:
        """About how many candidates it tries for each deal."""
        return self._source.attempts

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats, in the order of the hands dealt."""
        return self._seats

    # Counting

    def count(self) -> int:
        """The exact number of deals that fit."""
        if self._count is None:
            groups = self._groups
            try:
                self._count = count_deals(groups.deck, groups.sizes, groups.condition).total
            except TooDear:
                raise CannotCountError(_TOO_DEAR_TO_COUNT) from None
        return self._count

    def probability(self) -> Fraction:
        """The exact share of all deals of these sizes that fit."""
        from fractions import Fraction  # Slow to import

        return Fraction(self.count(), self._all_deals())

    def _all_deals(self) -> int:
        return all_deals(self._groups.deck.bit_count(), self._groups.sizes)

    def distribution(self, measure: Measure) -> dict[Any, Fraction]:
        """The exact chance of each value that a measure has in the deals that fit, lowest first.

        A value that cannot occur has no entry. The values of a condition are False and True.
        """
        from fractions import Fraction

        term, groups = _term_of_measure(measure), self._groups
        check_seats(term, len(groups.sizes))
        self._refuse_division_by_zero(term, given=groups.condition)
        try:
            count = count_deals(
                groups.deck, groups.sizes, groups.condition, MAX_WORK_BY_VALUE, term
            )
        except TooDear:
            raise CannotCountError(_TOO_DEAR_BY_VALUE) from None
        if not count.total:
            raise ImpossibleDealError("no deal meets the condition, so there is no distribution")
        return {value: Fraction(n, count.total) for value, n in sorted(count.by_value.items())}

    # Dealing. Each call reads `_source` once, so that C never writes rows of another width, even if
    # another thread calls `__init__` again.

    def deal(self, rng: RngLike = None) -> tuple[Hand, ...]:
        """One Hand for each seat."""
        return tuple(hands_of(self._masks(1, rng)))

    def _masks(self, n: int, rng: RngLike) -> array[int]:
        """The masks of `n` deals, without NumPy."""
        source = self._source
        masks = array("Q", [0]) * (n * source.seats)
        run(self._fill(source, reserve_rows(rng, n), masks, 0, n))
        return masks

    def deals(
        self, n: int, rng: RngLike = None, threads: int | None = None, *, out: Masks | None = None
    ) -> Masks:
        """`n` deals as rows of masks, the same as `n` calls of `deal` with one Rng."""
        from .._core.cards import arrays

        source = self._source
        fill, cost = partial(self._fill, source), source.attempts * _NANOSECONDS_PER_ATTEMPT
        return arrays.fill_rows(fill, n, source.seats, arrays.np.uint64, cost, rng, threads, out)

    def _fill(
        self, source: Source, reserved: core.Rows, out: Any, start: int, stop: int
    ) -> Iterator[None]:
        """Deals some of the reserved rows to `out`. Yields whenever it could be stopped."""
        while start < stop:
            failed = yield from source.search(reserved, range(start, stop), self._budget, out)
            if failed < stop:
                yield from self._card_by_card(source, reserved, out, failed)
            start = failed + 1

    def _card_by_card(
        self, source: Source, reserved: core.Rows, out: Any, row: int
    ) -> Iterator[None]:
        """The last resort, for a row that is over its budget while some lacks are filtered."""
        groups = self._groups
        if not groups.placements.keys().isdisjoint(source.tests):
            from .last_resort import deal_row  # Slow to import

            allowed = allowed_cards(groups.deck, source.seats, groups.placements.values())
            search = deal_row(groups.sizes, allowed, reserved, row, self._budget, out, groups.tests)
            if (yield from search):
                return
        raise self._over_budget()

    def _over_budget(self) -> BudgetError:
        advice = "Loosen them, or give the Dealer a larger budget"
        try:
            fitting = self.count()
        except CannotCountError:
            odds = "the conditions are very rare or impossible together"
            if (rarity := self._all_deals() // self._candidates) > 1:
                odds += f", and only 1 deal in {rarity:,} meets even the part that could be counted"
        else:
            if fitting:
                odds = (
                    f"1 deal in {self._all_deals() // fitting:,} meets the conditions, "
                    f"and 1 attempt in {self._candidates // fitting:,}"
                )
            else:
                odds, advice = "no deal meets the conditions", "Loosen them"
        return BudgetError(f"no deal fitted in {self._budget:,} attempts; {odds}. {advice}")

    def _deals_within(
        self,
        n: int,
        max_tried: int,
        rng: RngLike = None,
        threads: int | None = 1,
        report: Callable[[int, int], None] = lambda dealt, tried: None,
    ) -> tuple[array[int], int]:
        """The masks of up to `n` deals from at most `max_tried` candidates, and the number tried.

        They are the first of `deals(n, rng)`, and `n` rows of the generator are spent. `max_tried`
        takes the place of the budget, and of the last resort. Now and then it calls `report` with
        the two counts so far.
        """
        source, reserved = self._source, reserve_rows(rng, n)
        masks, attempts = array("Q", [0]) * (n * source.seats), array("q", [0]) * n
        dealt = tried = 0

        def fill(start: int, stop: int) -> Iterator[None]:
            rows = range(dealt + start, dealt + stop)
            budget = min(max_tried - tried, _MOST_TRIED_FOR_A_ROW)
            failed = yield from source.search(reserved, rows, budget, masks, attempts)
            if failed < rows.stop:  # It counts as too late, and so does every row after it.
                attempts[failed] = max_tried - tried + 1

        while dealt < n and tried < max_tried:
            # No more rows are tried at once than are likely to be dealt in time.
            each = (tried + _FIRST_ROWS_AT_ONCE * source.attempts) / (dealt + _FIRST_ROWS_AT_ONCE)
            size = min(n - dealt, int(min(max_tried - tried, _ATTEMPTS_BETWEEN_REPORTS) / each) + 1)
            if source.tests:
                size = min(size, _FIRST_ROWS_AT_ONCE * (dealt + 1))
            parallel.run(fill, size, each * _NANOSECONDS_PER_ATTEMPT, threads)
            latest = memoryview(attempts)[dealt : dealt + size]
            spent = dealer_core.total(latest)
            if tried + spent > max_tried:
                size = bisect_right(list(accumulate(latest)), max_tried - tried)
            dealt, tried = dealt + size, min(tried + spent, max_tried)
            report(dealt, tried)
        return masks if dealt == n else masks[: dealt * source.seats], tried

    def __repr__(self) -> str:
        where = "" if self._where is None else f" where {self._where!r}"
        return f"<Dealer: {list(self._seats)} from {self._groups.deck.bit_count()} cards{where}>"

    def __getstate__(self) -> tuple[Any, ...]:
        saved = self._seats, hand_of(self._groups.deck), self._budget, own_attributes(self)
        return saved if self._where is None else (*saved, self._where)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        seats, deck, budget, *added = saved
        self._build(seats, deck, added[1] if len(added) > 1 else None, budget)
        set_attributes(self, added[0] if added else {})  # Release 1.0 saved none.


def _condition_of(seats: tuple[Seat, ...], deck: int) -> Term:
    return all_of(seat_condition(number, seat, deck) for number, seat in enumerate(seats))


def _term_of_where(where: object, seats: int) -> Term:
    if where is None:
        return TRUE
    if not isinstance(where, Condition):
        raise BadTypeError(
            f"where takes a condition, such as hand(0).points >= 12, not {short_repr(where)}"
        )
    if (last := max(seats_of(where._term), default=0)) >= seats:
        raise BadValueError(
            f"where is about hand({last}), but the dealer's last seat is {seats - 1}"
        )
    return where._term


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
