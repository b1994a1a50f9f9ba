"""The numbers and records that the poker wrapper shares with both cores; see csrc/poker/poker.h."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from enum import IntEnum, IntFlag
from itertools import accumulate, combinations
from math import comb, gcd
from operator import index
from typing import Any, NamedTuple

from ..._core.backend.constants import STANDARD, SUIT_SHIFTS
from ..._core.support.errors import BadTypeError

MAX_PLAYERS = 9
HOLE_CARDS = 2
FLOP_CARDS = 3
BOARD_CARDS = 5
MAX_HAND_CARDS = 7
"""Hole cards and board together, except in Omaha."""
HAND_CARDS = 5
"""The cards that count in a showdown."""

TWO = 2
ACE = 14
RANKS_PER_SUIT = ACE - TWO + 1

# A mask has one field of bits for each suit.
SUIT_BITS = 16
SUIT_FIELD = (1 << SUIT_BITS) - 1

# A value is category << CATEGORY_SHIFT | major << MAJOR_SHIFT | minor.
MAJOR_SHIFT = 13
CATEGORY_SHIFT = 26
SHORT_DECK_FLUSH_MAJOR = (1 << RANKS_PER_SUIT) - 1
"""A short-deck flush is written as a full house with this major, above any real full house."""
LOWBALL_BASE = 2**31 - 1
"""A lowball value is this minus the hand's value as a high hand."""
NO_VALUE = -1
"""What a core gives as the value of a hand that its game does not allow."""
NO_LOW = 0
"""What a core gives as the low of a hand that has none. It is less than any low."""
NO_HOLDING = 0
"""What a core gives as the holding of cards that have none."""

_MAX_DRAW = 2**64 - 1


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


def _not_with_a_category(compare: Callable[[int, Any], bool]) -> Callable[[int, Any], bool]:
    def checked(holding: int, other: Any) -> bool:
        if type(other) is Category:
            raise BadTypeError(
                "compare a Holding with another, such as Holding.FLUSH; not a Category"
            )
        return compare(holding, other)

    return checked


class Holding(IntFlag):
    """One made hand, and any draws. The made hands are in order, above all the draws."""

    STRAIGHT_FLUSH = 1 << 30
    QUADS = 1 << 29
    FULL_HOUSE = 1 << 28
    FLUSH = 1 << 27
    STRAIGHT = 1 << 26
    SET = 1 << 25
    TRIPS = 1 << 24
    TWO_PAIR = 1 << 23
    OVERPAIR = 1 << 22
    TOP_PAIR = 1 << 21
    POCKET_PAIR = 1 << 20
    SECOND_PAIR = 1 << 19
    WEAK_PAIR = 1 << 18
    ACE_HIGH = 1 << 17
    NO_MADE_HAND = 1 << 16

    FLUSH_DRAW = 1 << 4
    OPEN_ENDED = 1 << 3
    GUTSHOT = 1 << 2
    OVERCARDS = 1 << 1
    BACKDOOR_FLUSH_DRAW = 1 << 0

    __eq__, __ne__ = map(_not_with_a_category, [int.__eq__, int.__ne__])
    __lt__, __le__ = map(_not_with_a_category, [int.__lt__, int.__le__])
    __gt__, __ge__ = map(_not_with_a_category, [int.__gt__, int.__ge__])
    __hash__ = int.__hash__

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """An item of an array is no int, which IntFlag would refuse."""
        return super()._missing_(index(value))

    def __str__(self) -> str:
        return ", ".join(str(flag.name).lower().replace("_", " ") for flag in self)

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec[-1:] in list("bdx") else str(self), spec)


class Game(NamedTuple):
    """What sets one poker game apart. The cores choose its evaluator by `number`."""

    name: str
    number: int
    """Its place in GAMES, and in C's enum fc_game."""
    deck: int
    """The mask of all its cards."""
    hole_counts: tuple[int, ...]
    """How many hole cards a player may have. In lowball they are the whole hand."""
    has_equity: bool

    @property
    def is_omaha(self) -> bool:
        """Whether a hand is exactly two hole cards and three of the board."""
        return self in (OMAHA, OMAHA_HI_LO)

    @property
    def is_lowball(self) -> bool:
        return self in (RAZZ, DEUCE_TO_SEVEN)


_TWO_TO_FIVE = sum(1 << (shift + rank) for shift in SUIT_SHIFTS for rank in (2, 3, 4, 5))

HOLDEM = Game("holdem", 0, STANDARD, (HOLE_CARDS,), has_equity=True)
SHORT_DECK = Game("short_deck", 1, STANDARD & ~_TWO_TO_FIVE, (HOLE_CARDS,), has_equity=True)
OMAHA = Game("omaha", 2, STANDARD, (4, 5, 6), has_equity=True)
OMAHA_HI_LO = Game("omaha_hi_lo", 3, STANDARD, (4, 5, 6), has_equity=True)
RAZZ = Game("razz", 4, STANDARD, (5, 6, 7), has_equity=False)
DEUCE_TO_SEVEN = Game("deuce_to_seven", 5, STANDARD, (5, 6, 7), has_equity=False)
GAMES = (HOLDEM, SHORT_DECK, OMAHA, OMAHA_HI_LO, RAZZ, DEUCE_TO_SEVEN)


def _picks(mask: int, size: int) -> list[int]:
    """The mask of each way to pick so many cards, with the highest suits first."""
    cards = []
    while mask:
        cards.append(1 << (mask.bit_length() - 1))
        mask ^= cards[-1]
    return list(map(sum, combinations(cards, size)))


def five_card_picks(game: Game, hole: int, board: int) -> list[int]:
    """The mask of each five cards that the game lets a player show."""
    if not game.is_omaha:
        return _picks(hole | board, HAND_CARDS)
    threes = _picks(board, HAND_CARDS - HOLE_CARDS)
    return [two | three for two in _picks(hole, HOLE_CARDS) for three in threes]


class Table(NamedTuple):
    """What all the players share. The fields are in the order of C's fc_table."""

    players: int
    board: int
    deck: int
    """All the cards that are neither on the board nor dead, hole cards included."""
    game: int = HOLDEM.number
    hole_cards: int = HOLE_CARDS
    """How many each player has."""

    @property
    def is_hi_lo(self) -> bool:
        return self.game == OMAHA_HI_LO.number

    @property
    def picks_per_hand(self) -> int:
        """The evaluations that one player's hand takes: Omaha tries every pick of five cards."""
        if not GAMES[self.game].is_omaha:
            return 1
        return comb(self.hole_cards, HOLE_CARDS) * comb(BOARD_CARDS, HAND_CARDS - HOLE_CARDS)

    @property
    def cards_to_come(self) -> int:
        return BOARD_CARDS - self.board.bit_count()


class Player(NamedTuple):
    """What a player may hold: one hand of a range or, if random, any hole cards."""

    range: Sequence[int] = ()
    """The masks of the possible hole cards, in ascending order. A random player lists none."""
    is_random: bool = False
    weights: Sequence[int] = ()
    """A whole number for each hand of the range. If there are none, all are equally likely."""

    @property
    def is_known(self) -> bool:
        return len(self.range) == 1

    def lowest_weights(self) -> dict[int, int]:
        """The weight of each hand of the range, in lowest terms."""
        divisor = gcd(*self.weights)
        weights = [weight // divisor for weight in self.weights] or [1] * len(self.range)
        return dict(zip(self.range, weights, strict=True))

    def draws(self) -> Draws:
        bounds = array("Q")
        if len(set(self.weights)) > 1:
            weights = self.lowest_weights().values()
            draws_per_unit = _MAX_DRAW // sum(weights)
            bounds.extend([total * draws_per_unit for total in accumulate(weights)])
        return Draws(self.is_random, array("Q", self.range), bounds)


class Draws(NamedTuple):
    """A Player, in the form in which a core samples it."""

    is_random: bool
    hands: array[int]
    bounds: array[int]
    """For each hand, the 64-bit draws that pick it or an earlier one; none if all are alike."""


class Matchup(NamedTuple):
    """Hole cards for each player, which stand for `weight` deals that have the same results."""

    holes: tuple[int, ...]
    weight: int


class SampleProgress(NamedTuple):
    """How far a core got with its trials."""

    next_trial: int
    out_of_attempts: bool = False
    words_used: int = 0
    """This and `attempts` are those of a row that has paused. The twin never pauses in a row."""
    attempts: int = 0


SHARES_PER_TABLE = MAX_PLAYERS * MAX_PLAYERS


def new_shares(is_hi_lo: bool = False) -> array[int]:
    """Zeroed counts of showdowns won, laid out as C's fc_shares; see `share_index`.

    In hi-lo they are laid out as fc_split_shares; see `split_share_index`.
    """
    if is_hi_lo:
        return array("q", [0]) * split_share_index(MAX_PLAYERS, 0, 0)
    return array("q", [0]) * SHARES_PER_TABLE


def share_index(player: int, winners: int) -> int:
    """Where the showdowns are counted in which `player` is one of so many winners."""
    return player * MAX_PLAYERS + winners - 1


def split_share_index(player: int, high: int, low: int) -> int:
    """The same in hi-lo, with the winners of each half; 0 for a half that `player` lost."""
    side = MAX_PLAYERS + 1
    return (player * side + high) * side + low


COUNTS_PER_HAND = 3
"""A core writes the wins, the ties and the total of each hand, in that order."""

DISTINCT_SUITS = (0, 1, 2, 3)
"""The suit groups when no two suits are interchangeable."""


class Sweep(NamedTuple):
    """Hands of two cards, each to be played against an opponent's range. The arrays are buffers."""

    table: Table
    hands: Any
    """uint64 masks, which may repeat."""
    range: Any
    """Distinct uint64 masks. Those that need a card outside the table's deck are skipped."""
    weights: Any
    """An int64 for each hand of the range, or nothing if all are 1."""
    suit_groups: tuple[int, ...] = DISTINCT_SUITS
    """Suits with the same number here are interchangeable."""


MAX_RANGE_WEIGHT = 65535
"""In a multiway sweep, the most that the weights of one range may add up to."""

Deal = tuple[int, ...]
"""A hand for each fixed player."""


class Multiway(NamedTuple):
    """Three or more players: two whose ranges are swept, and others whose hands are fixed."""

    table: Table
    hands: array[int]
    """The distinct uint64 masks of the two swept ranges, all within the table's deck."""
    weights: array[int]
    """Two uint16 for each hand: its weight in each of those ranges, which may be 0."""
    seats: list[int]
    """Those of the fixed players, and then of the swept ones."""
