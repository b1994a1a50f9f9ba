"""A forked child never inherits half of another thread's call."""

import os

import pytest
from helpers import script

FORK_DURING_CHANGES = """
    import os, threading
    import fastcards as fc

    # The list is long, so that most forks come while the other thread is changing it.
    shoe = fc.Shoe(1000, rng=1)
    other = fc.Deck.stacked([], rng=2)
    def census():
        codes = shoe.codes() + other.codes()
        return [codes.count(code) for code in range(64)]
    whole = census()
    running = True

    def change():
        while running:
            shoe.shuffle()
            other.recycle(shoe)
            shoe.recycle(other)
            shoe.cut()
            shoe.sort()

    thread = threading.Thread(target=change)
    thread.start()
    try:
        for _ in range(30):
            if not (child := os.fork()):
                os._exit(census() != whole)
            assert os.waitpid(child, 0)[1] == 0, "the child found cards lost or repeated"
    finally:
        running = False
        thread.join()
"""


@pytest.mark.native
@pytest.mark.once
@pytest.mark.skipif(not hasattr(os, "fork"), reason="the platform cannot fork")
def test_a_child_finds_every_card_of_a_list_that_was_being_changed():
    # Without shortcuts, every call lets go of the GIL.
    script(FORK_DURING_CHANGES, env={"FASTCARDS_SHORTCUTS": "0"})


FORK_AT_EVERY_CALL = """
    import os, signal, sys, threading
    import fastcards as fc
    from fastcards.conditions import hand

    deals = fc.bulk.deals(2, rng=1)
    def use_a_condition(weight, shape):
        ((hand(0).weigh([weight]) > 1) & hand(1).shape(shape)).holds(deals)
    use_a_condition(1, "4333")  # Whatever is imported on first use is imported now.

    # The thread stops at each call into `_conditions`, with any lock that it holds, for a fork.
    stopped, forked, seen = threading.Semaphore(0), threading.Semaphore(0), set()
    def stop(frame, event, _):
        place = frame.f_code, frame.f_back.f_code
        is_ours = any("conditions" in code.co_filename for code in place)
        if is_ours and place not in seen:
            seen.add(place)
            stopped.release()
            forked.acquire()

    running = True
    def work():
        global running
        sys.settrace(stop)
        try:
            use_a_condition(2, "4432")
        finally:
            running = False
            stopped.release()

    threading.Thread(target=work, daemon=True).start()
    while stopped.acquire() and running:
        if not (child := os.fork()):
            signal.alarm(10)
            use_a_condition(3, "5332")
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0, "the child hung"
        forked.release()
    assert len(seen) > 20
"""


@pytest.mark.once
@pytest.mark.skipif(not hasattr(os, "fork"), reason="the platform cannot fork")
def test_a_child_can_use_conditions_whatever_another_thread_was_doing_with_one():
    script(FORK_AT_EVERY_CALL)
