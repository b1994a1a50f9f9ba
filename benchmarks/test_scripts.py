"""The examples that come with Debian's `dealer` give the same figures here as they do there.

Each comparison also prints how the two compare in speed, from that one run.
"""

import re
from math import sqrt
from time import perf_counter

import pytest
from dealer_examples import DEALS_FOR_DEALER, example_text, run_dealer
from scipy.stats import binom

from fastcards._dealer.conditions.program import value_for
from fastcards.bridge import Script
from fastcards.bridge._script.program import Average

OUR_DEALS = 100_000
TIMES_THE_TIMED_DEALS = 2

# For each figure. There are about a thousand, and both programs are seeded.
FALSE_ALARM_RATE = 1e-6
MOST_STANDARD_ERRORS = 5


def totals(printed: str) -> tuple[int, int]:
    found = re.search(r"Generated (\d+) hands\nProduced (\d+) hands\n", printed[-200:])
    assert found
    return int(found[1]), int(found[2])


def frequencies(printed: str) -> list[dict[str, int]]:
    """For each table, the count of each value, and of Low and High."""
    return [
        {value: int(count) for value, count in re.findall(r"(\S+)\t *(\d+)\n", table)}
        for table in printed.split("Frequency ")[1:]
    ]


def averages(printed: str) -> list[float]:
    return [float(mean) for mean in re.findall(r"(?m)^(?:.*: )?(-?\d[\d.e+-]*)(?<!\.)$", printed)]


def deviations(script: Script) -> list[float]:
    """The standard deviation of each expression that the script averages."""
    deals = script.dealer.deals(OUR_DEALS // 10, rng=2)
    terms = [action.term for action in script._program.actions if isinstance(action, Average)]
    return [float(value_for(term, deals).std()) for term in terms]


def could_share_a_rate(hits: int, trials: int, other_hits: int, other_trials: int) -> bool:
    """At one rate, the hits fall to each side in proportion to its trials."""
    all_hits, share = hits + other_hits, trials / (trials + other_trials)
    tail = min(binom.cdf(hits, all_hits, share), binom.sf(hits - 1, all_hits, share))
    return bool(2 * tail > FALSE_ALARM_RATE)


@pytest.mark.parametrize("name", DEALS_FOR_DEALER)
def test_example_agrees_with_dealer(
    name: str, pytestconfig: pytest.Config, capsys: pytest.CaptureFixture[str]
) -> None:
    if pytestconfig.option.quick and name != "weaktwo":
        pytest.skip("a quick run compares one example")
    their_deals = TIMES_THE_TIMED_DEALS * DEALS_FOR_DEALER[name]
    try:
        text = example_text(name)
        start = perf_counter()
        theirs = run_dealer(text, their_deals)
    except ModuleNotFoundError:
        pytest.skip("dealer is missing")
    switch = perf_counter()
    script = Script(text)
    ours = script.run(1, threads=1, produce=OUR_DEALS, generate=10**15)
    speed = ((switch - start) / their_deals) / ((perf_counter() - switch) / OUR_DEALS)
    with capsys.disabled():
        print(f"\nDescr.{name}: {speed:,.1f} times the speed of dealer on {their_deals:,} deals")

    our_generated, produced = totals(ours)
    assert produced == OUR_DEALS
    assert could_share_a_rate(their_deals, totals(theirs)[0], OUR_DEALS, our_generated)

    for our_table, their_table in zip(frequencies(ours), frequencies(theirs), strict=True):
        assert sum(our_table.values()) == OUR_DEALS
        for value in our_table | their_table:
            our_count, their_count = our_table.get(value, 0), their_table.get(value, 0)
            assert could_share_a_rate(their_count, their_deals, our_count, OUR_DEALS), value

    if spreads := deviations(script):
        for our, their, spread in zip(averages(ours), averages(theirs), spreads, strict=True):
            error = spread * sqrt(1 / their_deals + 1 / OUR_DEALS)
            assert abs(our - their) <= MOST_STANDARD_ERRORS * error
