"""C memory lives as long as any object can reach it, and no longer.

A program that might corrupt the heap runs in an interpreter of its own.
"""

import gc
import os
import weakref

import pytest
from helpers import script

import fastcards as fc

pytestmark = pytest.mark.native

# glibc then fills memory as it is freed, and Python's own allocator does the same. The
# sanitizer run has chosen an allocator already.
SPOIL_FREED_MEMORY = {"MALLOC_PERTURB_": "165", "PYTHONMALLOC": os.getenv("PYTHONMALLOC", "debug")}


def output_of(program):
    done = script(program, env=SPOIL_FREED_MEMORY)
    assert done.stderr == ""  # An error in a finalizer is only printed.
    return done.stdout.split()


def test_a_generator_in_a_cycle_may_reset_its_deck_as_it_is_collected():
    assert output_of("""
        import gc, fastcards as fc

        orders = []

        class Table:
            def __init__(self):
                self.deck = fc.Deck(rng=1)
                self.game = self.play()
                next(self.game)

            def play(self):
                try:
                    yield self.deck.draw()
                finally:
                    self.deck.reset()
                    orders.append(str(self.deck))

        tables = [Table() for _ in range(1000)]
        del tables
        gc.collect()
        expected = fc.Deck(rng=1)
        expected.reset()
        print(orders.count(str(expected)))
    """) == ["1000"]


def test_a_finalizer_in_a_cycle_may_save_its_generator():
    assert output_of("""
        import gc, fastcards as fc

        states = []

        class Saver:
            def __init__(self, rng):
                self.rng, self.cycle = rng, self

            def __del__(self):
                states.append(self.rng.to_state())

        savers = [Saver(rng) for rng in [fc.Rng(1) for _ in range(1000)]]
        del savers
        gc.collect()
        print(states.count(fc.Rng(1).to_state()))
    """) == ["1000"]


def test_a_shoe_that_a_finalizer_brings_back_still_deals():
    assert output_of("""
        import gc, fastcards as fc

        rescued = []

        class Rescuer:
            def __init__(self, shoe):
                self.shoe, self.cycle = shoe, self

            def __del__(self):
                rescued.append(self.shoe)

        def play(shoe):
            shoe.reset()
            return shoe.deal(5), shoe.to_state()

        rescuers = [Rescuer(shoe) for shoe in [fc.Shoe(1, rng=1) for _ in range(100)]]
        del rescuers
        gc.collect()
        gc.collect()
        print([play(shoe) for shoe in rescued].count(play(fc.Shoe(1, rng=1))))
    """) == ["100"]


def test_a_finalizer_may_deal_as_the_interpreter_exits():
    first, last = output_of("""
        import fastcards as fc

        class Table:
            def __init__(self):
                self.deck, self.hand, self.cycle = fc.Deck(rng=1), fc.Hand("As Kd"), self

            def __del__(self):
                self.deck.reset()
                print(",".join(map(str, [*self.deck.deal(5), *self.hand])))

        table = Table()
        other = Table()
        del other.cycle, other
    """)
    assert first == last


def test_a_cycle_through_a_deck_and_its_generator_is_collected():
    class Seeded(fc.Rng):
        pass

    rng = Seeded(1)
    rng.deck = fc.Deck(rng=rng)
    references = [weakref.ref(rng), weakref.ref(rng.deck)]
    del rng
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_a_pointer_for_cffi_outlives_its_holder():
    assert output_of("""
        import gc, fastcards as fc
        from fastcards._core.backend import core

        class Table(fc.Deck):
            pass

        lists = [kind(packs=packs)._list for kind in (fc.Deck, Table) for packs in (1, 9)]
        generator = fc.Rng(1)._generator
        del Table
        gc.collect()
        print(*map(core.list_length, lists), core.rng_below(generator, 999) == fc.Rng(1).below(999))
    """) == ["52", "468", "52", "468", "True"]


# Each of these makes the program's globals reachable from one of our classes.
LINKS_TO_THE_PROGRAM = [
    "fc.Deck.burn = lambda self: None",
    "fc.Hand.best = fc.poker.Value.best_of = lambda self: None",
    "typing.Optional[Saver]",
]


@pytest.mark.once
@pytest.mark.parametrize("shortcuts", ["1", "0"])
@pytest.mark.parametrize("link", LINKS_TO_THE_PROGRAM)
def test_a_program_is_finalized_whatever_of_ours_is_alive_at_exit(link, shortcuts, tmp_path):
    program = f"""
        import os, sys, typing, fastcards as fc

        class Saver:
            def __del__(self, write=os.write):
                write(1, b"finalized")

        {link}
        hand, deck, rng = fc.Hand("As Ks Qs Js Ts"), fc.Shoe(), fc.Rng(1)
        alive = [hand | hand, iter(hand), iter(deck), deck[:5], fc.poker.evaluate(hand), hand[0]]
        alive += [fc.Order(), fc.Rng(2)._generator, fc.Deck()._list, deck.to_state(), deck.draw]
        file, saver = open(sys.argv[1], "w"), Saver()
        file.write("whole")
    """
    done = script(program, tmp_path / "log", env={"FASTCARDS_SHORTCUTS": shortcuts})
    assert (done.stdout, (tmp_path / "log").read_text()) == ("finalized", "whole")
