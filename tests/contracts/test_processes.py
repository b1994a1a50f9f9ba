import json
import multiprocessing
import os

import pytest
from helpers import python, script

WORKERS = """
import json, multiprocessing, sys
import fastcards as fc

unseeded, seeded = fc.Rng(), fc.Rng(1)
deck, own_deck = fc.Deck(), fc.Deck(rng=fc.Rng())

def report(queue):
    deck.reset(), own_deck.reset()
    numbers = [rng.below(2**64) for rng in (unseeded, seeded)]
    queue.put([str(fc.deal()), str(deck), str(own_deck), *numbers])

if __name__ == "__main__":
    context = multiprocessing.get_context(sys.argv[1])
    context.set_forkserver_preload(["fastcards"])
    queue = context.SimpleQueue()
    for _ in range(3):
        context.Process(target=report, args=[queue]).start()
    results = [queue.get() for _ in range(3)]
    report(queue)
    print(json.dumps(results + [queue.get()]))
"""

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="the platform cannot fork")


# Importing joblib adds methods of its own, which a new process does not have.
METHODS = [name for name in multiprocessing.get_all_start_methods() if "loky" not in name]


@pytest.mark.parametrize("method", METHODS)
def test_workers_differ_unless_seeded(tmp_path, method):
    (tmp_path / "workers.py").write_text(WORKERS)
    results = json.loads(python(tmp_path / "workers.py", method).stdout)
    assert [len(set(column)) for column in zip(*results, strict=True)] == [4, 4, 4, 4, 1]


@needs_fork
@pytest.mark.parametrize("seed", [None, 1])
def test_children_and_copies_are_seeded_only_if_their_source_is(seed):
    lines = script(f"""
        import copy, os, fastcards as fc
        class Mine(fc.Rng):
            pass
        rng = fc.Rng({seed})
        generators = [
            fc.Rng.from_state(rng.to_state()),
            *rng.spawn(1),
            *rng.spawn(1)[0].spawn(1),
            copy.copy(rng),
            copy.deepcopy(rng),
            copy.deepcopy(Mine({seed})),
            copy.deepcopy(fc.Deck(rng=rng)).rng,
            copy.deepcopy(fc.Pile([1], rng=rng)).rng,
        ]
        if os.fork():
            os.wait()
        print(*[rng.below(2**64) for rng in generators])
    """).stdout.splitlines()
    restored, *others = [a == b for a, b in zip(*map(str.split, lines), strict=True)]
    assert restored
    assert others == [seed is not None] * 7


@needs_fork
def test_forking_while_other_threads_deal():
    script("""
        import os, signal, threading, fastcards as fc
        deck = fc.Deck(packs=4)
        def deal():
            while True:
                deck.reset(), deck.deal(5), fc.deal()
        for _ in range(2):
            threading.Thread(target=deal, daemon=True).start()
        for _ in range(30):
            if not os.fork():
                signal.alarm(20)
                deck.reset(), fc.deal()
                os._exit(len(deck) != 208)
            assert os.wait()[1] == 0
        os._exit(0)
    """)
