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
