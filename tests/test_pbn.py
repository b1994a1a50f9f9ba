import pytest

import fastcards as fc
from fastcards.bridge import Deal, read_pbn, write_pbn

pytestmark = [pytest.mark.once, pytest.mark.filterwarnings("error::pytest.PytestWarning")]

DEALS = [Deal.from_masks(row) for row in fc.bulk.deals(20, rng=1)]
A, B, C = (deal.to_pbn() for deal in DEALS[:3])

UNTIDY = f"""% PBN 2.1 [Deal "{C}"]
[Event "Caf\xe9 {{open; \\"night\\""]
[Deal "{A}"] ; [Deal "{C}"]
{{ a comment over lines

[Deal "{C}"]
}}
[Auction "N"]
1S Pass =1= 2S! AP

[Event "a record with no deal"]
stray text

[Board "2"][deal "#"]

[Deal "?"]

[ Deal
  "{B.lower()}" ]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_programs_write_them(tmp_path, encoding, newline):
    (tmp_path / "a.pbn").write_text(UNTIDY, encoding, newline=newline)
    assert list(read_pbn(tmp_path / "a.pbn")) == [DEALS[0], DEALS[0], DEALS[1]]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (f'[Deal "{B[:-1]}"]', "line 3: the hands must be of one size"),
        (f'[Deal "{B}', "line 3: the Deal tag"),
        (f"[Deal {B}]", "line 3: the Deal tag"),
        (f'{{ never closed\n[Deal "{B}"]', "line 3: a comment"),
        ("x" * 1_000_001, "line 3 is longer"),
    ],
    ids=["short", "cut off", "unquoted", "comment", "long"],
)
def test_it_streams_up_to_a_fault_and_names_its_line(tmp_path, fault, words):
    (tmp_path / "a.pbn").write_text(f'[Deal "{A}"]\n\n{fault}\n')
    deals = read_pbn(tmp_path / "a.pbn")
    assert next(deals) == DEALS[0]
    with pytest.raises(fc.ParseError, match=words):
        next(deals)


def test_as_before_needs_a_deal_before(tmp_path):
    (tmp_path / "a.pbn").write_text('[Deal "#"]')
    with pytest.raises(fc.ParseError, match="line 1: # means"):
        list(read_pbn(tmp_path / "a.pbn"))


def test_endplay_reads_our_boards_and_we_read_its(tmp_path):
    from endplay.parsers import pbn
    from endplay.types import Player, Vul

    write_pbn(tmp_path / "ours.pbn", iter(DEALS))
    with open(tmp_path / "ours.pbn") as file:
        boards = pbn.load(file)
    assert [board.deal.to_pbn() for board in boards] == [deal.to_pbn() for deal in DEALS]
    assert [(b.board_num, b.dealer, b.vul) for b in boards] == [
        (n, Player.from_board(n), Vul.from_board(n)) for n in range(1, 21)
    ]
    with open(tmp_path / "theirs.pbn", "w") as file:
        pbn.dump(boards, file)
    assert list(read_pbn(tmp_path / "theirs.pbn")) == DEALS


@pytest.mark.parametrize("event", [f'"] [Deal "{B}"] {{', "back\\", "a;b{c", "[Deal", "x] {"])
def test_an_event_stays_text(tmp_path, event):
    write_pbn(tmp_path / "a.pbn", DEALS[:2], event=event)
    assert list(read_pbn(tmp_path / "a.pbn")) == DEALS[:2]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "a.pbn").write_text("old")
    with pytest.raises(TypeError, match="board 2"):
        write_pbn(path, [DEALS[0], "oops"])
    with pytest.raises(ValueError, match="one line"):
        write_pbn(path, DEALS, event="a\nb")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
