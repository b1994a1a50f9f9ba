"""All that knows of endplay, the package that brings the double-dummy solver DDS.

The deals that come here have been checked: DDS answers a bad one by writing a file. Seats and
strains are numbers, as in _contracts.py.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Any, NamedTuple

from .._cards.card import Card, Rank, Suit
from ._contracts import STRAINS
from ._deal import SEATS, Deal

try:
    from endplay import dds, types
    from endplay.dds.solve import SolveMode
except ImportError as error:
    raise ImportError(
        "double-dummy tricks need endplay: install fastcards[solver]. "
        "endplay 0.5 has builds for Python 3.13 and earlier."
    ) from error

POSITIONS_PER_BATCH = 200
"""The most that DDS takes in one call. Past it, endplay raises a bare IndexError."""
TABLES_PER_BATCH = POSITIONS_PER_BATCH // len(STRAINS)

_DENOMS = list(types.Denom.bidorder())
_VULNERABILITIES = {
    "None": types.Vul.none,
    "NS": types.Vul.ns,
    "EW": types.Vul.ew,
    "All": types.Vul.both,
}

_BUSY = Lock()
"""DDS keeps its work in global memory, so it takes one call at a time, and a fork waits for it."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_BUSY.acquire, after_in_parent=_BUSY.release, after_in_child=_BUSY.release
    )


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls DDS in another thread, so that this one hears Ctrl-C. The batch then ends unseen."""

    answer: Future[Any] = Future()

    def solve() -> None:
        try:
            with _BUSY:
                answer.set_result(function(*arguments))
        except BaseException as error:
            answer.set_exception(error)

    try:
        Thread(target=solve, name="fastcards", daemon=False).start()
    except RuntimeError:  # The system will not give another thread, or Python is ending.
        solve()
    return answer.result()


class Position(NamedTuple):
    """A deal, before the opening lead."""

    deal: Deal
    declarer: int
    strain: int

    def for_endplay(self) -> types.Deal:
        leader = types.Player((self.declarer + 1) % len(SEATS))
        return types.Deal(self.deal.to_pbn(), leader, _DENOMS[self.strain])

    def for_declarer(self, defenders_tricks: int) -> int:
        return len(self.deal.north) - defenders_tricks


def tricks(batch: Sequence[Position]) -> list[int]:
    """Declarer's tricks in each position."""
    deals = [position.for_endplay() for position in batch]
    solved = _call(dds.solve_all_boards, deals, SolveMode.OptimalOne)
    return [
        position.for_declarer(max(won for _, won in solved[at]))
        for at, position in enumerate(batch)
    ]


def lead_tricks(position: Position) -> dict[Card, int]:
    """Declarer's tricks after each opening lead."""
    return {
        Card(Rank(lead.rank.abbr), Suit(_DENOMS.index(lead.suit))): position.for_declarer(won)
        for lead, won in _call(dds.solve_board, position.for_endplay())
    }


class ParBid(NamedTuple):
    level: int
    strain: int
    declarer: int
    overtricks: int  # Negative for a sacrifice


class SolvedDeal:
    """A whole deal, solved for each declarer and strain."""

    def __init__(self, table: dds.ddtable.DDTable) -> None:
        self._table = table

    def tricks(self, declarer: int, strain: int) -> int:
        return self._table[_DENOMS[strain], types.Player(declarer)]

    def par(self, dealer: int, vulnerable: str) -> tuple[int, list[ParBid]]:
        """The score for North-South, and the contracts that give it."""
        found = _call(dds.par, self._table, _VULNERABILITIES[vulnerable], types.Player(dealer))
        if not found.score:  # The deal is passed out.
            return 0, []
        return found.score, [
            ParBid(each.level, _DENOMS.index(each.denom), int(each.declarer), each.result)
            for each in found
        ]


def solved_deals(batch: Sequence[Deal]) -> list[SolvedDeal]:
    """DDS makes tables only for hands of 13 cards."""
    tables = _call(dds.calc_all_tables, [types.Deal(deal.to_pbn()) for deal in batch])
    return [SolvedDeal(tables[at]) for at in range(len(batch))]
