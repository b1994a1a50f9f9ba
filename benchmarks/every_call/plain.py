"""Cards as a program without fastcards has them: ints, tables and small functions.

A card is its code here. Where the plain way is a bare look-up, it is timed as a function.
"""

import json
import random
import zlib
from bisect import bisect
from collections import namedtuple
from dataclasses import dataclass
from math import comb

RANKS, SUITS = "23456789TJQKA", "cdhs"
TEXT = {16 * suit + rank: r + s for suit, s in enumerate(SUITS) for rank, r in enumerate(RANKS, 2)}
CODE = {text: code for code, text in TEXT.items()}
PACK = list(TEXT)
NUMBER = {code: number for number, code in enumerate(PACK)}
IN_SUIT = [frozenset(code for code in PACK if code >> 4 == suit) for suit in range(4)]
IN_RANK = [frozenset(code for code in PACK if code & 15 == rank) for rank in range(16)]
PLACE = {code: (code & 15) + 16 * (code >> 4 == 2) for code in PACK}  # with hearts as trumps
POINTS = {code: max((code & 15) - 10, 0) for code in PACK}
IMP_SCALE = list(range(20, 4000, 166))  # as long as the real one

Card = namedtuple("Card", "code rank suit name color is_joker")


@dataclass(frozen=True)
class Choice:
    """Which combinations are meant, as a value."""

    cards: frozenset
    k: int


def card_of(rank, suit):
    return 16 * suit + rank


def card_named(text):
    return CODE[text]


def card_spelt(rank, suit):
    return CODE[rank + suit]


def text_of(card):
    return TEXT[card]


def number_of(card):
    return NUMBER[card]


def card_numbered(number):
    return PACK[number]


def suit_of(card):
    return card >> 4


def cards_in(suit):
    return IN_SUIT[suit]


def place_of(card):
    return PLACE[card]


def places_with_trumps(trump):
    return {code: (code & 15) + 16 * (code >> 4 == trump) for code in PACK}


def rank_counts(cards):
    counts = [0] * 16
    for card in cards:
        counts[card & 15] += 1
    return counts


def major_game_score(tricks, vulnerable=False):
    if tricks < 10:
        return (tricks - 10) * (100 if vulnerable else 50)
    return 30 * (tricks - 6) + (500 if vulnerable else 300)


def imps(difference):
    won = bisect(IMP_SCALE, abs(difference))
    return -won if difference < 0 else won


def winner(trick):
    led = trick[0] >> 4
    return max(range(len(trick)), key=lambda i: PLACE[trick[i]] if trick[i] >> 4 in (led, 2) else 0)


def lengths(hand):
    return tuple([len(hand & cards) for cards in IN_SUIT])


def losers(hand):
    total = 0
    for suit, cards in enumerate(IN_SUIT):
        honours = range(16 * suit + 14, 16 * suit + 14 - min(len(hand & cards), 3), -1)
        total += sum([honour not in hand for honour in honours])
    return total


def compact(hand):
    holdings = [sorted(hand & cards, reverse=True) for cards in IN_SUIT]
    return " ".join(
        SUITS[suit].upper() + ":" + ("".join([TEXT[card][0] for card in holdings[suit]]) or "-")
        for suit in (3, 2, 1, 0)
    )


def nth_combination(cards, k, index):
    chosen = []
    for below in reversed(range(len(cards))):
        if k and index >= (without := comb(below, k)):
            chosen.append(cards[below])
            index, k = index - without, k - 1
    return chosen


def index_of_combination(hand):
    return sum(comb(NUMBER[card], k) for k, card in enumerate(sorted(hand), 1))


def _checksum(state):
    return zlib.crc32(json.dumps(state, sort_keys=True, separators=(",", ":")).encode())


def saved(cards, built):
    """The fields that `to_state` gives for a deck."""
    state = {"type": "Deck", "format": 1, "stream": 1, "shuffled": True, "rng": None}
    state |= {"unique": False, "readonly": False, "sorted": False, "flags": 0, "ephemeral_flags": 0}
    state["cards"], state["built"] = [" ".join([TEXT[c] for c in part]) for part in (cards, built)]
    return state | {"checksum": _checksum(state)}


def restored(state):
    fields = dict(state)
    assert fields.pop("checksum") == _checksum(fields)
    return [[CODE[word] for word in fields[name].split()] for name in ("cards", "built")]


class Table:
    """What a program would keep beside its lists."""

    def __init__(self):
        self._flags = 0

    @property
    def flags(self):
        return self._flags

    @flags.setter
    def flags(self, flags):
        self._flags = flags

    def set_flag(self, mask):
        self._flags |= mask

    def clear_flag(self, mask):
        self._flags &= ~mask

    def has_flag(self, mask):
        return self._flags & mask == mask


def shuffled(cards):
    cards = cards[:]
    random.shuffle(cards)
    return cards
