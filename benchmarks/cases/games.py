"""Deals under conditions, poker and combinations."""

from math import comb

import fastcards as fc

from .bulk import NUMPY_ROW
from .records import Entry, Race, Table

DEALS = 50_000
SEVEN_CARD_MASKS = "masks = fc.bulk.deals(200_000, [7], rng=1)[:, 0]"
FIVE_CARD_MASKS = "masks = fc.bulk.deals(200_000, [5], rng=1)[:, 0]"
OMAHA_MASKS = "holes, boards = fc.bulk.deals(50_000, [4, 5], rng=1).T"
SEVEN_CARD_HANDS = f"{SEVEN_CARD_MASKS}; hands = [fc.Hand.from_mask(mask) for mask in masks[:5000]]"


def dealer_of(seats: str, deck: str = "'standard'", *, goal: float) -> Entry:
    setup = f"Seat = fc.Seat; d = fc.Dealer([{seats}], {deck}); out = d.deals({DEALS})"
    return Entry("fastcards", f"d.deals({DEALS}, threads=1, out=out)", setup, jobs=DEALS, goal=goal)


def exact_equity(job: str, players: list[str]) -> Race:
    return Race(
        job,
        Entry("pokerfast", f"equity({players}, threads=1)", "from pokerfast.equity import equity"),
        Entry("fastcards", f"fc.poker.equity({players}, threads=1)", goal=2),
    )


RACES = [
    Race(
        "25+ points and 7+ spades, against NumPy's row",
        dealer_of(
            "Seat(points=(25, 37), lengths={'s': (7, 13)}), Seat(), Seat(), Seat()", goal=0.5
        ),
        yardstick=NUMPY_ROW,
    ),
    Race(
        "A Dealer's 27 cards with a void, against NumPy's row",
        dealer_of(
            "Seat(9, lacks='h'), Seat(9), Seat(9)", "fc.DeckType.STANDARD.cards[6:33]", goal=5
        ),
        yardstick=NUMPY_ROW,
    ),
    Race(
        "The value of seven cards",
        Entry(
            "pkrbot",
            "for hand in hands: evaluate(hand)",
            f"from pkrbot import Card, evaluate; {SEVEN_CARD_HANDS}\n"
            "hands = [[Card(str(card)) for card in hand] for hand in hands]",
            jobs=5000,
        ),
        Entry(
            "`evaluate_many`",
            "fc.poker.evaluate_many(masks)",
            SEVEN_CARD_MASKS,
            jobs=200_000,
            goal=40,
            goal_backend="avx512",
        ),
        Entry(
            "`evaluate`",
            "for hand in hands: evaluate(hand)",
            f"evaluate = fc.poker.evaluate; {SEVEN_CARD_HANDS}",
            jobs=5000,
            goal=1,
        ),
    ),
    Race(
        "The value of five cards with deuces wild",
        Entry(
            "`evaluate_many` with none wild",
            "fc.poker.evaluate_many(masks)",
            FIVE_CARD_MASKS,
            jobs=200_000,
        ),
        Entry(
            "`evaluate_many`",
            "fc.poker.evaluate_many(masks, wild=fc.Rank.TWO)",
            FIVE_CARD_MASKS,
            jobs=200_000,
            goal=0.2,
        ),
        Entry(
            "`evaluate`",
            "for hand in hands: evaluate(hand, wild=deuces)",
            f"{FIVE_CARD_MASKS}; hands = [fc.Hand.from_mask(mask) for mask in masks[:5000]]"
            "; evaluate, deuces = fc.poker.evaluate, fc.Rank.TWO",
            jobs=5000,
        ),
    ),
    Race(
        "The value of an Omaha hand on the river",
        Entry(
            "phevaluator",
            "for cards in deals: evaluate_omaha_cards(*cards)",
            f"from phevaluator import evaluate_omaha_cards; {OMAHA_MASKS}\n"
            "deals = [[card.to_int('phevaluator') for mask in deal"
            " for card in fc.Hand.from_mask(mask)] for deal in zip(boards[:5000], holes)]",
            jobs=5000,
        ),
        Entry(
            "`evaluate_many`",
            "fc.poker.evaluate_many(holes, boards, game='omaha')",
            OMAHA_MASKS,
            jobs=50_000,
            goal=15,
        ),
    ),
    Race(
        "A sampled trial, AhKh v QQ+",
        Entry(
            "eval7",
            "eval7.py_hand_vs_range_monte_carlo(hand, others, [], 200_000)",
            "import eval7; hand = [eval7.Card('Ah'), eval7.Card('Kh')]\n"
            "others = eval7.HandRange('QQ+')",
            jobs=200_000,
        ),
        Entry(
            "fastcards",
            "fc.poker.equity(['AhKh', 'QQ+'], trials=10**6, threads=1)",
            jobs=10**6,
            goal=8 if fc.backend() == "avx512" else 6,
        ),
    ),
    exact_equity("Exact, AhKh v QsQd", ["AhKh", "QsQd"]),
    exact_equity("Exact, `QQ+,AKs` v `22+,A2s+,KQo`", ["QQ+,AKs", "22+,A2s+,KQo"]),
    Race(
        "Walk seven-card hands",
        Entry(
            "itertools",
            "for _ in combinations(range(27), 7): pass",
            "from itertools import combinations",
            jobs=comb(27, 7),
        ),
        Entry(
            "fastcards",
            "for i in range(0, len(hands), 2**16): hands.masks(i, i + 2**16)",
            "hands = fc.combos.Combinations('standard', 7)",
            jobs=comb(52, 7),
            goal=15,
        ),
    ),
]

TABLE = Table(
    name="games",
    title="Games",
    method=(
        "The times for a `Dealer` leave out building it. *NumPy's row* is the yardstick of the bulk"
        " table."
    ),
    races=RACES,
)
