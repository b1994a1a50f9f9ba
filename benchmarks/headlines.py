"""The README's table: a few figures, rounded, each beside what a reader would otherwise use."""

import cases
from cases import calls, central, conditions
from cases.bulk import NUMPY_ROW
from cases.loops import PLAYOUT
from cases.records import Key
from pages import duration, rounded, table
from results import Results

CASES = {case.key: case for case in cases.ALL}

Row = list[str]


def compared(results: Results, job: str, ours: Key, theirs: Key, name: str) -> list[Row]:
    """A comparison with a program that was not installed has no row."""
    if theirs not in results.times:
        return []
    speed = results.times[theirs] / results.times[ours]
    words = f"{rounded(speed):,g}× as fast" if speed >= 1 else f"{rounded(1 / speed):,g}× as slow"
    return [[job, duration(rounded(results.times[ours])), f"{words} as {name}"]]


def shuffle_or_pick(results: Results, job: str, packs: int, cards: int) -> list[Row]:
    """The central comparison."""
    shuffling, picking = (
        Key(central.job_name(packs, cards, way), central.SHORTCUTS)
        for way in (central.ONE_DEAL, central.POP_RANDOM)
    )
    return compared(results, job, shuffling, picking, "taking each with `pop_random()`")


def headlines(results: Results) -> str:
    def against(job: str, race: str, who: str, name: str) -> list[Row]:
        case = CASES[Key(race, who)]
        return compared(results, job, case.key, case.yardstick, name)

    whole_deck = central.job_name(1, 52, central.ONE_DEAL)
    in_c, in_python = Key(whole_deck, central.SHORTCUTS), Key(whole_deck, central.FALLBACK)
    in_bulk = f"fastcards, {results.backend}"
    transfer = CASES[Key(conditions.TRANSFER.job, conditions.OURS)]
    dealer = "the `dealer` program"
    if results.speed(transfer):
        building = results.times[Key(transfer.key.job, conditions.BUILDING)]
        dealer += f", after {duration(rounded(building))} to get ready"
    rows = [
        # A shuffle that repeats is quicker still, so this is the lower figure.
        *against("Shuffle a deck", "Shuffle a deck", calls.TAKING_TURNS, "`random.shuffle`"),
        *compared(results, "Shuffle and deal all 52 cards", in_c, in_python, "our pure Python"),
        *shuffle_or_pick(results, "Shuffle and deal 5 cards", packs=1, cards=5),
        *shuffle_or_pick(results, "The same from eight packs", packs=8, cards=5),
        *against("Deal and play 13 tricks", PLAYOUT.job, "fastcards", "plain Python"),
        *against("A shuffle, in an array of many", NUMPY_ROW.job, in_bulk, "NumPy"),
        *against(
            "A poker hand's value, in an array of many",
            "The value of seven cards",
            "`evaluate_many`",
            "pkrbot",
        ),
        *against("Exact equity before the flop", "Exact, AhKh v QsQd", "fastcards", "pokerfast"),
        *against("A bridge deal for a lesson on transfers", *transfer.key, dealer),
    ]
    return table(["On one core", "Takes about", "Which is about"], rows)
