"""Running scripts. The layouts expected here are those that Debian's `dealer` was seen to print."""

import copy
import io
import pickle
import re
from collections import Counter

import numpy as np
import pytest
from helpers import assert_rate, python, script

import fastcards as fc
from fastcards import bridge
from fastcards._cli import main
from fastcards.bridge import Script

once = pytest.mark.once

# North's eleven spades overrun their column, and there are voids.
ONE_DEAL = """predeal north SAKQJT987654, H32 east S3, HAKQJ, DAKQJ, CAKQJ
    south HT987, DT9876, CT987 west S2, H654, D5432, C65432
"""
HANDS = ["AKQJT987654.32..", "3.AKQJ.AKQJ.AKQJ", ".T987.T9876.T987", "2.654.5432.65432"]
ONE_LINE = "n {} e {} s {} w {} ".format(*HANDS)
COMPACT = "n {}\ne {}\ns {}\nw {}\n".format(*HANDS)
LAYOUTS = {
    "printall": "   1.\n"
    "A K Q J T 9 8 7 6 5 4 3                   -                   2 \n"
    "3 2                 A K Q J             T 9 8 7             6 5 4 \n"
    "-                   A K Q J             T 9 8 7 6           5 4 3 2 \n"
    "-                   A K Q J             T 9 8 7             6 5 4 3 2 \n\n",
    "printew": "2                   3 \n"
    "6 5 4               A K Q J \n"
    "5 4 3 2             A K Q J \n"
    "6 5 4 3 2           A K Q J \n\n",
    "print(south)": "\n\nSouth hands:\n\n\n\n   1.               \n"
    "- \nT 9 8 7 \nT 9 8 7 6 \nT 9 8 7 \n\n\f",
    "printcompact": COMPACT,
    "printcompact(hcp(east))": COMPACT + "30\n",
    "printoneline": ONE_LINE + "\n",
    "printoneline(hcp(west) - hcp(east) * 4)": ONE_LINE + "-120\n",
    r'printes("%d {0} ♠é ", hcp(west), " ", hcp(east) > 1, 1 < 2, \n)': "%d {0} ♠é 0 11\n",
    'average "%s {}" hcp(east), average 7': "%s {}: 30\n7\n",
    'frequency "f" (hcp(north), 9, 10)': "Frequency f:\n    9\t       0\n   10\t       1\n",
    "frequency(hcp(north), 1, 1)": "Frequency :\n    1\t       0\nHigh\t       1\n",
    "frequency(hcp(north) > 1, 2, 2)": "Frequency :\nLow\t       1\n    2\t       0\n",
    'frequency "g" (hcp(north), 10, 10, hcp(east), 1, 2)': "Frequency g:\n"
    "        Low      1      2   High    Sum\n"
    "Low       0      0      0      0      0\n"
    "  10      0      0      0      1      1\n"
    "High      0      0      0      0      0\n"
    "Sum       0      0      0      1      1\n\n",
}


def totals(text):
    found = re.search(r"Generated (\d+) hands\nProduced (\d+) hands\n\Z", text)
    return int(found[1]), int(found[2])


@once
@pytest.mark.parametrize("action", LAYOUTS)
def test_layouts(action):
    printed = Script(f"{ONE_DEAL} produce 1 action {action}").run(1)
    assert printed == LAYOUTS[action] + "Generated 1 hands\nProduced 1 hands\n"


@once
def test_the_default_is_to_print_forty_deals():
    assert Script("").run(1) == Script("produce 40 action printall").run(1)
    assert totals(Script("").run(1)) == (40, 40)


def test_a_run_prints_its_dealers_deals_on_any_threads():
    notrump = Script("hcp(north) >= 15 and hcp(north) + hcp(south) >= 25 action printpbn")
    printed = notrump.run(3, produce=20, totals=False)
    expected = [bridge.Deal.from_masks(row) for row in notrump.dealer.deals(20, rng=3)]
    assert list(map(tuple, bridge.read_pbn(io.StringIO(printed)))) == list(map(tuple, expected))
    assert notrump.run(3, threads=2, produce=20, totals=False) == printed


@once
@pytest.mark.parametrize(
    ("settings", "dealers", "vulnerable"),
    [
        ("", "NESWN", ["None", "NS", "EW", "All", "NS"]),
        ("dealer west", "WWWWW", ["None", "NS", "EW", "All", "NS"]),
        ("vulnerable none", "NESWN", ["None"] * 5),
    ],
)
def test_dealer_and_vulnerable(settings, dealers, vulnerable):
    printed = Script(f"{settings} produce 5 action printpbn").run(1)
    assert re.findall(r'Board "(.*)"', printed) == list("12345")
    assert re.findall(r'Dealer "(.*)"', printed) == list(dealers)
    assert re.findall(r'Vulnerable "(.*)"', printed) == vulnerable


@once
def test_values_and_statistics_across_many_blocks():
    deals = 70_001
    many = Script(r"""lead = hcp(north) - hcp(south)
        action printes(lead, \n), average lead, frequency(lead, 0, 9),
            frequency(hcp(north) / 4, 1, 3), frequency(lead, 0, 1, hcp(north), 9, 9)""")
    north, _, south, _ = bridge.points(many.dealer.deals(deals, rng=5)).T
    lead = north - south
    lines = many.run(5, produce=deals, totals=False).splitlines()
    assert lines[:deals] == list(map(str, lead))
    assert lines[deals] == f"{lead.mean():g}"
    counts = [int(line.split()[1]) for line in lines if "\t" in line]
    expected = [*np.bincount(lead.clip(-1, 10) + 1), *np.bincount((north // 4).clip(0, 4))]
    assert counts == expected
    cells = Counter(zip(lead.clip(-1, 2), north.clip(8, 10), strict=True))
    table = [[int(cell) for cell in line.split()[1:4]] for line in lines[-6:-2]]
    assert table == [[cells[row, column] for column in (8, 9, 10)] for row in (-1, 0, 1, 2)]


@once
def test_long_pages_keep_their_numbers_and_hands():
    deals = 16_390
    pages = Script("action print(west)")
    printed = pages.run(2, produce=deals, totals=False)
    assert re.findall(r"(\d+)\.", printed) == [str(board + 1) for board in range(deals)]
    last_two = pages.dealer.deals(deals, rng=2)[-2:, 3]
    spades = printed.split("\n")[-6]
    lengths = [len(part.replace("-", "").split()) for part in (spades[:20], spades[20:])]
    assert lengths == bridge.shape(last_two)[:, 0].tolist()


@once
def test_a_sum_past_64_bits_does_not_overflow():
    huge = Script(f"{ONE_DEAL} produce 100 action average hcp(north) * 100000000 * 100000000")
    assert huge.run(1, totals=False) == "1e+17\n"


@once
@pytest.mark.parametrize(
    "text",
    [
        "hcp(north) >= 18",
        "not (hcp(west) < 11 or spades(west) > 3 or not (hcp(west) > 14 and clubs(west) < 4))",
        "hcp(north) >= 15 and spades(south) >= 5 and hearts(east) >= 4 and hcp(west) < 7",
        "hcp(north) >= 15 and hcp(north) * spades(south) > 70",
        "predeal north SAKQ condition hcp(north) >= 20 and hcp(east) > hcp(west)",
    ],
)
def test_produced_over_generated_is_the_chance_of_the_condition(text):
    """The reference tests every deal, by averaging the condition."""
    predeal, _, condition = text.rpartition("condition")
    trials = 200_000
    chance = float(
        Script(f"{predeal} action average {condition}").run(1, generate=5 * trials, totals=False)
    )
    counted = Script(f"{text} action average 1")
    generated, produced = totals(counted.run(2, generate=trials))
    assert generated == trials
    assert_rate(produced, generated, chance)
    generated, produced = totals(counted.run(3, produce=2000))
    assert produced == 2000
    assert_rate(produced, generated, chance)


@once
def test_without_generate_very_rare_deals_are_found():
    # There are 635,013,559,600 bridge hands, and one has all the spades.
    assert totals(Script("spades(north) == 13 produce 2").run(1)) == (2 * 635_013_559_600, 2)
    nothing = Script("spades(north) == 13 generate 1000 action average 1").run(1)
    assert nothing == "nan\nGenerated 1000 hands\nProduced 0 hands\n"


@once
@pytest.mark.parametrize(
    ("text", "message"),
    {
        "cccc(north) * cccc(south) * cccc(east) == 1009": "only 0 of 40 deals",
        "hcp(north) * hcp(south) == 100 produce 99 action average 1": "only [1-9].* of 99 deals",
        "spades(north) == 13 generate 1000": "only 0 of 40 deals.* above 1,000",
    }.items(),
)
def test_giving_up_is_an_error_that_keeps_the_file(monkeypatch, tmp_path, text, message):
    monkeypatch.setattr("fastcards.bridge._script.running.DEFAULT_LIMIT", 1000)
    (tmp_path / "out").write_text("old")
    with pytest.raises(fc.BudgetError, match=message):
        Script(text).run(1, file=tmp_path / "out")
    assert (tmp_path / "out").read_text() == "old"


@once
def test_files_pickles_and_refusals(tmp_path):
    original = Script('hcp(north) > 20 produce 3 action printew, average "é" hcp(north)')
    printed = original.run(1)
    assert pickle.loads(pickle.dumps(original)).run(1) == copy.copy(original).run(1) == printed
    assert original.run(1, file=tmp_path / "out") is None
    assert (tmp_path / "out").read_bytes() == printed.encode()

    rng = fc.Rng(1)
    for bad in ({"produce": 0}, {"generate": 10**16}, {"threads": 0}, {"produce": 1.5}):
        with pytest.raises(fc.CardsError, match=next(iter(bad))):
            original.run(rng, **bad)
    assert original.run(rng) == printed
    with pytest.raises(TypeError, match="a script is text"):
        Script(tmp_path / "out")


def test_a_script_runs_without_numpy():
    text = r"""hcp(north) > hcp(south) produce 6
        action printall, printpbn, printes(hcp(west), \n), print(east), average hcp(north),
            frequency(hcp(north), 9, 12), frequency(hcp(north), 9, 12, spades(south), 2, 4)"""
    program = """
        import sys
        sys.modules["numpy"] = None
        from fastcards.bridge import Script
        print(Script(sys.argv[1]).run(1), len(Script(sys.argv[1]).boards(3)))
    """
    assert script(program, text).stdout == f"{Script(text).run(1)} 3\n"


@once
@pytest.mark.parametrize("scale", [1, -1, 10**8, -(10**8)])
@pytest.mark.parametrize(("low", "high"), [(-3, 2), (0, 0), (-99, -90), (90, 99), (-50, 50)])
def test_tables_count_values_far_outside_their_bounds(scale, low, high):
    value = f"(hcp(north) - 9) * (hcp(south) > 9 ? 1 : ({scale}) * {abs(scale)})"
    axis = f"{value}, {low}, {high}"
    tables = Script(rf"action printes({value}, \n), frequency({axis}), frequency({axis}, {axis})")
    lines = tables.run(1, produce=200, totals=False).splitlines()
    counts = Counter(min(max(int(line), low - 1), high + 1) for line in lines[:200])
    values = range(low - 1, high + 2)
    shown = [counts[value] for value in values if counts[value] or low <= value <= high]
    assert [int(line.split()[1]) for line in lines if "\t" in line] == shown
    table = [list(map(int, line.split()[1:-1])) for line in lines[-len(values) - 2 : -2]]
    assert table == np.diag([counts[value] for value in values]).tolist()


@once
def test_importing_bridge_loads_neither_numpy_nor_the_dealer():
    script(
        "import sys, fastcards.bridge\n"
        "assert not {'numpy', 'fastcards._dealer.dealer'} & {*sys.modules}"
    )


@once
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_the_command_reads_files_as_people_save_them(tmp_path, capsys, encoding):
    text = '# one\nhcp(north) > 20\naction printoneline, average "Höhe" hcp(north)\n'
    path = tmp_path / "script"
    path.write_text(text, encoding, newline="\r\n")
    assert main(["run", str(path), "--seed", "4", "--rounds", "12", "--produce", "3"]) == 0
    assert capsys.readouterr() == (Script(text).run(fc.Rng(4, rounds=12), produce=3), "")


@once
def test_the_command_takes_standard_input_and_writes_a_file(tmp_path):
    options = ["--seed", "1", "--generate", "7", "--threads", "1", "--no-totals"]
    python("-m", "fastcards", "run", "-", *options, "-o", str(tmp_path / "out"), input="")
    assert (tmp_path / "out").read_text() == Script("").run(1, produce=7, totals=False)


@once
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("produce 1\ncondition  nosuch > 1", r"bad:2:12: .*nosuch"),
        ("action average dds(north)", r"bad:1:16: .*dds"),
        ("spades(north) > 13", r"bad: "),
        ("produce 1\n\0", r"bad: line 2 has a zero byte"),
    ],
)
def test_the_command_names_the_place_of_a_mistake(tmp_path, monkeypatch, capsys, text, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad").write_text(text)
    (tmp_path / "out").write_text("old")
    assert main(["run", "bad", "-o", "out"]) == 2
    assert re.match("fastcards: " + message, capsys.readouterr().err)
    assert (tmp_path / "out").read_text() == "old"


@once
def test_board_numbers_run_on_from_block_to_block():
    printed = Script("produce 33000").run(1)
    assert re.findall(r"(\d+)\.\n", printed) == [str(board + 1) for board in range(33_000)]


@once
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hcp(south) > 37", "South"),
        ("spades(west) > 13", "West"),
        ("predeal north SA condition hascard(east, AS)", "North and East both have As"),
    ],
)
def test_an_impossible_script_names_its_seats(text, words):
    with pytest.raises(fc.ImpossibleDealError, match=words) as caught:
        Script(text)
    assert "seat" not in str(caught.value)
