import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from helpers import DIGEST, python, text

import fastcards as fc
from fastcards._cli import main
from fastcards._core.support.errors import warn

once = pytest.mark.once
COMMAND = [sys.executable, "-m", "fastcards"]


def test_info(run):
    assert {f"digest: {DIGEST}", f"backend: {fc.backend()}"} < set(run("info").splitlines())


def test_shuffle_gives_the_library_s_cards_in_every_format(run):
    codes = fc.bulk.shuffles(70, "skat", packs=2, top=5, rng=7)
    rows = [[str(fc.Card.from_code(code)) for code in row] for row in codes]
    line = "shuffle --seed 7 -n 70 --deck skat --packs 2 --top 5"
    assert run(line).splitlines() == list(map(text, rows))
    assert list(map(json.loads, run(f"{line} --format jsonl").splitlines())) == rows
    run(f"{line} -o a.npy")
    assert (np.load("a.npy") == codes).all()


@pytest.mark.parametrize("rounds", [8, 12, 20])
def test_rounds_give_the_cards_of_that_generator(run, rounds):
    def rng():
        return fc.Rng(7, rounds=rounds)

    options = f"--seed 7 --rounds {rounds}"
    assert run(f"shuffle {options}").strip() == text(fc.Deck(rng=rng()).deal(52))
    assert tuple(map(fc.Hand, run(f"deal {options}").split("|"))) == fc.deal(rng=rng())
    equity = fc.poker.equity(["AhKh", "random"], trials=200, rng=rng())
    assert run(f"equity AhKh random --trials 200 {options}") == f"{equity}\n"


@once
def test_audit_takes_rounds_and_others_are_refused(run):
    report = fc.audit.shuffles(fc.bulk.shuffles(6000, rng=fc.Rng(7, rounds=20)))
    assert run("audit -n 6000 --seed 7 --rounds 20") == f"{report}\n"
    assert "--rounds: invalid choice" in run("shuffle --rounds 10", 2)


@pytest.mark.parametrize("where", ["", "--where N points=15-17 shape=balanced --where s ♠=5+"])
def test_deal_gives_the_library_s_hands_in_every_format(run, where):
    north, south = fc.Seat(points=(15, 17), shape="balanced"), fc.Seat(lengths={"s": (5, None)})
    make = fc.Dealer([north, fc.Seat(), south, fc.Seat()]).deals if where else fc.bulk.deals
    rows, line = make(3, rng="club night").tolist(), f"deal --seed 'club night' -n 3 {where}"

    def masks(deals):
        return [[fc.Hand(hand).mask for hand in hands] for hands in deals]

    assert masks(row.split("|") for row in run(line).splitlines()) == rows
    assert masks(map(json.loads, run(f"{line} --format jsonl").splitlines())) == rows
    run(f"{line} -o a.pbn"), run(f"{line} -o a.npy")
    assert masks(fc.bridge.read_pbn("a.pbn")) == np.load("a.npy").tolist() == rows


def test_seats_and_sizes(run):
    assert [len(hand.split()) for hand in run("deal --sizes 5").split("|")] == [5] * 4
    assert [len(hand.split()) for hand in run("deal --sizes 10,10,2").split("|")] == [10, 10, 2]
    assert [len(hand.split()) for hand in run("deal --seats 6 --sizes 2").split("|")] == [2] * 6


def test_equity(run):
    expected = fc.poker.equity(["AhKh", "QQ+"], "2c 3c 4d", "5s", trials=1000, rng=1)
    assert (
        run("equity AhKh QQ+ --board '2c 3c 4d' --dead 5s --trials 1e3 --seed 1") == f"{expected}\n"
    )


def test_dead_cards_add_up_and_an_option_may_be_repeated_as_it_was(run):
    expected = fc.poker.equity(["AhKh", "QQ"], "2h 7h 8c", "Qs 2c")
    assert (
        run("equity AhKh QQ --board 2h7h8c --dead Qs --dead 2c --board 2h7h8c") == f"{expected}\n"
    )


@once
def test_blackjack(run, tmp_path):
    assert run("blackjack --packs 6").endswith("The house edge is 0.4029% of the first bet.\n")
    for flags, rules in {
        "--hit-soft-17 --surrender --natural-pays 6:5": {
            "hit_soft_17": True,
            "surrender": True,
            "natural_pays": 1.2,
        },
        "--no-peek --double-on 9-11 --split-hands 2": {
            "peek": False,
            "double_on": (9, 10, 11),
            "split_hands": 2,
        },
        "--no-double-after-split --resplit-aces --plot a.png": {
            "double_after_split": False,
            "resplit_aces": True,
        },
    }.items():
        given = fc.Shoe(2), fc.blackjack.Rules(**rules)
        printed = run(f"blackjack --packs 2 {flags}")
        assert printed.startswith(str(fc.blackjack.strategy(*given)))
        assert f" {fc.blackjack.house_edge(*given):.4%} " in printed
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "--resplit-aces needs --split-hands" in run(
        "blackjack --resplit-aces --split-hands 2", 2
    )
    assert "--no-peek" in run("blackjack --surrender --no-peek", 2)
    assert "invalid odds" in run("blackjack --natural-pays 3:0", 2)


def test_equity_breakdown(run):
    table = fc.poker.Range("15%").breakdown("Kh 9h 4c")
    assert run("equity 15% --board Kh9h4c --breakdown") == f"15% on Kh9h4c\n\n{table}\n"
    printed = run("equity 15% AhQh --board Kh9h4c --dead Ks --breakdown")
    assert printed.startswith(run("equity 15% AhQh --board Kh9h4c --dead Ks"))
    assert str(fc.poker.Range("15%").without("Ah Qh Ks").breakdown("Kh 9h 4c")) in printed
    assert "needs a --board" in run("equity AA KK --breakdown", 2)
    assert "hold'em" in run("equity AA KK --board 6c7c8c --game short_deck --breakdown", 2)


def test_equity_gives_advice_as_options(run):
    assert "as in --game omaha" in run("equity AAxx KKxx", 2)
    assert "as in --game omaha" in run("equity AhKhQdJd 9s9c8s7c --board Th2h3d", 2)
    assert "leave out --exact to" in run("equity random random random --exact", 2)


def test_equity_takes_games_and_weights(run):
    for game, players in ("omaha", "AhKhQdJd 9s9c8s7c"), ("short_deck", "AA QQ:0.5,77"):
        expected = fc.poker.equity(players.split(), "Th 6h 7d Kc", game=game, exact=True)
        assert run(f"equity {players} --board Th6h7dKc --game {game} --exact") == f"{expected}\n"
    assert "limit" in run("equity random random random --exact", 2)
    assert "not allowed" in run("equity AA KK --exact --trials 9", 2)


@once
def test_audit_takes_an_encoding(run, tmp_path):
    (tmp_path / "a.txt").write_text(run("shuffle -n 9 --seed 1"), "utf-16-be")
    assert run("audit a.txt --encoding utf-16-be", 1) == run("audit -n 9 --seed 1", 1)
    run("shuffle -o a.npy")
    assert "not text" in run("audit a.npy --encoding utf-8", 2)


@once
def test_equity_by_hand(run, tmp_path):
    for versus in "", "QQ:0.5,22":
        expected = fc.poker.hand_equities("AK", versus or "random", "2h 7h Qc 3d", "As")
        assert run(f"equity AK {versus} --board 2h7hQc3d --dead As --by-hand") == f"{expected}\n"
    assert run("equity AK QQ --board 2h7hQc3d --plot chart.png") == ""
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert "one opponent" in run("equity AA KK QQ --by-hand", 2)
    assert "always exact" in run("equity AA KK --by-hand --trials 9", 2)


@once
@pytest.mark.slow
def test_audit(run, tmp_path):
    ours = run("audit -n 6000 --seed 1 --plot a.png")
    assert ours.startswith("PASSED: 6,000")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    for name in "a.txt", "a.jsonl", "a.npy":
        run(f"shuffle -n 6000 --seed 1 -o {name}")
        assert run(f"audit {name}") == ours
    orders = np.load("a.npy")
    rows = [";".join(map(str, row)) for row in orders]
    (tmp_path / "a.csv").write_text("\r\n".join(["# orders", *rows, ";;", ""]), "utf-16")
    assert run("audit a.csv") == ours
    np.savetxt("b.txt", orders[:3000].repeat(2, axis=0))
    assert run("audit b.txt", 1).startswith("FAILED")
    assert run("audit a.txt -n 9", 1).startswith("TOO FEW")


@once
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "command"),
        ("riffle", "invalid choice"),
        ("shuffle -n -1", "whole number"),
        ("shuffle --deck tarot", "tarot"),
        ("shuffle --top 53", "52 left"),
        ("shuffle --packs 1e9", "65,536"),
        ("shuffle -o missing/a.txt", "missing/a.txt"),
        ("shuffle -o a.pbn", "cannot write pbn"),
        ("shuffle --seed ''", "--seed: it is empty"),
        ("shuffle -o ''", "--output: it is empty"),
        ("shuffle -n 2 --count 3", "--count: it is given twice"),
        ("shuffle -n 1 -n 3", "given twice"),
        ("shuffle --format jsonl --style name", "not for jsonl"),
        ("deal --budget 0", "--where"),
        ("deal --budget 0 --where N points=9", "budget"),
        ("equity JhJd QQ+, AKs", "'QQ+, AKs' starts another player"),
        ("equity JhJd QQ+ ,AKs", "put it in quotes"),
        ("equity AA KK --board 2c3c4c --board 5c", "--board: it is given twice"),
        ("equity AA KK --exact --seed 1", "--seed would do nothing"),
        ("equity AA KK --plot ''", "--plot: it is empty"),
        ("audit ragged.txt --rounds 8", "--rounds would do nothing"),
        ("audit --encoding cp1250", "for a file of orders"),
        ("audit ragged.txt --encoding morse", "not 'morse'"),
        ("info --seed 1", "unrecognized"),
        ("deal --seats 0", "at least 1"),
        ("audit ''", "No such file"),
        ("shuffle -o name/", "name/"),
        ("deal --seats 5", "65 cards"),
        ("deal --seats 1000", "--seats must be from 1 to 64"),
        ("deal --seats 3 --sizes 1,2", "--seats is 3"),
        ("deal --sizes 5,5 --format pbn", "four hands"),
        ("deal --where N points=41", "0 to 37"),
        ("deal --where N luck=9", "no condition"),
        ("deal --where 9 points=9", "a seat"),
        ("equity AhKh AhQd", "Ah is given twice"),
        ("equity AA 'K\nK!'", "cannot read"),
        ("audit missing.txt", "missing.txt"),
        ("audit ragged.txt", "line 2 has 2 cards"),
        ("audit sheet.csv", "line 2: cannot read '#N"),
        ("audit empty.txt", "no orders"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, line, words):
    (tmp_path / "ragged.txt").write_text("As Kd 7h\nAs Kd\n")
    (tmp_path / "sheet.csv").write_text("1,2,3\n#N/A,2,1\n")
    (tmp_path / "empty.txt").touch()
    [message] = run(line, 2).splitlines()
    assert message.startswith("fastcards: ") and words in message
    assert len(list(tmp_path.iterdir())) == 3


@once
@pytest.mark.parametrize("options", ["shuffle", "deal --format pbn", "deal --format npy"])
def test_endless_output_streams_and_survives_a_closed_pipe(options):
    command = [*COMMAND, *options.split(), "-n", "1e15"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert len(child.stdout.read(100_000)) == 100_000
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@once
def test_a_console_without_utf_8():
    line = [*COMMAND[1:], "shuffle", "--seed", "1", "--top", "2", "--style", "symbol"]
    assert python(*line, env={"PYTHONIOENCODING": "utf-8"}).stdout == "10♥ 5♠\n"
    assert python(*line, env={"PYTHONIOENCODING": "cp1252"}).stdout == "Th 5s\n"
    line = [*COMMAND[1:], "equity", "A♠K♠", "QQ", "--trials", "9"]
    assert "showdowns" in python(*line, env={"PYTHONIOENCODING": "ascii"}).stdout


@once
@pytest.mark.skipif(not hasattr(os, "openpty"), reason="the platform has no pseudo-terminals")
def test_progress_shows_on_a_terminal():
    screen, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "shuffle", "-n", "1e15"]
    with io.FileIO(screen) as shown:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as child:
            os.close(terminal)
            seen = shown.read(99)
            child.kill()
        assert b"/1000000000000000" in seen


@pytest.mark.filterwarnings("always")
def test_a_warning_is_one_plain_line(monkeypatch, capsys):
    monkeypatch.setattr("fastcards._cli.commands.info", lambda _: warn("it is slow"))
    assert main(["info"]) == 0
    assert capsys.readouterr().err == "fastcards: warning: it is slow\n"
