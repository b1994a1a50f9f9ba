"""Carries out a script's actions on its deals, a block at a time."""

from __future__ import annotations

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from ..._cards.arrays import BLOCK, Masks, np
from ..._conditions.measures import Held
from ..._conditions.terms import MEASURE, Evaluator, Term
from . import columns, layouts, program, summaries
from .layouts import Block
from .search import STATISTICS, Search

_MOST_VALUES_IN_A_BLOCK = 2**23
_MOST_BYTES_KEPT_IN_MEMORY = 2**22


def printed_text(script: program.Program, search: Search, totals: bool) -> Iterator[str]:
    """All that the script prints, in pieces."""
    with SpooledTemporaryFile(_MOST_BYTES_KEPT_IN_MEMORY) as file:
        for piece in _act(script, search, file):
            yield piece.decode()
    if totals:
        yield f"Generated {search.generated} hands\nProduced {search.produced} hands\n"


def _act(script: program.Program, search: Search, file: IO[bytes]) -> Iterator[bytes]:
    kept = summaries.KeptDeals(file)
    has_pages = any(isinstance(action, program.PrintSeats) for action in script.actions)
    summary_of_each = [_summary_for(action) for action in script.actions]

    for block in _blocks(script, search):
        parts = []
        for action, summary in zip(script.actions, summary_of_each, strict=True):
            if summary:
                summary.add(block)
            else:
                parts += layouts.deal_columns(action, block, script)
        if parts:
            yield from columns.joined(parts, block.size)
        if has_pages:
            kept.add(block)

    for action, summary in zip(script.actions, summary_of_each, strict=True):
        if summary:
            yield from summary.text()
        elif isinstance(action, program.PrintSeats):
            for seat in action.seats:
                yield from layouts.seat_pages(seat, kept.hands_of(seat))


def _summary_for(action: program.Action) -> summaries.Summary | None:
    match action:
        case program.Average():
            return summaries.Average(action)
        case program.Frequency():
            return summaries.Frequency(action)
        case program.Frequency2D():
            return summaries.Frequency2D(action)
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


def _blocks(script: program.Program, search: Search) -> Iterator[Block]:
    """The more that a script does with each deal, the fewer deals are in a block."""
    terms = [term for action in script.actions for term in _terms_of(action)]
    printing = sum(not isinstance(action, STATISTICS) for action in script.actions)
    values_per_deal = len(terms) + layouts.MOST_VALUES_IN_A_LAYOUT * printing
    size = min(max(_MOST_VALUES_IN_A_BLOCK // max(values_per_deal, 1), 1), 2 * BLOCK)
    compound = [term for term in terms if term.kind != MEASURE]
    evaluate = Evaluator(*compound)
    first_board = 1
    for deals in search.batches():
        for start in range(0, len(deals), size):
            hands = list(np.ascontiguousarray(deals[start : start + size].T))
            values = _Values(hands)
            values.update(zip(compound, evaluate(hands), strict=True))
            yield Block(first_board, hands, values)
            first_board += len(hands[0])
