"""Loops that Numba has compiled."""

from .records import Entry, Race, Table

CALLS = 10_000


def compiled_loop(
    who: str, call: str, goal: float = 0, cards: int = 52, calls: int = CALLS
) -> Entry:
    setup = f"""
import numba
from fastcards import jit
@numba.njit
def loop(codes, rng):
    for _ in range({calls}):
        {call}
codes, rng = np.arange({cards}).astype(np.uint8), fc.Rng(1)
loop(codes, rng)
"""
    return Entry(who, "loop(codes, rng)", setup, jobs=calls, goal=goal)


TABLE = Table(
    name="compiled",
    title="Inside Numba",
    method="Each call is made in a loop inside an `@njit` function. Compiling is not timed.",
    races=[
        Race(
            "Shuffle 52 cards",
            compiled_loop("`np.random.shuffle`", "np.random.shuffle(codes)"),
            compiled_loop("`jit.shuffle`", "jit.shuffle(codes, rng)", goal=3.5),
        ),
    ],
)
