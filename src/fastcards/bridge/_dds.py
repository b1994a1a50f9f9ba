"""All that knows of endplay, the package that brings the double-dummy solver DDS.

The deals that come here have been checked: DDS answers a bad one by writing a file. Seats and
strains are numbers, as in _contracts.py.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from .._core.cards.card import Card, Rank, Suit
from .._core.support.parallel import MAX_THREADS, usable_cores
from ._contracts import STRAINS
from ._deal import SEATS, Deal

try:
    from endplay import _dds as library
    from endplay import dds, types
    from endplay.dds.solve import SolvedBoard, SolveMode
except ImportError as error:
    raise ImportError(
        "double-dummy tricks need endplay: install fastcards[solver]. "
        "endplay 0.5 has builds for Python 3.13 and earlier."
    ) from error

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_DENOMS = list(types.Denom.bidorder())
_VULNERABILITIES = {
    "None": types.Vul.none,
    "NS": types.Vul.ns,
    "EW": types.Vul.ew,
    "All": types.Vul.both,
}

# Threads ------------------------------------------------------------------------------------------
# The threads are ours, since the batch calls of DDS abort the process if one cannot start, and
# cannot be stopped. DDS solves positions side by side if each thread gives its own number.


_STACK_BYTES = 4 * 2**20

_BUSY = threading.RLock()
"""DDS keeps its work in global memory, so it serves one caller at a time, and a fork waits."""


def _wait_before_fork() -> None:
    """Python ignores an error here, even Ctrl-C, and forks anyway. So the wait has to go on."""
    try:
        _BUSY.acquire()
    finally:
        if not _BUSY._is_owned():  # type: ignore[attr-defined]
            _wait_before_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_wait_before_fork, after_in_parent=_BUSY.release, after_in_child=_BUSY.release
    )


@lru_cache(maxsize=1)  # It takes milliseconds, so it is done only when the number changes.
def _keep_memory_for(threads: int) -> None:
    library.SetMaxThreads(threads)


def _run_workers(work: Callable[[int], None], count: int) -> None:
    """Runs `work` in up to `count` threads, with the number of each, and waits for them."""
    started = []
    usual_stack = threading.stack_size(_STACK_BYTES)
    try:
        for number in range(count):
            worker = threading.Thread(target=work, args=(number,), name="fastcards")
            worker.start()
            started.append(worker)
    except RuntimeError:  # The system will not give another thread.
        if not started:
            raise
    finally:
        threading.stack_size(usual_stack)
        for worker in started:
            worker.join()


def _call(
    solve: Callable[[Job, int], Answer], jobs: Sequence[Job], threads: int | None
) -> list[Answer]:
    """`solve(job, thread_number)` for each job. This thread only waits, so it hears Ctrl-C."""
    threads = min(threads or MAX_THREADS, usable_cores())
    wanted = list(enumerate(jobs))  # To clear it stops each worker after its present job.
    untaken = iter(wanted)
    answers: dict[int, Answer] = {}
    failures: list[BaseException] = []
    finished: Future[None] = Future()

    def work(number: int) -> None:
        try:
            for at, job in untaken:
                answers[at] = solve(job, number)
        except BaseException as error:
            failures.append(error)

    def supervise() -> None:
        with _BUSY:
            try:
                _keep_memory_for(threads)
                _run_workers(work, min(threads, len(jobs)))
            except BaseException as error:
                failures.append(error)
            finished.set_result(None)

    try:
        threading.Thread(target=supervise, name="fastcards", daemon=False).start()
        finished.result()
    finally:
        wanted.clear()
    if failures:
        raise failures[0]
    return [answers[at] for at in range(len(jobs))]


# Tricks and par -----------------------------------------------------------------------------------


_SEARCH_EVEN_IF_FORCED = 1
"""The mode in which DDS gives the tricks even if the leader has only one card to choose."""


def _card_of(card: Any) -> Card:
    return Card(Rank(card.rank.abbr), Suit(_DENOMS.index(card.suit)))


class Position(NamedTuple):
    """A deal, before the opening lead."""

    deal: Deal
    declarer: int
    strain: int

    def leads(self, thread: int, which: SolveMode = SolveMode.Default) -> dict[Card, int]:
        """Declarer's tricks after each opening lead, or after those that `which` asks for."""
        leader = types.Player((self.declarer + 1) % len(SEATS))
        deal = types.Deal(self.deal.to_pbn(), leader, _DENOMS[self.strain])
        target, solutions = which.target_solutions()
        found = library.futureTricks()
        library.SolveBoard(deal._data, target, solutions, _SEARCH_EVEN_IF_FORCED, found, thread)
        cards = len(self.deal.north)
        return {_card_of(lead): cards - lost for lead, lost in SolvedBoard(found)}

    def tricks(self, thread: int) -> int:
        return min(self.leads(thread, SolveMode.OptimalOne).values())


def tricks(batch: Sequence[Position], threads: int | None) -> list[int]:
    """Declarer's tricks in each position. One that repeats is solved once."""
    distinct = list(dict.fromkeys(batch))
    taken = dict(zip(distinct, _call(Position.tricks, distinct, threads), strict=True))
    return [taken[position] for position in batch]


def lead_tricks(position: Position) -> dict[Card, int]:
    """Declarer's tricks after each opening lead."""
    return _call(Position.leads, [position], None)[0]


class ParBid(NamedTuple):
    level: int
    strain: int
    declarer: int
    overtricks: int  # Negative for a sacrifice


class SolvedDeal(NamedTuple):
    tricks: Sequence[tuple[int, ...]]
    """By strain, and then by declarer."""

    def par(self, dealer: int, vulnerable: str) -> tuple[int, list[ParBid]]:
        """The score for North-South, and the contracts that give it."""
        rows = tuple(self.tricks[_DENOMS.index(denom)] for denom in sorted(_DENOMS))
        table = dds.ddtable.DDTable(library.ddTableResults(rows))
        found = dds.par(table, _VULNERABILITIES[vulnerable], types.Player(dealer))
        if not found.score:  # The deal is passed out.
            return 0, []
        return found.score, [
            ParBid(each.level, _DENOMS.index(each.denom), int(each.declarer), each.result)
            for each in found
        ]


def _tricks_by_declarer(job: tuple[Deal, int], thread: int) -> tuple[int, ...]:
    """One thread solves all four, since DDS reuses its work on the same deal and strain."""
    deal, strain = job
    return tuple(Position(deal, seat, strain).tricks(thread) for seat in range(len(SEATS)))


def solved_deals(batch: Sequence[Deal], threads: int | None) -> list[SolvedDeal]:
    strains = len(STRAINS)
    jobs = [(deal, strain) for deal in batch for strain in range(strains)]
    rows = _call(_tricks_by_declarer, jobs, threads)
    return [SolvedDeal(rows[start : start + strains]) for start in range(0, len(rows), strains)]
