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


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_differ_unless_seeded(tmp_path, method):
    (tmp_path / "workers.py").write_text(WORKERS)
    results = json.loads(python(tmp_path / "workers.py", method).stdout)
    assert [len(set(column)) for column in zip(*results, strict=True)] == [4, 4, 4, 4, 1]


@needs_fork
def test_restored_and_spawned_generators_count_as_seeded():
    lines = script("""
        import copy, os, fastcards as fc
        generators = [*fc.Rng().spawn(1), copy.deepcopy(fc.Rng())]
        if os.fork():
            os.wait()
        print([rng.below(2**64) for rng in generators])
    """).stdout.splitlines()
    assert lines == [lines[0]] * 2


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
