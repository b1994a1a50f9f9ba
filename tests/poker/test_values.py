import pickle

import numpy as np
import pytest
from helpers import by_backend

import fastcards as fc
from fastcards import bulk, poker
from fastcards.combos import Combinations

# The standard tables of poker frequencies, from straight flush down, and the distinct values
FIVE = [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540], 7462
SEVEN = [41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460], 4824


@pytest.mark.native
@pytest.mark.parametrize(
    ("size", "known"), [(5, FIVE), pytest.param(7, SEVEN, marks=pytest.mark.once)]
)
def test_every_hand(size, known):
    hands, counts, seen = Combinations("standard", size), 0, set()
    for start in range(0, len(hands), 2**16):
        values = np.sort(poker.evaluate_many(hands.masks(start, start + 2**16)))
        firsts = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
        seen.update(values[firsts].tolist())
        counts += np.bincount(poker.categories(values[firsts]), np.diff([*firsts, len(values)]), 9)
    assert (counts[::-1].tolist(), len(seen)) == known


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("deck", ["standard", "euchre"])
def test_the_order_agrees_with_phevaluator(size, deck):
    from phevaluator import evaluate_cards

    codes = bulk.shuffles(by_backend(30_001, 2_001), deck, top=size, rng=1)
    theirs = [-evaluate_cards(*hand) for hand in bulk.to_ints(codes, "phevaluator").tolist()]
    ours = poker.evaluate_many(bulk.from_codes(codes))
    assert (
        np.unique(ours, return_inverse=True)[1] == np.unique(theirs, return_inverse=True)[1]
    ).all()


@pytest.mark.parametrize(
    ("cards", "category", "best", "description"),
    [
        ("As Qd 9c 7h 5s 3d 2c", 0, "As Qd 9c 7h 5s", "ace high"),
        ("6s 6d Ac 9h 2s", 1, "6s 6d Ac 9h 2s", "pair of sixes"),
        ("Js Jd Kc Kh 3s 3d 2c", 2, "Kh Kc Js Jd 3s", "two pair, kings and jacks"),
        ("2s 2d 2c Kh 9s 7d", 3, "2s 2d 2c Kh 9s", "three of a kind, twos"),
        ("As 2d 3c 4h 5s Kd Kc", 4, "5s 4h 3c 2d As", "straight, five high"),
        ("9c Th Jh Qh Kh 2h 3h", 5, "Kh Qh Jh Th 3h", "flush, king high"),
        ("9s 9d 9c 4h 4s 4d Ac", 6, "9s 9d 9c 4s 4h", "full house, nines full of fours"),
        ("8s 8d 8c 8h 2s 2d 3c", 7, "8s 8h 8d 8c 3c", "four of a kind, eights"),
        ("Ad 2d 3d 4d 5d 6s Kd", 8, "5d 4d 3d 2d Ad", "straight flush, five high"),
        ("As Ks Qs Js Ts 9s", 8, "As Ks Qs Js Ts", "royal flush"),
    ],
)
def test_a_value_explains_itself(cards, category, best, description):
    value = poker.evaluate(cards)
    assert (value.category, value.description) == (category, description)
    assert value.best == list(fc.CardList(best))


def test_values_compare_naturally():
    board = "Jd 7h Jc Kh Ks"
    assert poker.evaluate("Ah 8h", board) == poker.evaluate("As Qc", board=board)
    assert (
        poker.evaluate("Qh 8h", board)
        < poker.evaluate("As 2c", board)
        <= poker.evaluate("Js 2c", board)
    )


def test_single_values_match_arrays_and_their_best_five():
    masks = bulk.deals(150, (7, 6, 5), "short", rng=1)
    for mask, number in zip(masks.flat, poker.evaluate_many(masks).flat, strict=True):
        value = poker.evaluate(fc.Hand.from_mask(mask))
        assert int(value) == number == int(poker.evaluate(value.best))
        assert poker.categories(number) == value.category


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("As Ks Qs Js", "not 4"),
        ("As Ks Qs Js Ts 9s 8s 7s", "not 8"),
        ("As Ks Qs Js JK", "without jokers.*JK"),
        ("Ls 2s 3s 4s 5s", "low aces: Ls"),
    ],
)
def test_bad_hands_singly_and_by_row(cards, words):
    with pytest.raises(ValueError, match=words):
        poker.evaluate(cards)
    for row in 0, 40, 98:
        masks = bulk.deals(99, (7,), rng=1)[:, 0]
        masks[row] = fc.Hand(cards).mask
        with pytest.raises(ValueError, match=f"{words}, in row {row}$"):
            poker.evaluate_many(masks)


def test_other_refusals():
    with pytest.raises(fc.DuplicateError, match="As"):
        poker.evaluate("As Kd", "As 2c 3c")
    with pytest.raises(ValueError, match="no value"):
        poker.categories([2**40])


@pytest.mark.parametrize("form", [str, fc.Hand])
@pytest.mark.parametrize("call", [poker.evaluate, poker.Value])
def test_what_looks_like_omaha_needs_its_game_named(form, call):
    hole, board = form("AhKhQhJh"), form("Th2c3d")
    with pytest.raises(fc.BadValueError, match='game="omaha"'):
        call(hole, board=board)
    value = call(hole, board, game="holdem")
    assert value == call(form("AhKhQhJhTh")) == call(hole, form("Th2c"))
    assert pickle.loads(pickle.dumps(value)) == value


def test_a_value_is_not_compared_with_a_category():
    with pytest.raises(fc.BadTypeError, match=r"value\.category"):
        assert fc.poker.evaluate("As Ks 2s Js Ts") == fc.poker.Category.FLUSH
