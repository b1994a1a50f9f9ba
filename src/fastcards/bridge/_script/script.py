"""Script: a script in the language of the `dealer` program, read and ready to run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ..._core.cards.hand import hand_of
from ..._core.random.rng import RngLike, rng_of
from ..._core.support import parallel
from ..._core.support.checks import checked_int, short_repr
from ..._core.support.errors import BadValueError, ImpossibleDealError
from ..._core.support.saved_state import own_attributes, set_attributes
from .._board import Board
from .._deal import Deal
from .._files import PathOrFile, write_text

if TYPE_CHECKING:
    from ..._dealer.conditions.terms import Term
    from ..._dealer.dealer import Dealer
    from .program import Program
    from .running import Search
else:
    Dealer = Any

_MAX_COUNT = 10**15


class Script:
    """A script for the `dealer` program: a condition on bridge deals, and what to print of them."""

    __slots__ = ("_dealer", "_program", "_text")

    def __init__(self, text: str) -> None:
        self._read(text, is_strict=True)

    def _read(self, text: str, is_strict: bool) -> None:
        # These load here, so that importing `bridge` stays quick.
        from .parsing import read_script
        from .program import PrintAll

        program = read_script(text, is_strict)
        if is_strict and program.late_condition is not None:
            from .late import is_never_met

            if is_never_met(program.late_condition):
                raise ImpossibleDealError(
                    "no deal meets the condition: tricks run from 0 to 13, and rnd(n) to n - 1"
                )
        self._dealer = _dealer_for(program.predeal, program.condition)
        self._program = program._replace(actions=program.actions or (PrintAll(),))
        self._text = text

    @property
    def dealer(self) -> Dealer:
        """Deals North, East, South and West under the script's `condition` and `predeal`."""
        if self._program.late_condition is not None:
            raise BadValueError(
                "a Dealer cannot test tricks or rnd, which this script's condition uses; "
                "run the script to get its deals"
            )
        fault = self._program.divides_by_zero
        if fault is not None and self._dealer._may_meet(fault):
            from .program import DIVISION_ADVICE

            raise BadValueError(
                f"the condition may divide by zero; run the script, or {DIVISION_ADVICE}"
            )
        return self._dealer

    @overload
    def run(
        self,
        rng: RngLike = None,
        threads: int | None = None,
        *,
        produce: int | None = None,
        generate: int | None = None,
        totals: bool = True,
        file: None = None,
    ) -> str: ...

    @overload
    def run(
        self,
        rng: RngLike = None,
        threads: int | None = None,
        *,
        produce: int | None = None,
        generate: int | None = None,
        totals: bool = True,
        file: PathOrFile,
    ) -> None: ...

    def run(
        self,
        rng: RngLike = None,
        threads: int | None = None,
        *,
        produce: int | None = None,
        generate: int | None = None,
        totals: bool = True,
        file: PathOrFile | None = None,
    ) -> str | None:
        """Returns what the script prints, or writes it to `file`, a path or an open file.

        `produce` and `generate` replace the script's own. `totals=False` leaves out the closing
        lines, which count the deals generated and produced.
        """
        from .running import printed_text

        search = self._search(self._program, rng, threads, produce, generate)
        pieces = printed_text(search, totals)
        if file is None:
            return "".join(pieces)
        write_text(file, pieces)
        return None

    def boards(self, n: int, *, rng: RngLike = None) -> list[Board]:
        """The first `n` deals of a run, as Boards with the script's dealer and vulnerability."""
        from .program import SEATS
        from .running import DEFAULT_LIMIT, deals_and_statistics

        if checked_int(n, "n", 0, DEFAULT_LIMIT) == 0:
            rng_of(rng)  # Refuses a bad one all the same.
            return []
        search = self._search(self._program._replace(actions=()), rng, None, n, None)
        search.look_past_generate()
        masks = [mask for block in deals_and_statistics(search, []) for mask in block]
        rows = [masks[start : start + SEATS] for start in range(0, len(masks), SEATS)]
        if len(rows) < n:
            raise search.too_few()
        settings = self._board_settings()
        return [
            Board(Deal.from_masks(row), number, **settings) for number, row in enumerate(rows, 1)
        ]

    def _board_settings(self) -> dict[str, Any]:
        """What the script says of every board, as keywords for `Board`."""
        program = self._program
        tags = {"Event": program.title} if program.title else {}
        return {"dealer": program.dealer, "vulnerable": program.vulnerable, "tags": tags}

    def _search(
        self,
        program: Program,
        rng: RngLike,
        threads: int | None,
        produce: int | None,
        generate: int | None,
    ) -> Search:
        from .running import Search

        if produce is not None:
            program = program._replace(produce=checked_int(produce, "produce", 1, _MAX_COUNT))
        if generate is not None:
            program = program._replace(generate=checked_int(generate, "generate", 1, _MAX_COUNT))
        threads = parallel.check_threads(threads)
        return Search(program, self._dealer, rng_of(program.seed if rng is None else rng), threads)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {short_repr(self._text)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._text, own_attributes(self), self._program.is_strict

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        text, attributes, *added = saved
        self._read(text, is_strict=added == [True])  # Releases before 2.0 saved only two.
        set_attributes(self, attributes)


def _dealer_for(predeal: tuple[int, ...], condition: Term | None) -> Dealer:
    from ..._dealer.conditions.expressions import Condition
    from ..._dealer.conditions.terms import constant
    from ..._dealer.dealer import Dealer
    from ..._dealer.refusals import naming_seats
    from ..._dealer.seat import Seat

    seats = [Seat(has=hand_of(cards)) for cards in predeal]
    where = Condition._of_term(condition or constant(True))
    with naming_seats():
        return Dealer._of_script(seats, where)
