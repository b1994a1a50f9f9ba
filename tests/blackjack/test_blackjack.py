import pickle
from itertools import product

import pytest
from helpers import STANDARD
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc
from fastcards import blackjack


@given(st.lists(st.sampled_from(list(STANDARD)) | st.just(fc.Card("Ad")), max_size=9))
def test_totals_against_trying_each_ace_both_ways(hand):
    options = [(1, 11) if card.rank == 14 else (min(card.rank, 10),) for card in hand]
    totals = [sum(choice) for choice in product(*options)]
    best = max([total for total in totals if total <= 21], default=min(totals))
    for form in hand, fc.CardList(hand), list(map(str, hand)):
        total = blackjack.total(form)
        assert (total.value, total.soft, total.bust) == (best, best > min(totals), best > 21)


def test_soft_totals_and_naturals():
    assert blackjack.total("As Ad 9c") == (21, True)
    assert blackjack.is_natural("As Kd") and blackjack.is_natural(["Tc", "Ah"])
    assert not (blackjack.is_natural("As Ad 9c") or blackjack.is_natural("Ks Qd"))
    with pytest.raises(ValueError, match="no jokers: JK"):
        blackjack.total([fc.Card("As"), fc.Card("JK")])


def test_counts_follow_the_cards_dealt():
    shoe = fc.Shoe(2, burn=4, rng=1)
    seen = shoe.deal(74)
    hi_lo = sum((card.rank <= 6) - (card.rank >= 10) for card in seen)
    assert blackjack.running_count(shoe) == blackjack.running_count(seen) == hi_lo != 0
    assert blackjack.true_count(shoe) == 2 * hi_lo
    shoe.reset()
    assert blackjack.running_count(shoe) == 0


def test_hi_lo_pickles_and_can_be_a_start_for_other_tags():
    assert pickle.loads(pickle.dumps(blackjack.HI_LO)) is blackjack.HI_LO
    assert blackjack.running_count("7c 2c Ks", {**blackjack.HI_LO, 7: 1}) == 1


def test_own_tags():
    shoe = fc.Shoe.stacked("5c 5d Kh As 2c")
    shoe.deal(5)
    assert blackjack.running_count(shoe, {5: 2, "T": -300}) == -296
    assert blackjack.running_count("5c 5d Kh As 2c", {5: 1.5, "T": -1, "A": -0.25}) == 1.75


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: blackjack.running_count(fc.Deck()), "no record"),
        (lambda: blackjack.running_count("As", {"B": 1}), "ranks"),
        (lambda: blackjack.running_count("As", {5: "1"}), "number"),
        (lambda: blackjack.running_count("As", {10: 1, "T": 2}), "two values"),
        (lambda: blackjack.true_count("As"), "Shoe"),
        (lambda: blackjack.true_count(fc.Shoe(1, burn=52)), "empty"),
    ],
)
def test_bad_counts(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


def test_totals_compare_by_their_value():
    soft, hard = blackjack.total("A 7"), blackjack.total("T 8")
    assert soft == hard == 18 and soft <= hard and soft >= hard
    assert not (soft != hard or soft > hard or hard < soft)
    assert 17 < soft < blackjack.total("T 9") <= 19
    assert blackjack.total("A K") == 21
    assert soft == (18, True) != hard
    chart = {soft: "hit", hard: "stand"}
    assert (chart[soft], chart[hard], chart[18, True]) == ("hit", "stand", "hit")


def test_ranks_and_counts_of_ranks_are_cards_here():
    assert blackjack.total([fc.Rank.TEN, fc.Rank.SIX]).value == 16
    assert blackjack.total({"A": 2, "9": 1}).value == 21
    assert blackjack.running_count({fc.Rank.FIVE: 3, "K": 1}) == 2


def test_an_eleven_that_may_be_the_ace_is_refused():
    assert blackjack.running_count("As Js", {10: -1, fc.Rank.JACK: -1}) == -1
    with pytest.raises(fc.BadValueError, match="write 'A' or 'J'"):
        blackjack.running_count("As", {10: -1, 11: -1})
    assert blackjack.running_count("As Js", {11: -1, "A": -2}) == -3
    assert blackjack.running_count("As Js", dict.fromkeys(range(10, 14), -1)) == -1
