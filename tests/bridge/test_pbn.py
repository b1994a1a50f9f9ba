import io
import warnings

import pytest
from helpers import needs_endplay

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
    with warnings.catch_warnings(action="error"):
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
def test_it_yields_up_to_a_fault_and_names_its_line(tmp_path, fault, words):
    (tmp_path / "a.pbn").write_text(f'[Deal "{A}"]\n\n{fault}\n')
    deals = read_pbn(tmp_path / "a.pbn")
    assert next(deals) == DEALS[0]
    with pytest.raises(fc.ParseError, match=words):
        next(deals)


def test_as_before_needs_a_deal_before(tmp_path):
    (tmp_path / "a.pbn").write_text('[Deal "#"]')
    with pytest.raises(fc.ParseError, match="line 1: # means"):
        list(read_pbn(tmp_path / "a.pbn"))


@needs_endplay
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


@pytest.fixture
def read(tmp_path):
    """Gives the indexes in DEALS of the deals in a text, and the lines that were warned of."""

    def read_text(text):
        (tmp_path / "a.pbn").write_text(text, "utf-8")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            deals = list(read_pbn(tmp_path / "a.pbn"))
        assert all(warning.filename == __file__ for warning in caught)
        lines = [int(str(warning.message).split(":")[0].split()[1]) for warning in caught]
        return [DEALS.index(deal) for deal in deals], lines

    return read_text


TAG_A, TAG_B, TAG_C = (f'[Deal "{deal}"]' for deal in (A, B, C))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("pn|a,b,c,d|st||md|3SAKQHJT9D876C5432,,,|sv|o|pg||", "LIN"),
        ("qx|o1|md|3SAKQHJT9D876C5432,,,|nt|{ [sic]|", "LIN"),
        ("".join(f"{card:02}" for card in range(1, 40)) + "YN1  1 32 ", "DUP"),
        ("<!DOCTYPE html><style>p { margin: 0 }</style>", "HTML"),
        ("produce 10\ncondition hcp(north) > 14\naction printpbn\n", "dealer program"),
        ('{"north": "AKQ.JT9.876.5432"}', "JSON"),
        ('[Event "x"]\n[White "a"]\n\n1. e4 e5', "chess"),
        (f"{A}\n{B}\n", "Deal.from_pbn"),
        ("\n% a note\nDear partner,\n", "text with no tag"),
    ],
)
def test_a_file_of_another_kind_is_named(read, text, kind):
    with pytest.raises(fc.ParseError, match=f"not a PBN file; it seems to be .*{kind}"):
        read(text)


@pytest.mark.parametrize("text", ["", " \n", "% PBN 2.1\n% EXPORT\n", '[Event "to come"]\n'])
def test_a_pbn_file_may_have_no_deals(read, text):
    assert read(text) == ([], [])


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        (f'[\nDeal\n\n"{A}"\n]{TAG_B}', [0, 1]),
        (f'[Event\n"a [b] {{c"\n]\n{TAG_A}\n{{note}}', [0]),
        (f'[Event "[{"x" * 300}{{"]\n{TAG_A}\n{{note}}', [0]),
        (f'[ScoreTable "Name"]\n"a [b] {{c"\n\n{TAG_A}\n{{note}}', [0]),
        (f'[Board "1"]\n{TAG_A}\n{TAG_A}', [0]),
        (f'[Deal "N:- - - -"]\n\n[Deal "#"]\n\n{TAG_A}', [0]),
        (f'{TAG_A}\n\n{{\n[Board "2"]\n{TAG_B}\n}}\n\n; {TAG_B}\n{TAG_C}', [0, 2]),
        (f'[Board "1"][Dealer "S"]\n\n[Board "2"]{TAG_A}', [0]),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_the_import_format(read, text, deals):
    assert read(text) == (deals, [])


def boards_in(text, **options):
    return list(read_pbn(io.StringIO(text), **options))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (f'Deal "{C}"]', "line 3: the Deal tag is not of the form"),
        (f'[Board "2"]\n[Deal {C}]\n\n[Deal "#"]', "line 4: the Deal tag is not"),
        (f'[Deal "{C[:-1]}"]\n\n[North "Ann"][Result "9"]', "line 3: the hands"),
        (f"[Vulnerable All]\n{TAG_C}", "line 3: the Vulnerable tag is not"),
        (f'Dealer "S"]\n{TAG_C}', "line 3: the Dealer tag is not"),
        (f'[Board "2"]\n{TAG_A}\n{TAG_C}', "line 5: .* another Deal tag at line 4"),
        (f'{TAG_C}\n[Auction "N"]\nAP\n[Auction "N"]\n1S AP', "line 6: .* another Auction"),
        (f"{TAG_C}\n{{note]", "line 4: a comment .* still open at the next one, in line 7"),
        (f"{{ {TAG_C} {{note}}", "line 3: a comment .* still open"),
        (f'{TAG_C}\n[Vulnerable "Tous"]', "line 4: Vulnerable is None, NS, EW or All, not 'Tous'"),
        (f'{TAG_C}\n[Dealer "Nord"]', "line 4: Dealer is N, E, S or W"),
        (f'{TAG_C}[Dealer "N"]\n[Auction "S"]\nAP', "line 4: the auction starts with S"),
        ('[Board "2"]', "line 3: a blank line parts this Board tag"),
        ('[Auction "N"]\nAP', "line 3: a blank line parts this Auction tag"),
    ],
    ids=range(14),
)
def test_a_bad_game_is_refused_or_on_request_skipped(game, words):
    text = f"{TAG_A}\n\n{game}\n\n{TAG_B}\n{{note}}\n\n{TAG_A}"
    with pytest.raises(fc.ParseError, match=words):
        boards_in(text)
    # A parted number spoils the deal after it.
    good = [0, 0] if game == '[Board "2"]' else [0, 1, 0]
    assert boards_in(text, errors="skip") == [DEALS[index] for index in good]


def test_a_skipped_board_keeps_its_place():
    boards = boards_in(f"{TAG_A}{{open\n\n{TAG_B}\n\n{TAG_C}", errors="skip")
    assert [(DEALS.index(board), board.number) for board in boards] == [(1, 2), (2, 3)]


def test_skipping_does_not_excuse_another_kind_of_file():
    with pytest.raises(fc.ParseError, match="seems to be a JSON file"):
        boards_in('{"north": ', errors="skip")
    with pytest.raises(fc.BadValueError, match="'strict', 'skip'"):
        boards_in(TAG_A, errors="ignore")


@pytest.mark.parametrize("start", ["", '[Board "7a"]', '[Deal "#"]', '[Board "#"][Deal ""]'])
def test_the_second_table_of_a_teams_match(start):
    first = f'[Board "7a"][Dealer "E"][Vulnerable "NS"][North "Ann"][Result "8"]{TAG_A}'
    second = f'{start}[North "Bob"][Result "9"][Auction "E"]\n1S AP'
    boards = boards_in(f'{first}\n\n{second}\n\n[Board "8"][North "Cy"]\n\n[North "Di"]')
    assert [(b, b.number, b.dealer, b.vulnerable) for b in boards] == [(DEALS[0], 7, "E", "NS")] * 2
    assert boards[1].tags == {"North": "Bob", "Result": "9", "Auction": "E\n1S AP"}


@pytest.mark.parametrize("auction", ['"S"]', '"S"]\n1S AP', '"W"]\n- {a-b} -\n- 1S'])
def test_an_auction_gives_the_dealer(auction):
    assert boards_in(f"{TAG_A}[Auction {auction}")[0].dealer == "S"


def test_comments_between_games_stay_with_the_next():
    boards = boards_in(f"{TAG_A}\n\n{{one}}\n\n; two\n\n{TAG_B}")
    write_pbn(file := io.StringIO(), boards[1:])
    assert "\n{one}\r\n; two\r\n[Event" in file.getvalue()


@pytest.mark.parametrize(
    ("charset", "saved_as", "given", "name"),
    [
        ("ISO-8859-1", "cp1252", None, "St Anne’s"),
        ("UTF-8", "cp1252", None, "St Anne’s"),
        ("windows-1250", "cp1250", None, "Żółć"),
        ("windows-1250", "utf-8", None, "Żółć"),
        ("windows-1250", "cp1251", "cp1251", "Иванов"),
    ],
)
def test_encodings(charset, saved_as, given, name):
    text = f'%Content-type: text/x-pbn; charset={charset}\n[Site "{name}"]{TAG_A}'
    [board] = read_pbn(io.BytesIO(text.encode(saved_as)), encoding=given)
    assert board.tags["Site"] == name


def test_text_cannot_be_decoded_again():
    with pytest.raises(fc.BadValueError, match='open it with "rb"'):
        boards_in(TAG_A, encoding="cp1250")


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize(
    "game",
    [
        "TAG\n",
        "TAG",
        '[Board "1"]\nTAG\n',
        'TAG\n[Board "1"]\n',
        '[Event "x"]\nTAG\n[Auction "N"]\nAP\n',
        '[Event "never closed\nTAG\n[Site "?"]\n',
        '[Event "C:\\"] TAG\n',
        'a 5" card TAG\n',
        "<pre>TAG</pre>\n",
    ],
)
def test_games_with_no_blank_line_between_them(read, game, count):
    text = "".join(game.replace("TAG", f'[Deal "{deal.to_pbn()}"]') for deal in DEALS[:count])
    assert read(text) == (list(range(count)), [])


def test_a_heading_above_a_list_of_deals(read):
    assert read(f'[Event "x"]\n{TAG_A}\n{TAG_B}\n{TAG_C}') == ([0, 1, 2], [])


def test_a_game_keeps_its_tags_sections_and_comments():
    from fastcards.bridge._pbn.reader import Game, games
    from fastcards.bridge._pbn.syntax import Comment, SectionLine, Tag

    text = f'% PBN\n[Event "\\"x"]{TAG_A}\n[Auction "N"]\n1S {{a\n\nb}} AP ;c\n[Event "y"]{TAG_B}'
    auction = [SectionLine("1S", 4), Comment("{a\n\nb}", 4), SectionLine("AP", 6), Comment(";c", 6)]
    assert list(games(enumerate(io.StringIO(text), 1))) == [
        Game(
            [Comment("% PBN", 1)],
            [Tag("Event", '"x', 2, []), Tag("Deal", A, 2, []), Tag("Auction", "N", 3, auction)],
        ),
        Game([], [Tag("Event", "y", 7, []), Tag("Deal", B, 7, [])]),
    ]


def test_an_endless_game_is_refused(read, monkeypatch):
    monkeypatch.setattr("fastcards.bridge._pbn.reader.MAX_GAME_TOKENS", 100)
    assert read(f"{TAG_A}\n" * 101) == ([0] * 101, [])
    with pytest.raises(fc.ParseError, match="limit of 100"):
        read(TAG_A + "{}" * 100)


def test_the_export_format(tmp_path):
    write_pbn(tmp_path / "a.pbn", DEALS[:4], first_board=2, event="e" * 200)
    text = (tmp_path / "a.pbn").read_bytes().decode()
    assert text.count("\r\n") == text.count("\n") == text.count("\r") == 3 + 4 * 15 + 3
    assert [line[7] for line in text.splitlines() if line.startswith("[Deal ")] == list("ESWN")
    assert "e" * 200 in text
    assert list(read_pbn(tmp_path / "a.pbn")) == DEALS[:4]


@pytest.mark.parametrize("event", ['"' * 200, "\\" * 200])
def test_an_event_that_overflows_its_line_is_kept(tmp_path, event):
    with pytest.warns(UserWarning, match="written whole"):
        write_pbn(tmp_path / "a.pbn", DEALS[:1], event=event)
    assert next(read_pbn(tmp_path / "a.pbn")).tags["Event"] == event


@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_files_in_memory(kind):
    file = kind()
    write_pbn(file, DEALS * 4, event="♠" * 200)
    file.seek(0)
    assert list(read_pbn(file)) == DEALS * 4
    assert not file.closed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_open_text_files(tmp_path, encoding):
    with open(tmp_path / "a.pbn", "w", encoding=encoding, newline="\r\n") as file:  # As on Windows
        write_pbn(file, DEALS, event="Café")
        file.write("; the end\n")
    text = (tmp_path / "a.pbn").read_bytes().decode(encoding)
    assert text.startswith("% PBN 2.1\r\n% EXPORT\r\n")
    assert text.endswith("]\r\n; the end\r\n")
    assert "Café" in text
    assert ("UTF-8" in text) == encoding.startswith("utf-8")
    with open(tmp_path / "a.pbn", encoding=encoding) as file, open(file.name, "rb") as binary:
        assert list(read_pbn(file)) == list(read_pbn(binary)) == DEALS


def test_a_file_opened_with_the_wrong_encoding():
    with pytest.raises(fc.ParseError, match="not utf-8 text"):
        list(read_pbn(io.TextIOWrapper(io.BytesIO(b'[Event "Caf\xe9"]'), "utf-8")))


@pytest.mark.parametrize(
    "diagram",
    [
        "N:AQ52... ... 43... ...",
        "S:aq1052... K... - J9876...",
        "N:AQxx... - xx... -",
        "N:AKxxx.Qx.xxx.Kxx - - -",
        "N:AKQJ.T98.765.432 - 765.432.AKQJ.T98 2...",  # Dummy, declarer and the opening lead
    ],
)
def test_a_diagram_among_the_boards_is_skipped_with_a_warning(read, diagram):
    assert read(f'{TAG_A}\n\n[Deal "{diagram}"]\n\n{TAG_B}') == ([0, 1], [3])


@pytest.mark.parametrize(
    "deal",
    [
        "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432..T98.765",
        "N:AKQJ.T98.765.432 - 765.432.AKQJ.T9 -",
        "N:AKQJT98765432.A.. 2... - -",
        "N:AQ52... ... 4Z... ...",
    ],
)
def test_a_deal_with_a_mistake_is_no_diagram(read, deal):
    with pytest.raises(fc.ParseError, match="line 1"):
        read(f'[Deal "{deal}"]')


def test_a_comment_is_limited():
    file = io.StringIO(f"{TAG_A}\n{{" + ("x" * 999 + "\n") * 3_000)
    with pytest.raises(fc.ParseError, match=r"line 2: a comment .* limit of 1,000,000"):
        list(read_pbn(file))


def test_what_a_game_inherits_is_limited(read):
    def lasting(count):
        return "".join(f'[T{number} "##a"]' for number in range(count)) + f"\n\n{TAG_A}"

    assert read(lasting(200)) == ([0], [])
    long = "x" * 100_000
    for text in lasting(201), f'[Site "##{long}"]\n\n{TAG_A}', f'[Site "{long}"]\n\n[Site "#"]':
        with pytest.raises(fc.ParseError, match=r"line 3: .* 200 tags or 100,000 characters"):
            read(text)
