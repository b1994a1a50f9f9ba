"""Deals and boards in notebooks."""

import pytest
from html_pages import MARKUP, Page

from fastcards import bridge

pytestmark = pytest.mark.once

DEAL = bridge.Deal.from_pbn("N:AKQJT98.AK.AK.AK 765.QJT9.QJT.QJT 432.876.9876.987 .5432.5432.65432")
HANDS = [  # In the order of a diagram, with the points counted by the 4-3-2-1 rule
    "North 31 HCP ♠ AKQJT98 ♥ AK ♦ AK ♣ AK",
    "West 0 HCP ♠ — ♥ 5432 ♦ 5432 ♣ 65432",
    "N W E S",
    "East 9 HCP ♠ 765 ♥ QJT9 ♦ QJT ♣ QJT",
    "South 0 HCP ♠ 432 ♥ 876 ♦ 9876 ♣ 987",
]


def test_a_notebook_shows_a_deal_and_a_board():
    assert Page(DEAL._repr_html_()).words == " ".join(HANDS)
    board = bridge.Board(DEAL, 7, dealer="E", tags={"Event": "?", "North": "?"})
    assert Page(board._repr_html_()).words == " ".join(["Board 7 Dealer E All vul", *HANDS])


def test_the_headings_of_makeable_contracts_do_not_wrap():
    markup = bridge.Board(DEAL, tags={"DoubleDummyTricks": "7" * 20})._repr_html_()
    assert "white-space:nowrap" in markup.partition("Makeable contracts")[2].partition(">")[0]


def test_a_hand_that_is_not_given_is_not_four_voids():
    words = Page(bridge.Deal(north="As")._repr_html_()).words
    assert words == "North 4 HCP ♠ A ♥ — ♦ — ♣ — West N W E S East South"


def test_a_board_s_tags_stay_text():
    hostile, harmless = (
        Page(bridge.Board(DEAL, tags={"Event": text, "West": text})._repr_html_())
        for text in (MARKUP, "Ann")
    )
    assert hostile.elements == harmless.elements
    assert hostile.pieces.count(MARKUP) == 2


def test_a_suit_in_smaller_type_keeps_every_card():
    deal = bridge.Deal.from_pbn("E:.AKQJT98765432.. - - -")
    assert "East 10 HCP ♠ — ♥ AKQJT98765432 ♦ — ♣ —" in Page(deal._repr_html_()).words
