"""The 169 kinds of two-card hand, such as QQ, AKs and T9o, and their order of strength."""

from functools import cache
from itertools import combinations, product

from .._backend.constants import SUIT_SHIFTS
from .._backend.poker_types import ACE, TWO
from .._text.notation import RANK_LETTERS

_QUEEN = 12
_COURT_POINTS = {14: 10, 13: 8, 12: 7, 11: 6}
_GAP_PENALTIES = (0, 1, 2, 4, 5)
"""For none, one, two, three, and four or more ranks between the two cards"""

# The suits that two cards may have, as shifts.
_SUITS_OF_A_PAIR = list(combinations(SUIT_SHIFTS, 2))
_SUITS_BY_SUITEDNESS: dict[str, list[tuple[int, int]]] = {
    "": list(product(SUIT_SHIFTS, SUIT_SHIFTS)),
    "s": [(suit, suit) for suit in SUIT_SHIFTS],
    "o": [(first, second) for first, second in product(SUIT_SHIFTS, repeat=2) if first != second],
}


def name_of_kind(high: int, low: int, suitedness: str) -> str:
    return RANK_LETTERS[high] + RANK_LETTERS[low] + suitedness


KINDS = {
    name_of_kind(high, low, suitedness): (high, low, suitedness)
    for high in range(TWO, ACE + 1)
    for low in range(TWO, high + 1)
    for suitedness in ([""] if high == low else ["s", "o"])
}
"""The ranks and the suitedness of each kind, by its name."""


@cache
def hands_of_kind(high: int, low: int, suitedness: str) -> tuple[int, ...]:
    """The masks with these two ranks. `suitedness` is "s", "o", or "" for both."""
    suits = _SUITS_OF_A_PAIR if high == low else _SUITS_BY_SUITEDNESS[suitedness]
    masks = [(1 << (high_suit + high)) | (1 << (low_suit + low)) for high_suit, low_suit in suits]
    return tuple(sorted(masks))


def chen_points(high: int, low: int, suitedness: str) -> float:
    """The strength of a kind by Bill Chen's formula, before its rounding."""
    points = _COURT_POINTS.get(high, high / 2)
    if high == low:
        return max(2 * points, 5)
    gap = high - low - 1
    points -= _GAP_PENALTIES[min(gap, len(_GAP_PENALTIES) - 1)]
    if suitedness == "s":
        points += 2
    if gap <= 1 and high < _QUEEN:
        points += 1
    return points


@cache
def _kinds_best_first(deck: int) -> list[tuple[int, ...]]:
    """Of two kinds with equal points, the one with the higher cards comes first."""
    best_first = sorted(KINDS.values(), key=lambda kind: (chen_points(*kind), kind), reverse=True)
    kinds = [hands_of_kind(*kind) for kind in best_first]
    return [hands for hands in kinds if not hands[0] & ~deck]


def best_hands(percent: float, deck: int) -> list[int]:
    """The fewest of the best kinds that make up at least this share of the deck's hands."""
    kinds = _kinds_best_first(deck)
    wanted = sum(map(len, kinds)) * percent / 100
    chosen: list[int] = []
    for hands in kinds:
        if len(chosen) >= wanted:
            break
        chosen += hands
    return chosen
