"""Turned deals, a script's boards, and hand records."""

import io

import pytest
from html_pages import MARKUP, Page

import fastcards as fc
from fastcards import bridge
from fastcards.bridge import Board, Deal, Script

pytestmark = pytest.mark.once

DEAL = Deal(*fc.deal(rng=1))
COLUMNS = "Declarer;Denomination\\2R;Result\\2R"


@pytest.mark.parametrize("turns", range(-5, 6))
def test_the_dealer_and_the_vulnerable_side_keep_their_cards(turns):
    board = Board(DEAL, 7, dealer="S", vulnerable="NS")
    turned = board.rotated(turns)
    assert type(DEAL.rotated(turns)) is Deal
    assert DEAL.rotated(turns) == turned
    assert [turned.hands[(seat + turns) % 4] for seat in range(4)] == list(DEAL)
    assert turned.hands["NESW".index(turned.dealer)] == DEAL.south
    assert (turned.number, turned.vulnerable) == (7, "EW" if turns % 2 else "NS")
    assert (board, board.dealer, board.vulnerable) == (DEAL, "S", "NS")
    assert Board(DEAL, vulnerable="All").rotated(turns).vulnerable == "All"


def test_turns_are_whole():
    with pytest.raises(TypeError, match="turns"):
        DEAL.rotated("east")


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"North": "Ann West", "westNA": "x"}, {"East": "Ann West", "NorthNA": "x"}),
        ({"PairNS": "1", "PairEW": "2"}, {"PairEW": "1", "PairNS": "2"}),
        ({"Declarer": "^W", "Contract": "4S"}, {"Declarer": "^N", "Contract": "4S"}),
        ({"Result": "NS 9 EW 4", "Hidden": "EW"}, {"Result": "EW 9 NS 4", "Hidden": "NS"}),
        ({"ParContract": "NS 4S=; S 3N+1"}, {"ParContract": "EW 4S=; W 3N+1"}),
        ({"OptimumScore": "EW 3N; -430"}, {"OptimumScore": "NS 3N; 430"}),
        ({"OptimumScore": "N 4S+1;+450"}, {"OptimumScore": "E 4S+1;-450"}),
        ({"OptimumScore": "EW -300"}, {"OptimumScore": "NS -300"}),
        ({"Play": "W\nSA S2 S3 S4"}, {"Play": "N\nSA S2 S3 S4"}),
        (
            {"Auction": 'N\n1S =1= {North errs} 2S =2=\n[Note "1:5+ S"]\n[Note "2:to West"]'},
            {"Auction": 'E\n1S =1=  2S =2=\n[Note "1:5+ S"]\n[Note "2:"]'},
        ),
        (
            {"optimumresulttable": "Result;Declarer;Denomination\n9 W N"},
            {"OptimumResultTable": f"{COLUMNS}\nN NT  9"},
        ),
        ({"Event": "North Cup", "Theme": "Ducking"}, {"Event": "North Cup", "Theme": "Ducking"}),
        ({"Hint": "South ducks", "Best": "2H N 8", "SouthHint": "Duck", "Score": "N-S 50"}, {}),
        ({"ScoreTable": "Score_NS\n420", "Room": "Open", "Minimax": "4SN420"}, {}),
    ],
)
def test_tags_that_name_seats_turn_or_are_dropped(tags, expected):
    board = Board(DEAL, tags=tags)
    assert board.rotated(1).tags == expected
    assert board.rotated(4).tags == board.tags == tags


def test_comments_that_name_seats_are_dropped():
    text = f'[Deal "{DEAL.to_pbn()}"]\n{{South ducks}}\n[Event "Cup"]\n{{Count first}}\n'
    [board] = bridge.read_pbn(io.StringIO(text))
    bridge.write_pbn(file := io.StringIO(), [board.rotated(1)])
    assert "Count first" in file.getvalue()
    assert "ducks" not in file.getvalue()


def test_a_scripts_boards_are_its_first_deals_whatever_it_would_produce():
    script = Script("generate 1 produce 1 dealer west condition hcp(north) * hcp(south) > 150")
    boards = script.boards(3, rng=2)
    assert boards == [Deal.from_masks(row) for row in script.dealer.deals(3, rng=2)]
    facts = [(board.number, board.dealer, board.vulnerable) for board in boards]
    assert facts == [(1, "W", "None"), (2, "W", "NS"), (3, "W", "EW")]
    assert Script("vulnerable all").boards(1)[0].vulnerable == "All"
    assert script.boards(0) == []


def test_too_few_boards_are_an_error(monkeypatch):
    monkeypatch.setattr("fastcards.bridge._script.running.DEFAULT_LIMIT", 100)
    with pytest.raises(fc.BudgetError, match="only 0 of 2 deals"):
        Script("condition cccc(north) * cccc(south) * cccc(east) == 1009").boards(2, rng=1)


def page_of(*boards):
    bridge.write_html(file := io.StringIO(), boards)
    return Page(file.getvalue())


def test_a_hand_record_numbers_plain_deals_and_heads_each_event():
    page = page_of(DEAL, *(Board(DEAL, n, tags={"Event": "Cup"}) for n in (7, 8)))
    assert "Hand record Board 1 Dealer N" in page.words
    assert "Cup Board 7" in page.words
    assert page.elements.count("h1") == 2
    assert "Par" not in page.words
    with pytest.raises(TypeError, match="board 2 is"):
        page_of(DEAL, "cards")


@pytest.mark.parametrize(
    ("tags", "rows"),
    [
        (
            {"DoubleDummyTricks": "d8765" + "0" * 14 + "9"},
            "N - - 1 2 7 S - - - - - E - - - - - W 3",
        ),
        ({"OptimumResultTable": f"{COLUMNS}\nN NT 9\nN S x\nN C 6"}, "N - ? ? ? 3 S ?"),
        ({"OptimumResultTable": f"{COLUMNS}\nN NT 9 N S 8 {{a}} N\nC 7"}, "N 1 ? ? 2 3 S ?"),
        ({"OptimumResultTable": f"{COLUMNS}\nN NT 9 N S\nN C 7"}, "N 1 ? ? ? 3 S ?"),
    ],
)
def test_a_hand_record_shows_the_analysis_of_other_programs(tags, rows):
    assert f"♣ ♦ ♥ ♠ NT {rows}" in page_of(Board(DEAL, tags=tags)).words


def test_text_in_a_hand_record_stays_text():
    names = ["Event", "North", "OptimumScore", "ParContract"]
    page = page_of(Board(DEAL, tags=dict.fromkeys(names, MARKUP)))
    assert page.elements == page_of(Board(DEAL, tags=dict.fromkeys(names, "x"))).elements
    assert f"Par {MARKUP}: {MARKUP}" in page.words


def test_a_scripts_title_is_the_event_of_its_boards_and_its_seed_deals_them():
    script = Script('title "Weak twos" seed 5 condition spades(south) == 6')
    assert [board.tags for board in script.boards(2)] == [{"Event": "Weak twos"}] * 2
    assert script.boards(2) == script.boards(2, rng=5) != script.boards(2, rng=6)


def test_a_name_in_capitals_is_not_taken_for_a_side():
    board = Board(Deal(), tags={"CONVENTIONS": "x", "PAIRNS": "y"})
    assert board.rotated(1).tags == {"CONVENTIONS": "x", "PAIREW": "y"}
