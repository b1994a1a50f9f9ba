"""Exact blackjack."""

from .records import Entry, Race, Table

SHOE = "from fastcards.blackjack import *; shoe = fc.Shoe(6)"

# Where random.shuffle took 5.7 µs, Eric Farmer's analyser took 104 ms, or 27 without resplits.
SHUFFLE_MS = 0.0057


def ours(name: str, call: str, goal_ms: float = 0) -> Entry:
    """The goal is a time on that machine."""
    return Entry(name, call, SHOE, goal=round(1_000 * SHUFFLE_MS / goal_ms, 2) if goal_ms else 0)


TABLE = Table(
    name="blackjack",
    title="Exact blackjack",
    method=(
        "Six packs and one thread, after a first call has built the tables. The peer is Eric "
        "Farmer's analyser, a C++ program. On another machine it found the edge at 0.055 times "
        "the rate of this yardstick, or 0.21 times without resplits."
    ),
    races=[
        Race(
            "Six packs",
            Entry(
                "1,000 calls of `random.shuffle`",
                "for _ in range(1000): shuffle(items)",
                "items = list(range(52))",
            ),
            ours("`house_edge`", "house_edge(shoe)", goal_ms=104 / 2),
            ours("`house_edge`, no resplits", "house_edge(shoe, Rules(split_hands=2))", 27 / 2),
            ours("`strategy`", "strategy(shoe)"),
            ours("`expected_values`, A 2 against 2", "expected_values('A 2', '2', shoe)", 1),
            ours("`expected_values`, T 6 against T", "expected_values('T 6', 'T', shoe)"),
            ours("`expected_values`, 2 2 against A", "expected_values('2 2', 'A', shoe)"),
            ours("`dealer_odds`", "dealer_odds('2', shoe)"),
        )
    ],
)
