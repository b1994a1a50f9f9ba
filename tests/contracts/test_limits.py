"""Input past the limits, leaks and Ctrl-C, each in a process with caps on memory and time."""

import sys

import pytest
from helpers import CAPPED, by_backend, script

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

PAST_THE_LIMITS = """
fc.Deck(packs=10**9); fc.Shoe(10**9); fc.bulk.shuffles(1, packs=10**9); fc.CardList(capacity=10**9)
fc.CardList().fill(10**15); fc.bulk.shuffles(10**15); fc.bulk.deals(10**15); fc.bulk.deals(10**30)
fc.Dealer([fc.Seat()]).deals(10**15); fc.Deck().deal(10**15); fc.Deck().deal_hands(10**15, 0)
fc.Rng().spawn(10**15); fc.poker.equity(['AA', 'KK'], trials=10**15); fc.Hand(text); fc.Card(text)
fc.CardList().extend_text(text); fc.CardList(text[:1_999_998]); fc.Deck(text); fc.Seat(shape=text)
fc.poker.equity([text, 'AA']); fc.bridge.Deal.from_pbn(text); fc.CardList(range(10**15))
fc.Pile(range(10**15)); fc.Pile({1: 10**15}); fc.bulk.permutations(1, 10**15)
range(10**15) * fc.CLUBS; fc.combos.Combinations('standard', 26)[:]
fc.CardList.from_state(fc.CardList().to_state() | {'cards': text})
fc.svg(text); fc.svg(None for _ in range(10**15))
fc.Order().playout(iter(fc.Hand, None)); fc.Order().playout([text])
fc.Order().playout([''], 0, text)
"""


def test_input_past_the_limits_is_refused_under_caps():
    calls = PAST_THE_LIMITS.replace("; ", "\n").strip().splitlines()
    program = """
text = "As, " * 25_000_000
allow(500)
for call in sys.argv[1:]:
    print(call, file=sys.stderr, flush=True)
    allow_a_second()
    try:
        eval(call)
    except (fc.CardsError, MemoryError) as error:
        assert len(str(error)) < 400
        print(call)
"""
    assert script(CAPPED + program, *calls).stdout.splitlines() == calls


def test_dropped_decks_leak_nothing():
    """Under this cap, a million decks cannot keep even the smallest allocation each."""
    program = """
fc.Shoe(1, rng=1).copy()
allow(8)
for n in range(int(sys.argv[1])):
    deck = fc.Deck(shuffled=False) if n % 8 else fc.Shoe(1, rng=fc.Rng()).copy()
    deck.deal(2)
"""
    script(CAPPED + program, by_backend(1_000_000, 20_000))


@pytest.mark.parametrize(
    "call",
    [
        "fc.bulk.shuffles(10**8, packs=1000, top=1, threads=2)",
        "dealer.deals(99, threads=2)",
        "fc.Dealer([fc.Seat()] * 4).distribution(sum(hand(i).losers for i in range(4)))",
        "fc.poker.equity(['random'] * 9, trials=10**12)",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    program = """
from fastcards.conditions import hand

if "dealer" in sys.argv[1]:
    never = hand(0).points * hand(1).losers * hand(2).points * hand(3).losers == 1009  # a prime
    dealer = fc.Dealer([fc.Seat()] * 4, where=never, budget=10**8)

def interrupt():
    allow_a_second()
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
(timer := threading.Timer(0.2, interrupt)).start()
try:
    eval("lambda: " + sys.argv[1])()
except KeyboardInterrupt:
    timer.join()
    print(threading.active_count())
"""
    assert script(CAPPED + program, call).stdout == "1\n"


@pytest.mark.once
def test_many_generators_fit_in_little_memory():
    """A generator that had room to work ahead from the start would need 280 MB here."""
    program = "allow(100)\nprint(len({child.below(2**32) > 0 for child in fc.Rng(1).spawn(10**5)}))"
    assert script(CAPPED + program).stdout == "1\n"
