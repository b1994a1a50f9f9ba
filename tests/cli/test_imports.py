"""A command imports only what it uses, since importing is most of a short command's time."""

import pytest
from helpers import script

pytestmark = pytest.mark.once

GAMES = {f"fastcards.{name}" for name in ("audit", "blackjack", "bridge", "poker")}
DEALER = {"fastcards._dealer.conditions", "fastcards._dealer"}
BOARD_FILES = {f"fastcards.bridge.{name}" for name in ("_lin.files", "_pbn.syntax")}
SLOW_TO_IMPORT = {"json", "pathlib", "shutil", "signal", "tempfile"}


def imported_by(*arguments):
    program = """
        import sys
        if sys.version_info >= (3, 14):
            # argparse itself loads _colorize, which loads these two. Forgetting them
            # lets an import of our own show.
            import _colorize
            sys.modules.pop("dataclasses", None)
            sys.modules.pop("inspect", None)
        before = set(sys.modules)
        from fastcards._cli import main
        assert main() == 0
        print(*sys.modules.keys() - before, file=sys.stderr)
    """
    return set(script(program, *arguments).stderr.split())


@pytest.mark.parametrize("command", ["shuffle", "deal"])
def test_plain_cards_need_no_game(command):
    imported = imported_by(command)
    assert "fastcards._core.piles.deck" in imported
    assert not imported & {*GAMES, *DEALER, *SLOW_TO_IMPORT, "numpy"}


@pytest.mark.parametrize("name", ["text", "jsonl", "pbn", "lin"])
def test_many_deals_need_no_numpy(name):
    where = ["--where", "N", "points=12+"]
    assert "numpy" not in imported_by("deal", "-n", "100", "--format", name, *where)


def test_equity_needs_poker_alone():
    assert imported_by("equity", "AhKh", "QsQd") & {*GAMES, *DEALER, "numpy"} == {"fastcards.poker"}


def test_a_script_needs_no_other_game_and_no_file_format(tmp_path):
    path = tmp_path / "strong.dl"
    path.write_text("produce 2 condition hcp(north) >= 15 action printall, printpbn")
    imported = imported_by("run", str(path))
    assert imported & {*GAMES, *BOARD_FILES} == {"fastcards.bridge"}
    assert not imported & {*SLOW_TO_IMPORT, "dataclasses", "fractions", "inspect", "numpy"}


@pytest.mark.parametrize("columns", [50, 150])
def test_help_fits_the_terminal(columns, monkeypatch, run):
    monkeypatch.setenv("COLUMNS", str(columns))
    where_help = run("deal --help").partition("--where SEAT")[2]
    assert ("shape=balanced --where S spades=5+ has=As lacks=hearts" in where_help) == (
        columns == 150
    )
