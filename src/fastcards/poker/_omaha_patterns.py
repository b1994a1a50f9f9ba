"""Patterns of four cards, such as AAxx, KKQQds and AhxhJT, which are an Omaha range's terms."""

from __future__ import annotations

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from .._combos import combos_core
from .._core.backend.constants import EACH_SUIT, RANK_MASK, STANDARD
from .._core.cards.hand import hand_of
from .._core.cards.masks import SUIT_MASKS
from .._core.text.notation import RANK_LETTERS, SUIT_LETTERS
from ._backend.records import ACE, TWO

CARDS_IN_PATTERN = 4

CARD = "([2-9tjqkax*][cdhs]?)"
_PATTERN = re.compile(CARD * CARDS_IN_PATTERN + "(ds|ss|r|)")
_RANKS = range(ACE, TWO - 1, -1)
_CARDS_OF_LETTER = {
    **{RANK_LETTERS[rank].lower(): EACH_SUIT << rank for rank in _RANKS},
    **dict(zip(SUIT_LETTERS, SUIT_MASKS, strict=True)),
    **dict.fromkeys("x*", STANDARD),
}
_SUITEDNESSES = ("ds", "ss", "r")


def suitedness_of(hand: int) -> str:
    """Two cards of each of two suits is "ds", four suits is "r", and anything else is "ss"."""
    suits = [(hand & suit).bit_count() for suit in SUIT_MASKS]
    return "ds" if suits.count(2) == 2 else "ss" if 0 in suits else "r"


class Pattern(NamedTuple):
    places: tuple[int, ...]
    """For each of a hand's four cards, the mask of the cards that it may be."""
    suitedness: str

    @property
    def work(self) -> int:
        """How many hands `hands` goes through."""
        return prod(comb(cards.bit_count(), n) for cards, n in Counter(self.places).items())

    def hands(self) -> Sequence[int]:
        """The masks of the hands that have a different card for each place, in ascending order.

        A hand that can fill the places in several ways is repeated.
        """
        hands = [0]
        for cards, count in Counter(self.places).items():
            picks = _picks(cards, count)
            hands = [hand | pick for hand in hands for pick in picks if not hand & pick]
        if self.suitedness:
            hands = [hand for hand in hands if suitedness_of(hand) == self.suitedness]
        return sorted(hands)


def _picks(cards: int, count: int) -> Sequence[int]:
    if cards.bit_count() == count:
        return [cards]
    masks = array("Q", [0]) * comb(cards.bit_count(), count)
    if masks:
        combos_core.combos_fill(cards, count, 0, len(masks), masks)
    return masks.tolist()


def read_pattern(spelling: str) -> Pattern | None:
    """The pattern that some text in lower case is, if any."""
    found = _PATTERN.fullmatch(spelling)
    if not found:
        return None
    *cards, suitedness = found.groups()
    places = [STANDARD & _CARDS_OF_LETTER[card[0]] & _CARDS_OF_LETTER[card[-1]] for card in cards]
    return Pattern(tuple(places), suitedness)


# Writing ------------------------------------------------------------------------------------------


Ranks = tuple[int, ...]
"""Up to four, from high to low. Any card may stand for those that are missing."""

_MIXED = frozenset([0.0, 1.0])


def widest_patterns(weights: Mapping[int, float]) -> tuple[dict[str, float], list[int]]:
    """The widest patterns whose hands all have one weight, and the hands that those leave over."""
    kinds: dict[tuple[Ranks, str], list[int]] = defaultdict(list)
    for hand in weights:
        ranks = sorted([code & RANK_MASK for code in hand_of(hand).codes()], reverse=True)
        kinds[tuple(ranks), suitedness_of(hand)].append(hand)

    @cache
    def weights_in(ranks: Ranks, suitedness: str) -> frozenset[float]:
        """The weights of a pattern's hands, with 0 for one that is missing; or _MIXED."""
        if not suitedness:
            parts = [(ranks, each) for each in _SUITEDNESSES]
        elif len(ranks) < CARDS_IN_PATTERN:
            parts = [(tuple(sorted([*ranks, rank], reverse=True)), suitedness) for rank in _RANKS]
        else:
            held = [weights[hand] for hand in kinds.get((ranks, suitedness), [])]
            is_whole = len(held) == _count_hands(tuple(map(ranks.index, ranks)), suitedness)
            return frozenset(held if is_whole else [*held, 0.0])
        found: frozenset[float] = frozenset()
        for part in parts:
            found |= weights_in(*part)
            if len(found) > 1 or 0 in found:
                return _MIXED
        return found

    def is_even(ranks: Ranks, suitedness: str) -> bool:
        return len(weights_in(ranks, suitedness)) == 1

    widest: dict[str, float] = {}
    left_over: list[int] = []
    for kind, hands in sorted(kinds.items(), reverse=True):
        if not is_even(*kind):
            left_over += reversed(hands)
            continue
        ranks_named, suitedness = next(each for each in _patterns_with(*kind) if is_even(*each))
        letters = "".join(RANK_LETTERS[rank] for rank in ranks_named)
        widest[letters.ljust(CARDS_IN_PATTERN, "x") + suitedness] = weights[hands[0]]
    return widest, left_over


def _patterns_with(ranks: Ranks, suitedness: str) -> Iterator[tuple[Ranks, str]]:
    """The patterns that take in all the hands of this kind, widest first."""
    for count in range(CARDS_IN_PATTERN + 1):
        for either in "", suitedness:
            for some_ranks in combinations(ranks, count):
                yield some_ranks, either


@cache
def _count_hands(rank_numbers: tuple[int, ...], suitedness: str) -> int:
    """The hands of a kind. Only the repeats among its ranks matter."""
    return len(Pattern(tuple(EACH_SUIT << TWO + n for n in rank_numbers), suitedness).hands())
