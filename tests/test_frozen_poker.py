"""Equity keeps the answers of release 1.0.0, which made data/stream-1-poker.json: never edit it.

Between them, the cases fail if any constant that shapes a seeded answer is halved or doubled.
"""

import json
from hashlib import sha256

import pytest
from helpers import DATA

import fastcards as fc
from fastcards.poker import equity

# Only 1 attempt in 33,704 deals these players hands that do not clash: 3**4 * 8! of 24**8.
CROWDED = ["JJ+"] * 8


def several_rows():
    """Pins the trials in a row, and how many rows the call takes from its generator."""
    rng = fc.Rng(1)
    result = equity(["AhKh", "QsQd"], trials=2100, rng=rng)
    return [result.wins, result.ties, rng.below(2**64)]


def answer(*arguments, **options):
    result = equity(*arguments, rng=1, **options)
    return [result.wins, result.ties, result.trials, result.exact]


ON_EVERY_BACKEND = {
    "several rows": several_rows,
    # A batch takes its words player by player, so its size decides who gets which word.
    "several batches": lambda: answer(["QQ+, AK", "random", "TT+, AJs+"], trials=600),
    "dead cards on the turn": lambda: answer(["random", "AK"], "Ac 7d Ts 2h", "Kd 3c", trials=300),
    "a full board": lambda: answer(["random", "22+", "random"], "Ac 7d Ts 2h 9h", trials=300),
}
TOO_SLOW_IN_PYTHON = {
    "the default number of trials": lambda: answer(["random"] * 4),
    "over half the attempts that a row may make": lambda: answer(CROWDED, trials=190),
}
# The limits of enumeration may rise, but what was exact stays exact.
NEAR_THE_LIMITS_OF_ENUMERATION = {
    "over half the matchups": lambda: answer(["22+, A2+, K2+"] * 2, "Kh 9h 4c 2d 7s"),
    "over half the work": lambda: answer(["TT+, AJs+, KQo", "22+, A2s+, K2s+, A2o+"]),
}
CASES = ON_EVERY_BACKEND | TOO_SLOW_IN_PYTHON | NEAR_THE_LIMITS_OF_ENUMERATION


def digest(name):
    return sha256(json.dumps(CASES[name]()).encode()).hexdigest()[:32]


def released_digest(name):
    return json.loads((DATA / "stream-1-poker.json").read_text())[name]


@pytest.mark.parametrize("name", ON_EVERY_BACKEND)
def test_a_seed_keeps_its_showdowns(name):
    assert digest(name) == released_digest(name)


@pytest.mark.native
@pytest.mark.parametrize("name", TOO_SLOW_IN_PYTHON)
def test_a_seed_keeps_its_showdowns_in_long_runs(name):
    assert digest(name) == released_digest(name)


@pytest.mark.native
@pytest.mark.once
@pytest.mark.parametrize("name", NEAR_THE_LIMITS_OF_ENUMERATION)
def test_what_was_exact_stays_exact(name):
    assert digest(name) == released_digest(name)


@pytest.mark.native
def test_a_row_gives_up_where_it_did():
    """These trials need about one and a half times the attempts that a row may make."""
    with pytest.raises(fc.BudgetError, match="fewer than 1 deal in 8,192"):
        equity(CROWDED, trials=370, rng=1)
