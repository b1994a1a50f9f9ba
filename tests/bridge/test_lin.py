import io
import random
from urllib.parse import quote

import pytest
from helpers import needs_endplay

import fastcards as fc
from fastcards.bridge import Board, Deal, read_lin, read_pbn, write_lin, write_pbn

pytestmark = pytest.mark.once

DEAL = Deal.from_pbn("N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765")
HANDS = "S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432,"  # East is left out.
# North declares. East wins the first trick, South the second, and North claims in the third.
SAVED = (
    f"pn|Sue,Wes,Ned,Eve|st||md|3{HANDS}|rh||ah|Board 7|sv|e|"
    'mb|1S!|an|4+, "any"|mb|p|mb|2S|mb|d|mb|p|mb|p|mb|p|pg||'
    "pc|CA|pc|C8|pc|C5|pc|C2|pg||pc|D2|pc|DA|pc|D8|pc|D5|pg||pc|S5|pc|S2|mc|8|"
)
TAGS = {
    "South": "Sue",
    "West": "Wes",
    "North": "Ned",
    "East": "Eve",
    "Auction": 'N\n1S =1= Pass 2S X\nPass Pass Pass\n[Note "1:Alert: 4+, \\"any\\""]',
    "Play": "E\nCA C8 C5 C2\nD2 DA D8 D5\n- S5 S2 -\n*",
    "Contract": "2SX",
    "Declarer": "N",
    "Result": "8",
}
FACTS = (DEAL.hands, 7, "N", "EW", TAGS)


def facts(board):
    return board.hands, board.number, board.dealer, board.vulnerable, dict(board.tags)


def read(text, **options):
    return list(read_lin(io.StringIO(text), **options))


@pytest.mark.parametrize(
    "text",
    [
        SAVED,
        SAVED[:-1],
        SAVED.replace(",|rh", "|rh"),
        SAVED.replace(HANDS, HANDS.lower().replace("t", "10")),
        SAVED.replace("mb|p|mb|2S|mb|d|mb|p|mb|p|mb|p|", "mb|p2Sdppp|"),
        "\ufeff\r\n" + SAVED.replace("pg||", "pg|| \r\n\r\n") + "\x1a",
        "https://www.bridgebase.com/tools/handviewer.html?bbo=y&lin=" + quote(SAVED),
        SAVED.replace("pg||", "cb|224|green\n") + "ok",
        SAVED.replace("pg||", "pg|| ok\n\n"),
        "handviewer.html?s=S765H432DAKQJCT98&w=s432hakqjd1098c765&amp;n=SAKQJHT98D765C432"
        "&d=n&v=e&b=7&sn=Sue&wn=Wes&nn=Ned&en=Eve&a=1S!(4%2B,%20%22any%22)p2S{why?}dppp"
        "&p=CAC8C5C2{a trick}d2dad8d5S5S2&c=8",
    ],
    ids=range(10),
)
def test_a_board_as_it_is_saved(text):
    assert list(map(facts, read(text))) == [FACTS]


def test_a_line_break_may_fall_anywhere():
    for place in range(len(SAVED)):
        assert list(map(facts, read(f"{SAVED[:place]}\n{SAVED[place:]}"))) == [FACTS]


def test_a_round_trip_through_both_formats(tmp_path):
    write_pbn(tmp_path / "a.pbn", read(SAVED * 2))
    write_lin(tmp_path / "a.lin", read_pbn(tmp_path / "a.pbn"))
    assert list(map(facts, read_lin(tmp_path / "a.lin"))) == [FACTS] * 2


def test_a_vugraph_match():
    boards = read(
        "vg|Final,1,I,4,5,A,0,B,0|\nrs|,,,|\npn|a,b,c,d,e,f,g,h|pg||\n"
        f"qx|o4|st||md|2{HANDS}|sv|b|nt|hello|mb|p|mb|p|mb|p|mb|p|pg||\n"
        f"qx|c4|st||md|2{HANDS}|sv|b|pg||\nqx|o5|md||\nqx|c5|md|3{HANDS}|sv|n|"
    )
    assert [(b.number, b.dealer, b.tags["Room"], b.tags["South"]) for b in boards] == [
        (4, "W", "Open", "a"),
        (4, "W", "Closed", "e"),
        (5, "N", "Closed", "e"),
    ]
    assert (boards[0].tags["Contract"], boards[2].tags["Event"]) == ("Pass", "Final")


def test_plain_deals_and_endings():
    deals = [DEAL, Deal("As", "Ks", "Qs", "Js"), Deal(north=DEAL.north, south=DEAL.south)]
    write_lin(file := io.StringIO(), deals)
    assert list(map(facts, read(file.getvalue()))) == [
        facts(Board(deal, number)) for number, deal in enumerate(deals, 1)
    ]


def test_text_stays_text():
    tags = {"North": 'a|md|1,"b"\nc', "Auction": 'N\n1S =1=\n[Note "1:x|sv|b|"]'}
    with pytest.warns(UserWarning, match="no escapes"):
        (board,) = read(Board(DEAL, tags=tags).to_lin())
    assert (board.tags["North"], board.vulnerable) == ('a¦md¦1;"b" c', "None")
    assert "x¦sv¦b¦" in board.tags["Auction"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'% PBN 2.1\n[Deal "{DEAL.to_pbn()}"]', "not a LIN file; it seems to be a PBN"),
        (f"<html>{SAVED}</html>", "HTML"),
        ("id|name|\n12|Ann|", "not a LIN file"),
        ("id|name|", "not a LIN file"),
        (f"{SAVED}\nBoard 2\n{SAVED}", "line 2: 'Board 2' stands where"),
        (f"\nmd|3{HANDS}SA|", "line 2: North and East both"),
        (f"md|3{HANDS},,,|", "more than 4 hands"),
        (f"md|5{HANDS}|", "South's hand"),
        (f"md|3{HANDS}|sv|x|", "vulnerability"),
        ("pn|" + ("x" * 999 + "\n") * 1002, "limit of 1,000,000"),
        ("pn||" + "pg||" * 200_000, "limit of 200,000"),
    ],
    ids=range(11),
)
def test_refusals(text, words):
    with pytest.raises(fc.ParseError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("mb|2S", "\nmb|8S", "line 3: '8S' is not a call"),
        ("pc|C8", "\npc|CA", "line 3: CA is played, but nobody holds it"),
        ("pc|C8", "pc|CK", "line 2: East plays twice"),
        ("pc|C8", "pc|8", "'8' is not a card"),
        ("mc|8", "mc|14", "0 to 13 tricks"),
        ("mb|2S|", "mb|2S", "'d' stands where"),
        ("Eve", "Eve,Flo", "5 names; give 4 or 8"),
        (f"md|3{HANDS}", "md|", "calls or cards have no deal"),
    ],
)
def test_a_bad_board_is_refused_or_on_request_skipped(old, new, words):
    text = "\n".join([SAVED, SAVED.replace(old, new), SAVED])
    with pytest.raises(fc.ParseError, match=words):
        read(text)
    assert list(map(facts, read(text, errors="skip"))) == [FACTS] * 2


def test_skipping_passes_over_a_title_but_not_another_kind_of_file():
    assert list(map(facts, read(f"Board 1\n{SAVED}\n" * 2, errors="skip"))) == [FACTS] * 2
    with pytest.raises(fc.ParseError, match="not a LIN file"):
        read("Dear partner,", errors="skip")


@pytest.mark.parametrize(
    ("names", "room", "expected"),
    [
        ("Ames,Bell,Cole,Dunn,Eddy, J,Ford, K,Gray,Hale", "c", "Eddy, J/Ford, K/Gray/Hale"),
        ("Eddy, J,Ford, K,Gray, L,Hale, M", "o", "Eddy, J/Ford, K/Gray, L/Hale, M"),
        ("a, b, c, d", "o", "a/b/c/d"),
        ("a,b,c,d,", "o", "a/b/c/d"),
    ],
)
def test_commas_in_names(names, room, expected):
    [board] = read(f"pn|{names}|qx|{room}1|md|3{HANDS}|")
    assert "/".join(board.tags[seat] for seat in ("South", "West", "North", "East")) == expected


def test_each_link_is_a_board():
    link = "https://www.bridgebase.com/tools/handviewer.html?s=SA&n=SK&d="
    boards = read(f"{link}w&v=b&b=9&a=1cp?\n{link}\n")
    assert [(b.number, b.dealer, b.vulnerable, dict(b.tags)) for b in boards] == [
        (9, "W", "All", {"Auction": "W\n1C Pass +"}),
        (2, "E", "NS", {}),
    ]
    with pytest.raises(fc.ParseError, match="line 1: the dealer is"):
        read(link + "x")


def test_an_encoding():
    file = io.BytesIO(SAVED.replace("Sue", "Żółć").encode("cp1250"))
    assert next(read_lin(file, encoding="cp1250")).tags["South"] == "Żółć"


def test_an_old_pickle_with_an_auction_from_the_wrong_seat_is_not_written():
    board = Board(DEAL)
    board.__setstate__(("E", "NS", TAGS, "", {}))
    with pytest.raises(fc.BadValueError, match="North calls first, but East is the dealer"):
        board.to_lin()


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "a.lin").write_text("old")
    with pytest.raises(TypeError, match="board 2"):
        write_lin(path, [DEAL, "oops"])
    assert path.read_text() == "old"


def played_by_endplay(number, rng):
    """A board with a contract and 52 legal cards, and the tricks that declarer took."""
    from endplay import types

    deal = types.Deal(Deal.from_masks(fc.bulk.deals(1, rng=number)[0]).to_pbn())
    strain = rng.choice(["C", "D", "H", "S", "NT"])
    calls = ["P"] * rng.randrange(3) + [f"1{strain}", "P", f"2{strain}", "X", "P", "P", "P"]
    auction = [types.Bid(call) for call in calls]
    dealer = rng.choice(list(types.Player))
    contract = types.Contract.from_auction(dealer, auction)
    deal.first, deal.trump = contract.declarer.lho, contract.denom
    table, play, tricks = deal.copy(), [], 0
    for count in range(1, 53):
        play.append(rng.choice(list(table.legal_moves())))
        table.play(play[-1])
        tricks += count % 4 == 0 and table.first in (contract.declarer, contract.declarer.partner)
    contract.result = tricks - 8
    vul = rng.choice(list(types.Vul))
    board = types.Board(deal, auction, play, number, vul=vul, dealer=dealer, contract=contract)
    board.info.update(North="n", East="e", South="s", West="w")
    return board, tricks


@pytest.mark.parametrize("source", ["lin", "pbn"])
@pytest.mark.parametrize("target", ["lin", "pbn"])
@needs_endplay
def test_endplay_gets_its_boards_back(source, target):
    from endplay.parsers import lin, pbn

    def summary(board):
        heading = board.board_num, board.dealer, board.vul, board.info.west, board.deal.to_pbn()
        return heading, list(map(str, board.auction)), list(map(str, board.play))

    formats = {"lin": (lin, read_lin, write_lin), "pbn": (pbn, read_pbn, write_pbn)}
    rng = random.Random(1)
    theirs, tricks = zip(*(played_by_endplay(number, rng) for number in range(3, 13)), strict=True)
    parser, reader, _ = formats[source]
    ours = list(reader(io.StringIO(parser.dumps(theirs))))
    assert [int(board.tags["Result"]) for board in ours] == list(tricks)
    assert [b.tags["Declarer"] for b in ours] == [b.contract.declarer.abbr for b in theirs]
    parser, _, writer = formats[target]
    writer(file := io.StringIO(), ours)
    back = parser.load(io.StringIO(file.getvalue(), newline=None))
    assert list(map(summary, back)) == list(map(summary, theirs))


def test_an_alert_is_a_note_in_pbn_and_an_alert_again_in_lin():
    calls = "mb|1C!|mb|p|mb|1D!|an|relay|mb|p|mb|1H|an|4+|mb|p|mb|2C!|"
    write_pbn(file := io.StringIO(), read(f"md|3{HANDS}|{calls}"))
    assert file.getvalue().splitlines()[-5:] == [
        "1C =1= Pass 1D =2= Pass",
        "1H =3= Pass 2C =1= +",
        '[Note "1:Alert"]',
        '[Note "2:Alert: relay"]',
        '[Note "3:4+"]',
    ]
    (board,) = read_pbn(io.StringIO(file.getvalue()))
    assert calls in board.to_lin()
    assert "mb|1C!|" in Board(DEAL, tags={"Auction": "N\n1C!"}).to_lin()


def to_lin(**tags):
    return Board(DEAL, tags=TAGS | tags).to_lin()


@pytest.mark.parametrize("result", ["NS 9", "EW 4", "ew 4 ns 9", "NS 9 EW 4", "^9", "^EW 4", " 9"])
def test_every_form_of_result_is_kept(result):
    # PBN 2.1, 3.4.15. North declares.
    assert to_lin(Result=result).endswith("mc|9|pg||")


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        ({"Result": "+1"}, "Result: .* does not give declarer's tricks"),
        ({"Result": "NS 14"}, "Result"),
        ({"Result": "EW 1", "Play": "E\nCA C8 C5 C2\n+"}, "Result"),
        ({"Auction": "N\n" + "1S " * 320}, "Auction: .* more than 319 calls"),
        ({"Auction": "N\n1S Kontra"}, "Auction: 'KONTRA' is not a call"),
        ({"Auction": ""}, "Play: no finished Auction"),
        ({"Play": "E\nC1"}, "Play: 'C1' is not a card"),
    ],
)
def test_what_would_be_lost_is_refused(tags, words):
    with pytest.raises(fc.BadValueError, match=f"board 1: LIN cannot hold its {words}"):
        to_lin(**tags)


@pytest.mark.parametrize("last_trick", ["-- S5 S2 --", "+ S5 S2 -", "- S5 S2 -*"])
def test_cards_that_were_not_played(last_trick):
    assert to_lin(Play=f"E\nCA C8 C5 C2\nD2 DA D8 D5\n{last_trick}") == to_lin()
