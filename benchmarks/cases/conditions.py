"""Deals under conditions, against Debian's `dealer`."""

from .records import Entry, Race, Table

DEALS = 100_000
YARDSTICK_DEALS = 2000
HANDS = "from fastcards.conditions import hand; N, E, S, W = map(hand, range(4))"
BALANCED = "shape(north, any 4333 + any 4432 + any 5332)"

OURS = "fastcards"
BUILDING = "building the Dealer"


def race(job: str, script: str, where: str, goal: float, seats: str = "[Seat()] * 4") -> Race:
    setup = f"{HANDS}; import gc; Seat = fc.Seat"
    dealer = f"fc.Dealer({seats}, where={where})"
    return Race(
        job,
        Entry(
            "Debian's `dealer`",
            f"dealer_where({script!r}, {YARDSTICK_DEALS})",
            "find('dealer')",
            jobs=YARDSTICK_DEALS,
        ),
        Entry(
            OURS, f"d.deals({DEALS}, threads=1)", f"{setup}; d = {dealer}", jobs=DEALS, goal=goal
        ),
        # The timer turns the collector off, but a program that builds a Dealer pays for it.
        Entry(BUILDING, f"gc.enable(); {dealer}.deal()", setup),
    )


# North opens 1NT, and South has a transfer to spades.
TRANSFER_SCRIPT = f"{BALANCED} and hcp(north) >= 15 and hcp(north) <= 17 and spades(south) >= 5"
TRANSFER = race(
    "North 15-17 balanced, South 5+ spades",
    TRANSFER_SCRIPT,
    "None",
    goal=200,
    seats="[Seat(points=(15, 17), shape='balanced'), Seat(), Seat(lengths={'s': (5, 13)}), Seat()]",
)

RACES = [
    TRANSFER,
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
    method=(
        "Against Debian's `dealer`, for each deal that fits, on one thread. *Building* is the time"
        " to make the `Dealer`\nand deal once, which `dealer` does not need; it leaves out imports."
        " fastcards has caught up after *Level at* deals."
    ),
    races=RACES,
)
