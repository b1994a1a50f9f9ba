"""The boards command, and the numbering of boards."""

from pathlib import Path

import pytest
from helpers import needs_endplay, python
from html_pages import Page

from fastcards import bridge
from fastcards._cli import main

pytestmark = pytest.mark.once

DEAL = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
HANDS = "S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432,"
PBN = f"""\
% PBN 2.1
%Font:CardTable "Arial",11
[Event "Introduction"]
{{Count your winners.}}

{{Played at the club}}
[Event "Café cup"]
[Board "7"]
[North "Ann"]
[Dealer "N"]
[Vulnerable "EW"]
[Deal "{DEAL}"]
[OptimumScore "NS 400"]
[Auction "N"]
1NT {{A light one}} Pass Pass Pass

[Board "7"]
[North "Bob"]

[Board "12"]
[Deal "E{DEAL[1:]}"]

{{The end}}
"""
LIN = (
    "vg|Final,1,I,1,1,Red,0,Blue,0|rs|1NN+1,|pn|a,b,c,d,e,f,g,h|"
    f'qx|o1|md|3{HANDS}|sv|e|mb|1N|nt|As in [Deal "N:"]|mb|p|mb|p|mb|p|pc|CA|mc|8|\n'
    f"qx|c1|md|3{HANDS}|sv|e|\n"
)


@pytest.fixture(autouse=True)
def files(run):
    Path("club").write_text(PBN, "utf-8")
    Path("match").write_text(LIN, "utf-8")


def facts(boards):
    return [(b.number, b.dealer, b.vulnerable, b.hands, b.tags.get("North")) for b in boards]


@pytest.mark.parametrize(("name", "read"), [("club", bridge.read_pbn), ("match", bridge.read_lin)])
@pytest.mark.parametrize("kind", ["pbn", "lin"])
def test_either_kind_converts_to_either(run, name, read, kind):
    run(f"boards {name} -o out.{kind}")
    before, after = list(read(name)), list(getattr(bridge, f"read_{kind}")(f"out.{kind}"))
    assert facts(after) == facts(before)
    assert after[0].tags["Auction"].split()[:2] == ["N", "1NT"]
    remarks = ["Played at the club", "A light one"] if name == "club" else ['As in [Deal "N:"]']
    assert all(remark in Path(f"out.{kind}").read_text("utf-8") for remark in remarks)


def test_pbn_written_over_itself_loses_nothing(run):
    path = Path("club").rename("club.pbn")
    run("boards club.pbn -o club.pbn")
    once = path.read_text("utf-8")
    kept = ["%Font", "Introduction", "Count your", "Played at", "NS 400", "Bob", "{The end}"]
    places = [once.index(text) for text in kept]
    assert places == sorted(places) and once.count("% PBN") == 1
    run("boards club.pbn -o club.pbn")
    assert path.read_text("utf-8") == once


def test_lin_written_over_itself_loses_nothing(run):
    run("boards match --format lin -o match")
    assert Path("match").read_text("utf-8") == LIN


def test_pbn_may_quote_lin(run):
    Path("quoting").write_text(f"{{\nmd|3{HANDS}|\n}}\n{PBN}", "utf-8")
    assert run("boards quoting") == run("boards club")


def test_a_link_on_standard_input_becomes_plain_lin():
    link = "https://example.org/handviewer.html?b=3&d=w&n=SAKQJHT98D765C432"
    done = python("-m", "fastcards", "boards", "-", "--format", "lin", input=link)
    assert done.stdout.startswith("qx|o3|pn|,,,|st||md|2,,SAKQJHT98D765C432,|")


def test_diagrams_and_pages_show_the_event_and_the_analysis(run):
    text = run("boards club")
    assert text.startswith("Café cup\n\nBoard 7, Dealer N, EW vul\n") and "Par NS 400" in text
    words = Page(run("boards club --format html")).words
    assert all(each in words for each in ("Café cup", "Ann", "Par NS 400", "Board 12"))


def test_renumbering_keeps_the_rest_and_one_number_for_two_tables(run):
    run("boards club --first-board 2 -o out.pbn")
    before, after = facts(bridge.read_pbn("club")), facts(bridge.read_pbn("out.pbn"))
    assert [board[0] for board in after] == [2, 2, 3]
    assert [board[1:] for board in after] == [board[1:] for board in before]


def test_boards_turn_by_their_numbers(run):
    run("boards match --first-board 2 --rotate -o out.lin")
    for board, turned in zip(bridge.read_lin("match"), bridge.read_lin("out.lin"), strict=True):
        assert (turned.east, turned.dealer, turned.vulnerable) == (board.north, "E", "NS")
        assert turned.tags["East"] == board.tags["North"]


def test_par_does_not_outlive_its_vulnerability(run):
    assert "Par" in run("boards club --vulnerable ew")
    assert "Par" not in run("boards club --vulnerable all")


@needs_endplay
def test_analysis_replaces_the_old_and_keeps_the_comments(run):
    Path("club").write_text(PBN.replace('OptimumScore "NS 400', 'optimumscore "NS 1'), "utf-8")
    run("boards club --analyse -o out.pbn")
    text = Path("out.pbn").read_text("utf-8")
    assert text.count("[OptimumResultTable") == text.lower().count("[optimumscore") == 3
    assert '"NS 1"' not in text and "Played at" in text and "The end" in text


def test_an_encoding_may_be_named(run):
    Path("club").write_text(PBN.replace("Café", "Łódź"), "cp1250")
    assert run("boards club --encoding cp1250").startswith("Łódź cup")


@pytest.mark.filterwarnings("default:a board is left out")
@pytest.mark.parametrize(
    ("kind", "text", "line", "left"),
    [("pbn", PBN.replace("E:AKQJ", "E:AAQJ"), 21, 2), ("lin", LIN.replace("mc|8", "mc|80"), 1, 1)],
    ids=["pbn", "lin"],
)
def test_a_bad_board_is_refused_or_left_out_by_name(run, capsys, kind, text, line, left):
    Path("bad").write_text(text, "utf-8")
    message = run("boards bad", 2)
    assert f"bad: line {line}: " in message and "--skip-bad" in message
    assert main(["boards", "bad", "--skip-bad", "--format", kind, "-o", "good"]) == 0
    assert f"left out: line {line}: " in capsys.readouterr().err
    shown = run("boards good")
    assert shown.count("Points:") == left and shown.startswith(("Café cup", "Final"))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", "", "no board"),
        ('[Event "Cup"]', "", "no board"),
        ("<html><body>", "", "not PBN or LIN; it seems to be an HTML page"),
        (LIN, "--dealer W", "board 1: "),
        ('[Board "4"][Deal "N:A... K... Q... J..."]', "--analyse", "board 4: --analyse needs 13"),
        (LIN, "--first-board 0", "from 1"),
        (LIN, "--seed 1", "--seed"),
    ],
    ids=range(7),
)
def test_a_refusal_leaves_the_file(run, text, options, words):
    Path("x.pbn").write_text(text)
    assert words in run(f"boards x.pbn -o x.pbn {options}", 2)
    assert Path("x.pbn").read_text() == text


@pytest.mark.parametrize("command", ["deal", "run script --no-totals"])
def test_new_boards_go_on_from_the_first_board(run, command):
    Path("script").write_text("condition hcp(north) > 5")
    run(f"{command} -n 2 --first-board 9 -o out.pbn")
    usual = [(9, "N", "EW"), (10, "E", "All")]  # Law 2 of duplicate bridge
    assert [board[:3] for board in facts(bridge.read_pbn("out.pbn"))] == usual
    assert "no place for --first-board" in run(f"{command} --first-board 9", 2)
