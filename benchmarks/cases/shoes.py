"""Each way to shuffle, at sizes from one pack up."""

from collections.abc import Iterator

from .bulk import bulk_call
from .compiled import compiled_loop
from .records import Entry, Race, Table

SIZES = (52, 104, 416, 5_000)
ITEMS_TIMED = 500_000  # enough to hide the cost of the call from Python


def races(size: int) -> Iterator[Race]:
    times = ITEMS_TIMED // size
    in_c = f"c.shuffle_often({times}, {size})"
    c_goal = 1.6 if 65 <= size <= 512 else 0
    yield Race(
        f"Shuffle {size:,} items, compiled",
        Entry("std::shuffle", in_c, "c = std_shuffle()", jobs=times),
        Entry("fc_shuffle", in_c, "c = inside_c()", jobs=times, goal=c_goal, goal_backend="avx2"),
        compiled_loop("`jit.shuffle`", "jit.shuffle(codes, rng)", cards=size, calls=times),
    )

    items = f"items = list(range({size}))"
    cards = f"cards = fc.CardList(); cards.fill({size})"
    yield Race(
        f"Shuffle {size:,} items, from Python",
        Entry("`random.shuffle`", "shuffle(items)", items),
        Entry("Deck", "d.shuffle()", f"{cards}; d = fc.Deck(cards, rng=1)"),
        Entry("Shoe", "s.reset()", f"{cards}; s = fc.Shoe(1, deck=cards, rng=1)"),
        Entry("Pile", "p.shuffle()", f"p = fc.Pile(range({size}), rng=1)"),
        Entry("`fc.shuffle` of a list", "fc.shuffle(items)", items),
    )

    deck = f"deck=fc.CardList.from_codes([2] * {size})"
    goal = 0.75 if size > 256 else 0
    yield Race(
        f"Shuffle {size:,} items, in bulk",
        bulk_call("`bulk.shuffles`", "shuffles", deck, rows=times),
        bulk_call("`bulk.permutations`", "permutations", f"size={size}", rows=times, goal=goal),
    )


TABLE = Table(
    name="shoes",
    title="Shuffles of every size",
    method="Each time is for one shuffle. `std::shuffle` uses `mt19937_64`.",
    races=[race for size in SIZES for race in races(size)],
)
