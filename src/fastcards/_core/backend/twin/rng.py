"""Random numbers: ChaCha, the generator, and exact dice from its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import perm
from struct import Struct
from typing import NamedTuple, TypeVar

from ..constants import ROWS_PER_GENERATOR, WORD_BITS
from ..frozen import MAX_SIDES_FOR_FOUR_DICE, MAX_SIDES_FOR_THREE_DICE, MAX_SIDES_FOR_TWO_DICE
from ..records import RngState
from .common import LOCK

_WORD_MASK = 2**WORD_BITS - 1

# ChaCha -------------------------------------------------------------------------------------------
# ChaCha (RFC 8439, section 2.3) on many blocks at once.
#
# A big int serves as a vector, with one block's word in each lane of 64 bits. The upper half of a
# lane catches what overflows from the word, so that it cannot reach the next lane.


# The channels, which keep the four uses of a key apart. FROZEN, like the constants in ../frozen.py.
ROW_WORDS, SPARE_WORDS, SINGLE_WORDS, CHILD_KEYS = range(4)

BLOCK_WORDS = 16
Block = tuple[int, ...]

_LANE_BYTES = 8
_CONSTANTS = Struct("<4I").unpack(b"expand 32-byte k")
_COLUMN_ROUND = (0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)
_DIAGONAL_ROUND = (0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)
_DOUBLE_ROUND = _COLUMN_ROUND + _DIAGONAL_ROUND


class _Layout(NamedTuple):
    """What is needed to work on big ints with a given number of lanes."""

    ones: int  # 1 in each lane
    mask: int  # the lower 32 bits of each lane
    as_lanes: Struct
    as_half_lanes: Struct


@lru_cache(maxsize=64)
def _layout(lanes: int) -> _Layout:
    as_lanes = Struct(f"<{lanes}Q")
    ones = int.from_bytes(as_lanes.pack(*[1] * lanes), "little")
    return _Layout(ones, ones * _WORD_MASK, as_lanes, Struct(f"<{2 * lanes}I"))


def chacha_blocks(
    key: Sequence[int], rounds: int, channel: int, numbers: Sequence[int], rows: Sequence[int]
) -> list[Block]:
    """Block `numbers[i]` of row `rows[i]`, for each i."""
    lanes = len(rows)
    ones, mask, as_lanes, as_half_lanes = _layout(lanes)
    row = int.from_bytes(as_lanes.pack(*[row % ROWS_PER_GENERATOR for row in rows]), "little")
    number = int.from_bytes(as_lanes.pack(*numbers), "little")
    start = [word * ones for word in (*_CONSTANTS, *key)]
    start += [number, channel * ones, row & mask, (row >> 32) & mask]
    x = start.copy()
    for i, j, k, m in _DOUBLE_ROUND * (rounds // 2):
        a, b, c, d = x[i], x[j], x[k], x[m]
        # Carries pile up harmlessly above a and c, which are masked wherever they are used.
        a += b
        d = (d ^ a) & mask
        d = (d << 16 | d >> 16) & mask
        c += d
        b = (b ^ c) & mask
        b = (b << 12 | b >> 20) & mask
        a += b
        d = (d ^ a) & mask
        d = (d << 8 | d >> 24) & mask
        c += d
        b = (b ^ c) & mask
        x[i], x[j], x[k], x[m] = a, (b << 7 | b >> 25) & mask, c, d
    # words[k] holds word k of every block. Taking every other half lane drops the overflow.
    words = [
        as_half_lanes.unpack((mixed + initial).to_bytes(_LANE_BYTES * lanes, "little"))[::2]
        for mixed, initial in zip(x, start, strict=True)
    ]
    return list(zip(*words, strict=True))


# The generator ------------------------------------------------------------------------------------
# Row numbers, single draws and children.


T = TypeVar("T")

# A generator's counters: the next row, the single words handed out, and the children made
ROW, DRAWN, SPAWNED = range(3)

Advance = tuple[list[int], int, int]
"""A move yet to be made: a generator's counters, which of them moves, and to what."""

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
        self._ahead: dict[int, tuple[int, list[Block]]] = {}

    def first_block(self, channel: int, row: int) -> Block:
        """Block 0 of a row. While rows are asked for in order, it reads ever further ahead."""
        first_row, blocks = self._ahead.get(channel, (0, []))
        index = row - first_row
        if 0 <= index < len(blocks):
            return blocks[index]

        count = _MIN_ROWS_AHEAD
        if blocks and index == len(blocks):
            count = min(_READ_AHEAD_GROWTH * len(blocks), _MAX_BLOCKS_AT_ONCE)
        rows = range(row, row + count)
        blocks = chacha_blocks(self.words, self.rounds, channel, [0] * count, rows)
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
            for block in chacha_blocks(self.words, self.rounds, channel, numbers, [row] * count):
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
        rng.counters[counter] = (first + count) % ROWS_PER_GENERATOR
    return Rows(key, first)


def rng_reserve(rng: Rng, rows: int) -> Rows:
    """Takes the next `rows` rows."""
    return _reserve(rng, ROW, rows)


def rng_reserve_children(rng: Rng, children: int) -> Rows:
    """Takes the numbers of the next children, for `child_key`."""
    return _reserve(rng, SPAWNED, children)


def state_of(rows: Rows) -> RngState:
    """The key, the rounds and the first of some reserved rows."""
    return RngState(_KEY.pack(*rows.key.words), rows.key.rounds, rows.row, 0, 0)


def rng_give_back(rng: Rng, reserved: Rows, rows: int, children: int) -> None:
    """Undoes a reservation of rows, or else of children, unless later ones have been taken."""
    counter, count = (ROW, rows) if rows else (SPAWNED, children)
    with LOCK:
        if (
            rng.key.words == reserved.key.words
            and rng.counters[counter] == (reserved.row + count) % ROWS_PER_GENERATOR
        ):
            rng.counters[counter] = reserved.row


def rng_mark(rng: Rng) -> tuple[Key, int, int]:
    """Where the generator is, for `rng_undo_draw`."""
    with LOCK:
        return rng.key, rng.counters[ROW], rng.counters[DRAWN]


def rng_undo_draw(rng: Rng, mark: tuple[Key, int, int]) -> None:
    """Goes back to the mark, if just one row or one single word has been taken since."""
    key, row, drawn = mark
    with LOCK:
        taken = rng.counters[ROW] - row + rng.counters[DRAWN] - drawn
        if rng.key is key and taken % ROWS_PER_GENERATOR == 1:
            rng.counters[ROW], rng.counters[DRAWN] = row, drawn


def child_key(reserved: Rows, number: int) -> bytes:
    """The key of one of the reserved children, which are numbered from 0."""
    block = reserved.key.first_block(CHILD_KEYS, (reserved.row + number) % ROWS_PER_GENERATOR)
    return _KEY.pack(*block[:_KEY_WORDS])


def peek_row(rng: Rng) -> tuple[Key, int, Advance]:
    """The key, the next row, and the move that takes that row."""
    key, counters = rng.key, rng.counters
    row = counters[ROW]
    return key, row, (counters, ROW, (row + 1) % ROWS_PER_GENERATOR)


def with_next_row(rng: Rng, work: Callable[[Key, int], T]) -> T:
    """Returns `work(key, row)`, and takes the row only once that is done."""
    with LOCK:
        key, row, (counters, _, next_row) = peek_row(rng)
        result = work(key, row)
        counters[ROW] = next_row
        return result


def peek_below(rng: Rng, bound: int) -> tuple[int, Advance]:
    """What `rng_below` would return, and the move that takes its words."""
    key, counters = rng.key, rng.counters
    values = 1 << WORD_BITS
    drawn = counters[DRAWN]
    while True:
        block = key.first_block(SINGLE_WORDS, drawn // BLOCK_WORDS)
        scaled = block[drawn % BLOCK_WORDS] * bound
        drawn = (drawn + 1) % ROWS_PER_GENERATOR
        low_part = scaled & (values - 1)
        if low_part >= values % bound:
            return scaled >> WORD_BITS, (counters, DRAWN, drawn)


def rng_below(rng: Rng, bound: int) -> int:
    """A uniform integer below `bound`, which is from 1 to 2**32."""
    with LOCK:
        result, (counters, _, drawn) = peek_below(rng, bound)
        counters[DRAWN] = drawn
        return result


def rng_below_big(rng: Rng, bound: int, words: int) -> int:
    """As `rng_below`, with draws of several words each, the most significant first."""
    values = 1 << WORD_BITS * words
    with LOCK:
        drawn = rng.counters[DRAWN]
        while True:
            draw = bytearray()
            for _ in range(words):
                block = rng.key.first_block(SINGLE_WORDS, drawn // BLOCK_WORDS)
                draw += block[drawn % BLOCK_WORDS].to_bytes(4, "big")
                drawn = (drawn + 1) % ROWS_PER_GENERATOR
            result, low_part = divmod(int.from_bytes(draw, "big") * bound, values)
            if low_part >= values % bound:
                rng.counters[DRAWN] = drawn
                return result


# The dice of a shuffle or deal --------------------------------------------------------------------
# Exact dice from the words of one row; csrc/dice.h explains the method.


_MAX_SIDES_TO_CACHE = 1024


class _Plan(NamedTuple):
    """How the words of a row become its dice.

    Each word gives one draw below the product of its dice's sides, and the dice are the digits of
    that draw. This equals C's repeated multiplication, and is faster in Python. The entries are
    plain tuples because Python unpacks those fastest.
    """

    words: list[tuple[int, int]]
    """For each word: the product of its sides, and the least low part that is fair."""

    dice: list[tuple[int, int, int]]
    """For each die: the index of its word, its place value in that word's draw, and its sides."""


def dice_in_word(sides: int) -> int:
    """How many of the dice with `sides`, `sides` - 1, ... 2 sides share the next word."""
    if sides <= MAX_SIDES_FOR_FOUR_DICE:
        return min(4, sides - 1)
    if sides <= MAX_SIDES_FOR_THREE_DICE:
        return 3
    if sides <= MAX_SIDES_FOR_TWO_DICE:
        return 2
    return 1


def _plan(sides: int, rest: int) -> _Plan:
    plan = _Plan(words=[], dice=[])
    while sides > max(rest, 1):
        dice = dice_in_word(sides)
        product = perm(sides, dice)
        place_value = product
        for _ in range(dice):
            place_value //= sides
            plan.dice.append((len(plan.words), place_value, sides))
            sides -= 1
        plan.words.append((product, 2**32 % product))
    return plan


_cached_plan = lru_cache(maxsize=128)(_plan)


def roll(key: Key, row: int, sides: int, rest: int = 0) -> list[int]:
    """The dice of a row from `sides` sides down, until at most `rest` cards, or one, are left."""
    plan = _cached_plan(sides, rest) if sides <= _MAX_SIDES_TO_CACHE else _plan(sides, rest)
    words: Iterable[int]
    if len(plan.words) <= BLOCK_WORDS:
        words = key.first_block(ROW_WORDS, row)
    else:
        words = key.row_words(ROW_WORDS, row, len(plan.words))
    return _roll_plan(plan, words, key.row_words(SPARE_WORDS, row))


def roll_lazily(key: Key, row: int, count: int) -> Iterator[int]:
    """The dice of `roll(key, row, count)` one by one, so that millions need no memory."""
    words, spares = key.row_words(ROW_WORDS, row, count), key.row_words(SPARE_WORDS, row)
    for sides in range(count, MAX_SIDES_FOR_TWO_DICE, -1):  # These dice have a word each.
        scaled = next(words) * sides
        while (scaled & _WORD_MASK) < 2**32 % sides:
            scaled = next(spares) * sides
        yield scaled >> 32
    yield from _roll_plan(_cached_plan(min(count, MAX_SIDES_FOR_TWO_DICE), 0), words, spares)


def _roll_plan(plan: _Plan, words: Iterable[int], spares: Iterator[int]) -> list[int]:
    draws = []
    for (product, least_fair), word in zip(plan.words, words, strict=False):
        scaled = word * product
        while (scaled & _WORD_MASK) < least_fair:
            scaled = next(spares) * product
        draws.append(scaled >> 32)
    return [draws[word] // place_value % sides for word, place_value, sides in plan.dice]


# Dice taken in turn -------------------------------------------------------------------------------
# Dice and random subsets from the words of a row, taken in turn.
#
# A die is the high half of word * sides, and the low half can roll another; see csrc/dice.h. A
# *place* is a card's position among those left in a pool, from 0 for the lowest.


def fair_word(words: Iterator[int], bound: int) -> int:
    """The next word that favours no result below `bound`. Others are skipped."""
    least_low_half = 2**WORD_BITS % bound
    while True:
        word = next(words)
        if (word * bound) & _WORD_MASK >= least_low_half:
            return word


def below(words: Iterator[int], bound: int) -> int:
    """A number from 0 to `bound` - 1. It spends a word even if `bound` is 1."""
    return (fair_word(words, bound) * bound) >> WORD_BITS


def add_places(words: Iterator[int], places: int, first: int, last: int) -> int:
    """Steps of Floyd's sampling, with dice of `first` to `last` sides from one word.

    Each die adds a bit to `places`: the place rolled or, if that is taken, the die's highest.
    """
    word = fair_word(words, perm(last, last - first + 1))
    for sides in range(first, last + 1):
        scaled = word * sides
        die, word = scaled >> WORD_BITS, scaled & _WORD_MASK
        if places & (1 << die):
            die = sides - 1
        places |= 1 << die
    return places


def deposit(places: int, pool: int) -> int:
    """Keeps the nth lowest card of `pool` for each bit n of `places`."""
    kept = 0
    while places and pool:
        without_lowest = pool & (pool - 1)
        if places & 1:
            kept |= pool ^ without_lowest
        places, pool = places >> 1, without_lowest
    return kept
