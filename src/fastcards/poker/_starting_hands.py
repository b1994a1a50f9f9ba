"""The 169 kinds of two-card hand, such as QQ, AKs and T9o, and their order of strength."""

from functools import cache
from itertools import combinations, product

from .._core.backend.constants import SUIT_SHIFTS
from .._core.text.notation import RANK_LETTERS
from ._backend.records import ACE, TWO

ALL_HANDS = 1_326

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


_BY_EQUITY_TEXT = """
AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo A9s QTs 77 ATo JTs KJo A8s
K9s QJo A7s KTo Q9s A5s 66 A6s QTo J9s A9o A4s T9s K8s JTo A3s K7s A8o Q8s K9o A2s J8s K6s 55
T8s A7o 98s Q9o K5s A5o J9o Q7s T9o K4s A6o K8o A4o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K7o K2s
Q8o Q4s J8o A2o T8o K6o J6s 76s T6s 98o 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s K4o 75s J7o J3s
T5s T7o 85s Q6o 87o 95s 97o K3o T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s 84s 76o J6o 94s 86o
T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 42s 54o 62s
T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""
BY_EQUITY = tuple(_BY_EQUITY_TEXT.split())
"""FROZEN: by equity against three random hands, as tools/rank_starting_hands.py prints them."""


@cache
def _hands_by_kind(deck: int) -> list[tuple[int, ...]]:
    kinds = [hands_of_kind(*KINDS[name]) for name in BY_EQUITY]
    return [hands for hands in kinds if not hands[0] & ~deck]


def best_hands(percent: float, deck: int) -> list[int]:
    """The fewest of the best kinds that make up at least this share of the deck's hands."""
    kinds = _hands_by_kind(deck)
    wanted = sum(map(len, kinds)) * percent / 100
    chosen: list[int] = []
    for hands in kinds:
        if len(chosen) >= wanted:
            break
        chosen += hands
    return chosen
