"""Poker as it is studied: holdings, Omaha ranges and suit classes."""

from .records import Entry, Race, Table

ROWS = 100_000
FLOPS = f"holes, boards = fc.bulk.deals({ROWS}, [2, 3], rng=1).T.copy(); hands = holes | boards"
XIAPL = f"""from xiapl.range import Range
from xiapl.simulation import *
aces, kings = (Range.from_string(text, GameType.Plo) for text in ("AA**", "KK**"))
options = SimulationOptions.mc_seeded({ROWS}, 1)
options.threads = 1"""
RIVERS = f"""rivers, deals = fc.combos.SuitClasses(2, 5), fc.bulk.deals({ROWS}, [2, 5], rng=1)
indices = rivers.index_many(deals)"""

# Waugh's hand-isomorphism took 46 ns to index, and 69 to go back, where random.shuffle took 5,700.
SHUFFLES_PER_INDEX, SHUFFLES_PER_DEAL = 46 / 5_700, 69 / 5_700

RACES = [
    Race(
        "Classify a hand on a flop, in bulk",
        Entry("`evaluate_many`", "fc.poker.evaluate_many(hands)", FLOPS, jobs=ROWS),
        Entry("`holding_many`", "fc.poker.holding_many(holes, boards)", FLOPS, jobs=ROWS, goal=0.2),
    ),
    Race(
        "Read the range `AAxx`",
        Entry("XiaPL", "Range.from_string('AA**', GameType.Plo)", XIAPL),
        Entry("fastcards", "fc.poker.Range('AAxx')"),
    ),
    Race(
        "A trial of `AAxx` against `KKxx`",
        Entry(
            "XiaPL",
            "calculate_range_equity(aces, kings, 0, options, RangeEquityMode.AggregateOnly)",
            XIAPL,
            jobs=ROWS,
        ),
        Entry(
            "fastcards",
            f"fc.poker.equity(ranges, game='omaha', trials={ROWS}, threads=1)",
            "ranges = [fc.poker.Range('AAxx'), fc.poker.Range('KKxx')]",
            jobs=ROWS,
            goal=10,
        ),
    ),
    Race(
        "The suit class of a hand and board, in bulk",
        Entry("`random.shuffle` of 52", "shuffle(items)", "items = list(range(52))"),
        Entry(
            "`index_many`",
            "rivers.index_many(deals)",
            RIVERS,
            jobs=ROWS,
            goal=2 / SHUFFLES_PER_INDEX,
        ),
        Entry("`masks`", "rivers.masks(indices)", RIVERS, jobs=ROWS, goal=1 / SHUFFLES_PER_DEAL),
    ),
]

TABLE = Table(
    name="study",
    title="Studying poker",
    method=(
        "One thread. The peer for suit classes is Kevin Waugh's hand-isomorphism, a C library "
        "with no Python binding. On another machine it indexed at 124 times the rate of "
        "`random.shuffle`, and went back at 83 times."
    ),
    races=RACES,
)
