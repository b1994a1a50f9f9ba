"""What a script's actions print."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import IO, Any, NamedTuple

from ..._core.backend import masks_core, records
from ..._core.backend.constants import MASK_BYTES, SPADES_TO_CLUBS
from ..._core.backend.records import Field, literal
from ..._dealer.backend import dealer_core
from ..._dealer.conditions.terms import Term, apply, constant
from .._board import _usual_dealer_and_vulnerability
from .._deal import SEAT_LETTERS
from .._hands_text import BOARDS_PER_CYCLE, dotted, four_hands
from . import program
from .program import SEATS


class Block(NamedTuple):
    """Some deals that fit, with the values that the script's actions need of them."""

    first_board: int
    deals: memoryview  # a mask for each seat of each deal
    values: Mapping[Term, memoryview]  # an int64 for each deal


# Layouts ------------------------------------------------------------------------------------------
# The actions that print deals, each laid out byte for byte as the `dealer` program does.


_HAND_WIDTH = 20  # from the start of one hand to the next, where they stand side by side
_HANDS_ACROSS_A_PAGE = 4
_PAGE_ROWS_AT_ONCE = 2**12
_SEAT_NAMES = ("North", "East", "South", "West")
_EAST, _WEST = 1, 3
_BOARD_DIGITS = 4

Part = str | Field | Term


class Layout:
    """The text of a row of deals. A term stands for its value."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.terms = list(dict.fromkeys(part for part in parts if isinstance(part, Term)))
        columns = {term: column for column, term in enumerate(self.terms)}
        self._fields = []
        for part in parts:
            if isinstance(part, str):
                self._fields.append(literal(part))
            elif isinstance(part, Term):
                self._fields.append(Field(records.NUMBER, columns[part]))
            else:
                self._fields.append(part)

    def text(self, block: Block, deals_per_row: int = 1) -> Iterator[bytes]:
        if self._fields:
            numbers = [block.values[term] for term in self.terms]
            width = SEATS * deals_per_row
            yield from masks_core.write_rows(
                self._fields, block.deals, width, numbers, block.first_board, deals_per_row
            )


def deal_parts(action: program.Action, script: program.Program) -> Sequence[Part]:
    """What the action prints for each deal. Nothing, if it prints only at the end."""
    match action:
        case program.PrintAll():
            return [Field(records.BOARD, size=_BOARD_DIGITS), ".\n", *_side_by_side(range(SEATS))]
        case program.PrintEastWest():
            return _side_by_side([_WEST, _EAST])
        case program.PrintPbn():
            return _pbn(script)
        case program.PrintCompact(term):
            return _lettered_hands(after_each="\n") + ([term, "\n"] if term else [])
        case program.PrintOneLine(term):
            return [*_lettered_hands(after_each=" "), term or "", "\n"]
        case program.PrintValues(parts):
            return parts
    return []


def _encoded(text: str) -> bytes:
    """UTF-8, in which a lone surrogate becomes a question mark."""
    return text.encode(errors="replace")


def _side_by_side(hands: Sequence[int]) -> list[Part]:
    """A line for each suit, and then an empty one."""
    parts: list[Part] = []
    for suit in SPADES_TO_CLUBS:
        parts += [Field(records.SPACED_HOLDING, hand, suit, _HAND_WIDTH) for hand in hands[:-1]]
        parts += [Field(records.SPACED_HOLDING, hands[-1], suit), "\n"]
    return [*parts, "\n"]


def _lettered_hands(after_each: str) -> list[Part]:
    parts: list[Part] = []
    for seat, letter in enumerate(SEAT_LETTERS):
        parts += [f"{letter.lower()} ", dotted(seat), after_each]
    return parts


def _pbn(script: program.Program) -> list[Part]:
    """The dealer and the vulnerability follow the board's number, unless the script sets them."""
    event = '[Event "Hand simulated by fastcards"]'
    if script.title:
        from .._pbn.syntax import tag_line  # Here, so that other scripts start without it.

        event = tag_line("Event", script.title)
    usual = map(_usual_dealer_and_vulnerability, range(1, BOARDS_PER_CYCLE + 1))
    cycle = tuple(
        f'[Dealer "{script.dealer or dealer}"]\n'
        f'[Vulnerable "{script.vulnerable or vulnerable}"]\n'.encode()
        for dealer, vulnerable in usual
    )
    return [
        event,
        # The date is PBN's "unknown", so that a seed gives the same text on any day.
        '\n[Site "-"]\n[Date "????.??.??"]\n[Board "',
        Field(records.BOARD),
        '"]\n[West "-"]\n[North "-"]\n[East "-"]\n[South "-"]\n',
        Field(records.TEXT_BY_BOARD, size=len(cycle), texts=cycle),
        '[Deal "N:',
        *four_hands(dotted, " "),
        '"]\n',
        '[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n\n',
    ]


def seat_pages(seat: int, deals_file: IO[bytes]) -> Iterator[bytes]:
    """One seat's hands for `print`, from a file of the masks of all the deals."""
    yield f"\n\n{_SEAT_NAMES[seat]} hands:\n\n\n\n".encode()
    first_board, masks_per_row = 1, _HANDS_ACROSS_A_PAGE * SEATS
    deals_file.seek(0)
    while data := deals_file.read(_PAGE_ROWS_AT_ONCE * masks_per_row * MASK_BYTES):
        masks = memoryview(array("Q", data))
        in_full_rows = len(masks) - len(masks) % masks_per_row
        for deals in filter(None, [masks[:in_full_rows], masks[in_full_rows:]]):
            across = min(len(deals) // SEATS, _HANDS_ACROSS_A_PAGE)
            yield from _row_of_a_page(seat, across).text(Block(first_board, deals, {}), across)
            first_board += len(deals) // SEATS
    yield b"\f"


def _row_of_a_page(seat: int, across: int) -> Layout:
    after_number = ".".ljust(_HAND_WIDTH - _BOARD_DIGITS)
    heading: list[Part] = []
    for place in range(across):
        heading += [Field(records.BOARD, place, size=_BOARD_DIGITS), after_number]
    return Layout([*heading, "\n", *_side_by_side(range(seat, across * SEATS, SEATS))])


# Statistics ---------------------------------------------------------------------------------------
# The actions that print once, after the last deal. Each adds up the values of its `term`.


class Average:
    def __init__(self, action: program.Average) -> None:
        self._label, self.term = action
        self._total = self._deals = 0

    def add(self, values: memoryview) -> None:
        fits_int64 = max(map(abs, self.term.limits)) * len(values) < 2**63
        self._total += dealer_core.total(values) if fits_int64 else sum(values)
        self._deals += len(values)

    def text(self) -> bytes:
        label = "" if self._label is None else f"{self._label}: "
        mean = self._total / self._deals if self._deals else float("nan")
        return _encoded(f"{label}{mean:g}\n")


def _bins(term: Term, low: int, high: int) -> tuple[Term, Sequence[int]]:
    """A term for the number of each value's bin, from 0, and the value that each bin counts.

    `low - 1` stands for all that are lower, and `high + 1` for all that are higher.
    """
    least, most = (min(max(int(limit), low - 1), high + 1) for limit in term.limits)
    values, clipped = range(least, most + 1), term
    if term.limits.least < least:
        clipped = apply("?", apply("<", term, constant(least)), constant(least), clipped)
    if term.limits.most > most:
        clipped = apply("?", apply(">", term, constant(most)), constant(most), clipped)
    if max(map(abs, term.limits)) > 2**32:
        # To clip does not narrow a term's limits, and arithmetic on such wide ones is refused.
        size = len(values)
        return apply("%", clipped, constant(size)), sorted(values, key=lambda value: value % size)
    return apply("-", clipped, constant(least)) if least else clipped, values


class Frequency:
    def __init__(self, action: program.Frequency) -> None:
        self._action = action
        self.term, self._values = _bins(action.term, action.low, action.high)
        self._counts = array("q", [0]) * len(self._values)

    def add(self, bins: memoryview) -> None:
        if len(self._counts) == 2:  # As for a truth. A sum is much quicker than a tally.
            ones = dealer_core.total(bins)
            self._counts[0] += len(bins) - ones
            self._counts[1] += ones
        else:
            dealer_core.tally(bins, self._counts)

    def text(self) -> bytes:
        label, _, low, high = self._action
        counts = Counter(dict(zip(self._values, self._counts, strict=True)))
        lines = [f"Frequency {label or ''}:\n"]
        if below := counts[low - 1]:
            lines.append(f"Low\t{below:8}\n")
        lines += [f"{value:5}\t{counts[value]:8}\n" for value in range(low, high + 1)]
        if above := counts[high + 1]:
            lines.append(f"High\t{above:8}\n")
        return _encoded("".join(lines))


class Frequency2D:
    def __init__(self, action: program.Frequency2D) -> None:
        self._action = action
        row, self._rows = _bins(action.term, action.low, action.high)
        column, self._columns = _bins(action.column_term, action.column_low, action.column_high)
        self.term = apply("+", apply("*", row, constant(len(self._columns))), column)
        self._counts = array("q", [0]) * (len(self._rows) * len(self._columns))

    def add(self, cells: memoryview) -> None:
        dealer_core.tally(cells, self._counts)

    def text(self) -> bytes:
        label, _, low, high, _, column_low, column_high = self._action
        counts = Counter(dict(zip(product(self._rows, self._columns), self._counts, strict=True)))
        columns = range(column_low - 1, column_high + 2)
        rows = [[counts[row, column] for column in columns] for row in range(low - 1, high + 2)]
        rows.append([sum(column) for column in zip(*rows, strict=True)])
        names = ["Low", *(f"{value:4}" for value in range(low, high + 1)), "High", "Sum"]
        lines = [_table_row("", ["Low", *columns[1:-1], "High", "Sum"])]
        lines += [_table_row(name, [*row, sum(row)]) for name, row in zip(names, rows, strict=True)]
        return _encoded(f"Frequency {label or ''}:\n{''.join(lines)}\n")


def _table_row(name: str, cells: list[Any]) -> str:
    return f"{name:4}" + "".join([f" {cell:>6}" for cell in cells]) + "\n"


Summary = Average | Frequency | Frequency2D


def summary_for(action: program.Action) -> Summary | None:
    match action:
        case program.Average():
            return Average(action)
        case program.Frequency():
            return Frequency(action)
        case program.Frequency2D():
            return Frequency2D(action)
    return None
