"""One hand, in each way that bridge players write it."""

import random
from itertools import product

import pytest
from helpers import ALL_CARDS, STANDARD

import fastcards as fc
from fastcards import blackjack
from fastcards._core.cards.hand import holding

pytestmark = pytest.mark.once

SUITS = (fc.SPADES, fc.HEARTS, fc.DIAMONDS, fc.CLUBS)
LABELS = ("SHDC", "♠♥♦♣", "♤♡♢♧", [f"{mark}\ufe0f" for mark in "♠♥♦♣"])
LEFT_OUT = None


def random_hand(rng, cards=STANDARD):
    return fc.Hand(rng.sample(list(cards), rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 13])))


def holdings(hand, ten, between_ranks):
    return [
        between_ranks.join(str(card)[0] for card in reversed(hand & suit)).replace("T", ten)
        for suit in SUITS
    ]


def test_random_hands_by_suit_in_every_style():
    rng = random.Random(1)
    styles = product(
        LABELS,
        ["", " ", ":", ": ", "\t"],
        ["", " ", "-"],
        ["", " ", ", ", ",", "\n", "\r\n", " / "],
        ["-", "\u2014", "--", "", LEFT_OUT],
    )
    for labels, after_label, between_ranks, between_suits, void in styles:
        if between_ranks and not between_suits:
            continue  # "♠A K♥" is two cards, of two suits.
        for _ in range(4):
            hand = random_hand(rng)
            held = holdings(hand, rng.choice(["T", "10"]), between_ranks)
            typed = between_suits.join(
                label + after_label + (ranks or void)
                for label, ranks in zip(labels, held, strict=True)
                if ranks or void is not LEFT_OUT
            )
            typed = rng.choice([str, str.lower])(typed)
            assert fc.Hand(typed) == hand, typed


def test_random_dotted_hands():
    rng = random.Random(2)
    for ten, gap, void, _ in product(["T", "10"], ["", " "], ["", "-"], range(50)):
        hand = random_hand(rng)
        typed = ".".join(ranks or void for ranks in holdings(hand, ten, gap))
        assert fc.Hand(typed) == fc.Hand(f'"{typed.lower()}"\n') == hand, typed


def test_all_that_is_printed_as_a_hand_reads_back():
    rng = random.Random(3)
    for _ in range(200):
        hand = random_hand(rng, ALL_CARDS)
        printed = [format(hand, style) for style in ("ascii", "symbol", "unicode", "name")]
        for typed in [*printed, repr(hand), hand.compact(), hand.compact(symbols=True)]:
            assert fc.Hand(typed) == hand, typed
        hand = random_hand(rng)
        deal = fc.bridge.Deal(hand)
        north, east, *_ = deal.to_pbn().split()
        assert (fc.Hand(north), fc.Hand(north[2:]), fc.Hand(east)) == (hand, hand, fc.Hand())
        for style in "ascii", "symbol":
            lines = format(deal, style).splitlines()
            assert fc.Hand("\n".join(lines[:5])) == fc.Hand("\n".join(lines[1:5])) == hand


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "♠ 3 ♥ J 4 ♦ 8 ♣ -": "3s Jh 4h 8d",
        "♠A K♥Q♦J♣-": "As Ks Qh Jd",
        "S 4 3H-D-C-": "4s 3s",
        "S2JKH73DC4": "2s Js Ks 7h 3h 4c",
        "SK.HQ4.D.C2": "Ks Qh 4h 2c",
        "♣ 2 ♦ 4 3 ♠": "2c 4d 3d",
        "♠ A, K ♥ Q, 10": "As Ks Qh Th",
        "♠ - A ♥ - K ♦ - Q ♣ -": "As Kh Qd",
        "Spades: K 4, Hearts: void, Clubs: J10": "Ks 4s Jc Tc",
        "♠ 3 ♥ J 4 ♦ 8, ace of clubs and JK": "3s Jh 4h 8d Ac JK",
        "AKQ2 J1098 - 65432": "As Ks Qs 2s Jh Th 9h 8h 6c 5c 4c 3c 2c",
        "A K Q\nJ 10 9\n8 7 6\n5 4 3 2\n": "As Ks Qs Jh Th 9h 8d 7d 6d 5c 4c 3c 2c",
        "♠ ♥ ♦ ♣": "",
    }.items(),
)
def test_hands_by_suit(typed, meant):
    assert str(fc.CardList(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "3 ♠ J ♥ 4 ♦": "3s Jh 4d",
        "S3 Jh 4d": "3s Jh 4d",
        "S3 Jh4d5c": "3s Jh 4d 5c",
        "S3 Jh D4 C5": "3s Jh 4d 5c",
        "S3 J H 4d": "3s Jh 4d",
        "♠ 3 J ♠": "3s Js",
        "♠32, J h, 4 d, 5 c": "3s 2s Jh 4d 5c",
        "♠3 10 of hearts ten of clubs": "3s Th Tc",
        "♠ 3 J H": "3s Jh",
        "♠ 3 J hearts ♦4": "3s Jh 4d",
        "clubs-ace": "Ac",
        "spades 3 J hearts": "3s Jh",
        "♣2 JK JR": "2c JK JR",
    }.items(),
)
def test_a_card_that_stands_apart_keeps_its_suit(typed, meant):
    assert str(fc.CardList(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("♠KQxx ♥A", "small card"),
        ("KQxx.A.2.3", "small card"),
        ("KQ.A.2", "four suits"),
        ("KQ.A.2.3.4", "four suits"),
        ("♠", "without a rank"),
        ("SA Kd h", "without a rank"),
        ("♠2-6 ♥3 ♦-", "two cards or a run"),
        ("AK AQ AJ AT", "poker range"),
        ("North", "write a card"),
    ],
)
def test_unclear_hands_say_why(typed, words):
    with pytest.raises(fc.ParseError, match=words):
        fc.Hand(typed)


@pytest.mark.parametrize("typed", ["S" + "A" * 10**6, "♠" + " A" * 10**5], ids=["tight", "spaced"])
def test_a_holding_past_the_limit_is_refused(typed):
    with pytest.raises(fc.FullError):
        fc.CardList(typed)


def test_voids_past_the_limit_are_refused():
    with pytest.raises(fc.ParseError, match="50,000 voids"):
        fc.Hand("♠- " * 50_001)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("A A A 6", (19, True)),
        ("K,7", (17, False)),
        ("a7", (18, True)),
        ("10-6 + 5", (21, False)),
        ("ace and king", (21, True)),
        ("['A', '10', '2']", (13, False)),
        (["A", " 10", "2s", fc.Card("3d")], (16, False)),
        (("k", "seven"), (17, False)),
    ],
)
def test_blackjack_needs_no_suits(typed, total):
    assert blackjack.total(typed) == total


def test_naturals_and_counts_need_no_suits():
    assert blackjack.is_natural("A K") and blackjack.is_natural(["10", "A"])
    assert blackjack.is_natural(iter(["As", "Q"])) and not blackjack.is_natural("7 7 7")
    assert blackjack.running_count("2 3 4 K 8") == blackjack.running_count(iter("234K8")) == 2


@pytest.mark.parametrize("typed", ["A 1", "11 5", "66", "A JK", "K -7", "A x", ["A 5", "2"]])
def test_blackjack_refuses_what_may_not_be_ranks(typed):
    with pytest.raises(fc.ParseError):
        blackjack.total(typed)


@pytest.mark.once
def test_every_holding_is_written_from_high_to_low():
    all_spades = [rank + "s" for rank in "AKQJT98765432"]
    for held in range(1 << 13):
        spades = [card for place, card in enumerate(all_spades) if held >> place & 1]
        letters = "".join(card[0] for card in spades)
        assert holding(fc.Hand([*spades, "Ah"]).mask, fc.SPADES.value) == letters
