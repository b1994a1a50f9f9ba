"""A script's deals as boards: their formats, turning, analysis and progress."""

import io
import sys
from pathlib import Path

import pytest
from helpers import needs_endplay
from html_pages import Page

from fastcards import bridge
from fastcards._cli import main
from fastcards._core.support import progress

pytestmark = pytest.mark.once

LESSON = 'dealer south vulnerable ns condition hcp(south) >= 20 action average "p" hcp(south)'
# North has the spades, East the hearts, and so on: each makes seven of that suit, as does partner.
SUITS = {"north": "S", "east": "H", "south": "D", "west": "C"}
ONE_SUIT_EACH = " ".join(f"predeal {seat} {suit}AKQJT98765432" for seat, suit in SUITS.items())
WHERE = "--where N spades=13 --where E hearts=13 --where S diamonds=13"


@pytest.fixture(autouse=True)
def scripts(run):
    Path("lesson").write_text(LESSON)
    Path("suits").write_text(f"produce 2 dealer north vulnerable none {ONE_SUIT_EACH}")


@pytest.mark.parametrize("name", ["pbn", "lin"])
def test_the_file_is_clean_and_statistics_go_to_standard_error(capsys, name):
    assert main(["run", "lesson", "-s", "3", "--format", name]) == 0
    out, err = capsys.readouterr()
    script = bridge.Script(LESSON)
    getattr(bridge, f"write_{name}")(file := io.StringIO(), script.boards(40, rng=3))
    assert out == file.getvalue()
    assert err == script.run(3, produce=40)


@pytest.mark.parametrize("name", ["pbn", "lin", "diagram", "html"])
def test_run_writes_what_deal_does(run, name):
    options = f"-n 3 --format {name} --dealer W --vulnerable EW --rotate"
    assert run(f"run suits --no-totals {options}") == run(f"deal {WHERE} {options}")


@pytest.mark.parametrize("name", ["pbn", "lin", "html"])
def test_the_extension_chooses_the_format(run, capsys, name):
    assert main(["run", "suits", "-o", f"out.{name}"]) == 0
    assert capsys.readouterr().err == "Generated 2 hands\nProduced 2 hands\n"
    assert Path(f"out.{name}").read_bytes().decode() == run(
        f"run suits --no-totals --format {name}"
    )


def test_the_totals_stay_out_of_printpbn(capsys):
    Path("script").write_text(text := "seed 1 produce 2 action printpbn")
    assert main(["run", "script"]) == 0
    records = bridge.Script(text).run(totals=False)
    assert capsys.readouterr() == (records, "Generated 2 hands\nProduced 2 hands\n")


def test_an_extension_does_not_drop_what_printes_prints(run):
    Path("script").write_text('produce 2 action printes(1, ",")')
    assert "add --format text" in run("run script -o out.pbn", 2)
    run("run script --no-totals -o out.csv")
    assert Path("out.csv").read_text() == "1,1,"


@pytest.mark.parametrize("name", ["keep.pbn", "keep.txt"])
@pytest.mark.parametrize("limit", ["", "generate 99"])
def test_a_script_that_nothing_fits_keeps_the_file(run, monkeypatch, name, limit):
    monkeypatch.setattr("fastcards.bridge._script.running.DEFAULT_LIMIT", 1000)
    Path("script").write_text(f"{limit} condition cccc(north) * cccc(south) * cccc(east) == 1009")
    Path(name).write_text("old")
    assert "only 0 of 40 deals" in run(f"run script -o {name}", 2)
    assert Path(name).read_text() == "old"


@pytest.mark.parametrize("name", ["lesson", "./lesson", "link"])
def test_the_output_cannot_be_the_script(run, name):
    Path("link").hardlink_to("lesson")
    assert "the script itself" in run(f"run lesson -p 1 -o {name}", 2)
    assert Path("lesson").read_text() == LESSON


@pytest.mark.parametrize(
    ("label", "encoding", "option"),
    [("Höhe", "cp1252", ""), ("Łódź", "cp1250", "--encoding cp1250")],
)
def test_curly_quotes_and_encodings(run, label, encoding, option):
    Path("script").write_text(f"produce 1 action average “{label}” 9 \u2013 2", encoding)
    assert run(f"run script --no-totals {option}") == f"{label}: 7\n"


def test_the_flags_of_the_dealer_program(run):
    assert run("run lesson -p 3 -s 1") == bridge.Script(LESSON).run(1, produce=3)
    assert run("run lesson -g500 -s1") == bridge.Script(LESSON).run(1, generate=500)


def test_rotation_takes_the_problem_round_the_table():
    assert main(["run", "lesson", "-s3", "-p5", "--rotate", "-o", "out.pbn"]) == 0
    boards = list(bridge.read_pbn("out.pbn"))
    assert [board.dealer for board in boards] == list("SWNES")
    assert [board.vulnerable for board in boards] == ["NS", "EW", "NS", "EW", "NS"]
    strong = [board.south for board in bridge.Script(LESSON).boards(5, rng=3)]
    assert [board.hands["NESW".index(board.dealer)] for board in boards] == strong


def test_what_is_not_given_follows_the_number_of_a_turned_board(run):
    run("deal -n 4 --where N points=25+ --rotate -o out.lin")
    for seat, board in enumerate(bridge.read_lin("out.lin")):
        assert bridge.points(board.hands[seat]) >= 25
        assert (board.dealer, board.vulnerable) == ("NESW"[seat], ["None", "NS", "EW", "All"][seat])


@needs_endplay
def test_endplay_reads_the_analysis(run):
    from endplay.parsers import pbn

    run("run suits --analyse --rotate --no-totals -o out.pbn")
    first, second = pbn.loads(Path("out.pbn").read_text())
    rows = first.info["OptimumResultTable"]["rows"]
    assert len(rows) == 20
    made = {seat + strain for seat, strain, tricks in rows if tricks == "13"}
    assert made == {"NS", "SS", "ND", "SD", "EH", "WH", "EC", "WC"}
    assert (first.info["OptimumScore"], first.info["ParContract"]) == ("NS 1510", "NS 7S=")
    assert (second.info["OptimumScore"], second.info["ParContract"]) == ("EW 1510", "EW 7S=")
    first, second = bridge.read_pbn("out.pbn")
    assert first.rotated(1).tags == second.tags


@needs_endplay
def test_hand_records_show_the_analysis(run):
    rows = "N - 7 - 7 - S - 7 - 7 - E 7 - 7 - - W 7 - 7 - -"
    diagram = run("run suits -p1 --analyse --no-totals --format diagram")
    assert " ".join(diagram.split()).endswith(f"Makes C D H S NT {rows} Par NS 1510: NS 7S=")
    words = Page(run("run suits -p1 --analyse --no-totals --format html")).words
    assert rows in words
    assert "Par NS 1510: NS 7S=" in words
    assert run(f"deal {WHERE} --analyse --format diagram") == diagram


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run lesson --rotate", "no place for --rotate"),
        ("run lesson -o out.jsonl", "cannot write jsonl"),
        ("run lesson --style symbol", "add --format diagram"),
        ("run lesson --analyse -o out.lin", "LIN has no place for --analyse"),
        ("run lesson --dealer up -o out.pbn", "dealer"),
        ("deal --analyse --seats 4 --sizes 5 -o out.pbn", "13 cards"),
        ("deal --analyse --format html", "fastcards[solver]"),
        ("run lesson --analyse -o out.pbn", "fastcards[solver]"),
    ],
)
def test_refusals_write_nothing(run, monkeypatch, line, cause):
    monkeypatch.setitem(sys.modules, "endplay", None)
    monkeypatch.delitem(sys.modules, "fastcards.bridge._dds", raising=False)
    monkeypatch.delattr(bridge, "_dds", raising=False)
    assert cause in run(line, status=2)
    assert not list(Path().glob("out*"))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert main(["run", "lesson", "-s1", "-p3"]) == 0
    out, err = capsys.readouterr()
    assert out == bridge.Script(LESSON).run(1, produce=3)
    assert "%|" in err if is_terminal else not err


@needs_endplay
@pytest.mark.parametrize("mistake", ["-o missing/out.pbn", "--format pbn --event #1"])
def test_mistakes_are_found_before_any_solving(run, monkeypatch, mistake):
    monkeypatch.setattr("fastcards.bridge._dds._call", None)
    assert run(f"deal --analyse {mistake}", status=2)


def test_the_totals_stay_out_of_a_data_file(tmp_path, capsys):
    from fastcards._cli import main

    (tmp_path / "s.txt").write_text('produce 3 action printes(hcp(north), ",", hcp(south), \\n)')
    assert main(["run", str(tmp_path / "s.txt"), "-o", str(tmp_path / "a.csv")]) == 0
    assert [line.count(",") for line in (tmp_path / "a.csv").read_text().splitlines()] == [1] * 3
    assert "Produced 3 hands" in capsys.readouterr().err
