"""Trick-taking games, played out in C or stepped in bulk."""

from .records import Entry, Race, Table

ORDER = "order, rng = fc.Order(), fc.Rng(1)"
GAMES = 10_000

RACES = [
    Race(
        "Deal, and play out 13 tricks",
        Entry("plain Python", "play(100, 1)", "from plain_playout import play", jobs=100),
        Entry("`playout`", "order.playout(fc.deal(rng=rng), rng=rng)", ORDER, goal=30),
        Entry(
            "`playout_many`",
            f"order.playout_many(fc.bulk.deals({GAMES}, rng=rng, threads=1), rng=rng, threads=1)",
            ORDER,
            jobs=GAMES,
            goal=80,
        ),
    ),
    Race(
        "A game of Spades, 10,000 at a time",
        Entry("NumPy", f"play({GAMES}, 1)", "from numpy_spades import play", jobs=GAMES),
        Entry(
            "fastcards",
            f"play({GAMES}, 1)",
            "play = example('spades_in_bulk')['play']",
            jobs=GAMES,
            goal=2,
        ),
    ),
]

TABLE = Table(
    name="play",
    title="Playing tricks",
    method=(
        "Each time includes the deal. The games of Spades are those of"
        " [spades_in_bulk.py](../examples/spades_in_bulk.py)\n"
        "and [numpy_spades.py](../benchmarks/numpy_spades.py). A test checks that they play the"
        " same game."
    ),
    races=RACES,
)
