"""The deal command's bridge formats."""

import re
import shlex
from pathlib import Path

import pytest
from helpers import python
from html_pages import MARKUP, Page

import fastcards as fc
from fastcards import bridge

pytestmark = pytest.mark.once


def seeded_deals(n):
    return [bridge.Deal.from_masks(row) for row in fc.bulk.deals(n, rng=5)]


@pytest.mark.parametrize("suffix", ["pbn", "lin"])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ["N None", "E NS", "S EW", "W All", "N NS"]),  # Law 2 of duplicate bridge
        ("--dealer west", ["W None", "W NS", "W EW", "W All", "W NS"]),
        ("--vulnerable e/w", ["N EW", "E EW", "S EW", "W EW", "N EW"]),
        ("--dealer s --vulnerable BOTH", ["S All"] * 5),
    ],
)
def test_files_hold_the_seeded_deals_as_numbered_boards(run, suffix, options, expected):
    run(f"deal --seed 5 -n 5 --format {suffix} -o out {options}")
    boards = list(getattr(bridge, f"read_{suffix}")("out"))
    assert boards == seeded_deals(5)
    assert [board.number for board in boards] == [1, 2, 3, 4, 5]
    assert [f"{board.dealer} {board.vulnerable}" for board in boards] == expected


@pytest.mark.parametrize("style", ["ascii", "symbol"])
def test_diagrams(run, style):
    blocks = run(f"deal --seed 5 -n 2 --format diagram --style {style} --event Cup").split("\n\n")
    headings = ["Board 1, Dealer N, None vul", "Board 2, Dealer E, NS vul"]
    assert blocks[0] == "Cup"
    for block, heading, deal in zip(blocks[1:], headings, seeded_deals(2), strict=True):
        points = "Points: N {}, E {}, S {}, W {}".format(*map(bridge.points, deal))
        assert block.rstrip() == f"{heading}\n{deal:{style}}\n{points}"


def test_a_hand_record_shows_every_board_and_needs_no_other_file(run):
    markup = run("deal --seed 5 -n 3 --format html --vulnerable n-s")
    boards = [bridge.Board(d, n, vulnerable="NS") for n, d in enumerate(seeded_deals(3), 1)]
    sections = re.findall("<section>(.*?)</section>", markup, re.DOTALL)
    assert [Page(s).words for s in sections] == [Page(b._repr_html_()).words for b in boards]
    assert markup.isascii() and markup.endswith("</html>\n")
    assert not re.search(r"src=|href=|url\(|@import|<script", markup)


def test_the_event_stays_text(run):
    line = f"deal --event {shlex.quote(MARKUP)}"
    page = Page(run(f"{line} --format html"))
    assert page.elements == Page(run("deal --format html")).elements
    assert page.pieces.count(MARKUP) == 2  # The title and the heading
    assert run(f"{line} --format diagram").splitlines()[0] == MARKUP
    run(f"{line} -o a.pbn")
    assert next(bridge.read_pbn("a.pbn")).tags["Event"] == MARKUP


def test_pbn_is_utf_8_on_any_console():
    line = ["-m", "fastcards", "deal", "--format", "pbn", "--event", "橋"]
    assert '[Event "橋"]' in python(*line, env={"PYTHONIOENCODING": "cp1252"}).stdout


@pytest.mark.parametrize(
    ("name", "kind"), [("a.lin", "lin"), ("a.HTML", "html"), ("a.htm", "html")]
)
def test_the_extension_chooses_the_format(run, name, kind):
    run(f"deal --seed 5 -o {name}")
    assert Path(name).read_text() == run(f"deal --seed 5 --format {kind}")
    assert f"cannot write {kind}" in run(f"shuffle -o {name}", 2)
    run(f"deal --seed 5 --format text -o {name}")
    assert Path(name).read_text() == run("deal --seed 5")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--dealer N", "text format has no place for --dealer"),
        ("--vulnerable all -o a.npy", "npy format has no place for --vulnerable"),
        ("--event Cup --format jsonl", "jsonl format has no place for --event"),
        ("--event Cup -o a.lin", "LIN has no place for --event"),
        ("--event 'a\nb' -o a.html", "one line"),
        (f"--event {'a' * 201} --format diagram", "200"),
        ("--dealer X -n 0 -o a.pbn", "dealer"),
        ("--vulnerable NE -o a.html", "vulnerable"),
        ("--seats 3 --format html", "four hands, not 3"),
        ("--sizes 5 --seats 4 --format lin", "13 cards"),
        ("--sizes 2,5,5,5 --format diagram --event Cup", "one size"),
        ("--deck one_joker --seats 4 --sizes 1 --format html", "jokers"),
        ("--format diagram --style name", "ascii or symbol"),
        ("--format pbn --style symbol", "not for pbn"),
        ("--deck one_joker --sizes 1 --seats 4 --seed 1 --format pbn", "jokers"),
        ("-o a.pdf", "cannot write pdf"),
    ],
    ids=lambda text: text[:40],
)
def test_what_does_not_suit_is_refused(run, options, words):
    assert words in run(f"deal {options}", 2)
    assert not list(Path().iterdir())


def north_hands(run, condition):
    lines = run(f"deal --seed 5 -n 60 --where N {condition}").splitlines()
    return [fc.Hand(line.split("|")[0]) for line in lines]


def test_where_takes_the_language_of_shapes(run):
    for spades, hearts, diamonds, clubs in map(bridge.shape, north_hands(run, "shape=5M4m")):
        assert 5 in (spades, hearts) and 4 in (diamonds, clubs)
    shapes = set(map(bridge.shape, north_hands(run, "'shape=any 4333 - 4xxx'")))
    assert shapes == {(3, 4, 3, 3), (3, 3, 4, 3), (3, 3, 3, 4)}
    assert "quotes" in run("deal --where N shape=any 4333", 2)


def test_where_takes_small_cards(run):
    hands = north_hands(run, "has=AKxxx.Qx.xxx.Kxx")
    assert {(bridge.shape(hand), bridge.points(hand)) for hand in hands} == {((5, 2, 3, 3), 12)}
    assert len(set(hands)) > 1


def test_a_refusal_calls_a_seat_as_the_user_did(run):
    assert "South can only have" in run("deal --where S points=38", status=2)
    assert "seat 2 can only have" in run("deal --where 2 points=38", status=2)


@pytest.mark.parametrize("name", ["pbn", "lin"])
@pytest.mark.parametrize("options", ["", "--rotate", "--dealer W --vulnerable NS"])
def test_boards_from_templates_are_those_written_one_by_one(name, options, run, monkeypatch):
    monkeypatch.setattr("fastcards._cli.deal._ATTEMPTS_PER_BLOCK", 37)
    boards = []
    for number, deal in enumerate(seeded_deals(80), 7):
        settings = {"dealer": "W", "vulnerable": "NS"} if "--dealer" in options else {}
        turned = deal.rotated(number - 1) if "--rotate" in options else deal
        boards.append(bridge.Board(turned, number, **settings))
    getattr(bridge, f"write_{name}")("expected", boards)
    run(f"deal -n 80 --seed 5 --first-board 7 -o found.{name} {options}")
    assert Path(f"found.{name}").read_bytes() == Path("expected").read_bytes()
