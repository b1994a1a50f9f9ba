"""Equity keeps the answers that a seed gave in earlier releases.

Between them, the cases fail if any constant that shapes a seeded answer is halved or doubled.
"""

import pytest
from digests import digest, released
from poker_tables import THREE_RANGES, sampled, seated, table_for, weighted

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


@pytest.mark.parametrize("name", ON_EVERY_BACKEND)
def test_a_seed_keeps_its_showdowns(name):
    assert digest(CASES[name]()) == released("stream-1-poker.json")[name]


@pytest.mark.native
@pytest.mark.parametrize("name", TOO_SLOW_IN_PYTHON)
def test_a_seed_keeps_its_showdowns_in_long_runs(name):
    assert digest(CASES[name]()) == released("stream-1-poker.json")[name]


@pytest.mark.native
@pytest.mark.once
@pytest.mark.parametrize("name", NEAR_THE_LIMITS_OF_ENUMERATION)
def test_what_was_exact_stays_exact(name):
    assert digest(CASES[name]()) == released("stream-1-poker.json")[name]


@pytest.mark.native
def test_a_row_gives_up_where_it_did():
    """These trials need about one and a half times the attempts that a row may make."""
    with pytest.raises(fc.BudgetError, match="fewer than 1 deal in 8,192"):
        equity(CROWDED, trials=370, rng=1)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_seed_keeps_its_weighted_showdowns(threads):
    # Recorded from the twin.
    result = sampled(table_for(THREE_RANGES, ""), THREE_RANGES, 1500, threads)
    assert result.wins == (426, 586, 251)


def test_a_seed_keeps_its_six_card_showdowns():
    # Recorded from the twin.
    players = seated(["Ah2h3c4cKdKs", "random", "random"])
    result = sampled(table_for(players, "", "omaha_hi_lo", 6), players, 300)
    assert (result.wins, result.ties) == ((92, 31, 32), (136, 88, 85))


@pytest.mark.skipif(fc.backend() == "python", reason="only C pauses within a row")
def test_a_row_that_pauses_gives_the_same_showdowns():
    # About 1 attempt in 500 is legal, so a row takes over 2**18. Recorded from the twin.
    players = [weighted(AhKh=1000, QcQd=1), weighted(AhKd=1000, JcJd=1)]
    assert sampled(table_for(players, ""), players, 1024).wins == (498, 521)


SINCE_2_0 = {
    "omaha ranges": lambda: answer(["AAxx", "KKQQds:0.5, JT98"], game="omaha", trials=300),
    "hi-lo ranges": lambda: answer(
        ["A2xxss", "random"], "3c 7d Ks", game="omaha_hi_lo", trials=200
    ),
    "a range of five cards": lambda: answer(
        [fc.poker.Range.from_arrays(fc.bulk.deals(50, [5], rng=2)[:, 0]), "random"],
        game="omaha",
        trials=200,
    ),
}


@pytest.mark.parametrize("name", SINCE_2_0)
def test_the_equities_of_release_2_0(name):
    assert digest(SINCE_2_0[name]()) == released("equity-of-2.0.json")[name]
