"""Runs a Program: finds its deals, and carries out its actions on them."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from typing import IO

from ..._core.backend import PYTHON, backend
from ..._core.backend.constants import BRIDGE_HAND
from ..._core.random.rng import Rng
from ..._core.support.errors import BadValueError, BudgetError
from ..._core.support.progress import on_terminal, progress_bar
from ..._dealer.backend import dealer_core
from ..._dealer.conditions import division
from ..._dealer.conditions.program import Columns
from ..._dealer.conditions.terms import Term
from ..._dealer.counting import all_deals
from ..._dealer.dealer import Dealer
from . import printing, program
from .printing import Block
from .program import DIVISION_ADVICE, SEATS

# The search ---------------------------------------------------------------------------------------
# Finds a script's deals, up to its `produce` and `generate`.
#
# The Dealer tries only candidates, which are a known share of all deals. If that share is 1 in 200,
# then `generate 1000000` allows 5,000 candidates, and 300 candidates count as 60,000 deals
# generated.


DEFAULT_PRODUCE = 40
DEFAULT_LIMIT = 10_000_000
"""Without `generate`: candidates if a number of deals is wanted, and otherwise random deals."""

_DEALS_PER_BATCH = 2**14 if backend() == PYTHON else 2**17


class Search:
    """One run's deals. `produced` and `generated` are the totals, once `batches` has ended."""

    def __init__(
        self, script: program.Program, dealer: Dealer, rng: Rng, threads: int | None
    ) -> None:
        self._dealer, self._rng, self._threads = dealer, rng, threads
        wanted = [BRIDGE_HAND - cards.bit_count() for cards in script.predeal]
        self._all_deals, self._candidates = all_deals(sum(wanted), wanted), dealer._candidates
        self._produce, self._generate = script.produce, script.generate
        if not self._produce:
            if script.prints_deals:
                self._produce = DEFAULT_PRODUCE
            elif not self._generate:
                self._generate = DEFAULT_LIMIT
        self.produced = self.generated = 0
        self.shows_progress = False
        self._filters = dealer._filters or script.late_condition is not None
        self.script = script
        parts = [part for action in script.actions for part in printing.deal_parts(action, script)]
        self.layout = printing.Layout(parts)
        self.summary_of_each = [printing.summary_for(action) for action in script.actions]
        self.summaries = list(filter(None, self.summary_of_each))
        terms = [*self.layout.terms, *(summary.term for summary in self.summaries)]
        written = [
            *self.layout.terms,
            *(t for a in script.actions for t in a if isinstance(t, Term)),
        ]
        of_actions = division.any_by_zero(*written) if script.is_strict else None
        self.zero_checks = list(filter(None, [script.divides_by_zero, of_actions]))
        self.terms = list(dict.fromkeys(terms + self.zero_checks))
        self.late = None
        if script.has_late_calls:
            from .late import LateSearch  # Few scripts need it.

            self.late = LateSearch(script.late_condition, self.terms, dealer, rng, threads)

    def look_past_generate(self) -> None:
        """Lets the search go on for at least as long as one with no `generate`."""
        usual = _rounded(DEFAULT_LIMIT * self._all_deals, self._candidates)
        self._generate = max(self._generate or 0, usual)

    def batches(self) -> Iterator[memoryview]:
        """The masks of the deals, seat by seat and deal by deal."""
        most_tried = self._most_candidates()
        wanted = self._produce or most_tried
        tried = 0

        def report(more_produced: int, more_tried: int) -> None:
            shares = (self.produced + more_produced) / wanted, (tried + more_tried) / most_tried
            show(int(100 * max(shares)))

        with progress_bar(100, "%", is_wanted=self.shows_progress and on_terminal()) as show:
            while self.produced < wanted and tried < most_tried:
                size = min(wanted - self.produced, most_tried - tried, _DEALS_PER_BATCH)
                left = most_tried - tried
                if self.late:
                    deals, just_tried = self.late.deals_within(size, left)
                else:
                    deals, just_tried = self._dealer._deals_within(
                        size, left, self._rng, self._threads, report
                    )
                tried += just_tried
                self.produced += len(deals) // SEATS
                report(0, 0)
                yield memoryview(deals)

        self.generated = _rounded(tried * self._all_deals, self._candidates)
        if self._generate and tried == most_tried:
            self.generated = self._generate  # `most_tried` was rounded.
        elif self.produced < wanted:
            raise self.too_few()

    def too_few(self) -> BudgetError:
        found = f"only {self.produced:,} of {self._produce:,} deals were found"
        return BudgetError(
            f"{found}; loosen the condition, or set generate above {self.generated:,}"
        )

    def totals(self) -> str:
        return f"Generated {self.generated} hands\nProduced {self.produced} hands\n"

    def _most_candidates(self) -> int:
        if self._generate:
            return _rounded(self._generate * self._candidates, self._all_deals)
        if self._produce and not self._filters:
            return self._produce
        return DEFAULT_LIMIT


def _rounded(dividend: int, divisor: int) -> int:
    """The whole number nearest to the quotient, however large."""
    return (2 * dividend + divisor) // (2 * divisor)


# Actions ------------------------------------------------------------------------------------------
# Carries out a script's actions on its deals, a block at a time.


_VALUES_IN_A_BLOCK = 2**17  # Few enough to stay in the processor's cache
_LEAST_BLOCK, _LARGEST_BLOCK = 2**11, 2**14  # in deals
_TERMS_COMPILED_TOGETHER = 256  # With the terms for bins, more might pass MAX_TERMS.
_MOST_BYTES_KEPT_IN_MEMORY = 2**22


def printed_text(search: Search, totals: bool) -> Iterator[str]:
    """All that the script prints, in pieces."""
    with _spooled_file() if search.script.has_action(program.PrintSeats) else BytesIO() as file:
        for piece in _act(search, file):
            yield piece.decode()
    if totals:
        yield search.totals()


def deals_and_statistics(search: Search, statistics: list[str]) -> Iterator[memoryview]:
    """Blocks of masks, in place of what prints deals. At the end, it fills `statistics`."""
    for block in _blocks(search):
        yield block.deals
    if not search.produced:
        raise search.too_few()
    statistics += [summary.text().decode() for summary in search.summaries]


def _spooled_file() -> IO[bytes]:
    from tempfile import SpooledTemporaryFile  # Slow to import, and only pages need it.

    return SpooledTemporaryFile(_MOST_BYTES_KEPT_IN_MEMORY)


def _act(search: Search, deals_file: IO[bytes]) -> Iterator[bytes]:
    """The deals for `print` go to the file, so that any number of them can wait."""
    script = search.script
    has_pages = script.has_action(program.PrintSeats)
    for block in _blocks(search):
        yield from search.layout.text(block)
        if has_pages:
            deals_file.write(block.deals)
    if script.prints_deals and not search.produced:
        raise search.too_few()

    for action, summary in zip(script.actions, search.summary_of_each, strict=True):
        if summary:
            yield summary.text()
        elif isinstance(action, program.PrintSeats):
            for seat in action.seats:
                yield from printing.seat_pages(seat, deals_file)


def _blocks(search: Search) -> Iterator[Block]:
    """Adds each block to the summaries too. The more terms there are, the smaller a block is."""
    size = min(max(_VALUES_IN_A_BLOCK // (len(search.terms) + 1), _LEAST_BLOCK), _LARGEST_BLOCK)
    late = set(search.late.action_terms if search.late else ())
    early = [term for term in search.terms if term not in late]
    step = _TERMS_COMPILED_TOGETHER
    groups = [Columns(*early[at : at + step]) for at in range(0, len(early), step)]
    first_board = 1
    for batch in search.batches():
        for start in range(0, len(batch) // SEATS, size):
            deals = batch[start * SEATS : (start + size) * SEATS]
            columns = [column for group in groups for column in group(deals, SEATS)]
            values = dict(zip(early, columns, strict=True))
            if search.late:
                values.update(search.late.action_values(slice(start, start + size)))
            if any(dealer_core.total(values[check]) for check in search.zero_checks):
                raise BadValueError(f"the script divides by zero on some deals; {DIVISION_ADVICE}")
            for summary in search.summaries:
                summary.add(values[summary.term])
            yield Block(first_board, deals, values)
            first_board += len(deals) // SEATS
