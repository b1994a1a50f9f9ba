"""Hands with the rank letters of other languages are read rightly or refused."""

import random
import re
from itertools import product

import pytest
from helpers import STANDARD

import fastcards as fc

pytestmark = pytest.mark.once

ENGLISH = "AKQJ"
LANGUAGES = {"German": "AKDB", "Dutch": "AHVB", "French": "ARDV"}
SUITS = (fc.SPADES, fc.HEARTS, fc.DIAMONDS, fc.CLUBS)
NAMES = ("Spades ", "Hearts ", "Diamonds ", "Clubs ")
LEFT_OUT = None


def holdings(hand, honours, ten):
    letters = dict(zip("AKQJT", [*honours, ten], strict=True))
    ranks = ([str(card)[0] for card in reversed(hand & suit)] for suit in SUITS)
    return [[letters.get(rank, rank) for rank in held] for held in ranks]


def by_suit(labels, after_label, between_ranks, between_suits, void):
    return lambda held: between_suits.join(
        label + after_label + (between_ranks.join(ranks) or void)
        for label, ranks in zip(labels, held, strict=True)
        if ranks or void is not LEFT_OUT
    )


def by_card(labels, form, between):
    return lambda held: between.join(
        form.format(rank=rank, suit=label.strip())
        for label, ranks in zip(labels, held, strict=True)
        for rank in ranks
    )


def unlabelled(between_ranks, between_suits, void):
    return lambda held: between_suits.join(between_ranks.join(ranks) or void for ranks in held)


def styles_by_suit(all_labels, after_labels):
    parts = all_labels, after_labels, ["", " ", "-"], ["", " ", ", ", "\n"]
    return [
        by_suit(labels, after_label, between_ranks, between_suits, void)
        for labels, after_label, between_ranks, between_suits in product(*parts)
        for void in ("-", "void", "", LEFT_OUT)
        if between_suits or not (between_ranks or labels is NAMES or void == "void")
    ]


def styles_by_card(all_labels, forms):
    return [by_card(*parts) for parts in product(all_labels, forms, ["", " ", ", ", "\n"])]


MARKED = [
    *styles_by_suit(["♠♥♦♣", "♤♡♢♧", NAMES], ["", " ", ": "]),
    *styles_by_suit(["SHDC"], [":", ": "]),
    *styles_by_card(["♠♥♦♣"], ["{suit}{rank}"]),
    *styles_by_card(["shdc", "♠♥♦♣"], ["{rank}{suit}", "{rank} {suit} "]),
    *styles_by_card([NAMES], ["{rank} of {suit} "]),
    *(unlabelled(gap, ".", void) for gap, void in product(["", " "], ["", "-"])),
]
FOR_13_CARDS = [unlabelled("", " ", "-"), unlabelled("", "\n", "-"), unlabelled(" ", "\n", "-")]
BARE_LETTERS = [*styles_by_suit(["SHDC"], ["", " "]), *styles_by_card(["SHDC"], ["{suit}{rank}"])]


def written(styles, honours, sizes, repeats):
    rng, cards = random.Random(honours), list(STANDARD)
    for style, size, _ in product(styles, sizes, range(repeats)):
        hand = fc.Hand(rng.sample(cards, size))
        typed = style(holdings(hand, honours, rng.choice(["T", "10"])))
        yield rng.choice([str, str.lower])(typed), hand


def misreadings(*arguments, excused=fc.ParseError):
    """Each text that gives other cards than were written."""
    for typed, hand in written(*arguments):
        try:
            found = fc.CardList(typed)
        except excused:
            continue
        if sorted(found) != sorted(hand):
            yield typed


def is_also_english(typed):
    """Whether it is suits in the usual order, or cards with their suits first or standing apart."""
    marks = re.sub(r"void|[-,\s]", "", typed.lower()).replace("10", "t")
    by_suit = "".join(f"(?:{suit}[2-9tka]*)?" for suit in "shdc")
    return re.fullmatch(f"{by_suit}|(?:[shdc][2-9tka]|[ak][dh])+", marks)


@pytest.mark.parametrize("honours", LANGUAGES.values(), ids=LANGUAGES)
def test_random_hands_are_read_rightly_or_refused(honours):
    assert not list(misreadings(MARKED, honours, [1, 2, 3, 5, 13], 2))
    assert not list(misreadings(FOR_13_CARDS, honours, [13], 100))


@pytest.mark.parametrize("honours", LANGUAGES.values(), ids=LANGUAGES)
def test_with_bare_letters_only_text_that_is_also_english_passes_in_silence(honours):
    excused = fc.ParseError, UserWarning
    for typed in misreadings(BARE_LETTERS, honours, [1, 2, 3, 5, 13], 6, excused=excused):
        assert is_also_english(typed), typed


def test_english_hands_are_read_in_the_same_styles():
    for typed, hand in written(MARKED + BARE_LETTERS, ENGLISH, [2, 3, 5, 13], 2):
        assert fc.Hand(typed) == hand, typed


@pytest.mark.parametrize(
    "typed",
    [
        "♠AD52 ♥K43 ♦876 ♣T98",
        "S:AH762 H:3",
        "♠ A D 5 2 ♥ K J 3",
        "♠A K D ♥4",
        "♦A 8 ♣H 4 3",
        "SAD52HK43D876CT98",
        "SAD52 HK43",
        "D♠ 5♥ 3♣",
        "D♠",
        "Dh 5s",
        "D52 K43 876 T982",
        "AD52.K43.876.T98",
        "♠AKB2",
        "As Vh",
    ],
)
def test_the_refusal_names_the_ranks(typed):
    with pytest.raises(fc.ParseError, match="ranks are A K Q J T"):
        fc.Hand(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "SA5HKD8C2": "As 5s Kh 8d 2c",
        "SAK5H2D3C4,S9H87DC2": "As Ks 5s 2h 3d 4c 9s 8h 7h 2c",
        "SAD5 HKD8": "As 5d Kh 8d",
        "♠AK H7": "As Ks 7h",
        "♠AK H Q 7": "As Ks Qh 7h",
        "♠AK\nH 8 7": "As Ks 8h 7h",
        "♠ A 7 H": "As 7h",
        "S: A K D: 5": "As Ks 5d",
    }.items(),
)
def test_letters_that_are_suits(typed, meant):
    assert str(fc.CardList(typed)) == meant


def test_suits_in_an_unusual_order_that_could_be_ranks_are_refused():
    with pytest.raises(fc.ParseError, match=r"'D' at column 6.*S:AK H:Q"):
        fc.Hand("SA5CKD8")
    assert fc.Hand("S:A5 C:K D:8") == fc.Hand("As 5s Kc 8d")
