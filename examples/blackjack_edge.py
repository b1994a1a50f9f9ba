"""The house edge of real blackjack under basic strategy, compiled by Numba.

Six packs, with three quarters dealt, and the default `Rules`. The exact edge is that of a fresh
shoe and the best play for each hand. A cut card and a chart each cost the player a little.

    python examples/blackjack_edge.py [ROUNDS]
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

import fastcards as fc
from fastcards import blackjack, jit

# The shoe holds each card's points, with 1 for an ace.
ACE = 1
PACK = fc.DeckType.STANDARD.cards
POINTS = [ACE if card.rank == fc.Rank.ACE else min(card.rank, 10) for card in PACK]
SHOE = np.array(POINTS * 6, np.uint8)
CUT_CARD = len(SHOE) * 3 // 4
MAX_HANDS = 4

HIT, STAND, DOUBLE = range(3)
MOVES = {"hit": HIT, "stand": STAND, "double": DOUBLE}
CHART = blackjack.strategy(fc.Shoe(6))

# Compiled code cannot call the chart, so its plays are copied to arrays.
OF_TWO = np.zeros((11, 11, 11), np.uint8)  # [first, second, up card], where it may not split
SPLITS = np.zeros((11, 11), bool)  # [the pair's points, up card]
HITS = np.zeros((2, 32, 11), bool)  # [has an ace, total with aces as 1, up card], with more cards
for up, first, second in product(range(1, 11), repeat=3):
    two = [fc.Rank(first), fc.Rank(second)]
    ace_last = two[::-1] if first == ACE else two  # An ace first would be a split ace.
    OF_TWO[first, second, up] = MOVES[CHART.play(ace_last, up, hands=MAX_HANDS)]
    SPLITS[first, up] |= CHART.play(two, up) == "split"
    for third in range(1, min(10, 21 - first - second) + 1):
        hits = CHART.play([*two, fc.Rank(third)], up) == "hit"
        HITS[int(ACE in (first, second, third)), first + second + third, up] = hits


@njit
def best_total(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


@njit(inline="always")
def play_hand(shoe: NDArray[np.uint8], top: int, first: int, second: int, up: int):
    """Returns the hand's total, its stake, and the place of the shoe's next card."""
    hard, has_ace = first + second, first == ACE or second == ACE
    move = OF_TWO[first, second, up]
    stake = 2 if move == DOUBLE else 1
    must_draw = move != STAND
    while must_draw:
        card, top = shoe[top], top + 1
        hard, has_ace = hard + card, has_ace or card == ACE
        must_draw = stake == 1 and HITS[int(has_ace), hard, up]
    return best_total(hard, has_ace), stake, top


@njit(inline="always")
def play_round(shoe: NDArray[np.uint8], top: int, totals: NDArray, stakes: NDArray):
    """Returns the winnings on a bet of 1, and the place of the shoe's next card."""
    first, up, second, hole = shoe[top], shoe[top + 1], shoe[top + 2], shoe[top + 3]
    top += 4
    has_blackjack = first * second == 10 and first + second == 11
    if up * hole == 10 and up + hole == 11:
        return (0.0 if has_blackjack else -1.0), top
    if has_blackjack:
        return 1.5, top

    # Every hand of a split starts with `first`, and gets its second card when its turn comes.
    hands, played, standing = 1, 0, 0
    while played < hands:
        most_hands = 2 if first == ACE else MAX_HANDS
        if second == first and SPLITS[first, up] and hands < most_hands:
            hands += 1
        else:
            if first == ACE and hands > 1:
                total, stake = best_total(first + second, True), 1
            else:
                total, stake, top = play_hand(shoe, top, first, second, up)
            totals[played], stakes[played] = total, stake
            played += 1
            standing += total <= 21
        if played < hands:
            second, top = shoe[top], top + 1

    hard, has_ace = up + hole, up == ACE or hole == ACE
    while standing and best_total(hard, has_ace) < 17:
        card, top = shoe[top], top + 1
        hard, has_ace = hard + card, has_ace or card == ACE
    dealer = best_total(hard, has_ace)

    won = 0
    for hand in range(hands):
        outcome = -1 if totals[hand] > 21 else 1 if dealer > 21 else np.sign(totals[hand] - dealer)
        won += outcome * stakes[hand]
    return float(won), top


@njit(nogil=True)
def play_rounds(rng: fc.Rng, rounds: int) -> tuple[float, float]:
    """The sum of the winnings, and of their squares."""
    shoe, top = SHOE.copy(), CUT_CARD
    totals, stakes = np.zeros(MAX_HANDS, np.int64), np.zeros(MAX_HANDS, np.int64)
    won = squares = 0.0
    for _ in range(rounds):
        if top >= CUT_CARD:
            jit.shuffle(shoe, rng)
            top = 0
        winnings, top = play_round(shoe, top, totals, stakes)
        won += winnings
        squares += winnings**2
    return won, squares


class Edge(NamedTuple):
    mean: float
    standard_error: float


def house_edge(rounds: int, seed: int, threads: int) -> Edge:
    with ThreadPoolExecutor(threads) as pool:
        won, squares = fc.simulate(play_rounds, rounds, rng=seed, chunk=10**6, executor=pool)
    mean = won / rounds
    return Edge(-mean, sqrt((squares / rounds - mean**2) / rounds))


if __name__ == "__main__":
    rounds, threads = int(sys.argv[1]) if sys.argv[1:] else 200_000_000, os.cpu_count() or 1
    play_rounds(fc.Rng(), 0)  # compiles it, before the clock starts
    start = time.process_time()
    edge = house_edge(rounds, seed=1, threads=threads)
    rate = rounds / (time.process_time() - start)
    print(f"house edge {edge.mean:.3%}, with a standard error of {edge.standard_error:.3%}")
    print(f"the exact edge of a fresh shoe is {blackjack.house_edge(fc.Shoe(6)):.3%}")
    print(f"{rounds:,} rounds, at {rate / 1e6:.1f} million a second on each core")
