"""Whole programs from examples/, each against the same program in plain Python."""

from .records import Entry, Race, Table


def against_plain_python(job: str, example: str, plain: str, *, games: int, goal: float) -> Race:
    """`example` and `plain` name two modules, each with a `play(games, seed)`."""
    statement = f"play({games}, seed=1)"
    return Race(
        job,
        Entry("plain Python", statement, f"from {plain} import play", jobs=games),
        Entry(
            "fastcards", statement, f"play = example({example!r})['play']", jobs=games, goal=goal
        ),
    )


PLAYOUT = against_plain_python(
    "Deal and play 13 tricks", "trick_playout", "plain_playout", games=100, goal=3
)

TABLE = Table(
    name="loops",
    title="Whole programs",
    method=(
        "The programs are [trick_playout.py](../examples/trick_playout.py),\n"
        "[counted_blackjack.py](../benchmarks/counted_blackjack.py),"
        " [crazy_eights.py](../examples/crazy_eights.py),\n"
        "and [klondike.py](../examples/klondike.py), which only moves cards between piles, and was"
        " not tuned for.\n"
        "Their plain versions, in [benchmarks/](../benchmarks), use ints, lists, sets, look-up"
        " tables and `random`.\nA test checks that each pair plays the same game."
    ),
    races=[
        PLAYOUT,
        Race(
            "13 tricks with `Order.playable` and `winner`",
            Entry("plain Python", "play(100, 1)", "from plain_playout import play", jobs=100),
            Entry(
                "fastcards", "play(100, 1)", "from ordered_playout import play", jobs=100, goal=3
            ),
        ),
        Race(
            "A round of counted blackjack",
            Entry(
                "plain Python", "play(1000, seed=1)", "from plain_blackjack import play", jobs=1000
            ),
            Entry(
                "fastcards",
                "play(1000, seed=1)",
                "from counted_blackjack import play",
                jobs=1000,
                goal=2,
            ),
        ),
        # Games differ widely in length. In the first 100, the two programs' turns agree to 3%.
        against_plain_python(
            "A game of Crazy Eights", "crazy_eights", "plain_crazy_eights", games=100, goal=2
        ),
        against_plain_python(
            "A game of Klondike", "klondike", "plain_klondike", games=100, goal=0.75
        ),
    ],
)
