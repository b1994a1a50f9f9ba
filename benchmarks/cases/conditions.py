"""Deals under a `where`, against Debian's `dealer`."""

from .records import Entry, Race, Table

DEALS = 100_000
YARDSTICK_DEALS = 2000
HANDS = "from fastcards.conditions import hand; N, E, S, W = map(hand, range(4))"
BALANCED = "shape(north, any 4333 + any 4432 + any 5332)"


def race(job: str, script: str, where: str, goal: float) -> Race:
    return Race(
        job,
        Entry(
            "Debian's `dealer`",
            f"dealer_where({script!r}, {YARDSTICK_DEALS})",
            "dealer(1)",
            jobs=YARDSTICK_DEALS,
        ),
        Entry(
            "fastcards",
            f"d.deals({DEALS}, threads=1)",
            f"{HANDS}; d = fc.Dealer([fc.Seat()] * 4, where={where})",
            jobs=DEALS,
            goal=goal,
        ),
    )


RACES = [
    race(
        "Partners have 25 points and a major fit",
        "hcp(north) + hcp(south) >= 25 and "
        "(spades(north) + spades(south) >= 8 or hearts(north) + hearts(south) >= 8)",
        "(N.points + S.points >= 25) & ((N.count(fc.SPADES) + S.count(fc.SPADES) >= 8)"
        " | (N.count(fc.HEARTS) + S.count(fc.HEARTS) >= 8))",
        goal=25,
    ),
    race("North has at most five losers", "loser(north) <= 5", "N.losers <= 5", goal=25),
    race(
        "North 22-24 balanced",
        f"{BALANCED} and hcp(north) >= 22 and hcp(north) <= 24",
        "N.shape('balanced') & N.points.between(22, 24)",
        goal=100,
    ),
    race(
        "North 20-21 balanced, with a spade fit",
        f"{BALANCED} and hcp(north) >= 20 and hcp(north) <= 21"
        " and spades(north) + spades(south) >= 8",
        "N.shape('balanced') & N.points.between(20, 21)"
        " & (N.count(fc.SPADES) + S.count(fc.SPADES) >= 8)",
        goal=100,
    ),
]

TABLE = Table(
    name="conditions",
    title="Deals under conditions",
    method="The time is for each deal that fits, on one thread, once the `Dealer` is made.",
    races=RACES,
)
