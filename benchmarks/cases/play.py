"""Trick-taking games, played out in C or stepped in bulk."""

from .records import Entry, Race, Table

ORDER = "order, rng = fc.Order(), fc.Rng(1)"
GAMES = 10_000


def hearts(games: int, goal: float) -> Race:
    setup = f"from numpy_hearts import replay; run = replay({games}, numpy_alone={{}})"
    return Race(
        f"A deal of Hearts with one-hot steps, {games:,} at a time",
        Entry("NumPy", "run()", setup.format(True), jobs=games),
        Entry("fastcards", "run()", setup.format(False), jobs=games, goal=goal),
    )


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
    *(hearts(games, goal) for games, goal in [(16, 0.8), (256, 1.3), (4096, 2)]),
]

TABLE = Table(
    name="play",
    title="Playing tricks",
    method=(
        "The times for playouts and Spades include the deal. The games of Spades are those of"
        " [spades_in_bulk.py](../examples/spades_in_bulk.py)\n"
        "and [numpy_spades.py](../benchmarks/numpy_spades.py). A test checks that they play the"
        " same game.\nHearts is [hearts_environment.py](../examples/hearts_environment.py), with"
        " its deals and actions made beforehand."
    ),
    races=RACES,
)
