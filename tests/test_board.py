import copy
import pickle

import pytest

import fastcards as fc
from fastcards.bridge import Board, Deal

pytestmark = pytest.mark.once

DEAL = Deal.from_masks(fc.bulk.deals(1, rng=1)[0])


def facts(board):
    return board.hands, board.number, board.dealer, board.vulnerable, dict(board.tags)


def test_the_usual_rotation():
    # Law 2 of the Laws of Duplicate Bridge
    vulnerable = "None NS EW All NS EW All None EW All None NS All None NS EW"
    boards = [Board(DEAL, number) for number in range(1, 33)]
    assert [board.vulnerable for board in boards] == vulnerable.split() * 2
    assert "".join(board.dealer for board in boards) == "NESW" * 8


def test_a_board_serves_as_its_deal():
    board = Board(DEAL, 7)
    assert board == DEAL == Board(DEAL, 8)
    assert board in {DEAL}
    assert (list(board), str(board)) == (list(DEAL), str(DEAL))
    assert board.from_pbn(DEAL.to_pbn()) == board.from_masks(hand.mask for hand in DEAL) == DEAL


def test_copies_keep_everything():
    board = Board(DEAL, 7, dealer="east", vulnerable="n-s", tags={"North": "Ann"})
    assert facts(board) == (DEAL.hands, 7, "E", "NS", {"North": "Ann"})
    for other in pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board)):
        assert facts(other) == facts(board)
    assert b"_board" not in pickle.dumps(board)


def test_a_board_cannot_change():
    tags = {"North": "Ann"}
    board = Board(DEAL, tags=tags)
    tags.clear()
    with pytest.raises(TypeError):
        board.tags["North"] = "Bob"
    with pytest.raises(AttributeError):
        board.number = 2
    assert board.tags == {"North": "Ann"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"deal": "N:- - - -"}, "use Deal"),
        ({"number": -1}, "number must be"),
        ({"dealer": "NE"}, "dealer must be"),
        ({"vulnerable": True}, "vulnerable must be"),
        ({"tags": ["North"]}, "mapping"),
        ({"tags": {"Result": 9}}, "are text"),
        ({"tags": {'a "b"]': ""}}, "letters, digits"),
        ({"tags": {"Board": "2"}}, "argument number"),
        ({"tags": {"Site": "a", "site": "b"}}, "twice"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(fc.CardsError, match=words):
        Board(**{"deal": DEAL} | arguments)
