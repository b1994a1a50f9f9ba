"""Runs a Program: finds its deals, and carries out its actions on them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from typing import IO, Any

from ..._core.backend.constants import BRIDGE_HAND
from ..._core.cards.arrays import BLOCK, Masks, np
from ..._core.random.rng import Rng
from ..._core.support.errors import BadValueError, BudgetError
from ..._core.support.progress import on_terminal, progress_bar
from ..._dealer.conditions import division
from ..._dealer.conditions.measures import Held
from ..._dealer.conditions.terms import MEASURE, Evaluator, Term
from ..._dealer.dealer import Dealer
from ..._dealer.filter import all_deals
from . import printing, program
from .printing import Block
from .program import DIVISION_ADVICE, STATISTICS

# The search ---------------------------------------------------------------------------------------
# Finds a script's deals, up to its `produce` and `generate`.
#
# The Dealer tries only candidates, which are a known share of all deals. If that share is 1 in 200,
# then `generate 1000000` allows 5,000 candidates, and 300 candidates count as 60,000 deals
# generated.


DEFAULT_PRODUCE = 40
DEFAULT_LIMIT = 10_000_000
"""Without `generate`: candidates if a number of deals is wanted, and otherwise random deals."""

_DEALS_PER_BATCH = 8 * BLOCK


class Search:
    """One run's deals. `produced` and `generated` are the totals, once `batches` has ended."""

    def __init__(
        self, script: program.Program, dealer: Dealer, rng: Rng, threads: int | None
    ) -> None:
        self._dealer, self._rng, self._threads = dealer, rng, threads
        wanted = [BRIDGE_HAND - cards.bit_count() for cards in script.predeal]
        self._deals_per_candidate = Fraction(all_deals(sum(wanted), wanted), dealer._candidates)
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
        self.terms = [term for action in script.actions for term in _terms_of(action)]
        of_actions = division.any_by_zero(*self.terms) if script.is_strict else None
        self.zero_checks = list(filter(None, [script.divides_by_zero, of_actions]))
        self.terms += self.zero_checks
        self.late = None
        if script.has_late_calls:
            from .late import LateSearch  # Few scripts need it.

            self.late = LateSearch(script.late_condition, self.terms, dealer, rng, threads)

    def look_past_generate(self) -> None:
        """Lets the search go on for at least as long as one with no `generate`."""
        usual = round(DEFAULT_LIMIT * self._deals_per_candidate)
        self._generate = max(self._generate or 0, usual)

    def batches(self) -> Iterator[Masks]:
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
                self.produced += len(deals)
                report(0, 0)
                yield deals

        self.generated = round(tried * self._deals_per_candidate)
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
            return round(self._generate / self._deals_per_candidate)
        if self._produce and not self._filters:
            return self._produce
        return DEFAULT_LIMIT


# Actions ------------------------------------------------------------------------------------------
# Carries out a script's actions on its deals, a block at a time.


_MOST_VALUES_IN_A_BLOCK = 2**23
_MOST_BYTES_KEPT_IN_MEMORY = 2**22


def printed_text(search: Search, totals: bool) -> Iterator[str]:
    """All that the script prints, in pieces."""
    with _spooled_file() if search.script.has_action(program.PrintSeats) else BytesIO() as file:
        for piece in _act(search, file):
            yield piece.decode()
    if totals:
        yield search.totals()


def rows_and_statistics(search: Search, statistics: list[str]) -> Iterator[list[int]]:
    """Each deal's masks, in place of what prints deals. At the end, it fills `statistics`."""
    summaries = [summary for summary in map(_summary_for, search.script.actions) if summary]
    for block in _blocks(search):
        for summary in summaries:
            summary.add(block)
        yield from np.transpose(block.hands).tolist()
    if not search.produced:
        raise search.too_few()
    statistics += [piece.decode() for summary in summaries for piece in summary.text()]


def _spooled_file() -> IO[bytes]:
    from tempfile import SpooledTemporaryFile  # Slow to import, and only pages need it.

    return SpooledTemporaryFile(_MOST_BYTES_KEPT_IN_MEMORY)


def _act(search: Search, file: IO[bytes]) -> Iterator[bytes]:
    script = search.script
    kept = printing.KeptDeals(file)
    has_pages = script.has_action(program.PrintSeats)
    summary_of_each = [_summary_for(action) for action in script.actions]

    for block in _blocks(search):
        parts = []
        for action, summary in zip(script.actions, summary_of_each, strict=True):
            if summary:
                summary.add(block)
            else:
                parts += printing.deal_columns(action, block, script)
        if parts:
            yield from printing.joined(parts, block.size)
        if has_pages:
            kept.add(block)
    if script.prints_deals and not search.produced:
        raise search.too_few()

    for action, summary in zip(script.actions, summary_of_each, strict=True):
        if summary:
            yield from summary.text()
        elif isinstance(action, program.PrintSeats):
            for seat in action.seats:
                yield from printing.seat_pages(seat, kept.hands_of(seat))


def _summary_for(action: program.Action) -> printing.Summary | None:
    match action:
        case program.Average():
            return printing.Average(action)
        case program.Frequency():
            return printing.Frequency(action)
        case program.Frequency2D():
            return printing.Frequency2D(action)
    return None


def _terms_of(action: program.Action) -> list[Term]:
    fields = action.parts if isinstance(action, program.PrintValues) else action
    return [field for field in fields if isinstance(field, Term)]


class _Values(dict[Term, Any]):
    """A block's values. A plain measure is taken only when asked for, and is not kept.

    A script can have hundreds, and to use one piece of memory for each in turn is much quicker.
    """

    def __init__(self, hands: list[Masks]) -> None:
        self._held = [Held(masks) for masks in hands]

    def __missing__(self, measure: Term) -> Any:
        return measure.value.of_held(self._held[measure.seat])


def _blocks(search: Search) -> Iterator[Block]:
    """The more that a script does with each deal, the fewer deals are in a block."""
    terms = search.terms
    layouts = sum(not isinstance(action, STATISTICS) for action in search.script.actions)
    values_per_deal = len(terms) + printing.MOST_VALUES_IN_A_LAYOUT * layouts
    size = min(max(_MOST_VALUES_IN_A_BLOCK // max(values_per_deal, 1), 1), 2 * BLOCK)
    late = set(search.late.action_terms if search.late else ())
    compound = [term for term in terms if term.kind != MEASURE and term not in late]
    evaluate = Evaluator(*compound)
    first_board = 1
    for deals in search.batches():
        for start in range(0, len(deals), size):
            hands = list(np.ascontiguousarray(deals[start : start + size].T))
            values = _Values(hands)
            values.update(zip(compound, evaluate(hands), strict=True))
            if search.late:
                values.update(search.late.action_values(slice(start, start + size)))
            if any(np.any(values[check]) for check in search.zero_checks):
                raise BadValueError(f"the script divides by zero on some deals; {DIVISION_ADVICE}")
            yield Block(first_board, hands, values)
            first_board += len(hands[0])
