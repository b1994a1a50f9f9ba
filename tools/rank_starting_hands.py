"""Prints the 169 kinds of hold'em hand, best first by equity against three random hands.

The result is BY_EQUITY in poker/_starting_hands.py. It takes a minute or two, and is always the
same. Kinds that are too close to tell apart get more trials, up to a limit.
"""

import textwrap
from itertools import pairwise

import fastcards as fc
from fastcards.poker._starting_hands import KINDS, hands_of_kind

FIRST_TRIALS = 500_000
MOST_TRIALS = 32_000_000
SURE_GAP = 3.5  # in standard errors


def sampled(name: str, trials: int) -> fc.poker.Equity:
    """All the hands of a kind have the same equity, so the first stands for them."""
    hand = fc.Hand.from_mask(hands_of_kind(*KINDS[name])[0])
    return fc.poker.equity([hand, *["random"] * 3], trials=trials, rng=f"{name} {trials}")


def best_first(first_trials: int = FIRST_TRIALS, most_trials: int = MOST_TRIALS) -> list[str]:
    results = {name: sampled(name, first_trials) for name in KINDS}

    def are_close(better: str, worse: str) -> bool:
        error = (results[better].stderr ** 2 + results[worse].stderr ** 2) ** 0.5
        return results[better].equity[0] - results[worse].equity[0] < SURE_GAP * error

    while True:
        names = sorted(KINDS, key=lambda name: -results[name].equity[0])
        unsure = {name for pair in pairwise(names) if are_close(*pair) for name in pair}
        to_repeat = [name for name in unsure if results[name].trials < most_trials]
        if not to_repeat:
            return names
        for name in to_repeat:
            results[name] = sampled(name, 4 * int(results[name].trials))


if __name__ == "__main__":
    print(textwrap.fill(" ".join(best_first()), 96))
