"""Wild cards, short hands and the ranks of a value."""

import pickle
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from helpers import by_backend

import fastcards as fc
from fastcards import bulk, poker
from fastcards.combos import Combinations
from fastcards.poker._backend import twin as twin
from fastcards.poker._backend.records import GAMES

BOTH_GAMES = pytest.mark.parametrize("game", GAMES[:2], ids=lambda game: game.name)
JOKERS = fc.Hand(fc.DeckType.TWO_JOKERS.cards) - fc.Hand(fc.DeckType.STANDARD.cards)
# The categories, by the sizes of the groups of one rank
GROUPS = {(2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7, (5,): 9}


def by_the_rules(cards, game):
    """The category and ranks of at most five cards, which may repeat."""
    copies = Counter(card.rank for card in cards)
    ranks = sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True)
    category = GROUPS.get(tuple(copies[rank] for rank in ranks if copies[rank] > 1), 0)
    if len(ranks) == 5:
        is_wheel = ranks[:2] == [14, 9 if game.name == "short_deck" else 5]
        is_straight = is_wheel or ranks[0] - ranks[4] == 4
        is_flush = len({card.suit for card in cards}) == 1
        category = 8 if is_straight and is_flush else 5 if is_flush else 4 if is_straight else 0
        ranks = [*ranks[1:], fc.Rank.LOW_ACE] if is_wheel else ranks
    return category, tuple(ranks)


def by_substitutes(hand, wild, game):
    """Tries every rank for each wild card that plays. Only a natural card's suit can help."""
    wilds = min(len(hand & wild), 5)
    ranks = sorted({card.rank for card in fc.Hand.from_mask(game.deck)})
    found = []
    for kept in combinations(hand - wild, min(len(hand), 5) - wilds):
        choices = [fc.Card(rank, kept[0].suit if kept else fc.SPADES) for rank in ranks]
        for added in combinations_with_replacement(choices, wilds):
            found.append(by_the_rules(kept + added, game))
    flush = 6.5 if game.name == "short_deck" else 5
    return max(found, key=lambda it: (flush if it[0] == 5 else it[0], it[1]))


def random_hands(game, count):
    """Hands of one to seven cards, and the wild cards. Small packs make every category common."""
    rng = random.Random(1)
    deck = sorted(fc.Hand.from_mask(game.deck))
    wild = JOKERS | fc.Hand("7c 7d 7h 7s Ad")
    naturals = [card for card in deck if card not in wild]
    packs = [naturals, naturals[-11:], [card for card in naturals if card.color == deck[0].color]]
    hands = []
    for _ in range(count):
        size = rng.choice([1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7])
        wilds = min(size, rng.choice([0, 1, 1, 1, 2, 2, 3] * 4 + [4, 5, 6, 7]))
        cards = rng.sample(sorted(wild), wilds) + rng.sample(rng.choice(packs), size - wilds)
        hands.append(fc.Hand(cards))
    return hands, wild


@pytest.mark.native
def test_every_hand_with_deuces_wild():
    # The standard table for Deuces Wild video poker, regrouped by the best hand
    known = [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672]
    hands = Combinations("standard", 5)
    values = poker.evaluate_many(hands.masks(0, len(hands)), wild=fc.Rank.TWO)
    assert np.bincount(poker.categories(values)).tolist() == known


@BOTH_GAMES
def test_random_hands_against_every_substitute(game):
    hands, wild = random_hands(game, 200)
    numbers = poker.evaluate_many(hands, game=game.name, wild=wild, partial=True)
    for hand, number in zip(hands, numbers, strict=True):
        value = poker.evaluate(hand, game=game.name, wild=wild, partial=True)
        expected = by_substitutes(hand, wild, game)
        assert (value.category, value.ranks) == expected == by_the_rules(value.best, game), hand
        assert int(value) == number and poker.categories(number) == value.category
        stand_ins = Counter(value.best) - Counter(hand - wild)
        assert stand_ins.total() == value.description.count(" as ") <= len(hand & wild)
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy), repr(copy)) == (value, hash(value), repr(value))


@pytest.mark.native
@BOTH_GAMES
def test_the_twin_agrees(game):
    hands, wild = random_hands(game, 4001)
    expected = [twin.wild_value(game.number, hand.mask, 0, wild.mask, 1) for hand in hands]
    assert poker.evaluate_many(hands, game=game.name, wild=wild, partial=True).tolist() == expected


@BOTH_GAMES
def test_hands_without_a_wild_card_keep_their_numbers(game):
    deck = fc.Hand.from_mask(game.deck)
    holes, boards = bulk.deals(by_backend(50_001, 501), [2, 5], deck, rng=1).T
    plain = poker.evaluate_many(holes, boards, game=game.name)
    assert (poker.evaluate_many(holes, boards, game=game.name, wild="JK") == plain).all()


@pytest.mark.parametrize(
    "wild",
    [fc.Rank.TWO, "2", "2c", ["2", "JK"], fc.CLUBS, "deuces", "9, 2 JK", "2 clubs", ("6", "2")],
)
def test_a_wild_card_says_what_it_stands_for(wild):
    value = poker.Value("Ah 2c", "Kh Jh Th", wild=wild)
    assert repr(value) == "<royal flush (2c as Qh): Ah Kh Qh Jh Th>"
    assert {value} == {poker.evaluate("As Ks Qs Js Ts")}
    assert value < poker.evaluate("3s 3h 3d 3c 2c", wild="2")


@pytest.mark.parametrize("wild", ["2♠", "2S", fc.Card("2s"), "2s 2h", ["2s", "2h"], "2 of spades"])
def test_one_wild_card_is_not_its_rank(wild):
    assert poker.evaluate("Ah Kh 2c Jh Th", wild=wild).description == "ace high"
    assert poker.evaluate("Ah Kh 2s Jh Th", wild=wild).description == "royal flush (2s as Qh)"


@pytest.mark.parametrize("wild", ["2s", "2's", "2s, 9s", "2s JK", ["2s"], {"2s"}, ("JK", "2s")])
def test_a_spade_that_may_be_a_plural_is_refused(wild):
    hand = fc.Hand("Ah Kh 2c Jh Th")
    poker.evaluate(hand, wild=["2s", "2h"])  # This must not settle what "2s" means.
    for call in poker.evaluate, poker.Value, poker.evaluate_many:
        with pytest.raises(fc.BadValueError, match=r'ambiguous: write "2" .* "2♠"'):
            call(hand, wild=wild)


@pytest.mark.parametrize("wild", ["joker", "Jokers", "deuces, jokers", ["joker"], {"2", "joker"}])
def test_the_word_joker_is_both(wild):
    for _ in range(2):  # The second call finds the text remembered.
        assert poker.evaluate("Ah Kh Qh JK JR", wild=wild).category == poker.Category.STRAIGHT_FLUSH


@pytest.mark.parametrize(
    ("wild", "other"), [("JK", "JR"), ("black joker", "JR"), ("red joker", "JK")]
)
def test_one_joker_can_be_named(wild, other):
    with pytest.raises(fc.BadValueError, match=f"wild=.*: {other}$"):
        poker.evaluate("Ah Kh Qh JK JR", wild=wild)


def test_one_board_as_text_serves_every_row():
    holes = [fc.Hand("As Ad"), fc.Hand("2c Kd")]
    expected = [int(poker.evaluate(hole, "Kc 7h 2d", wild="2")) for hole in holes]
    assert poker.evaluate_many(holes, "Kc 7h 2d", wild="2").tolist() == expected


def test_a_missing_card_loses_to_any_card():
    rising = ["2c", "Kc Qc Jc Tc", "Ac", "Qd Qc", "Qd Qc 5s", "Qd Qc 5s 3c 2c", "Qd Qc 6s"]
    values = [poker.evaluate(cards, partial=True) for cards in rising]
    assert all(low < high for low, high in combinations(values, 2))


def test_ranks_in_lowball():
    assert poker.evaluate("Ac 2d 3h 4s 7c Kd", game="razz").ranks == (7, 4, 3, 2, fc.Rank.LOW_ACE)


@pytest.mark.parametrize(
    ("cards", "options", "words"),
    [
        ("As Ks Qs JK", {"wild": "JK"}, "5 to 7 cards, not 4"),
        ("", {"partial": True}, "1 to 7 cards, not 0"),
        ("As Ks Qs Js 2s 2h 2d 2c", {"wild": "2"}, "not 8"),
        ("As Ks Qs 2s JK", {"wild": "2"}, "wild=.*JK"),
        ("As Ks Qs 2s JK", {}, "wild=.*JK"),
        ("As Ks Qs", {}, "partial=True.*not 3"),
        ("As Ks Qs 2s JK", {"wild": "JK", "game": "short_deck"}, "no twos.*2s"),
    ],
)
def test_bad_hands_singly_and_by_row(cards, options, words):
    with pytest.raises(fc.BadValueError, match=words):
        poker.evaluate(cards, **options)
    for row in 3, 98:
        masks = [fc.Hand("As Ks Qs Js 9c").mask] * 99
        masks[row] = fc.Hand(cards).mask
        with pytest.raises(fc.BadValueError, match=f"{words}.*in row {row}$"):
            poker.evaluate_many(masks, **options)


def test_a_wild_card_cannot_be_given_twice():
    with pytest.raises(fc.DuplicateError, match="2c"):
        poker.evaluate("2c As", "2c Ks Qs Js", wild="2")


@pytest.mark.parametrize("game", [game.name for game in GAMES[2:]])
@pytest.mark.parametrize(("option", "value"), [("wild", "2"), ("partial", True)])
def test_other_games_are_refused_by_name(game, option, value):
    for call in poker.evaluate, poker.evaluate_many:
        with pytest.raises(fc.BadValueError, match=f"{option}=.*not {game}"):
            call([], game=game, **{option: value})
