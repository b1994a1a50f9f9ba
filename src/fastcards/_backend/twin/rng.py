"""The generator: row numbers, single draws and children."""

from collections.abc import Callable, Iterator
from struct import Struct
from typing import NamedTuple, TypeVar

from ..records import RngState
from . import chacha
from .chacha import BLOCK_WORDS
from .threads import LOCK

__all__ = [
    "Rng",
    "RngHolder",
    "Rows",
    "child_key",
    "rng_below",
    "rng_below_big",
    "rng_get",
    "rng_give_back",
    "rng_reserve",
    "rng_reserve_children",
    "rng_set",
]

T = TypeVar("T")

# A generator's counters: the next row, the single words handed out, and the children made
ROW, DRAWN, SPAWNED = range(3)

Advance = tuple[list[int], int, int, int]
"""A move yet to be made: a generator's counters, which of them moves, from what, and to what."""

WORD_BITS = 32
_KEY_WORDS = 8
_KEY = Struct(f"<{_KEY_WORDS}I")

# Blocks are cheaper when made together. These bound how many are, and change no output.
_MIN_ROWS_AHEAD = 2
_MAX_BLOCKS_AT_ONCE = 128
_READ_AHEAD_GROWTH = 4


class Key:
    """A key, with the blocks that it has worked out ahead of need."""

    __slots__ = ("_ahead", "rounds", "words")

    def __init__(self, words: tuple[int, ...], rounds: int) -> None:
        self.words = words
        self.rounds = rounds
        # For each channel: a row's number, and the first blocks of the rows from that one on
        self._ahead: dict[int, tuple[int, list[chacha.Block]]] = {}

    def first_block(self, channel: int, row: int) -> chacha.Block:
        """Block 0 of a row. While rows are asked for in order, it reads ever further ahead."""
        first_row, blocks = self._ahead.get(channel, (0, []))
        index = row - first_row
        if 0 <= index < len(blocks):
            return blocks[index]

        count = _MIN_ROWS_AHEAD
        if blocks and index == len(blocks):
            count = min(_READ_AHEAD_GROWTH * len(blocks), _MAX_BLOCKS_AT_ONCE)
        rows = range(row, row + count)
        blocks = chacha.blocks(self.words, self.rounds, channel, [0] * count, rows)
        self._ahead[channel] = row, blocks
        return blocks[0]

    def row_words(self, channel: int, row: int, expected: int = 0) -> Iterator[int]:
        """The endless words of a row, of which the caller means to use `expected`."""
        yield from self.first_block(channel, row)
        expected_blocks = (expected + BLOCK_WORDS - 1) // BLOCK_WORDS
        made = 1
        while True:
            # Make all the blocks that are still expected, and at least double those made so far.
            count = min(max(expected_blocks - made, made), _MAX_BLOCKS_AT_ONCE)
            numbers = range(made, made + count)
            for block in chacha.blocks(self.words, self.rounds, channel, numbers, [row] * count):
                yield from block
            made += count


class Rows(NamedTuple):
    """A key and the first of some reserved rows, or children."""

    key: Key
    row: int


class Rng:
    """The twin of C's `fc_rng`."""

    __slots__ = ("counters", "key")

    key: Key
    counters: list[int]  # by ROW, DRAWN and SPAWNED; each key has a list of its own


class RngHolder:
    """The base of the public Rng. Once allocated, `_generator` stays the same object for life."""

    __slots__ = ("_generator",)

    _generator: Rng

    def _allocate(self) -> None:
        """The generator must be given a key with `rng_set` before use."""
        if not hasattr(self, "_generator"):
            object.__setattr__(self, "_generator", Rng())  # A subclass may be frozen.


def rng_set(rng: Rng, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    with LOCK:
        rng.key, rng.counters = Key(_KEY.unpack(key), rounds), [row, drawn, spawned]


def rng_get(rng: Rng) -> RngState:
    """The arguments of `rng_set` that give this state."""
    with LOCK:
        key = rng.key
        row, drawn, spawned = rng.counters
    return RngState(_KEY.pack(*key.words), key.rounds, row, drawn, spawned)


def _reserve(rng: Rng, counter: int, count: int) -> Rows:
    with LOCK:
        key, first = rng.key, rng.counters[counter]
        rng.counters[counter] = (first + count) % 2**64
    return Rows(key, first)


def rng_reserve(rng: Rng, rows: int) -> Rows:
    """Takes the next `rows` rows."""
    return _reserve(rng, ROW, rows)


def rng_reserve_children(rng: Rng, children: int) -> Rows:
    """Takes the numbers of the next children, for `child_key`."""
    return _reserve(rng, SPAWNED, children)


def rng_give_back(rng: Rng, reserved: Rows, rows: int, children: int) -> None:
    """Undoes a reservation of rows, or else of children, unless later ones have been taken."""
    counter, count = (ROW, rows) if rows else (SPAWNED, children)
    with LOCK:
        if rng.key is reserved.key and rng.counters[counter] == (reserved.row + count) % 2**64:
            rng.counters[counter] = reserved.row


def child_key(reserved: Rows, number: int) -> bytes:
    """The key of one of the reserved children, which are numbered from 0."""
    block = reserved.key.first_block(chacha.CHILD_KEYS, (reserved.row + number) % 2**64)
    return _KEY.pack(*block[:_KEY_WORDS])


def _commit(advance: Advance) -> bool:
    """Moves a generator on, unless another call has done so first."""
    counters, counter, start, end = advance
    if counters[counter] != start:
        return False
    counters[counter] = end
    return True


def peek_row(rng: Rng) -> tuple[Key, int, Advance]:
    """The key, the next row, and the move that takes that row."""
    key, counters = rng.key, rng.counters
    row = counters[ROW]
    return key, row, (counters, ROW, row, (row + 1) % 2**64)


def with_next_row(rng: Rng, work: Callable[[Key, int], T]) -> T:
    """Returns `work(key, row)`, and takes the row only once that is done."""
    with LOCK:
        while True:
            key, row, advance = peek_row(rng)
            result = work(key, row)
            if _commit(advance):
                return result


def peek_below(rng: Rng, bound: int) -> tuple[int, Advance]:
    """What `rng_below` would return, and the move that takes its words."""
    key, counters = rng.key, rng.counters
    values = 1 << WORD_BITS
    start = drawn = counters[DRAWN]
    while True:
        block = key.first_block(chacha.SINGLE_WORDS, drawn // BLOCK_WORDS)
        scaled = block[drawn % BLOCK_WORDS] * bound
        drawn = (drawn + 1) % 2**64
        low_part = scaled & (values - 1)
        if low_part >= values % bound:
            return scaled >> WORD_BITS, (counters, DRAWN, start, drawn)


def rng_below(rng: Rng, bound: int) -> int:
    """A uniform integer below `bound`, which is from 1 to 2**32."""
    with LOCK:
        while True:
            result, advance = peek_below(rng, bound)
            if _commit(advance):
                return result


def _peek_below_big(rng: Rng, bound: int, words: int) -> tuple[int, Advance]:
    key, counters = rng.key, rng.counters
    values = 1 << WORD_BITS * words
    start = drawn = counters[DRAWN]
    while True:
        draw = bytearray()
        for _ in range(words):
            block = key.first_block(chacha.SINGLE_WORDS, drawn // BLOCK_WORDS)
            draw += block[drawn % BLOCK_WORDS].to_bytes(4, "big")
            drawn = (drawn + 1) % 2**64
        result, low_part = divmod(int.from_bytes(draw, "big") * bound, values)
        if low_part >= values % bound:
            return result, (counters, DRAWN, start, drawn)


def rng_below_big(rng: Rng, bound: int, words: int) -> int:
    """As `rng_below`, with draws of several words each, the most significant first."""
    with LOCK:
        while True:
            result, advance = _peek_below_big(rng, bound, words)
            if _commit(advance):
                return result
