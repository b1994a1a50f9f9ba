"""Script: a script in the language of the `dealer` program, read and ready to run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ..._cards.hand import hand_of
from ..._random.rng import RngLike, rng_of
from ..._support import parallel
from ..._support.checks import checked_int, short_repr
from ..._support.errors import BadValueError, BudgetError
from ..._support.saved_state import own_attributes, set_attributes
from .._board import Board
from .._deal import Deal
from .._files import PathOrFile, write_text

if TYPE_CHECKING:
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
        # These load here, so that importing `bridge` stays quick.
        from .parsing import read_script
        from .program import PrintAll

        program = read_script(text)
        self._dealer = _dealer_for(program)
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
        from .running import printed_text  # This needs NumPy.

        search = self._search(rng, threads, produce, generate)
        pieces = printed_text(self._program, search, totals)
        if file is None:
            return "".join(pieces)
        write_text(file, pieces)
        return None

    def boards(self, n: int, *, rng: RngLike = None) -> list[Board]:
        """The first `n` deals of a run, as Boards with the script's dealer and vulnerability."""
        from .running import DEFAULT_LIMIT

        if checked_int(n, "n", 0, DEFAULT_LIMIT) == 0:
            rng_of(rng)  # Refuses a bad one all the same.
            return []
        search = self._search(rng, None, n, None)
        search.look_past_generate()
        rows = [row for deals in search.batches() for row in deals.tolist()]
        if len(rows) < n:
            raise BudgetError(
                f"only {len(rows):,} of {n:,} boards were found; "
                f"to go on longer, set the script's generate above {search.generated:,}"
            )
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
        self, rng: RngLike, threads: int | None, produce: int | None, generate: int | None
    ) -> Search:
        from .running import Search

        program = self._program
        if produce is not None:
            program = program._replace(produce=checked_int(produce, "produce", 1, _MAX_COUNT))
        if generate is not None:
            program = program._replace(generate=checked_int(generate, "generate", 1, _MAX_COUNT))
        threads = parallel.check_threads(threads)
        return Search(program, self._dealer, rng_of(program.seed if rng is None else rng), threads)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {short_repr(self._text)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._text, own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        text, attributes = saved
        Script.__init__(self, text)
        set_attributes(self, attributes)


def _dealer_for(program: Program) -> Dealer:
    from ..._conditions.expressions import Condition
    from ..._conditions.terms import constant
    from ..._dealer import Dealer, Seat
    from ..._dealer.problem import naming_seats

    seats = [Seat(has=hand_of(cards)) for cards in program.predeal]
    where = Condition._of_term(program.condition or constant(True))
    with naming_seats():
        return Dealer._counting_tries(seats, where)
