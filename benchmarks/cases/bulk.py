"""Shuffles and deals by the array, on each backend."""

from collections.abc import Iterator
from dataclasses import replace

from .records import Entry, Key, Race, Table

BACKENDS = ("avx512", "avx2", "portable", "python")
ROWS = 200_000
PYTHON_ROWS = 500  # the pure-Python backend would take too long over ROWS

# The yardstick of most work in bulk, in other tables too.
NUMPY_ROW = Key("Shuffle 52 cards", "NumPy permuted")


def numpy_permuted(cards: int, rows: int) -> Entry:
    setup = f"g = np.random.default_rng(1); a = np.tile(np.arange({cards}), ({rows}, 1))"
    return Entry(NUMPY_ROW.who, "g.permuted(a, axis=1, out=a)", setup, jobs=rows)


def bulk_call(
    who: str, function: str, arguments: str, rows: int, threads: int | None = 1, goal: float = 0
) -> Entry:
    """A function of fastcards.bulk, which fills an array that the setup has made."""
    call = f"fc.bulk.{function}({rows}, rng=rng, threads={threads}, {arguments}"
    setup = f"rng = fc.Rng(1); out = {call})"
    return Entry(who, f"{call}, out=out)", setup, jobs=rows, goal=goal)


def on_each_backend(function: str, arguments: str, goals: dict[str, float]) -> Iterator[Entry]:
    for backend in BACKENDS:
        rows = PYTHON_ROWS if backend == "python" else ROWS
        entry = bulk_call(f"fastcards, {backend}", function, arguments, rows)
        yield replace(entry, backend=backend, goal=goals.get(backend, 0))


RACES = [
    Race(
        NUMPY_ROW.job,
        numpy_permuted(cards=52, rows=ROWS),
        Entry("std::shuffle", "c.shuffle_often(99_999, 52)", "c = std_shuffle()", jobs=99_999),
        *on_each_backend("shuffles", "packs=1", goals={"avx512": 30, "avx2": 12, "portable": 4}),
    ),
    Race(
        "Deal four hands",
        *on_each_backend(
            "deals", "sizes=[13] * 4", goals={"avx512": 50, "avx2": 20, "portable": 4}
        ),
        Entry(
            "endplay",
            "list(deals(produce=500))",
            "from endplay.dealer import generate_deals as deals",
            jobs=500,
        ),
        yardstick=NUMPY_ROW,
    ),
    Race(
        "The top 7 cards",
        *on_each_backend("shuffles", "top=7", goals={"avx512": 70}),
        yardstick=NUMPY_ROW,
    ),
    Race(
        "Shuffle 8 packs",
        numpy_permuted(cards=8 * 52, rows=20_000),
        *on_each_backend("shuffles", "packs=8", goals={"avx512": 8}),
    ),
    Race(
        "Permute 1,000 items",
        numpy_permuted(cards=1_000, rows=5_000),
        bulk_call("fastcards", "permutations", "size=1_000", rows=5_000),
    ),
]

TABLE = Table(
    name="bulk",
    title="In bulk",
    method=(
        "The yardstick is one row of NumPy's `Generator.permuted` on int64: a row of 52, or as"
        " long as ours if that is longer.\n"
        "`std::shuffle` uses `mt19937_64`, and is built with `-O3 -march=native`."
    ),
    races=RACES,
)
