"""Dealer: the public face of a plan."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from .. import _backend
from .._backend import core
from .._backend.constants import MAX_SEATS
from .._cards.decktype import DeckLike, distinct_cards
from .._cards.hand import Hand, hand_of
from .._random.rng import RngLike, generator_of
from .._support import parallel
from .._support.checks import checked_int
from .._support.errors import BadTypeError, BadValueError, BudgetError, CannotCountError
from .needs import needs_of
from .planning import make_plan
from .seat import Seat

if TYPE_CHECKING:
    from .._backend.twin import dealer as engine
    from .._cards.arrays import Masks
else:
    engine = _backend.load("dealer")

DEFAULT_BUDGET = 1_000_000
MAX_BUDGET = 100_000_000


class Dealer:
    """Deals to up to ten seats, so that every deal that fits them all is equally likely.

    Where several seats have conditions on shape, lengths or points, those too dear to count
    are met by trying again, at most `budget` times for each deal.
    """

    __slots__ = ("_budget", "_count", "_deck", "_plan", "_seats")

    def __init__(
        self, seats: Iterable[Seat], deck: DeckLike = "standard", *, budget: int = DEFAULT_BUDGET
    ) -> None:
        given = tuple(islice(seats, MAX_SEATS + 1)) if isinstance(seats, Iterable) else (None,)
        checked = tuple(seat for seat in given if isinstance(seat, Seat))
        if len(checked) < len(given):
            raise BadTypeError("seats must be a list of Seat, as in [Seat(13), Seat(13)]")
        if not 1 <= len(checked) <= MAX_SEATS:
            raise BadValueError(f"a dealer takes from 1 to {MAX_SEATS} seats")
        cards, budget = distinct_cards(deck), checked_int(budget, "budget", 1, MAX_BUDGET)
        plan, self._count = make_plan(*needs_of(checked, cards), budget)
        self._seats, self._deck, self._budget = checked, cards, budget
        # The width travels with the plan, so that C never writes rows of another width.
        self._plan = engine.prepare(plan), len(checked)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats, in the order of the hands dealt."""
        return self._seats

    def count(self) -> int:
        """The exact number of deals that fit."""
        if isinstance(self._count, str):
            raise CannotCountError(f"cannot count these deals: {self._count}")
        return self._count

    def deal(self, rng: RngLike = None) -> tuple[Hand, ...]:
        """One Hand for each seat."""
        plan, width = self._plan
        out = array("Q", bytes(8 * width))
        if not all(engine.deals(plan, core.rng_reserve(generator_of(rng), 1), 0, 1, out)):
            raise self._over_budget()
        return tuple(map(hand_of, out))

    def deals(
        self, n: int, rng: RngLike = None, threads: int | None = None, *, out: Masks | None = None
    ) -> Masks:
        """`n` deals as rows of masks, the same as `n` calls of `deal` give."""
        from .._cards import arrays

        (plan, width), n, threads = self._plan, checked_int(n, "n"), parallel.check_threads(threads)
        result = arrays.output(out, (n, width), arrays.np.uint64)
        rows = core.rng_reserve(generator_of(rng), n)

        def work(start: int, stop: int) -> Iterator[None]:
            for within_budget in engine.deals(plan, rows, start, stop, result):
                if not within_budget:
                    raise self._over_budget()
                yield

        parallel.run(work, n, 1000 if isinstance(self._count, str) else 100, threads)
        return result if out is None else out

    def _over_budget(self) -> BudgetError:
        return BudgetError(
            f"no deal fitted in {self._budget:,} attempts; the conditions are very rare or "
            "impossible together. Loosen them, or give the Dealer a larger budget"
        )

    def __repr__(self) -> str:
        return f"<Dealer: {list(self._seats)} from {self._deck.bit_count()} cards>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._seats, hand_of(self._deck), self._budget

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        Dealer.__init__(self, saved[0], saved[1], budget=saved[2])
