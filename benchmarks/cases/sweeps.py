"""Exact equity after the flop, where fastcards sweeps each board unless all the hands are known."""

from .records import Entry, Race, Table

POKERFAST = "from pokerfast.equity import equity"
WIDE = "22+,A2+,K2+"
FLOP, TURN, RIVER = "Kh9h4c", "Kh9h4c2d", "Kh9h4c2d7s"
RIVERS = 100_000
ONE_RIVER = f"fc.poker.equity_many('AhQh', {RIVER!r}, {{}}, threads=1)"


def pokerfast(players: list[str], board: str) -> Entry:
    return Entry("pokerfast", f"equity({players}, board={board!r}, threads=1)", POKERFAST)


def exact_equity(job: str, players: list[str], board: str, goal: float) -> Race:
    exact = ", exact=True" if len(players) > 2 else ""
    ours = Entry("fastcards", f"fc.poker.equity({players}, {board!r}{exact}, threads=1)", goal=goal)
    return Race(job, pokerfast(players, board), ours)


def two_hands(job: str, board: str, goal: float) -> Race:
    """Each library gets the cards in its own form, made beforehand."""
    hands = f"*holes, board = map(fc.Hand, ['AhQh', 'JsJd', {board!r}])"
    masks = f"""{hands}
from xiapl.card import Card
from xiapl.simulation import SimulationOptions, calculate_equity
from xiapl.utils import cards_to_mask
*holes, board = [cards_to_mask([Card.from_string(str(c)) for c in h]) for h in [*holes, board]]
exact = SimulationOptions.exact()"""
    return Race(
        job,
        Entry("XiaPL", "calculate_equity(holes, board, exact)", masks),
        Entry("fastcards", "equity(holes, board)", f"{hands}; equity = fc.poker.equity", goal=goal),
    )


RACES = [
    two_hands("Two Hands on a flop", FLOP, goal=1),
    two_hands("Two Hands on a turn", TURN, goal=0.5),
    exact_equity("Two wide ranges on a flop", [WIDE, WIDE], FLOP, goal=5),
    exact_equity("Two wide ranges on a turn", [WIDE, WIDE], TURN, goal=8),
    exact_equity("Two wide ranges on a river", [WIDE, WIDE], RIVER, goal=4),
    exact_equity("Three ranges on a flop", ["TT+,AQ+", "66+,AJ+,KQs", "22+,AT+"], FLOP, goal=3),
    exact_equity(
        "Two narrow ranges and a random hand on a flop", ["KK+", "TT-QQ", "random"], FLOP, goal=3
    ),
    exact_equity(
        "Five ranges on a turn", ["TT+,AK"] * 2 + ["77+,AJ+,KQs", "QQ+,AKs", "55-88"], TURN, goal=3
    ),
    exact_equity("Three wide ranges on a river", [WIDE] * 3, RIVER, goal=3),
    exact_equity("One hand against a random one, on a river", ["AhQh", "random"], RIVER, goal=1),
    Race(
        "All 1,176 hands on a flop, against pokerfast's one figure for them all",
        pokerfast(["random", "random"], FLOP),
        Entry(
            "`hand_equities`",
            f"fc.poker.hand_equities('random', board={FLOP!r}, threads=1)",
            goal=20,
        ),
    ),
    Race(
        "Each of many river situations, against a random hand",
        pokerfast(["AhQh", "random"], RIVER),
        Entry(
            "`equity_many`",
            "fc.poker.equity_many(holes, boards, threads=1)",
            f"holes, boards = fc.bulk.deals({RIVERS}, [2, 5], rng=1).T",
            jobs=RIVERS,
        ),
    ),
    Race(
        "`equity_many` on one river, against every hand",
        Entry('as `"random"`', ONE_RIVER.format("'random'")),
        Entry(
            "as a `Range`", ONE_RIVER.format("every"), "every = fc.poker.Range.top(100)", goal=0.5
        ),
    ),
]

TABLE = Table(
    name="sweeps",
    title="Exact equity after the flop",
    method=f"One thread, with the reading of any text included. A wide range is `{WIDE}`.",
    races=RACES,
)
