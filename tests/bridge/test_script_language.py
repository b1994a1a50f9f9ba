"""The reader of dealer scripts. The answers are worked out by hand, from DEAL."""

import copy
import pickle

import helpers
import pytest

import fastcards as fc
from fastcards._dealer.conditions.program import value_for
from fastcards.bridge import Deal, Script
from fastcards.bridge._script import program
from fastcards.bridge._script.parsing import read_script

pytestmark = pytest.mark.once

DEAL = Deal.from_pbn("N:AKT52.QJ3.K.T987 QJ9.AK2.AQJ2.AK2 876.T987.T987.QJ 43.654.6543.6543")


def term(expression, before="", after=""):
    return read_script(f"{before} action average {expression} {after}").actions[0].term


def value(*arguments, **keywords):
    return value_for(term(*arguments, **keywords), DEAL)


@pytest.mark.parametrize(
    ("expression", "expected"),
    {
        "1 + 2 * 3 - 4 - 1": 2,
        "7 % 4 * 2": 6,
        "-7 / 2": -3,
        "-hcp(north) % 5": -3,
        "not 0 + 1": 2,
        "!hcp(west) * 5": 5,
        "2 == 2 < 3": 0,
        "(3 > 2) > 1": 0,
        "1 or 0 and 0": 1,
        "5 && hcp(north)": 1,
        "1 ? 2 : 0 ? 3 : 4": 2,
        "1 ? 0 ? 7 : 8 : 9": 8,
        "0 || 1 ? 5 : 6 + 1": 5,
        "0010 + 4333": 4343,
        "1 /* 2\n */ + 3 // + 4\n# + 5\n + 6": 10,
        "hcp(north) * 100 + hcps(north, heart)": 1303,
        "spades(north) * 10 + diamond(north)": 51,
        "losers(north) * 10 + loser(north, diamonds)": 71,
        "controls(east) * 10 + control(north, spades)": 83,
        "tens(north) * 100 + top5(north, spades) * 10 + pt2(east)": 232,
        "c13(north)": 17,
        "hascard(north, TC) * 10 + hascard(north, 2C)": 10,
        "shape(north, 5314)": 1,
        "shape(north, 5431)": 0,
        "shape(north, any 5431)": 1,
        "shape(north, 4333, x3xx)": 1,
        "shape(north, 5xxx - any 1xxx)": 0,
        "shape(north, 5xxx - any 1xxx + xxx4)": 1,
    }.items(),
)
def test_values(expression, expected):
    assert value(expression) == expected


def test_scales_hold_for_the_whole_script():
    assert value("x", before="x = hcp(north)", after="pointcount 6 4 2 1") == 17
    assert value("hcp(north)", before="pointcount 0 0 0 0 -1") == -2
    assert value("tens(north) + pt0(north) + hcp(north)", before="altcount 0 100") == 213
    assert value("hcp(north)", before="pointcount") == 0


SCRIPT = """# A lesson
generate 500 produce 7
dealer west vulnerable NS
predeal north SAK, DK south CQJ
predeal hearts(east) == 3
strong = hcp(east) - 2 >= 20
strong
action printall, print(west, north), printew, printpbn, printcompact, printoneline(strong),
    printes("a // b", 1, \\n), average "two
lines" 2, frequency(3, -1, 4), frequency "both" (4, 0, 1, 5, 2, 3),
"""


def test_statements():
    assert read_script("") == read_script("produce 0 action") == program.Program()
    read = read_script(SCRIPT)
    assert read.condition is term("hcp(east) - 2 >= 20 and hearts(east) == 3")
    assert read.predeal == (fc.Hand("As Ks Kd").mask, 0, fc.Hand("Qc Jc").mask, 0)
    assert (read.generate, read.produce, read.dealer, read.vulnerable) == (500, 7, "W", "NS")
    expected = [
        program.PrintAll(),
        program.PrintSeats((0, 3)),
        program.PrintEastWest(),
        program.PrintPbn(),
        program.PrintCompact(),
        program.PrintOneLine(term("hcp(east) - 2 >= 20")),
        program.PrintValues(("a // b", term("1"), "\n")),
        program.Average("two\nlines", term("2")),
        program.Frequency(None, term("3"), -1, 4),
        program.Frequency2D("both", term("4"), 0, 1, term("5"), 2, 3),
    ]
    assert [(type(each), each) for each in read.actions] == [(type(e), e) for e in expected]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SCRIPT.replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        SCRIPT.replace(", ", ",\t").replace(" >= ", "\u00a0>=\u202f"),
        SCRIPT.replace('"both"', "“both”").replace("-", "\u2013"),
        SCRIPT.replace("(", "\uff08").replace("500", "\uff15\uff10\uff10"),
    ],
    ids=["windows", "mac", "spaces", "word processor", "full width"],
)
def test_text_as_people_save_it(saved):
    assert read_script(saved) == read_script(SCRIPT)


@pytest.mark.parametrize(
    ("script", "message"),
    {
        "\ufeffx = 1\r\n\r\n  y + 1": "line 3, column 3: unknown name 'y'",
        "\ufeffHCP(north)": "line 1, column 1: .*lower case",
        "(1 + 2\n": r"line 1, column 7: expected an operator or '\)', but found the end",
        "(1 ? 2)": "column 7: expected an operator or ':'",
        "1 + 2)": "column 6: expected a number",
        "hcp(north) = 3": "column 12: write ==",
        "hcp(north) > 3 & 1": "column 16: .*write &&",
        "1 /* 2": "column 3: this comment is never closed",
        'action average "a 1': "column 16: this quotation",
        "x = 1 x = 2": "column 7: 'x' is already defined",
        "x = x": "column 5: unknown name",
        "north = 1": "reserved",
        "hcp(north) / (2 - 2)": "column 12: .*divides by zero",
        "shape(north, 4433)": "column 14: .*14 cards",
        "shape(north, )": "expected a shape",
        "hascard(north, SA)": "rank first",
        "predeal north SA south SKA": "column 24: the card AS is predealt twice",
        "predeal north SAKQJT98765432, HA": "more than 13",
        "predeal north SA10": "such as SAQT2",
        "predeal clubs(west) == 1 clubs(west) == 2": "already predealt as 1",
        "predeal clubs(west) == 14": "only 13",
        "pointcount" + " 1" * 14: "only 13 ranks",
        "altcount 10 1": "from 0 to 9",
        "produce 10 000": "without spaces or commas",
        "printall": "the word action",
        "action printall printew": "a comma between",
        "action frequency(1, 3, 2)": "lower bound",
    }.items(),
)
def test_mistakes(script, message):
    with pytest.raises(fc.ParseError, match=message) as caught:
        read_script(script)
    assert script[caught.value.position :].startswith(caught.value.token)


@pytest.mark.parametrize("name", ["evalcontract", "printrpt", "csvrpt", "dds"])
@pytest.mark.parametrize("before", ["1 + ", "action ", "action printall, "])
def test_unsupported_words_are_named(name, before):
    with pytest.raises(fc.ParseError, match=f"column {len(before) + 1}: {name} is not supported"):
        read_script(f"{before}{name}(north)")


def doubling(operator, steps):
    lines = [f"v{step + 1} = v{step} {operator} v{step}" for step in range(steps)]
    return "\n".join(["v0 = hcp(north)", *lines, f"v{steps}"])


def many_shapes():
    patterns = [f"{a}{b}xx" for a in range(7) for b in range(7)]
    return " or ".join(f"shape(north, {one} {other})" for one in patterns for other in patterns)


PAST_A_LIMIT = {
    "limit is 200,000": " " * 200_001,
    "at most 2147483647": "9" * 100_000,
    "nests at most 500": "(" * 501 + "1" + ")" * 501,
    "10,000 distinct parts": "hcp(north)" + "+1" * 10_000,
    r"between -2\*\*62": doubling("+", 100),
    "1,000 shape lists": many_shapes(),
    "1,000 actions": "action " + "printall," * 1_001,
    "100,000 cells": "action frequency(1, 0, 999, 1, 0, 99), frequency(1, 0, 0)",
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_limits(message):
    with pytest.raises(fc.ParseError, match=message):
        read_script(PAST_A_LIMIT[message])


def test_definitions_are_shared_and_not_expanded():
    assert value_for(read_script(doubling("and", 300)).condition, DEAL)


def test_the_deepest_scripts_need_little_stack():
    code = """
import sys, threading
from fastcards.bridge._script.parsing import read_script

def read():
    for script in "(" * 500 + "1" + ")" * 500, "hcp(north)" + "+1" * 9_900:
        print(read_script(script).condition.kind)

threading.stack_size(int(sys.argv[1]))
threading.Thread(target=read).start()
"""
    result = helpers.script(code, helpers.SMALL_STACK)
    assert result.stdout.split() == ["constant", "!="], result.stderr


# Each script, what a pickle of it from release 1.2 means, and the refusal of it
MISLEADING = [
    ("produce 3\nproduce 7", "produce 7", "line 2, column 1: produce is given twice"),
    ("generate 3 generate 7 generate 9", "generate 9", "column 12: generate is given twice"),
    ("dealer west dealer east", "dealer east", "dealer is given twice"),
    ("vulnerable ns vulnerable ew", "vulnerable ew", "vulnerable is given twice"),
    ("seed 0 seed 1", "seed 1", "seed is given twice"),
    ('title "a" title "b"', 'title "b"', "title is given twice"),
    ("pointcount 9 pointcount 1 hcp(west)", "aces(west)", "hcps are set twice"),
    ("hcp(west) > 3 hcp(east) > 4", "hcp(east) > 4", "column 15: .*join them with and"),
    ("action printall action printpbn", "action printpbn", "with a comma"),
    ("15 <= hcp(west) <= 17", "(15 <= hcp(west)) <= 17", "column 17: .*do not chain"),
    ("9 > 1 + hcp(west) > 0", "(9 > 1 + hcp(west)) > 0", "do not chain"),
    ("hcp(west) == hcp(east) == 1", "(hcp(west) == hcp(east)) == 1", "do not chain"),
    ("not hcp(west) < 9", "(not hcp(west)) < 9", r"write not \(x > 9\)"),
    ("1 + !hcp(west) < 9", "1 + (!hcp(west)) < 9", "not needs brackets"),
    ("not aces(west) + aces(east) > 2", "(not aces(west)) + aces(east) > 2", "needs brackets"),
    ("1 and not 2 * aces(west) < 2", "1 and (not 2) * aces(west) < 2", "needs brackets"),
    ("spades(west) == 4 or 5", "spades(west) == 4 or 1", "x == 4 or x == 5"),
    ("action printoneline aces(west)", "aces(west) action printoneline", r"printoneline\(...\)"),
    ("seed = 1 seed 5", "5", "seed is a name here"),
]


@pytest.mark.parametrize(("script", "meaning", "message"), MISLEADING)
def test_what_would_be_misread_is_refused_except_in_an_old_pickle(script, meaning, message):
    with pytest.raises(fc.ParseError, match=message):
        Script(script)
    stored = pickle.loads(pickle.dumps(as_saved_by_1_2(script)))
    assert repr(stored._program._replace(is_strict=True)) == repr(Script(meaning)._program)


def as_saved_by_1_2(text):
    script = Script.__new__(Script)
    script.__setstate__((text, {}))
    return script


def test_only_an_old_pickle_divides_by_zero():
    text = "predeal south SA, HA, DA, CA action average 7 + hcp(north) / aces(north)"
    assert copy.copy(as_saved_by_1_2(text)).run(1, produce=9, totals=False) == "7\n"
    with pytest.raises(fc.CardsError, match="divides by zero"):
        copy.copy(Script(text)).run(1, produce=9)


@pytest.mark.parametrize(
    ("script", "meaning"),
    {
        "produce 3 produce 3": "produce 3",
        "produce 0 produce 7": "produce 7",
        "action printew, average 1 action printew, average 1": "action printew, average 1",
        "hcp(west) > 3 condition hcp(west) > 3": "hcp(west) > 3",
        "1 < aces(west) == 3 < aces(east)": "(1 < aces(west)) == (3 < aces(east))",
        "not aces(west) and aces(east) < 3": "(not aces(west)) and (aces(east) < 3)",
        "action printoneline condition aces(west)": "aces(west) action printoneline",
    }.items(),
)
def test_what_is_sound_is_read(script, meaning):
    assert read_script(script) == read_script(meaning)


@pytest.mark.parametrize(("division", "expected"), [("% 7", 6), ("/ 1000000", 13)])
def test_a_division_bounds_its_result(division, expected):
    # North has 13 points, and a million leaves 1 when divided by 7.
    steps = f"a = hcp(north) * 1000000 {division} b = a * 1000000 {division}"
    assert value(f"b * 1000000 {division}", before=steps) == expected
