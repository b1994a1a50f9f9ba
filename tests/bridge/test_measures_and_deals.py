import pytest

import fastcards as fc
from fastcards import bridge
from fastcards.bridge import Deal

PBN = "N:AKQJT98765432... .AKQJT98.AKQJT9. .765432.8765432. ...AKQJT98765432"


@pytest.mark.parametrize(
    ("hand", "points", "shape", "losers"),
    [
        ("S:AKQ H:JT9 D:876 C:5432", 10, (3, 3, 3, 4), 9),
        ("S:AKQJT98765432", 10, (13, 0, 0, 0), 0),
        ("S:K H:A D:Q2 C:KJ8765432", 13, (1, 1, 2, 9), 5),
        ("S:AQ H:K2 D:Q32 C:AK5432", 18, (2, 2, 3, 6), 5),
    ],
)
def test_measures_worked_by_the_usual_rules(hand, points, shape, losers):
    assert (bridge.points(hand), bridge.shape(hand), bridge.losers(hand)) == (points, shape, losers)


def test_arrays_match_single_hands():
    masks = fc.bulk.deals(300, rng=1)
    hands = [[fc.Hand.from_mask(mask) for mask in row] for row in masks]
    for measure in (
        bridge.points,
        bridge.losers,
        lambda hand: bridge.points(hand, (4.5, 3, 1.5, 0.75, 0.25)),
        bridge.shape,
    ):
        expected = [[measure(hand) for hand in row] for row in hands]
        assert (measure(masks) == expected).all()
        assert (measure(hands[0]) == expected[0]).all()


def test_own_weights():
    assert bridge.points("As Kd Th", (2, 1)) == 3
    assert bridge.points("As Kd Th", {fc.Rank.TEN: 0.5}) == 0.5
    with pytest.raises(fc.CardsError, match="weight"):
        bridge.points("As", ["4"])


def test_a_deal_has_named_seats_and_a_diagram():
    deal = Deal.from_pbn(PBN)
    assert deal.hands == (deal.north, deal.east, deal.south, deal.west) == tuple(deal)
    assert deal.west == fc.Hand.span("2c", "Ac")
    assert deal.to_pbn() == PBN
    assert eval(repr(deal)) == deal == Deal.from_masks(hand.mask for hand in deal)
    lines = str(deal).splitlines()
    assert [line.split() for line in lines[5:8]] == [
        ["West", "East"],
        ["S", "-", "S", "-"],
        ["H", "-", "H", "AKQJT98"],
    ]
    assert "♠ AKQJT98765432" in format(deal, "symbol")


@pytest.mark.parametrize(
    "typed",
    [
        "W:...AKQJT98765432 AKQJT98765432... .AKQJT98.AKQJT9. .765432.8765432.",
        "N:AKQJT98765432.-.-.- -.AKQJT98.AKQJT9.- -.765432.8765432.- -.-.-.AKQJT98765432",
        "N:SAKQJT98765432 HAKQJT98DAKQJT9 S.H765432.D8765432.C CAKQJT98765432",
        PBN.replace("T", "10"),
        PBN.lower(),
        PBN.replace("...", "…").replace(":", ": "),
        f' [Deal "{PBN}"]\r\n',
    ],
)
def test_deals_as_programs_write_them(typed):
    assert Deal.from_pbn(typed) == Deal.from_pbn(PBN)


def test_a_hand_that_is_not_given_is_empty():
    deal = Deal.from_pbn("E:- AKQ.JT9.876.5432 - -")
    assert list(map(len, deal)) == [0, 0, 13, 0]
    assert deal.to_pbn() == "N:- - AKQ.JT9.876.5432 -"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (PBN[2:], "starts with N:"),
        (PBN.rpartition(" ")[0], "4 hands, not 3"),
        (PBN.replace("765432.8", "76543X.8"), "South's hand"),
        (PBN.replace("765432.8", "76543A.8"), "East and South both have Ah"),
        (PBN.replace("765432.8", "76543.8"), "South 12"),
        (PBN.replace("765432.8", "765433.8"), "3h is given twice"),
    ],
)
def test_bad_deals(typed, words):
    with pytest.raises(fc.CardsError, match=words):
        Deal.from_pbn(typed)


def hands_of(sizes):
    return [
        fc.Hand.span(f"2{suit}", f"A{suit}")[:size]
        for suit, size in zip("shdc", sizes, strict=True)
    ]


@pytest.mark.parametrize(
    "sizes", [(3, 3, 3, 2), (2, 3, 3, 2), (3, 2, 2, 2), (3, 0, 2, 0), (12, 12, 13, 13)]
)
def test_a_deal_in_mid_trick(sizes):
    deal = Deal(*hands_of(sizes))
    assert tuple(map(len, Deal.from_pbn(deal.to_pbn()))) == sizes


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        ((13, 13, 13, 12), "card seems to be missing"),
        ((13, 0, 12, 0), "card seems to be missing"),
        ((3, 2, 3, 2), "two partners"),
        ((3, 3, 3, 1), "one card fewer"),
    ],
)
def test_sizes_that_are_probably_mistakes(sizes, words):
    with pytest.raises(fc.BadValueError, match=words):
        Deal(*hands_of(sizes))
