"""Memory, and the times that are not a race: import, refusal and Ctrl-C.

The figures go into the notes. Each test still runs its work through `benchmark`, because
pytest-benchmark saves no results at all from a run in which it timed nothing.
"""

import tracemalloc
from pathlib import Path
from typing import Any

import pytest
from helpers import script
from results import Memory, Wait

import fastcards as fc

SETUP = """
masks = fc.bulk.deals(1_000_000, (7, 7), rng=1)
codes = fc.bulk.shuffles(1_000_000, rng=1)
dealer, hands = fc.Dealer([fc.Seat(13, lacks="hearts")] * 2), fc.combos.Combinations("standard", 7)
"""
MEMORY = [
    "fc.bulk.shuffles(1_000_000)",
    "fc.bulk.shuffles(1_000_000, out=codes)",
    "fc.bulk.deals(1_000_000)",
    "fc.bulk.deals(1_000_000, (7, 7), out=masks)",
    "dealer.deals(1_000_000)",
    "fc.bulk.count(masks)",
    "fc.bulk.suit_lengths(masks)",
    "fc.bulk.one_hot(masks)",
    "fc.bulk.to_codes(masks)",
    "fc.bulk.from_codes(codes)",
    "fc.bulk.to_ints(codes, 'treys')",
    "fc.poker.evaluate_many(masks)",
    "sum(len(hands.masks(i, i + 2**16)) for i in range(0, len(hands), 2**16))",
    "fc.simulate(lambda rng, n: n, 500, chunk=1)",
    "fc.simulate(lambda rng, n: n, 5000, chunk=1)",
]

IMPORT = "start = perf_counter(); import fastcards"
REFUSAL = """
import fastcards as fc
text = "As, " * 25_000_000
start = perf_counter()
for call in lambda: fc.Deck(packs=10**9), lambda: fc.bulk.deals(10**15), lambda: fc.Hand(text):
    try:
        call()
    except (fc.CardsError, MemoryError):
        continue
    raise SystemExit("it was not refused")
"""
CTRL_C = """
import os, signal, threading, fastcards.bulk
def interrupt():
    global start
    start = perf_counter()
    os.kill(os.getpid(), signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.1, interrupt).start()
try:
    fastcards.bulk.shuffles(10**8, packs=100, top=1)
except KeyboardInterrupt:
    pass
"""
# Each program, which sets `start` when the wait begins, and its goal in milliseconds.
WAITS = {
    "`import fastcards`": (IMPORT, 30),
    "Refusing `packs=10**9`, `n=10**15` and 100 MB of text, loading NumPy too": (REFUSAL, 1000),
    "From Ctrl-C to the end of a bulk call": (CTRL_C, 1000),
}


@pytest.mark.parametrize("call", MEMORY)
def test_memory(benchmark: Any, notes: Any, call: str) -> None:
    names: dict[str, Any] = {"fc": fc}
    exec(SETUP, names)
    # A first call, so that the imports and tables of first use are not counted.
    benchmark.pedantic(eval, [call, names])
    tracemalloc.start()
    result = eval(call, names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = 0 if "out=" in call else getattr(result, "nbytes", 0)
    notes.memory.append(Memory(call, result_bytes=size, extra_bytes=peak - size))


@pytest.mark.parametrize("name", WAITS)
def test_wait(benchmark: Any, notes: Any, tmp_path: Path, name: str, lap: int) -> None:
    program, goal_ms = WAITS[name]
    program = f"from time import perf_counter\n{program}\nprint(perf_counter() - start)"
    # The first run compiles the bytecode, as installing does.
    env = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path.parent / "bytecode")}
    benchmark.pedantic(script, [program], {"env": env})
    ms = 1000 * float(script(program, env=env).stdout)
    notes.waits.append(Wait(name, ms, goal_ms))
