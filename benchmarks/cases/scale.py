"""How the time changes with the number of threads, rows and cards."""

from .bulk import bulk_call
from .records import Entry, Race, Table

ROWS = 4_000_000


def thread_race(function: str, arguments: str) -> Race:
    return Race(
        f"4 million {function}",
        bulk_call("one thread", function, arguments, ROWS),
        bulk_call("two threads", function, arguments, ROWS, threads=2, goal=1.7),
        bulk_call("all cores", function, arguments, ROWS, threads=None),
        bulk_call("one thread, a tenth of the rows", function, arguments, ROWS // 10),
    )


def shuffle_of(packs: int) -> Entry:
    cards = 52 * packs
    return Entry(f"{cards:,} cards", "d.shuffle()", f"d = fc.Deck(packs={packs})", jobs=cards)


TABLE = Table(
    name="scale",
    title="Threads and size",
    method="The times for 4 million shuffles or deals are for each one of them.",
    races=[
        thread_race("shuffles", "packs=1"),
        thread_race("deals", "sizes=[13] * 4"),
        Race("`deck.shuffle()`, for each card", *map(shuffle_of, (1, 10, 100, 1000))),
    ],
)
