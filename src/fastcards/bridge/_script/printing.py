"""What a script's actions print."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import IO, Any, NamedTuple, Protocol, TypeAlias

from ..._core.backend.constants import MASK_BYTES, SPADES_TO_CLUBS, SUIT_SHIFTS
from ..._core.cards.arrays import Masks, np
from ..._core.cards.card import Rank
from ..._core.cards.hand import holding
from ..._dealer.conditions.terms import Term
from .._board import _usual_dealer_and_vulnerability
from .._deal import SEAT_LETTERS
from . import program

# Columns ------------------------------------------------------------------------------------------
# Builds the text of many deals at once, with no Python work for each deal.
#
# A column is a uint8 array with a row of UTF-8 for each deal, or bytes that are the same for all.
# Rows that are short are filled with a byte that UTF-8 never uses, which `joined` takes out.


Column: TypeAlias = Any

HAND_WIDTH = 20
"""Characters from the start of one hand to the next, where hands stand side by side."""

_FILLER = b"\xff"
_HOLDINGS = 2**13
_BYTES_AT_ONCE = 2**18  # Few enough to stay in the processor's cache


def joined(columns: Sequence[Column], rows: int) -> Iterator[bytes]:
    """The text of the rows, in pieces of whole rows. Each runs through all the columns."""
    template = b"".join(
        column if isinstance(column, bytes) else _FILLER * column.shape[1] for column in columns
    )
    rows_at_once = max(_BYTES_AT_ONCE // max(len(template), 1), 1)
    for start in range(0, rows, rows_at_once):
        count = min(rows_at_once, rows - start)
        if _FILLER not in template:
            yield template * count
            continue
        text = bytearray(template) * count
        grid = np.frombuffer(text, np.uint8).reshape(count, len(template))
        left = 0
        for column in columns:
            if isinstance(column, bytes):
                left += len(column)
            else:
                grid[:, left : left + column.shape[1]] = column[start : start + count]
                left += column.shape[1]
        yield bytes(text.translate(None, _FILLER))


def table_of(texts: Sequence[str]) -> Column:
    """A row for each ASCII text. `table.take(indexes, axis=0)` makes a column of them."""
    width = max(map(len, texts))
    filled = b"".join([text.encode().ljust(width, _FILLER) for text in texts])
    return np.frombuffer(filled, np.uint8).reshape(len(texts), width)


def numbers(values: Any, least_width: int = 1) -> Column:
    """Whole numbers in decimal, with spaces before any that has fewer digits than `least_width`."""
    if not np.ndim(values):
        return b"%*d" % (least_width, values)
    rest = np.abs(values.astype(np.int64))
    width = max(len(str(rest.max())), least_width)
    column = np.empty((len(rest), 1 + width), np.uint8)
    column[:, 0] = np.where(values < 0, ord("-"), ord(_FILLER))
    for place in range(width):
        blank = ord(" " if place < least_width else _FILLER)
        has_digit = (rest > 0) | (place == 0)
        rest, digit = np.divmod(rest, 10)
        column[:, width - place] = np.where(has_digit, ord("0") + digit, blank)
    return column


def _holdings(after_each: str) -> Column:
    """A row for every holding in a suit, highest rank first. Bit 0 of the index is the two."""
    ranks = range(Rank.TWO, Rank.ACE + 1)
    width = 1 + len(after_each)
    table = np.full((_HOLDINGS, len(ranks) * width), ord(_FILLER), np.uint8)
    for bit, rank in enumerate(ranks):
        lower, topped = table[: 1 << bit], table[1 << bit : 2 << bit]
        topped[:, :width] = table_of([holding(1 << rank, suit=0) + after_each])
        topped[:, width:] = lower[:, :-width]
    return table


@cache
def _compact_table() -> Column:
    return _holdings(after_each="")


@cache
def _spaced_table(least_width: int) -> Column:
    table = _holdings(after_each=" ")
    table[0, :2] = table_of(["- "])
    padded = table[:, :least_width]
    padded[padded == ord(_FILLER)] = ord(" ")
    return table


def _holding_indexes(hands: Masks, suit: int) -> Any:
    return (hands >> (SUIT_SHIFTS[suit] + int(Rank.TWO)) & (_HOLDINGS - 1)).view(np.int64)


def compact_suit(hands: Masks, suit: int) -> Column:
    """Such as "AQ4", and nothing for a void."""
    return _compact_table().take(_holding_indexes(hands, suit), axis=0)


def spaced_suit(hands: Masks, suit: int, least_width: int) -> Column:
    """Such as "A Q 4 ", and "- " for a void."""
    return _spaced_table(least_width).take(_holding_indexes(hands, suit), axis=0)


# Layouts ------------------------------------------------------------------------------------------
# The actions that print deals, each laid out byte for byte as the `dealer` program does.


HANDS_ACROSS_A_PAGE = 4
MOST_VALUES_IN_A_LAYOUT = 64
"""The memory that one action needs to print a deal, counted in values of 8 bytes."""

_SEAT_NAMES = ("North", "East", "South", "West")
_EAST, _WEST = 1, 3
_BOARD_DIGITS = 4
_BOARDS_PER_CYCLE = 16


class Block(NamedTuple):
    """Some deals that fit, with the values that the script's actions need of them."""

    first_board: int
    hands: Sequence[Masks]  # an array for each seat
    values: Mapping[Term, Any]  # an array for each term, or a number for a constant

    @property
    def size(self) -> int:
        return len(self.hands[0])

    @property
    def boards(self) -> Any:
        return np.arange(self.first_board, self.first_board + self.size)


def deal_columns(action: program.Action, block: Block, script: program.Program) -> list[Column]:
    """What the action prints for each deal. Nothing, if it prints only at the end."""
    match action:
        case program.PrintAll():
            number = numbers(block.boards, _BOARD_DIGITS)
            return [number, b".\n", *_side_by_side(block.hands)]
        case program.PrintEastWest():
            return _side_by_side([block.hands[_WEST], block.hands[_EAST]])
        case program.PrintPbn():
            return _pbn(block, script)
        case program.PrintCompact(None):
            return _lettered_hands(block, after_each=b"\n")
        case program.PrintCompact(Term() as term):
            value = numbers(block.values[term])
            return [*_lettered_hands(block, after_each=b"\n"), value, b"\n"]
        case program.PrintOneLine(term):
            value = b"" if term is None else numbers(block.values[term])
            return [*_lettered_hands(block, after_each=b" "), value, b"\n"]
        case program.PrintValues(parts):
            return [
                encoded(part) if isinstance(part, str) else numbers(block.values[part])
                for part in parts
            ]
    return []


def encoded(text: str) -> bytes:
    """UTF-8, in which a lone surrogate becomes a question mark."""
    return text.encode(errors="replace")


def _side_by_side(hands: Sequence[Masks]) -> list[Column]:
    """A line for each suit, and then an empty one."""
    parts = []
    for suit in SPADES_TO_CLUBS:
        parts += [spaced_suit(hand, suit, HAND_WIDTH) for hand in hands[:-1]]
        parts += [spaced_suit(hands[-1], suit, 0), b"\n"]
    return [*parts, b"\n"]


def _dotted(hands: Masks) -> list[Column]:
    """Such as KQ863.AQ4.JT.K87"""
    spades, hearts, diamonds, clubs = (compact_suit(hands, suit) for suit in SPADES_TO_CLUBS)
    return [spades, b".", hearts, b".", diamonds, b".", clubs]


def _lettered_hands(block: Block, after_each: bytes) -> list[Column]:
    parts = []
    for letter, hands in zip(SEAT_LETTERS, block.hands, strict=True):
        parts += [f"{letter.lower()} ".encode(), *_dotted(hands), after_each]
    return parts


def _pbn(block: Block, script: program.Program) -> list[Column]:
    """The dealer and the vulnerability follow the board's number, unless the script sets them."""
    from .._pbn.syntax import tag_line  # Here, so that other scripts start without it.

    event = tag_line("Event", script.title or "Hand simulated by fastcards")
    usual = map(_usual_dealer_and_vulnerability, range(1, _BOARDS_PER_CYCLE + 1))
    cycle = table_of(
        [
            f'[Dealer "{script.dealer or dealer}"]\n'
            f'[Vulnerable "{script.vulnerable or vulnerable}"]\n'
            for dealer, vulnerable in usual
        ]
    )
    north, east, south, west = map(_dotted, block.hands)
    return [
        encoded(event),
        # The date is PBN's "unknown", so that a seed gives the same text on any day.
        b'\n[Site "-"]\n[Date "????.??.??"]\n[Board "',
        numbers(block.boards),
        b'"]\n[West "-"]\n[North "-"]\n[East "-"]\n[South "-"]\n',
        cycle.take((block.boards - 1) % _BOARDS_PER_CYCLE, axis=0),
        *[b'[Deal "N:', *north, b" ", *east, b" ", *south, b" ", *west, b'"]\n'],
        b'[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n\n',
    ]


def seat_pages(seat: int, blocks_of_hands: Iterator[Masks]) -> Iterator[bytes]:
    """One seat's hands for `print`. Each block but the last must fill its rows of the page."""
    yield f"\n\n{_SEAT_NAMES[seat]} hands:\n\n\n\n".encode()
    first_board = 1
    for hands in blocks_of_hands:
        in_full_rows = len(hands) - len(hands) % HANDS_ACROSS_A_PAGE
        full_rows = hands[:in_full_rows].reshape(-1, HANDS_ACROSS_A_PAGE)
        short_row = hands[in_full_rows:].reshape(1, -1)
        for rows in (full_rows, short_row):
            if rows.size:
                yield from _rows_of_a_page(rows, first_board)
                first_board += rows.size
    yield b"\f"


def _rows_of_a_page(rows: Masks, first_board: int) -> Iterator[bytes]:
    boards = np.arange(first_board, first_board + rows.size).reshape(rows.shape)
    after_number = b".".ljust(HAND_WIDTH - _BOARD_DIGITS)
    heading = []
    for in_column in boards.T:
        heading += [numbers(in_column, _BOARD_DIGITS), after_number]
    return joined([*heading, b"\n", *_side_by_side(list(rows.T))], len(rows))


# Summaries ----------------------------------------------------------------------------------------
# The actions that print once, after the last deal: `average`, `frequency` and `print`.


_DEALS_READ_AT_ONCE = 2**12 * HANDS_ACROSS_A_PAGE
_MOST_VALUES_COUNTED_SINGLY = 24  # With more, one `bincount` is quicker than a pass for each.


class Summary(Protocol):
    def add(self, block: Block) -> None: ...

    def text(self) -> Iterator[bytes]: ...


def _values(block: Block, term: Term) -> Any:
    """An array, even for a constant."""
    values = block.values[term]
    return values if isinstance(values, np.ndarray) else np.full(block.size, values)


class Average:
    def __init__(self, action: program.Average) -> None:
        self._action = action
        self._total = self._deals = 0

    def add(self, block: Block) -> None:
        values = _values(block, self._action.term)
        if values.dtype == np.int64:  # The sum might not fit NumPy's integers.
            self._total += sum(values.tolist())
        else:
            self._total += int(values.sum(dtype=np.int64))
        self._deals += block.size

    def text(self) -> Iterator[bytes]:
        label = "" if self._action.label is None else f"{self._action.label}: "
        mean = self._total / self._deals if self._deals else float("nan")
        yield encoded(f"{label}{mean:g}\n")


def _bins(values: Any, low: int, high: int) -> Any:
    """0 for a value below `low`, then a bin for each value, and a last one for all above `high`."""
    return values.astype(np.int64).clip(low - 1, high + 1) - (low - 1)


class Frequency:
    def __init__(self, action: program.Frequency) -> None:
        self._action = action
        self._counts = np.zeros(action.high - action.low + 3, np.int64)

    def add(self, block: Block) -> None:
        _, term, low, high = self._action
        values = _values(block, term)
        if term.is_truth or term.limits == (0, 1):
            true = int(np.count_nonzero(values))
            self._count(1, true)
            self._count(0, block.size - true)
            return
        least, most = int(values.min()), int(values.max())
        if most - least < _MOST_VALUES_COUNTED_SINGLY:
            for value in range(least, most + 1):
                self._count(value, int(np.count_nonzero(values == value)))
        else:
            self._counts += np.bincount(_bins(values, low, high), minlength=len(self._counts))

    def _count(self, value: int, times: int) -> None:
        low, high = self._action.low, self._action.high
        self._counts[min(max(value, low - 1), high + 1) - (low - 1)] += times

    def text(self) -> Iterator[bytes]:
        below, *counts, above = self._counts.tolist()
        lines = [f"Frequency {self._action.label or ''}:\n"]
        if below:
            lines.append(f"Low\t{below:8}\n")
        lines += [f"{value:5}\t{n:8}\n" for value, n in enumerate(counts, self._action.low)]
        if above:
            lines.append(f"High\t{above:8}\n")
        yield encoded("".join(lines))


class Frequency2D:
    def __init__(self, action: program.Frequency2D) -> None:
        self._action = action
        shape = action.high - action.low + 3, action.column_high - action.column_low + 3
        self._counts = np.zeros(shape, np.int64)

    def add(self, block: Block) -> None:
        _, term, low, high, column_term, column_low, column_high = self._action
        rows = _bins(_values(block, term), low, high)
        columns = _bins(_values(block, column_term), column_low, column_high)
        cells = np.bincount(rows * self._counts.shape[1] + columns, minlength=self._counts.size)
        self._counts += cells.reshape(self._counts.shape)

    def text(self) -> Iterator[bytes]:
        label, _, low, high, _, column_low, column_high = self._action
        yield encoded(f"Frequency {label or ''}:\n")
        yield _table_row("", ["Low", *range(column_low, column_high + 1), "High", "Sum"])
        names = ["Low", *(f"{value:4}" for value in range(low, high + 1)), "High", "Sum"]
        rows = [*self._counts.tolist(), self._counts.sum(axis=0).tolist()]
        for name, counts in zip(names, rows, strict=True):
            yield _table_row(name, [*counts, sum(counts)])
        yield b"\n"


def _table_row(name: str, cells: list[Any]) -> bytes:
    return (f"{name:4}" + "".join([f" {cell:>6}" for cell in cells]) + "\n").encode()


class KeptDeals:
    """The deals for `print`, which go to a file so that any number of them can wait."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, block: Block) -> None:
        self._file.write(np.stack(block.hands, axis=1).tobytes())

    def hands_of(self, seat: int) -> Iterator[Masks]:
        seats = len(SEAT_LETTERS)
        self._file.seek(0)
        while data := self._file.read(_DEALS_READ_AT_ONCE * seats * MASK_BYTES):
            yield np.frombuffer(data, np.uint64)[seat::seats]
