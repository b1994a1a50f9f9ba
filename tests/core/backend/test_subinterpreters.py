"""The library works in sub-interpreters that share the GIL, as those of mod_wsgi do."""

import pytest
from helpers import ROOT, script

CREATE = """
    import sys
    if sys.version_info >= (3, 13):
        import _interpreters as interpreters
        def create():
            return interpreters.create("legacy")
    else:
        import _xxsubinterpreters as interpreters
        def create():
            return interpreters.create(isolated=False)
"""

IN_TURN = '''
    PLAY = """if True:
        import fastcards as fc
        from fastcards import blackjack, poker
        deck, shoe = fc.Deck(rng=1), fc.Shoe(6, rng=2)
        hand = fc.Hand(deck.deal(5))
        assert type(deck.draw()) is fc.Card
        dealer = fc.Dealer([fc.Seat(5, has="As")])
        odds = poker.equity(["AhKh", "QsQd"], board="2c3d4h5s")
        print(hand, poker.evaluate(hand), blackjack.total(shoe.deal(2)), dealer.deal(3), odds.wins,
              flush=True)
    """

    def play(interpreter):
        failure = interpreters.run_string(interpreter, PLAY)  # before 3.13, this raises
        assert failure is None, failure

    # The first to import the library is destroyed. Then each outlives the one before it.
    older = create()
    play(older)
    for _ in range(2):
        newer = create()
        play(newer)
        interpreters.destroy(older)
        play(newer)
        older = newer
    exec(PLAY)
    interpreters.destroy(older)
    exec(PLAY)
'''


@pytest.mark.once
@pytest.mark.parametrize("shortcuts", ["1", "0"])
def test_interpreters_come_and_go_and_all_get_the_same_cards(shortcuts):
    lines = script(CREATE + IN_TURN, env={"FASTCARDS_SHORTCUTS": shortcuts}).stdout.splitlines()
    assert lines == [lines[-1]] * 7


@pytest.mark.once
@pytest.mark.native
def test_an_interpreter_that_ends_takes_its_classes_with_it():
    """If anything kept the library alive, the class would keep the object that it was given."""
    program = """
    interpreter = create()
    interpreters.run_string(interpreter, '''if True:
        import os, fastcards as fc
        class Witness:
            def __del__(self, write=os.write):
                write(1, b"freed")
        fc.Deck.witness = Witness()
        fc.Deck.kept = fc.Hand("As"), fc.Deck(), fc.Rng(1).to_state()
    ''')
    interpreters.destroy(interpreter)
    """
    assert script(CREATE + program).stdout == "freed"


@pytest.mark.once
def test_no_source_file_escapes_a_character_by_its_name():
    """CPython 3.11 crashes on compiling one, once the first interpreter to do so is gone."""
    sources = (ROOT / "src").rglob("*.py")
    assert [path.name for path in sources if "\\N{" in path.read_text("utf-8")] == []
