"""The generator: row numbers, single draws and children."""

from collections.abc import Iterator
from struct import Struct

from . import chacha
from .threads import LOCK

__all__ = [
    "Rng",
    "Rows",
    "rng_below",
    "rng_get",
    "rng_new",
    "rng_reserve",
    "rng_set",
    "rng_spawn",
]

WORD_BITS = 32
_KEY = Struct("<8I")
_MOST_LANES = 128


class Key:
    """A key, with the blocks that it has worked out ahead of need."""

    __slots__ = ("_ahead", "rounds", "words")

    def __init__(self, words: tuple[int, ...], rounds: int) -> None:
        self.words = words
        self.rounds = rounds
        self._ahead: dict[int, tuple[int, list[chacha.Block]]] = {}

    def first_block(self, stream: int, row: int) -> chacha.Block:
        """Block 0 of a row. The longer that rows are asked for in turn, the further it reads on."""
        first, ahead = self._ahead.get(stream, (0, []))
        if not 0 <= row - first < len(ahead):
            lanes = min(4 * len(ahead), _MOST_LANES) if row - first == len(ahead) else 0
            rows = range(row, row + max(lanes, 2))
            first, ahead = (
                row,
                chacha.blocks(self.words, self.rounds, stream, [0] * len(rows), rows),
            )
            self._ahead[stream] = first, ahead
        return ahead[row - first]

    def row_words(self, stream: int, row: int, expected: int = 0) -> Iterator[int]:
        """The endless words of a row, of which the caller means to use `expected`."""
        yield from self.first_block(stream, row)
        done = 1
        while True:
            lanes = min(max(-(-expected // 16) - done, done), _MOST_LANES)
            numbers = range(done, done + lanes)
            for block in chacha.blocks(self.words, self.rounds, stream, numbers, [row] * lanes):
                yield from block
            done += lanes


Rows = tuple[Key, int]
"""A key and the first of some reserved rows."""


class Rng:
    __slots__ = ("buffer", "drawn", "key", "row", "spawned")

    key: Key
    row: int
    drawn: int
    spawned: int
    buffer: chacha.Block


def rng_new() -> Rng:
    """A generator that must be given a key with `rng_set` before use."""
    return Rng()


def rng_set(rng: Rng, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    with LOCK:
        rng.key = Key(_KEY.unpack(key), rounds)
        rng.row, rng.drawn, rng.spawned, rng.buffer = row, drawn, spawned, ()


def rng_get(rng: Rng) -> tuple[bytes, int, int, int, int]:
    """The arguments of `rng_set` that give this state."""
    with LOCK:
        return _KEY.pack(*rng.key.words), rng.key.rounds, rng.row, rng.drawn, rng.spawned


def rng_reserve(rng: Rng, rows: int) -> Rows:
    with LOCK:
        first = rng.row
        rng.row = (first + rows) % 2**64
        return rng.key, first


def rng_below(rng: Rng, bound: int) -> int:
    """A uniform integer below `bound`, which is from 1 to 2**32."""
    values = 1 << WORD_BITS
    with LOCK:
        while True:
            drawn = rng.drawn
            if not (drawn & 15 and rng.buffer):
                rng.buffer = rng.key.first_block(chacha.SINGLE_WORDS, drawn >> 4)
            rng.drawn = (drawn + 1) % 2**64
            scaled = rng.buffer[drawn & 15] * bound
            if scaled & values - 1 >= values % bound:
                return scaled >> WORD_BITS


def rng_spawn(rng: Rng) -> bytes:
    """The key of the next child."""
    with LOCK:
        block = rng.key.first_block(chacha.CHILD_KEYS, rng.spawned)
        rng.spawned = (rng.spawned + 1) % 2**64
        return _KEY.pack(*block[:8])
