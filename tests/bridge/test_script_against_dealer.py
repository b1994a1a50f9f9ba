"""Compares the reader of scripts with the `dealer` program, where that is installed."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import fastcards as fc
from fastcards._conditions.terms import value_for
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
@pytest.mark.filterwarnings("ignore:.*(do not chain|not binds first)")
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
    actions = read_script(script).actions[1:]
    for *hands, values in records:
        deal = Deal.from_pbn("N:" + " ".join(hands))
        for expression, action, value in zip(expressions, actions, values.split(), strict=True):
            assert value_for(action.parts[0], deal) == int(value), expression


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
@pytest.mark.filterwarnings("ignore:.*(do not chain|not binds first)")
def test_the_examples_of_the_program_are_read(path):
    text = path.read_text(encoding="latin-1")
    if "cccc" in text:
        with pytest.raises(fc.ParseError, match="cccc is not supported"):
            read_script(text)
    else:
        assert read_script(text).actions
