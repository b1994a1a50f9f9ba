"""Compares the reader of scripts with the `dealer` program, where that is installed."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import fastcards as fc
from fastcards._dealer.conditions.program import value_for
from fastcards.bridge import Deal
from fastcards.bridge._script.parsing import read_script

DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
EXAMPLES = sorted(Path("/usr/share/doc/dealer/examples").glob("Descr.*"))

pytestmark = [pytest.mark.once, pytest.mark.skipif(not DEALER, reason="needs the dealer program")]

SEATS = ["north", "east", "south", "west"]
SUITS = ["spades", "hearts", "diamonds", "clubs", "spade", "club"]
COUNTS = [
    *["hcp", "controls", "losers", "tens", "jacks", "queens", "kings", "aces", "c13"],
    *["top2", "top3", "top4", "top5", *(f"pt{number}" for number in range(10))],
]
OPERATORS = ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "&&", "or", "||"]
PATTERNS = ["4333", "3433", "any 4432", "any 5xxx", "4xxx", "x3xx", "any 54xx", "xx23", "any 1xxx"]
DEALS, EXPRESSIONS, SHAPES = 12, 120, 20


def random_shape(rng):
    others = "".join(f" {rng.choice('++-, ')} {each}" for each in rng.sample(PATTERNS, 3))
    return f"shape({rng.choice(SEATS)}, {rng.choice(PATTERNS)}{others})"


def random_operand(rng, depth):
    seat = rng.choice(SEATS)
    if depth and rng.random() < 0.2:
        return f"({random_expression(rng, depth - 1)})"
    return rng.choice(["", "", "", "", "not ", "!"]) + rng.choice(
        [
            str(rng.randint(-4, 9)),
            f"{rng.choice(SUITS)}({seat})",
            f"{rng.choice(COUNTS)}({seat})",
            f"{rng.choice(COUNTS)}({seat}, {rng.choice(SUITS)})",
            f"hascard({seat}, {rng.choice('AKQJT98765432')}{rng.choice('SHDC')})",
            f"pattern{rng.randrange(SHAPES)}",
        ]
    )


def random_expression(rng, depth):
    """It has few brackets, so that precedence decides. No divisor is zero: that ends `dealer`."""
    text = random_operand(rng, depth)
    for operator in rng.choices(OPERATORS, k=rng.randint(0, 3)):
        divisor = rng.choice(["2", "3", "-5", "(1 + spades(west))"])
        text += f" {operator} {divisor if operator in '/%' else random_operand(rng, depth)}"
    if depth and rng.random() < 0.25:
        text += f" ? {random_expression(rng, depth - 1)} : {random_expression(rng, depth - 1)}"
    return text


@pytest.mark.parametrize(("seed", "last_line"), [(1, ""), (2, ""), (3, "pointcount 6 4 3 2 1 -1")])
def test_random_expressions_have_the_same_values(seed, last_line):
    rng = random.Random(seed)
    expressions = [random_expression(rng, 2) for _ in range(EXPRESSIONS)]
    script = "\n".join(
        [
            *(f"pattern{number} = {random_shape(rng)}" for number in range(SHAPES)),
            f"produce {DEALS} action printoneline",
            *(f', printes({expression}, " ")' for expression in expressions),
            f"{last_line}\n",
        ]
    )
    command = [DEALER, "-v", "-s", str(seed)]
    printed = subprocess.check_output(command, input=script, text=True, timeout=30)
    records = re.findall(r"n (\S+) e (\S+) s (\S+) w (\S+)([-\d\s]+)", printed)
    assert len(records) == DEALS
    # Not strict, so that the comparisons that chain or follow a `not` are compared too.
    actions = read_script(script, is_strict=False).actions[1:]
    for *hands, values in records:
        deal = Deal.from_pbn("N:" + " ".join(hands))
        for expression, action, value in zip(expressions, actions, values.split(), strict=True):
            assert value_for(action.parts[0], deal) == int(value), expression


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_of_the_program_are_read(path):
    text = path.read_text(encoding="latin-1")
    if path.name == "Descr.test_operator_order":
        with pytest.raises(fc.ParseError, match="comparisons do not chain"):
            read_script(text)
    else:
        assert read_script(text).actions


@pytest.mark.parametrize("predeal", ["", "predeal north S765432", "predeal north SJT98, HQ"])
def test_the_four_cs_have_the_same_values(predeal):
    calls = ["cccc(north)", "cccc(east)", *(f"quality(north, {suit})" for suit in SUITS[:4])]
    check_values(calls, predeal, deals=2000)


def test_scores_and_imps_have_the_same_values():
    calls = [
        f"score({vulnerable}, x{level}{strain}, hcp(north) % 14)"
        for vulnerable in ("nv", "vul")
        for level in range(1, 8)
        for strain in "CDHSN"
    ]
    # That program's scale departs from Law 78 at 420 and from 1200 to 1290.
    differences = [each for each in range(0, 4200, 110) if not 1200 <= each <= 1290]
    calls += [f"imps((hcp(north) % 3 - 1) * {each})" for each in differences]
    check_values(calls, "", 300)


def check_values(calls, predeal, deals):
    actions = "".join(f', printes({call}, " ")' for call in calls)
    script = f"{predeal} produce {deals} action printoneline{actions}\n"
    printed = subprocess.check_output([DEALER, "-v", "-s", "1"], input=script, text=True)
    records = re.findall(r"n (\S+) e (\S+) s (\S+) w (\S+)([-\d\s]+)", printed)
    assert len(records) == deals
    masks = [[hand.mask for hand in Deal.from_pbn("N:" + " ".join(each[:4]))] for each in records]
    masks = np.array(masks, np.uint64)
    expected = np.array([each[4].split() for each in records], int).T
    for call, action, values in zip(calls, read_script(script).actions[1:], expected, strict=True):
        assert value_for(action.parts[0], masks).tolist() == values.tolist(), call
        assert value_for(action.parts[0], masks[0].tolist()) == values[0], call
