"""The generator: row numbers, single draws and children."""

from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple

from ..records import RngState
from . import chacha
from .chacha import BLOCK_WORDS
from .threads import LOCK

__all__ = [
    "Rng",
    "RngHolder",
    "Rows",
    "rng_below",
    "rng_get",
    "rng_reserve",
    "rng_set",
    "rng_spawn",
]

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
    """A key and the first of some reserved rows."""

    key: Key
    first: int


class Rng:
    """The twin of C's `fc_rng`."""

    __slots__ = ("buffer", "drawn", "key", "row", "spawned")

    key: Key
    row: int  # the next row
    drawn: int  # single words handed out
    spawned: int  # children made
    buffer: chacha.Block  # the current block of single words, or () before the first draw


class RngHolder:
    """The base of the public Rng. Once allocated, `_generator` stays the same object for life."""

    __slots__ = ("_generator",)

    def _allocate(self) -> None:
        """The generator must be given a key with `rng_set` before use."""
        if not hasattr(self, "_generator"):
            self._generator = Rng()


def rng_set(rng: Rng, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    with LOCK:
        rng.key = Key(_KEY.unpack(key), rounds)
        rng.row = row
        rng.drawn = drawn
        rng.spawned = spawned
        rng.buffer = ()


def rng_get(rng: Rng) -> RngState:
    """The arguments of `rng_set` that give this state."""
    with LOCK:
        return RngState(_KEY.pack(*rng.key.words), rng.key.rounds, rng.row, rng.drawn, rng.spawned)


def rng_reserve(rng: Rng, rows: int) -> Rows:
    """Takes the next `rows` rows."""
    with LOCK:
        first = rng.row
        rng.row = (first + rows) % 2**64
        return Rows(rng.key, first)


def rng_below(rng: Rng, bound: int) -> int:
    """A uniform integer below `bound`, which is from 1 to 2**32."""
    values = 1 << WORD_BITS
    with LOCK:
        while True:
            drawn = rng.drawn
            index = drawn % BLOCK_WORDS
            if index == 0 or not rng.buffer:
                rng.buffer = rng.key.first_block(chacha.SINGLE_WORDS, drawn // BLOCK_WORDS)
            rng.drawn = (drawn + 1) % 2**64
            scaled = rng.buffer[index] * bound
            low_part = scaled & (values - 1)
            if low_part >= values % bound:
                return scaled >> WORD_BITS


def rng_spawn(rng: Rng) -> bytes:
    """The key of the next child."""
    with LOCK:
        block = rng.key.first_block(chacha.CHILD_KEYS, rng.spawned)
        rng.spawned = (rng.spawned + 1) % 2**64
        return _KEY.pack(*block[:_KEY_WORDS])
