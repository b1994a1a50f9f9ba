"""The records that either core takes and returns."""

from typing import NamedTuple

from .constants import OPEN_END

Slice = tuple[int, int, int, int]
"""The start, stop and step of a Python slice, and the least length that the list must have."""


def slice_of(start: int, stop: int = OPEN_END, *, least_length: int = 0) -> Slice:
    return start, stop, 1, least_length


def top_slice(count: int) -> Slice:
    """The top `count` cards, top first."""
    return -1, -count - 1, -1, count


WHOLE = slice_of(0)
AT_END = slice_of(OPEN_END)


class Settings(NamedTuple):
    """All of a list but its cards."""

    capacity: int
    """Or GROWS."""
    flags: int
    persistent: int
    """The user's flags."""
    ephemeral: int
    refills: int
    """How often a reset or refill has begun a new record of the cards dealt."""


class Recipe(NamedTuple):
    """How `reset()` rebuilds a deck."""

    cards: bytes = b""
    """The codes as built, with the top last."""
    shuffled: bool = False
    burn: int = 0
    """How many cards a shoe then puts aside."""
    behind_cut: int = 0
    """How many cards lie behind a shoe's cut card."""


class RngState(NamedTuple):
    """All that defines a generator, in the order of the arguments of `rng_set`."""

    key: bytes
    rounds: int
    row: int
    drawn: int
    spawned: int


TEXT, TEXT_BY_BOARD, BOARD, NUMBER, BY_SUIT, SPACED_HOLDING, CARDS_UP, CARDS_DOWN, PILE = range(9)
"""The kinds of Field."""

MAX_DIGITS = 20
"""The most characters of a number, with its sign."""
SHORT_TEXT = 16
"""C copies this many bytes of a shorter text, so both the text and the output need them."""


class Field(NamedTuple):
    """A part of each row of text.

    TEXT is the one text in `texts`. TEXT_BY_BOARD cycles through `size` texts, from board 1.
    BOARD is the row's board number plus `column`, and NUMBER is the row's entry in that column of
    numbers. Spaces before either make it `size` wide.
    BY_SUIT is the row's hand number `column`, such as "KQ863.AQ4.JT.K87". Its five texts go before
    each suit, from spades down, and in place of an empty hand. SPACED_HOLDING is one `suit` of it,
    such as "A Q 4 ", or "- " for a void, and spaces after it make it `size` wide.
    CARDS_UP and CARDS_DOWN are that hand's cards in order of code, and PILE is a row of codes.
    These have a text for each code, which ends in a separator of `size` bytes. The last is dropped.
    """

    kind: int
    column: int = 0
    suit: int = 0
    size: int = 0
    texts: tuple[bytes, ...] = ()


def literal(text: str) -> Field:
    """The text in UTF-8, in which a lone surrogate becomes a question mark."""
    return Field(TEXT, texts=(text.encode(errors="replace"),))
