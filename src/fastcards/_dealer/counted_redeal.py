"""Re-deals by counting, for lacks so tight that the core's attempts fail."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from .._core.backend import core
from .._core.backend.constants import CODES
from .._core.support.errors import BudgetError
from .backend import frozen
from .backend.records import UNDEALT, RedealRequest
from .conditions.terms import TRUE
from .counting import MAX_WORK, Count
from .source import Source, run
from .trackers import TooDear

_TOO_TIGHT = (
    "these lacks are too tight to meet by trying, and counting their deals would pass the limit of "
    f"{MAX_WORK:,} units of work; give fewer hands lacks"
)


class CountedRedeal:
    """A possible request, in which each card stands for one bit of a mask."""

    def __init__(self, request: RedealRequest, bits: Sequence[int]) -> None:
        cards = list(zip(bits, request.cards, strict=True))
        self._sizes, self._bits = list(request.sizes), bits
        self._allowed = [
            sum([1 << bit for bit, code in cards if not lacks >> code & 1])
            for lacks in (*request.lacks, 0)
        ]
        self._source: Source | None = None
        fits_a_mask = len(cards) <= CODES
        try:
            count = Count(self._allowed[-1], self._sizes, self._allowed, TRUE)
        except TooDear:
            if not fits_a_mask:
                raise BudgetError(_TOO_TIGHT) from None
            return
        if fits_a_mask:
            self._source = Source(count, [])
        else:
            self._graph = count.graph()

    def fill(self, reserved: core.Rows, rows: range, out: Any) -> Iterator[None]:
        """Writes the masks of some reserved rows. The cards must fit a mask."""
        if self._source:
            yield from self._source.search(reserved, rows, 1, out)
            return
        from .last_resort import deal_row  # Slow to import

        budget = frozen.LAST_RESORT_ATTEMPTS
        for row in rows:
            if not (yield from deal_row(self._sizes, self._allowed, reserved, row, budget, out)):
                raise BudgetError(_TOO_TIGHT)

    def owners(self, reserved: core.Rows) -> bytes:
        """The number of the hand that gets each card, in the first of some reserved rows."""
        hands: Sequence[int]
        if len(self._bits) <= CODES:
            hands = array("Q", [0]) * len(self._sizes)
            run(self.fill(reserved, range(1), hands))
        else:
            from .backend import twin  # Python's ints are masks of any width.

            hands = next(twin.candidates(self._graph, core.state_of(reserved), 0))
        owners = bytearray([UNDEALT]) * len(self._bits)
        for hand, held in enumerate(hands):
            for position, bit in enumerate(self._bits):
                if held >> bit & 1:
                    owners[position] = hand
        return bytes(owners)


counted_redeal = lru_cache(maxsize=1)(CountedRedeal)
"""A bot asks for the same re-deal many times running, so the last count is kept."""
