import copy
import io
import pickle

import pytest

import fastcards as fc
from fastcards.bridge import Board, Deal, read_pbn, write_lin, write_pbn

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
        ({"dealer": 4}, "dealer must be from 0 to 3"),
        ({"dealer": -1}, "dealer must be from 0 to 3"),
        ({"dealer": True}, "dealer must be"),
        ({"vulnerable": True}, "vulnerable must be"),
        ({"tags": ["North"]}, "mapping"),
        ({"tags": {"Result": 9}}, "are text"),
        ({"tags": {'a "b"]': ""}}, "letters, digits"),
        ({"tags": {"Board": "2"}}, "argument number"),
        ({"dealer": "N", "tags": {"Auction": "S\n1S"}}, "starts with S, but the dealer is N"),
        ({"tags": {"Site": "a", "site": "b"}}, "twice"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(fc.CardsError, match=words):
        Board(**{"deal": DEAL} | arguments)


def read(text):
    return list(read_pbn(io.StringIO(text)))


def written(boards, **options):
    write_pbn(file := io.StringIO(), boards, **options)
    return file.getvalue().replace("\r\n", "\n")


DEAL_TAG = f'[Deal "{DEAL.to_pbn()}"]'
SECTIONS = """[Auction "E"]
1NT =1= Pass 3NT =2= AP
[Note "1:15-17"]
[Note "2:to \\"play\\""]
[Play "S"]
SA =1= - - -
{a poor

lead}
*
[Note "1:top"]
[ScoreTable "Name;Score"]
"a [b] {c" 400
"""
GAME = f"""{{before}}
[Board "7a"][Dealer "E"][Vulnerable "both"][north "Ann"][Site "?"][Room "Open"]
{DEAL_TAG} {{after}}
{SECTIONS}"""


def test_a_pbn_round_trip_keeps_everything():
    (board,) = pickle.loads(pickle.dumps(read(GAME)))
    assert (board.number, board.dealer, board.vulnerable) == (7, "E", "All")
    assert list(board.tags) == ["North", "Room", "Auction", "Play", "ScoreTable"]
    text = written([board])
    assert text.endswith('[Room "Open"]\n' + SECTIONS)
    for part in "{before}\n[Event", '"]\n{after}\n[Scoring', '[Board "7a"]', '[Deal "E:':
        assert part in text
    assert list(map(facts, read(text))) == [facts(board)]


@pytest.mark.parametrize("first_board", [1, 5])
def test_first_board_changes_only_the_numbers(first_board):
    expected = written(read(GAME)).replace('[Board "7a"]', f'[Board "{first_board}"]')
    assert written(read(GAME), first_board=first_board) == expected


def test_event_replaces_a_boards_own():
    boards = [Board(DEAL, tags={"Event": "old"})]
    assert read(written(boards))[0].tags == {"Event": "old"}
    assert read(written(boards, event="new"))[0].tags == {"Event": "new"}


def test_values_pass_from_game_to_game():
    boards = read(f'[Event "a"][Site "##b"]\n\n[Event "#"]{DEAL_TAG}\n\n{DEAL_TAG}')
    assert [(board.number, board.tags) for board in boards] == [
        (1, {"Event": "a", "Site": "b"}),
        (2, {"Site": "b"}),
    ]


def test_an_auction_gives_the_dealer():
    assert Board(DEAL, tags={"auction": "S\n1S"}).dealer == "S"
    assert Board(DEAL, dealer="E", tags={"Auction": "N\n*"}).dealer == "E"  # Nobody has called.


def test_a_tables_header_has_single_backslashes():
    header = r"Declarer;Denomination\2R;Result\2R"
    assert f'[ATable "{header}"]' in written([Board(DEAL, tags={"ATable": header})])
    odd = {"ATable": 'a\\\\2\\"\\', "Site": r"C:\2R"}
    assert read(written([Board(DEAL, tags=odd)]))[0].tags == odd


@pytest.mark.parametrize("name", [f'"]\n\n{DEAL_TAG}', "back\\", "a;b{c|", "#", "##x", "Zoë ♠"])
def test_a_name_stays_text(name):
    (board,) = read(written([Board(DEAL, tags={"North": name})]))
    assert board.tags["North"].lstrip() == name.replace("\n", " ")


@pytest.mark.parametrize("section", [DEAL_TAG, "1S {open"])
def test_a_section_cannot_damage_the_file(section):
    with pytest.raises(fc.BadValueError, match="board 1, Auction section, line 1"):
        written([Board(DEAL, tags={"Auction": f"N\n{section}"})])


def test_a_line_of_control_characters_does_not_end_the_game():
    (board,) = read(written([Board(DEAL, tags={"ATable": "a\n\x1a\n\ufeff", "BTable": "b"})]))
    assert board.tags == {"ATable": "a", "BTable": "b"}


def test_the_dealer_may_be_a_seat_number():
    assert [Board(DEAL, 2, dealer=seat).dealer for seat in range(4)] == ["N", "E", "S", "W"]


@pytest.mark.parametrize("write", [write_pbn, write_lin])
@pytest.mark.parametrize("boards", [[Board(DEAL)], iter([DEAL]), DEAL])
def test_boards_before_the_path_are_refused(write, boards, tmp_path):
    with pytest.raises(fc.BadTypeError, match="path or open file first"):
        write(boards, str(tmp_path / "boards"))
    assert not list(tmp_path.iterdir())


def test_four_hands_in_the_place_of_one_get_a_hint():
    for hands in fc.deal(rng=1), DEAL:
        with pytest.raises(fc.BadTypeError, match=r"use Deal\(\*hands\)"):
            Deal(hands)
    for measure in fc.bridge.points, fc.bridge.shape, fc.bridge.losers:
        with pytest.raises(fc.BadTypeError, match=r"deal\.north.*deal\.hands"):
            measure(DEAL)


# The export format. The numbers are those of the sections of PBN 2.1 that give the answers.


def exported(**tags):
    return written([Board(DEAL, tags=tags)])


def test_further_tags_and_tables_are_in_alphabetical_order():  # 3.1 and 3.4
    names = ["Annotator", "BidSystem", "BOX", "Room", "Auction", "Play", "ATable", "ScoreTable"]
    assert list(read(exported(**dict.fromkeys(reversed(names), "N")))[0].tags) == names


def test_there_are_no_tabs_or_long_lines():  # 2.3
    words = "a\tword " * 100 + "x" * 600
    game = f'{{{words}}}[Site "a\tb"]{DEAL_TAG};{words}\n[ATable "a"]\n1\t2 {{{words}}}'
    text = written(read(game))
    assert "\t" not in text
    assert max(map(len, text.splitlines())) <= 255 - len("\r\n")
    assert (text.count("word"), text.count("x") - written([DEAL]).count("x")) == (300, 1800)
    assert written(read(text)) == text


def test_a_value_too_long_for_its_line_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match="board 1: .* a PBN line holds 255"):
        assert "x" * 300 in exported(Site="x" * 300)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"Contract": "pass"}, ["", "Pass", ""]),
        ({"Auction": "N\nPass Pass Pass Pass"}, ["", "Pass", ""]),
        ({"Auction": "N\nPass Pass Pass"}, ["?", "?", "?"]),
        ({"Declarer": "s", "Contract": "3nx", "Result": "NS 9"}, ["S", "3NTX", "9"]),
        ({"Declarer": "^E", "Contract": "4S", "Result": "^NS 9"}, ["^E", "4S", "^4"]),
        ({"Auction": "N\n1S AP", "Result": "EW 6 NS 7"}, ["?", "?", "7"]),
        ({"Contract": "a slam", "Result": "NS 9"}, ["?", "a slam", "NS 9"]),
    ],
)
def test_the_outcome(tags, expected):  # 3.4.13 to 3.4.15
    assert '[Declarer "{}"]\n[Contract "{}"]\n[Result "{}"]'.format(*expected) in exported(**tags)


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("Auction", "N\n1S !! =1= $25", "N\n1S =1= $3 $25"),
        ("Auction", "N\n1c! 1d? 1h!!\n1s?? 1n!? p?!", "N\n1C $1 1D $2 1H $3 1S $4\n1NT $5 Pass $6"),
        ("Auction", "w\n-\t1D ^I 1C x\n^S xx ap", "N\n1D ^I 1C X ^S\nXX AP"),
        ("Auction", "N\n1S {why!} ? p p\np", "N\n1S $2\n{why!}\nPass Pass Pass"),
        ("Auction", 'N\n1S=1=\n[Note "1:a!"]{b}\nAP', 'N\n1S =1= AP\n[Note "1:a!"]\n{b}'),
        ("Play", "e\nsk $200 !! =1= -- s2?! -- *", "E\nSK =1= $9 $200 - S2 $12 -\n*"),
    ],
)
def test_calls_and_cards(name, given, expected):  # 3.5 and 3.6
    assert read(exported(**{name: given}))[0].tags[name] == expected


def test_a_section_that_cannot_be_read_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match="board 1, Auction section: .* 'KONTRA' is not a call"):
        assert exported(Auction="N\n1s! Kontra").endswith("\n1s! Kontra\n")


def test_a_board_made_from_another_keeps_what_is_not_given():
    deal = fc.bridge.Deal(*fc.deal(rng=1))
    first = fc.bridge.Board(deal, 7, dealer="E", tags={"Site": "Leeds"})
    second = fc.bridge.Board(first, 8, vulnerable="NS")
    assert (second.number, second.dealer, second.vulnerable) == (8, "E", "NS")
    assert second.tags == first.tags
