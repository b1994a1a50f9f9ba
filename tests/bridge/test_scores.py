from itertools import product

import numpy as np
import pytest
from helpers import needs_endplay

import fastcards as fc
from fastcards import bridge

pytestmark = pytest.mark.once


@needs_endplay
def test_every_contract_and_result_scores_as_in_endplay():
    from endplay.types import Contract, Vul

    strains, doubles = ["C", "D", "H", "S", "NT"], ["", "X", "XX"]
    for level, strain, double, vulnerable in product(range(1, 8), strains, doubles, [False, True]):
        theirs = [
            Contract(f"{level}{strain}N{double}{tricks - 6 - level:+}").score(
                Vul.both if vulnerable else Vul.none
            )
            for tricks in range(14)
        ]
        contract = f"{level}{strain}{double}"
        assert [bridge.score(contract, tricks, vulnerable) for tricks in range(14)] == theirs
        assert bridge.score(contract, np.arange(14, dtype=np.uint8), vulnerable).tolist() == theirs


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (
            "4SX",
            ["4sx", " 4 S x ", "4♠X", "4♠\ufe0f×", "4 spades doubled", "４ＳＸ", "4S*", "4S, dbl"],
        ),
        ("3NT", ["3n", "3 nt", "3 no trump", "3 No-Trumps"]),
        ("1DXX", ["1dxx", "1♦ redoubled", "1D rdbl"]),
        ("2D", ["2d", "2 diamonds"]),
    ],
)
def test_a_contract_is_read_as_people_type_it(clean, typed):
    for text in typed:
        assert bridge.score(text, range(14)).tolist() == bridge.score(clean, range(14)).tolist()


def test_a_deal_that_is_passed_out_scores_nothing():
    assert [bridge.score(text, 0) for text in ("Pass", "passed out", "AP")] == [0, 0, 0]


@pytest.mark.parametrize("text", ["", "8S", "0NT", "4", "4X", "4SXXX", "4SN", "4S+1", "4S" * 99])
def test_a_bad_contract_is_refused(text):
    with pytest.raises(fc.ParseError):
        bridge.score(text, 10)


def test_vulnerability_broadcasts():
    assert bridge.score("3NT", [[8], [9]], [False, True]).tolist() == [[-50, -100], [400, 600]]
    assert bridge.score("3NT", np.int8(9), np.True_) == 600
    assert bridge.score("3NT", []).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((4, 10), "is text"),
        (("4S", 14), "from 0 to 13"),
        (("4S", 9.5), "integer"),
        (("4S", [10, -1]), "-1 in row 1"),
        (("4S", 10, "None"), "True or False"),
        (("4S", [10], "NS"), "True or False"),
        (("4S", [9, 10, 11], [True, False]), "broadcast"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(fc.CardsError, match=message):
        bridge.score(*arguments)


def test_imps():
    # The greatest difference in each band of Law 78B, from 0 IMPs to 23
    tops = [10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290]
    tops += [1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990]
    expected = {
        top + step: won + (step == 10) for won, top in enumerate(tops) for step in (0, 9.5, 10)
    }
    expected |= {-difference: -won for difference, won in expected.items()} | {0: 0, 15200: 24}
    assert {difference: bridge.imps(difference) for difference in expected} == expected
    assert bridge.imps(list(expected)).tolist() == list(expected.values())
    assert bridge.imps(np.int8(-128)) == bridge.imps(np.array([-128], np.int8))[0] == -3


@pytest.mark.parametrize("difference", ["420", None, float("nan"), [0, float("inf")], ["420"]])
def test_imps_refuses_what_is_no_difference(difference):
    with pytest.raises(fc.CardsError, match="of scores"):
        bridge.imps(difference)
