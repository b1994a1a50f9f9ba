"""A script's `tricks`, `score`, `imps`, `rnd`, `cccc`, `seed` and `title`."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from helpers import needs_endplay
from reference import Reference

import fastcards as fc
from fastcards import bridge
from fastcards._cli import main
from fastcards.bridge import Script
from fastcards.bridge._script import late
from fastcards.bridge._script.parsing import read_script


def rows(script, *expressions, rng=1, **options):
    """The values of the expressions on each deal produced."""
    parts = ', " ", '.join(expressions)
    text = Script(f"{script} action printes({parts}, \\n)").run(rng, totals=False, **options)
    return [tuple(map(int, line.split())) for line in text.splitlines()]


@pytest.fixture
def solved(monkeypatch):
    """Lists what is solved. A quick stand-in takes as many tricks as declarer has trumps."""
    asked = []

    def trumps(deals, declarer, strain, threads):
        asked.extend((tuple(deal), declarer, strain) for deal in deals.tolist())
        shift = 16 * "CDHS".index(strain)
        return [(deal[declarer] >> shift & 0xFFFF).bit_count() for deal in deals.tolist()]

    monkeypatch.setattr(late, "tricks", trumps)
    return asked


@needs_endplay
@pytest.mark.once
def test_tricks_are_those_of_the_solver():
    script = "produce 3 t = tricks(south, notrumps) t >= 11 and hcp(north) + hcp(south) > 29"
    found = rows(script, "t", "trick(west, club)", "score(vul, x6N, t)")
    deals = Script("hcp(north) + hcp(south) > 29").dealer.deals(4, rng=1)
    taken = zip(bridge.tricks(deals, "S", "NT"), bridge.tricks(deals, "W", "C"), strict=True)
    assert found == [(s, w, bridge.score("6NT", s, True)) for s, w in taken if s >= 11][:3]


@pytest.mark.parametrize(
    "condition",
    [
        "t > 3 and strong",
        "strong and t > 3",
        "not (t <= 3 or not strong)",
        "strong ? t > 3 : 0",
        "(not strong) ? 0 : t > 3",
        "t * strong > 3",
        "(t > 3 and strong) or (strong and t == 0)",
        "strong and t > 3 and u > 2",
        "strong and (t > 3 ? u : t) > 2",
    ],
)
def test_only_deals_that_pass_the_rest_are_solved_and_only_once(solved, monkeypatch, condition):
    monkeypatch.setattr(late, "usable_cores", lambda: 4)
    # With `or rnd(1)`, which is 0, the Dealer leaves both scripts' conditions alone.
    start = f"produce 20 strong = hcp(north) > 17 or rnd(1) condition {condition}"
    shown = "t", "u", "hcp(north)", "cccc(east)"
    found = rows(f"t = tricks(south, spades) u = tricks(east, hearts) {start}", *shown)
    assert found == rows(f"t = spades(south) + rnd(1) u = hearts(east) + rnd(1) {start}", *shown)
    assert len(found) == 20
    assert len(set(solved)) == len(solved)
    assert all(bridge.points(fc.Hand.from_mask(deal[0])) > 17 for deal, _, _ in solved)
    assert sum(strain == "H" for _, _, strain in solved) < 60


def test_few_more_deals_are_solved_than_are_needed(solved, monkeypatch):
    monkeypatch.setattr(late, "usable_cores", lambda: 4)
    text = Script("produce 30 tricks(south, spades) > 4").run(1)
    generated = int(text.split()[-5])
    assert generated <= len(solved) < generated + 4


@pytest.mark.parametrize("limit", ["produce 50", "produce 999 generate 1000"])
@pytest.mark.parametrize("rest", ["1", "hcp(north) > 12", "hcp(north) > hcp(south) + spades(east)"])
def test_sizes_and_threads_do_not_shape_a_run(solved, monkeypatch, limit, rest):
    script = Script(
        f"{limit} rnd(3) == 0 and {rest} and tricks(west, clubs) > rnd(5) "
        "action printoneline(rnd(tricks(east, hearts)))"
    )
    rng, again = fc.Rng(1), fc.Rng(1)
    expected = script.run(rng, threads=1)
    monkeypatch.setattr(late, "BLOCK", 37)
    monkeypatch.setattr(late, "_MOST_SOLVED_AT_ONCE", 7)
    assert script.run(again, threads=3) == expected
    assert again.to_state() == rng.to_state()


def test_late_actions_leave_the_deals_and_totals_alone(solved):
    start = "produce 500 hcp(north) > hcp(south) + spades(east) action printoneline"
    lines = Script(f"{start}, average rnd(9) + tricks(north, spades)").run(1).splitlines()
    del lines[-3]
    assert lines == Script(start).run(1).splitlines()
    assert len(solved) == 500


def test_rnd_follows_its_rule():
    rng, reference = fc.Rng(7), Reference(7)
    rng.skip(5)
    calls = "rnd(6)", "rnd(1500000000)", "rnd(hcp(north) + 1)", "rnd(100000 * 100000)"
    *columns, points = zip(*rows("produce 60", *calls, "hcp(north)", rng=rng), strict=True)
    bounds = [[6] * 60, [1_500_000_000] * 60, [each + 1 for each in points], [10**10] * 60]
    for call, column in enumerate(columns):
        assert list(column) == list(reference.rnd(5, call, bounds[call]))
    assert reference.rejections > 60


def test_rnd_in_a_condition_keeps_its_value_for_the_actions():
    values = list(Reference(1).rnd(0, 0, [10] * 200))
    kept = [(value,) for value in values if value < 3]
    assert rows("produce 200 generate 200 r = rnd(10) condition r < 3", "r") == kept


def test_rnd_of_zero_and_of_negative_numbers():
    assert set(rows("produce 99", "rnd(0)", "rnd(-3)")) == {(0, 0), (0, -1), (0, -2)}


def test_a_late_condition_has_no_dealer():
    with pytest.raises(fc.CardsError, match="cannot test tricks or rnd"):
        _ = Script("rnd(2)").dealer


def test_doubled_scores_and_tricks_out_of_range():
    for points, *scores in rows(
        "produce 99", "hcp(north)", "score(nv, x4Sx, hcp(north))", "score(vul, x1Nxx, hcp(north))"
    ):
        taken = min(points, 13)
        assert scores == [bridge.score("4Sx", taken), bridge.score("1NTxx", taken, True)]


def test_a_dealer_takes_the_four_cs_and_scores():
    text = "cccc(north) > 1800 and quality(south, hearts) > 300 and imps(hcp(east) * 10) > 1"
    dealer = Script(text).dealer
    assert np.array_equal(pickle.loads(pickle.dumps(dealer)).deals(5, 1), dealer.deals(5, 1))
    for north, south, east in rows(text, "cccc(north)", "quality(south, hearts)", "hcp(east)"):
        assert (north > 1800, south > 300, east >= 5) == (True, True, True)


def test_the_seed_of_a_script_yields_to_an_explicit_one():
    script, plain = Script('seed 0 title "Slams" produce 2'), Script("produce 2")
    assert script.run() == plain.run(0) != script.run(6) == plain.run(6)
    assert (script._program.seed, script._program.title) == (0, "Slams")


@pytest.mark.parametrize(("flags", "seed"), [([], 5), (["--seed", "0"], 0)])
def test_the_command_takes_the_seed_of_a_script_unless_given_one(tmp_path, capsys, flags, seed):
    (tmp_path / "script").write_text("seed 5 produce 2")
    assert main(["run", str(tmp_path / "script"), *flags]) == 0
    assert capsys.readouterr().out == Script("produce 2").run(seed)


@pytest.mark.parametrize(
    "name", ["seed", "title", "dds", "printrpt", "csvrpt", "nv", "vul", "notrumps", "x3N"]
)
def test_newer_words_still_work_as_names(name):
    text = "action printall {0} = hcp(north) {0} > 15"
    assert Script(text.format(name)).run(1) == Script(text.format("x")).run(1)


@pytest.mark.parametrize(
    "condition",
    [
        "t > 13",
        "hcp(north) > 9 and t == 14",
        "t > 9 and t < 5",
        "t + tricks(east, hearts) > 26",
        "t > 13 + aces(north)",
        "score(vul, x4S, t) > 800",
        "rnd(6) == 6",
    ],
)
def test_what_no_tricks_can_meet_is_refused_at_once(condition):
    with pytest.raises(fc.ImpossibleDealError, match="tricks run from 0 to 13"):
        Script(f"t = tricks(north, spades) condition {condition}")


def test_what_only_the_most_tricks_meet_is_dealt(solved):
    assert rows("produce 1 spades(north) == 13 and tricks(north, spades) > 12", "1") == [(1,)]


@pytest.mark.parametrize(
    "text",
    [
        "action average hcp(north) / aces(north)",
        "action printoneline(1 + hcp(north) % aces(north))",
        "action average kings(north) ? 9 / aces(north) : 0",
        "action average 9 / aces(north) ? 1 : 1",
        "action average 9 / rnd(3)",
        "hcp(north) / aces(north) > 9",
        "hcp(north) > 9 and (kings(north) > 1 or hcp(north) / aces(north) > 9)",
        "9 / rnd(3) > 4",
    ],
)
def test_a_division_by_zero_is_an_error(text):
    with pytest.raises(fc.CardsError, match=r"divides by zero.*\? :"):
        Script(text).run(1, produce=200)


def test_boards_and_dealers_do_not_divide_by_zero():
    script = Script("hcp(north) / aces(north) > 9")
    with pytest.raises(fc.CardsError, match="divides by zero"):
        script.boards(40, rng=1)
    with pytest.raises(fc.CardsError, match="may divide by zero"):
        _ = script.dealer
    guarded = Script("aces(north) ? hcp(north) / aces(north) > 9 : 0")
    assert guarded.dealer.deal(1) == guarded.boards(1, rng=1)[0].hands


@pytest.mark.parametrize(
    "condition",
    [
        "a ? p / a > 9 : 0",
        "a > 0 and p / a > 9",
        "p / a > 9 and a > 0",
        "not (a == 0 or p / a <= 9)",
        "p / (a ? a : 99) > 9",
    ],
)
def test_a_guarded_division_is_no_error(condition):
    start = "produce 200 a = aces(north) p = hcp(north) condition"
    found = rows(f"{start} {condition}", "p", "a", "p / a")
    assert len(found) == 200
    assert all(quotient == points // aces > 9 for points, aces, quotient in found)


def test_printpbn_has_the_title():
    assert Script('title "Weak twos" action printpbn').run(1).count('[Event "Weak twos"]') == 40


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("shape{north, 4M(3+3+2+)}", r"shape\{...\} is not supported"),
        ("tricks(north)", "expected ','"),
        ("tricks(north, nt)", "or notrumps"),
        ("score(all, x3N, 9)", "nv or vul"),
        ("score(nv, x8N, 9)", "a contract such as"),
        ("score(nv, x3N, 14)", "from 0 to 13"),
        ("imps(1", "an operator or '\\)'"),
        ("rnd 3", "expected '\\('"),
        pytest.param("rnd(" * 501, "nests at most", id="deep"),
        pytest.param("imps(rnd(9)) + " * 300, "distinct parts", id="long"),
        ("seed x", "expected a number"),
    ],
)
def test_mistakes(script, message):
    with pytest.raises(fc.ParseError, match=message):
        read_script(script)


@pytest.mark.once
def test_only_tricks_loads_the_solver():
    code = (
        "import sys; from fastcards.bridge import Script; Script('rnd(2)').run(1);"
        "sys.exit('endplay' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
