"""Each example that is timed plays the same game as the plain Python that it is timed against.

The plain program's shuffles and choices are taken from fastcards, with the example's seed, so all
their statistics must agree exactly. A test of significance would miss small changes of rule.
"""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT

import fastcards as fc

sys.path.append(str(ROOT / "benchmarks"))

import counted_blackjack
import numpy_hearts
import numpy_spades
import ordered_playout
import plain_blackjack
import plain_crazy_eights
import plain_klondike
import plain_playout
from programs import example

pytestmark = pytest.mark.once

SEED = 1
PACK = list(fc.Hand(fc.Deck(shuffled=False)))
NUMBER_OF = {card: number for number, card in enumerate(PACK)}  # 13 * suit + rank


@pytest.fixture
def rng():
    return fc.Rng(SEED)


@pytest.fixture
def play_plain(monkeypatch, rng):
    """Runs a plain program, in which a shuffle puts `shuffled(cards)` in place of the cards."""

    def play(program, games, shuffled):
        def shuffle(cards):
            new_order = shuffled(cards)
            assert sorted(new_order) == sorted(cards)
            cards[:] = new_order

        def choice(cards):
            return sorted(cards)[rng.below(len(cards))]

        generator = SimpleNamespace(shuffle=shuffle, choice=choice)
        monkeypatch.setattr(program, "Random", lambda seed: generator)
        return program.play(games, SEED)

    return play


def test_playout(play_plain, rng):
    def shuffled(_):
        return [NUMBER_OF[card] for hand in fc.deal(rng=rng) for card in hand]

    assert example("trick_playout")["play"](300, SEED) == play_plain(plain_playout, 300, shuffled)


def test_the_playout_with_an_order():
    assert ordered_playout.play(300, SEED) == example("trick_playout")["play"](300, SEED)


def test_crazy_eights(play_plain, rng):
    stock = fc.Deck(rng=rng)

    def shuffled(numbers):
        if len(numbers) == len(PACK):
            stock.reset()
        else:
            stock.copy_from(fc.CardList(PACK[number] for number in numbers))
            stock.shuffle()
        return [NUMBER_OF[card] for card in stock]

    games = example("crazy_eights")["play"](300, SEED)
    assert games == play_plain(plain_crazy_eights, 300, shuffled)
    assert any(game.reshuffles for game in games)


def test_blackjack(play_plain, rng):
    shoe = fc.Shoe(packs=6, rng=rng)

    def shuffled(_):
        ranks = [card.rank for card in [*shoe, *shoe.burned]]
        shoe.reset()
        return [1 if rank == fc.Rank.ACE else min(rank, 10) for rank in ranks]

    edges = counted_blackjack.play(4000, SEED)
    assert edges == play_plain(plain_blackjack, 4000, shuffled)


def test_klondike(play_plain, rng):
    deck, klondike = fc.Deck(rng=rng), example("klondike")

    def shuffled(_):
        deck.reset()
        return [13 * card.suit.value + card.low_rank - 1 for card in deck]

    assert 0 < klondike["play"](200, SEED) == play_plain(plain_klondike, 200, shuffled)


def test_spades(monkeypatch, rng):
    hands = numpy_spades.deal(5, np.random.default_rng(SEED))
    assert (hands.sum(axis=0) == fc.Hand(PACK).mask).all()

    def dice(sides, _):
        return np.array([rng.below(each) for each in sides], np.uint8)

    monkeypatch.setattr(numpy_spades, "deal", lambda n, _: fc.bulk.deals(n, rng=rng).T.copy())
    monkeypatch.setattr(numpy_spades, "dice", dice)
    assert example("spades_in_bulk")["play"](300, SEED) == numpy_spades.play(300, SEED)


def test_hearts_in_numpy_alone_gives_the_same_scores():
    ours, theirs = (numpy_hearts.replay(200, numpy_alone=each)() for each in (False, True))
    assert ours.tolist() == theirs.tolist()
