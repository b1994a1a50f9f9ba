"""Playouts, and games played in bulk."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from helpers import assert_fits, by_backend, script
from reference import Reference

import fastcards as fc
from fastcards import bulk

SPADES = fc.Order(trump="s")
EUCHRE = fc.Order("9TJQKA", trump="h", high_trumps="JK Jh Jd")
GRAND = fc.Order("789QKTA", high_trumps="Jc Js Jh Jd")
EVERY_CODE = fc.Order(range(1, 15), high_trumps=[fc.Card.from_code(c) for c in (0, 15, 63, 48)])
ORDERS = [SPADES, EUCHRE, GRAND, EVERY_CODE]


def cards_in(order):
    return fc.Hand({card for suit in [*fc.Suit, None] for card in order.cards_of(suit)})


def masks_of(hands):
    return [fc.Hand(hand).mask for hand in hands]


def cards(codes):
    return [fc.Card.from_code(code) for code in codes]


def position(order, seats, played, chance):
    """Hands of a random size, a leader and a trick."""
    deck = cards_in(order)
    hands = list(fc.deal([chance.randint(1, len(deck) // seats)] * seats, deck, chance))
    leader, trick = chance.randrange(seats), []
    for turn in range(played):
        seat = (leader + turn) % seats
        trick.append(hands[seat].choice(chance))
        hands[seat] -= trick[-1]
    return hands, leader, trick


def by_reference(reference, row, order, hands, leader, trick):
    won = reference.playout(
        row,
        [hand.codes() for hand in hands],
        leader,
        [card.code for card in trick],
        lambda hand, led: order.playable(cards(hand), fc.Card.from_code(led)).codes(),
        lambda codes: order.winner(cards(codes)),
    )
    return masks_of(map(cards, won))


# Playouts -----------------------------------------------------------------------------------------


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("seats", "played"), [(1, 0), (2, 1), (3, 3), (4, 0), (4, 2), (25, 7)])
def test_one_playout_and_many_follow_the_stated_rule(order, seats, played):
    chance = random.Random(seats)
    games = [position(order, seats, played, chance) for _ in range(19)]
    expected = [by_reference(Reference(5), row, order, *game) for row, game in enumerate(games)]
    one, many = fc.Rng(5), fc.Rng(5)
    assert [masks_of(order.playout(*game, rng=one)) for game in games] == expected
    hands, leaders, tricks = zip(*games, strict=True)
    assert order.playout_many(hands, leaders, tricks, rng=many).tolist() == expected
    assert one.to_state() == many.to_state()


def test_a_biased_word_is_replaced_by_a_spare():
    row = 12_312_151  # A search found that its first word is biased for a die of 26 sides.
    hands, reference = fc.deal([26, 26], rng=1), Reference(5)
    expected = by_reference(reference, row, SPADES, hands, 0, [])
    assert reference.rejections == 1
    one, many = fc.Rng(5), fc.Rng(5)
    one.skip(row)
    many.skip(row - 1)
    assert masks_of(SPADES.playout(hands, rng=one)) == expected
    assert SPADES.playout_many([hands] * 3, rng=many)[1].tolist() == expected


def exact_odds(order, hands, leader, trick, won):
    """The chance of each whole result, by trying every line of play."""
    if len(trick) == len(hands):
        leader = (leader + order.winner(trick)) % len(hands)
        won = tuple(mask | fc.Hand(trick).mask * (seat == leader) for seat, mask in enumerate(won))
        return exact_odds(order, hands, leader, [], won) if hands[leader] else {won: 1}
    seat, odds = (leader + len(trick)) % len(hands), Counter()
    legal = order.playable(hands[seat], trick[0] if trick else None)
    for card in legal:
        rest = [hand - card for hand in hands]
        for result, chance in exact_odds(order, rest, leader, [*trick, card], won).items():
            odds[result] += Fraction(chance, len(legal))
    return odds


@pytest.mark.parametrize(
    ("order", "hands", "leader", "trick"),
    [
        (SPADES, ["Ah 2h 3c", "Kh 2s 4c", "5c 6c 3s"], 1, ""),
        (EUCHRE, ["Jd Ad 9c", "9h Tc Kd", "JK Qd", "Ac 9d"], 2, "Ks 9s"),
    ],
)
def test_whole_results_have_the_odds_of_brute_force(order, hands, leader, trick):
    hands = list(map(fc.Hand, hands))
    odds = exact_odds(order, hands, leader, list(fc.CardList(trick)), (0,) * len(hands))
    assert len(odds) > 10
    games = np.tile(np.array(masks_of(hands), np.uint64), (by_backend(50_000, 5000), 1))
    won = order.playout_many(games, leader, trick, rng=1)
    assert_fits(map(tuple, won.tolist()), {result: float(p) for result, p in odds.items()})


def test_threads_layout_and_out_change_no_card():
    deals = bulk.deals(by_backend(20_000, 50), rng=1)
    won = SPADES.playout_many(deals, rng=2, threads=1)
    assert (SPADES.playout_many(np.asfortranarray(deals), rng=2, threads=2) == won).all()
    assert SPADES.playout_many(deals, rng=2, out=deals) is deals
    assert (deals == won).all()


def test_finished_games_and_no_games():
    assert SPADES.playout(["", ""]) == (fc.Hand(), fc.Hand())
    assert SPADES.playout(["", ""], 1, "Ah 2s") == (fc.Hand("Ah 2s"), fc.Hand())
    assert SPADES.playout_many(bulk.deals(0)).shape == (0, 4)
    assert SPADES.playable_many([], []).shape == bulk.choice([]).shape == bulk.bit([]).shape == (0,)
    assert SPADES.winner_many(np.empty((0, 4), np.uint8)).shape == (0,)


@pytest.mark.parametrize(
    ("hands", "leader", "trick", "error", "cause"),
    [
        (["As Kd", "As 2c"], 0, "", fc.DuplicateError, "As is in hand 0 and again in hand 1"),
        (["As", "Kd 2c"], 0, "As", fc.DuplicateError, "As is in the trick and again in hand 0"),
        (["", ""], 0, "As As", fc.DuplicateError, "As is in the trick and again in the trick"),
        (["As", "Kd 2c"], 0, "", fc.BadValueError, r"\[1, 2\] cards, but they must be of one"),
        (["As", "Kd 2c"], 1, "3c", fc.BadValueError, r"less one card for the seats \[1\]"),
        (["As", "JK"], 0, "", fc.NotFoundError, "has no place"),
        (["", "As"], 0, "JK", fc.NotFoundError, "has no place"),
        (["As", "Kd"], 2, "", fc.BadValueError, "leader must be from 0 to 1, not 2"),
        (["As", "Kd"], 0.5, "", fc.BadTypeError, "leader must be"),
        (["As", "Kd"], 0, "2c 3c 4c", fc.BadValueError, "only 2 seats"),
        (["", ""], 0, fc.Hand("2c 3c"), fc.BadTypeError, "no order of play"),
        ([], 0, "", fc.BadValueError, "from 1 to 64 hands"),
        ([""] * 65, 0, "", fc.BadValueError, "from 1 to 64 hands"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(hands, leader, trick, error, cause):
    rng = fc.Rng(1)
    with pytest.raises(error, match=cause):
        SPADES.playout(hands, leader, trick, rng=rng)
    with pytest.raises(error, match=cause):
        SPADES.playout_many([masks_of(hands)], leader, trick, rng=rng)
    assert rng.to_state() == fc.Rng(1).to_state()


def test_a_late_bad_row_is_named_and_nothing_changes():
    rng, deals = fc.Rng(1), bulk.deals(17_000, [1, 1], rng=1)
    deals[-1] = 1
    out = np.zeros_like(deals)
    for call in (
        lambda: SPADES.playout_many(deals, rng=rng, out=out),
        lambda: SPADES.playable_many(deals[:, 0], None),
        lambda: SPADES.winner_many(bulk.to_codes(deals)[..., 0]),
    ):
        with pytest.raises(fc.NotFoundError, match="in row 16999, "):
            call()
    deals[-1] = 0
    with pytest.raises(fc.OutOfCardsError, match="empty hand in row 16999, column 0"):
        bulk.choice(deals, rng=rng)
    assert not out.any()
    assert rng.to_state() == fc.Rng(1).to_state()


@pytest.mark.once
def test_a_playout_needs_no_numpy():
    program = (
        "import sys, fastcards as fc; fc.Order().playout(fc.deal(), rng=1); print(*sys.modules)"
    )
    assert "numpy" not in script(program).stdout.split()


# A card at a time ---------------------------------------------------------------------------------


@pytest.mark.parametrize("pad", [255, -1, 1000])
def test_choice_is_that_of_each_hand_in_turn(pad):
    masks = np.random.default_rng(1).integers(2**64, size=(3, 200), dtype=np.uint64).T
    masks[::7, 1], masks[1, 0], masks[2, 0] = 0, 2**63, 2**64 - 1
    one, many = fc.Rng(1), fc.Rng(1)
    expected = [fc.Hand.from_mask(mask).choice(one).code if mask else pad for mask in masks.flat]
    codes = bulk.choice(masks, pad=pad, rng=many)
    assert (codes.shape, codes.dtype) == (masks.shape, np.min_scalar_type(pad))
    assert codes.ravel().tolist() == expected
    assert one.to_state() == many.to_state()
    out = np.empty(200, np.uint8)
    assert bulk.choice(masks[:, 0], rng=1, out=out) is out
    assert bulk.contains(masks[:, 0], out).all()


def test_bit():
    assert bulk.bit(np.arange(64, dtype=np.int8)).tolist() == [1 << code for code in range(64)]
    assert bulk.bit(63) == 2**63


@pytest.mark.parametrize("order", ORDERS)
def test_playable_and_winner_agree_with_their_siblings(order):
    hands = bulk.deals(200, [3, 0, 6], cards_in(order), rng=1)
    tricks = bulk.shuffles(200, cards_in(order), packs=2, top=5, rng=2)
    winners = [order.winner(cards(trick)) for trick in tricks]
    assert order.winner_many(tricks).tolist() == winners
    assert order.winner_many(tricks.T.copy().T.reshape(2, 100, 5)).ravel().tolist() == winners
    led = [None if row % 3 == 0 else card for row, card in enumerate(cards(tricks[:, 0]))]
    expected = [
        [order.playable(fc.Hand.from_mask(mask), card).mask for mask in row]
        for row, card in zip(hands, led, strict=True)
    ]
    for none in (-1, 255):
        codes = np.array([none if card is None else card.code for card in led])
        assert order.playable_many(hands, codes[:, None]).tolist() == expected
    assert order.playable_many(hands.T, led).T.tolist() == expected
    assert order.playable_many(hands[1], led[1]).tolist() == expected[1]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: bulk.bit([1, 64]), fc.BadValueError, "64 in row 1.*with a pad"),
        (lambda: bulk.bit(fc.Rank.ACE), fc.BadTypeError, "a Rank is no code"),
        (lambda: SPADES.winner_many([[fc.Rank.ACE] * 2]), fc.BadTypeError, "a Rank is no code"),
        (lambda: bulk.choice([4], pad=5), fc.BadValueError, "could not be told from a card"),
        (lambda: SPADES.playable_many([4, 4], [2, 258]), fc.BadValueError, "258 in row 1"),
        (lambda: SPADES.playable_many([4, 4], [2, 0]), fc.NotFoundError, "in row 1"),
        (lambda: SPADES.playable_many([4, 4], [2, 2, 2]), fc.BadValueError, "do not broadcast"),
        (lambda: SPADES.playable_many([4], fc.HEARTS), fc.BadTypeError, "not a suit"),
        (lambda: SPADES.winner_many([[2, 3], [4, -1]]), fc.BadValueError, "-1 in row 1, column 1"),
        (lambda: SPADES.winner_many([[], []]), fc.BadValueError, "from 1 to 64, not 0"),
        (lambda: SPADES.playout_many([4, 8]), fc.BadValueError, r"\(games, seats\)"),
        (lambda: SPADES.playout_many([[4, 8]], [0, 1]), fc.BadValueError, "one leader for all"),
        (lambda: SPADES.playout(fc.Hand("As Kd")), fc.BadTypeError, "a hand for each seat"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_arrays_refuse_what_single_calls_refuse():
    with pytest.raises(fc.BadTypeError, match="no order of play"):
        fc.Order().winner_many([fc.Hand("Ks 2c")])
    with pytest.raises(fc.BadTypeError, match="rank"):
        fc.Order().playable_many([fc.Hand("2c Ah")], fc.Rank.ACE)


def test_bit_takes_cards_too():
    assert fc.bulk.bit([fc.Card("2c"), "3c"]).tolist() == [4, 8]
