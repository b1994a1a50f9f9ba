"""Dealer: checks its arguments, has a plan made, and has the backend walk it."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _backend
from .._backend import core
from .._backend.constants import MAX_SEATS
from .._cards.decktype import DeckLike, distinct_cards
from .._cards.hand import Hand, hand_of
from .._random.rng import RngLike, generator_of
from .._random.rows import row_generator
from .._support import parallel
from .._support.checks import checked_int
from .._support.errors import BadTypeError, BadValueError, BudgetError, CannotCountError
from .._support.saved_state import own_attributes, set_attributes
from . import last_resort
from .feasibility import check_feasible
from .needs import Problem, problem_of
from .planning import make_plan
from .seat import Seat

if TYPE_CHECKING:
    from .._backend.twin import dealer as engine
    from .._cards.arrays import Masks
else:
    engine = _backend.load("dealer")

DEFAULT_BUDGET = 1_000_000
MAX_BUDGET = 100_000_000
_BYTES_PER_MASK = 8
_ROWS_OF_A_GENERATOR = 2**64

# Rough costs, by which `parallel` shares rows among threads. An uncounted deal may be tried again.
_NANOSECONDS_PER_COUNTED_DEAL = 100
_NANOSECONDS_PER_UNCOUNTED_DEAL = 1000


class _Ready(NamedTuple):
    """A plan in the backend's form, with the width of the rows that it writes.

    They are one value, so that C never writes rows of another width, even if another thread calls
    `__init__` again.
    """

    plan: Any
    width: int
    for_last_resort: Problem | None  # None if the plan counts all the lacks


class Dealer:
    """Deals to up to ten seats, so that every deal that fits them all is equally likely.

    Where several seats have conditions on shape, lengths or points, those too dear to count
    are met by trying again, at most `budget` times for each deal.
    """

    __slots__ = ("_budget", "_count", "_deck", "_ready", "_seats", "_why_uncounted")

    def __init__(
        self, seats: Iterable[Seat], deck: DeckLike = "standard", *, budget: int = DEFAULT_BUDGET
    ) -> None:
        seats = _checked_seats(seats)
        cards = distinct_cards(deck)
        budget = checked_int(budget, "budget", 1, MAX_BUDGET)
        problem = problem_of(seats, cards)
        check_feasible(problem, cards)
        planned = make_plan(problem, budget)
        for_last_resort = problem if planned.omits_lacks else None
        self._ready = _Ready(engine.prepare(planned.plan), len(seats), for_last_resort)
        self._seats, self._deck, self._budget = seats, cards, budget
        self._count, self._why_uncounted = planned.deals, planned.why_uncounted

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats, in the order of the hands dealt."""
        return self._seats

    def count(self) -> int:
        """The exact number of deals that fit."""
        if self._count is None:
            raise CannotCountError(f"cannot count these deals: {self._why_uncounted}")
        return self._count

    def deal(self, rng: RngLike = None) -> tuple[Hand, ...]:
        """One Hand for each seat."""
        ready = self._ready
        masks = array("Q", bytes(_BYTES_PER_MASK * ready.width))
        for _ in self._reserve_rows(ready, rng, 1, masks)(0, 1):
            pass
        return tuple(map(hand_of, masks))

    def deals(
        self, n: int, rng: RngLike = None, threads: int | None = None, *, out: Masks | None = None
    ) -> Masks:
        """`n` deals as rows of masks, the same as `n` calls of `deal` give."""
        from .._cards import arrays

        ready = self._ready
        n = checked_int(n, "n")
        threads = parallel.check_threads(threads)
        result = arrays.output(out, (n, ready.width), arrays.np.uint64)
        work = self._reserve_rows(ready, rng, n, result)
        counted = self._count is not None
        cost = _NANOSECONDS_PER_COUNTED_DEAL if counted else _NANOSECONDS_PER_UNCOUNTED_DEAL
        parallel.run(work, n, cost, threads)
        return result if out is None else out

    def _reserve_rows(
        self, ready: _Ready, rng: RngLike, n: int, out: Any
    ) -> Callable[[int, int], Iterator[None]]:
        """Takes `n` rows of the generator. Returns the work of dealing a range of them to `out`."""
        plan, width, problem = ready
        generator = generator_of(rng)
        reserved = core.rng_reserve(generator, n)

        def walk(start: int, stop: int) -> Iterator[None]:
            for within_budget in engine.deals(plan, reserved, start, stop, out):
                if not within_budget:
                    raise self._over_budget()
                yield

        if problem is None:
            return walk
        state = core.rng_get(generator)

        def deal_card_by_card(index: int) -> Iterator[None]:
            row = _row_at(reserved, index)
            row_rng = row_generator(last_resort.PURPOSE, state.key, state.rounds, row)
            for hands in last_resort.attempts(problem, self._budget, row_rng):
                if hands is not None:
                    masks = memoryview(out).cast("B").cast("Q")
                    masks[index * width : (index + 1) * width] = array("Q", hands)
                    return
                yield
            raise self._over_budget()

        def walk_or_last_resort(start: int, stop: int) -> Iterator[None]:
            for index in range(start, stop):
                for within_budget in engine.deals(plan, reserved, index, index + 1, out):
                    if not within_budget:
                        yield from deal_card_by_card(index)
                        break
                    yield
                yield

        return walk_or_last_resort

    def _over_budget(self) -> BudgetError:
        return BudgetError(
            f"no deal fitted in {self._budget:,} attempts; the conditions are very rare or "
            "impossible together. Loosen them, or give the Dealer a larger budget"
        )

    def __repr__(self) -> str:
        return f"<Dealer: {list(self._seats)} from {self._deck.bit_count()} cards>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._seats, hand_of(self._deck), self._budget, own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        seats, deck, budget, *added = saved
        Dealer.__init__(self, seats, deck, budget=budget)
        set_attributes(self, added[0] if added else {})  # Release 1.0 saved none.


def _row_at(reserved: Any, index: int) -> int:
    """The number of a reserved row."""
    first: int = reserved.row
    return (first + index) % _ROWS_OF_A_GENERATOR


def _checked_seats(seats: Any) -> tuple[Seat, ...]:
    if isinstance(seats, Iterable):
        given = tuple(islice(seats, MAX_SEATS + 1))  # one too many is enough to refuse
        if all(isinstance(seat, Seat) for seat in given):
            if not 1 <= len(given) <= MAX_SEATS:
                raise BadValueError(f"a dealer takes from 1 to {MAX_SEATS} seats")
            return given
    raise BadTypeError("seats must be a list of Seat, as in [Seat(13), Seat(13)]")
