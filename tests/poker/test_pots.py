import random
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc
from fastcards.poker import evaluate, payouts

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("stakes", "values", "paid"),
    [
        ([2, 4, 4], [9, 9, 1], (3, 7, 0)),
        ([5, 20, 50], [3, 2, 1], (15, 30, 30)),  # The last 30 were not called.
        ([1, 2, 10], [None, None, 0], (0, 0, 13)),
        ([10, 10, 2], [None, None, 0], (8, 8, 6)),  # Nobody can win more than they have matched.
        ([5, 5, 5, 2], [1, 1, 1, None], (6, 6, 5, 0)),
        ([1, 3, 5, 5], [None, None, 7, 7], (0, 0, 7, 7)),  # Those who fold make no side pots.
        ([0, 4], [9, 1], (0, 4)),
    ],
)
def test_worked_examples(stakes, values, paid):
    assert payouts(stakes, values) == paid


def test_dead_chips_join_the_main_pot():
    assert payouts([50, 300, 300], [None, 0, 1], dead=100) == (0, 0, 750)
    assert payouts([10, 30, 30], [2, 1, 0], dead=5) == (35, 40, 0)
    assert payouts([0, 30, 30], [2, 1, 0], dead=5) == (5, 60, 0)  # All-in for the ante
    assert payouts([2, 2], [(1, None), (0, 0)], dead=3) == (4, 3)
    for dead in -1, 0.5, "As":
        with pytest.raises(fc.CardsError, match="dead"):
            payouts([1, 1], [0, 1], dead=dead)


def hi_lo(*hands):
    return [evaluate(hand, "3c 4d 8h Ks Kd", game="omaha_hi_lo") for hand in hands]


def test_hi_lo_halves_and_quarters():
    both, low, high, neither = hi_lo("As 2s Kc Qc", "Ah 2h 9c Tc", "Kh 8c Qd Jd", "9d 9h Td Jh")
    assert payouts([10, 10], [both, low]) == (15, 5)
    assert payouts([5, 5, 5], [low, high, neither]) == (7, 8, 0)  # High takes the odd chip.
    assert payouts([2, 10, 10], [low, high, neither]) == (3, 19, 0)  # The side pot has no low.


def test_a_pair_gives_the_high_and_the_low_of_any_game():
    stud = ["As 2d 3c 4h 8s Ks Kd", "Ah 2c 3d 4s 8h 9c Td", "Qs Qd Qc 9h 9s Jd 5c"]
    both, low, high = [(evaluate(hand), evaluate(hand, game="razz")) for hand in stud]
    assert payouts([8, 8, 8], [both, low, (high[0], None)]) == (6, 6, 12)
    assert payouts([8, 8, 8], [both, low, None]) == (18, 6, 0)
    assert payouts([3, 4], [[1, 5], 2]) == (3, 4)


def test_numbers_from_an_array():
    values = fc.poker.evaluate_many([fc.Hand("As Ad 9c 7h 2c"), fc.Hand("Ks Kd 9d 7s 2d")])
    assert payouts(np.array([200, 100], np.uint8), values) == (300, 0)


PLAYERS = st.tuples(st.integers(0, 12), st.none() | st.integers(0, 2))


@given(st.lists(PLAYERS, min_size=1, max_size=8).filter(lambda table: table[0][1] is not None))
def test_no_chip_is_made_or_lost_and_nobody_wins_more_than_they_matched(table):
    stakes, values = zip(*table, strict=True)
    paid = payouts(stakes, values)
    assert sum(paid) == sum(stakes)
    most_called = max(stake for stake, value in table if value is not None)
    for (stake, value), chips in zip(table, paid, strict=True):
        assert 0 <= chips <= sum(min(stake, other) for other in stakes)
        assert value is not None or chips == max(stake - most_called, 0)


UNIT = 120  # Any winners can share it, since pokerkit has another rule for odd chips.


@pytest.mark.parametrize("game", ["holdem", "omaha_hi_lo"])
def test_whole_hands_pay_as_in_pokerkit(game):
    import pokerkit

    class Rules(pokerkit.NoLimitTexasHoldem):
        if game == "omaha_hi_lo":
            hand_types = (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand)
            hole_dealing_count = 4

    by_hand = ("HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING")
    automations = tuple(step for step in pokerkit.Automation if step.name not in by_hand)
    chooser, rng, compared = random.Random(1), fc.Rng(1), 0
    for _ in range(25):
        stacks = [UNIT * chooser.randint(3, 9) for _ in range(chooser.randint(2, 5))]
        state = Rules.create_state(
            automations, True, 0, (UNIT, 2 * UNIT), UNIT, stacks, len(stacks)
        )
        *hands, board = fc.deal([Rules.hole_dealing_count] * len(stacks) + [5], rng=rng)
        for hand in hands:
            state.deal_hole("".join(map(str, hand)))
        values, to_come = [evaluate(hand, board, game=game) for hand in hands], list(board)
        while state.status:
            if state.can_burn_card("??"):
                state.burn_card("??")
            elif state.actor_index is None:
                state.deal_board(str(to_come.pop()))
            elif state.checking_or_calling_amount and chooser.random() < 0.25:
                values[state.actor_index] = None
                state.fold()
            elif state.can_complete_bet_or_raise_to() and chooser.random() < 0.6:
                state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
            else:
                state.check_or_call()
        stakes = stakes_of(state.operations, len(stacks))
        if not has_a_low_only_in_earlier_pots(stakes, values):
            assert np.subtract(payouts(stakes, values), stakes).tolist() == state.payoffs
            compared += 1
    assert compared >= 20


def has_a_low_only_in_earlier_pots(stakes, values):
    """pokerkit then shares a side pot's low half among players with no low, against the rules."""
    shown = [(stake, value) for stake, value in zip(stakes, values, strict=True) if value]
    with_low = [stake for stake, value in shown if value.low]
    return bool(with_low) and sum(stake > max(with_low) for stake, _ in shown) > 1


def stakes_of(operations, players):
    """All that each player put in, uncalled bets too."""
    stakes, bets = [0] * players, [0] * players
    for step in operations:
        kind = type(step).__name__
        if kind in ("BlindOrStraddlePosting", "CheckingOrCalling"):
            bets[step.player_index] += step.amount
        elif kind == "CompletionBettingOrRaisingTo":
            bets[step.player_index] = step.amount
        elif kind == "BetCollection":
            stakes, bets = np.add(stakes, bets).tolist(), [0] * players
    return stakes


@pytest.mark.parametrize(
    ("stakes", "values", "message"),
    [
        ([1, 2], [1], "2 stakes, but 1 values"),
        ([1, -2], [1, 2], "stake of player 1"),
        ([0.5, 1], [1, 2], "stake of player 0"),
        ([1, 1], [None, None], "someone must win"),
        ([1, 1], ["As Ad", "Ks Kd"], "value of player 0"),
        ([1, 1], [1, float("nan")], "value of player 1"),
        ([1, 1], np.array([np.nan, 1], np.float32), "player 0 is NaN"),
        ([1, 1], [1, evaluate("As Ad 9c 7h 2c")], "all be numbers"),
        (
            [1, 1],
            [evaluate("As Ad 9c 7h 2c", game=game) for game in ("razz", "holdem")],
            "no order",
        ),
        ([1, 1], [1, (None, 2)], "value of player 1"),
        ([1, 1], [1, (1, "low")], "value of player 1"),
        ([1, 1], [1, (1, 2, 3)], "value of player 1"),
        ({"Ann": 1}, [1], "each player"),
        (repeat(1), [1], "at most 64"),
    ],
)
def test_bad_input_is_named(stakes, values, message):
    with pytest.raises(fc.CardsError, match=message):
        payouts(stakes, values)
