"""The exact value of each play. docs/internals/blackjack.md explains the method.

Every value here is *joint*: it is multiplied by the chance of drawing the hand's cards in one
order. So the value of hitting is the plain sum of the values of the hands that it can make. If the
dealer peeks, a round in which the dealer has a natural counts as 0.

The last axis of an array is for the upcards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import comb
from typing import Any

from .._core.cards.arrays import NDArray, np
from .._core.support.errors import BadValueError, OutOfCardsError
from ._backend.records import ANY_OUTCOME, NATURAL
from ._draws import (
    CARD,
    DEALER_STANDS,
    DRAWS,
    POINTS,
    SUMS,
    WITH_CARD,
    Dealer,
    dealer_showing,
    follow,
    gather,
    reach_of,
)
from ._rules import Rules
from ._totals import ACE, BEST_TOTAL, is_natural_of

Values = NDArray[np.float64]
Counts = NDArray[np.int64]
Ranking = dict[tuple[str, int], list[list[str]]]

VALUES = POINTS.tolist()
_DEALERS_TOTALS = range(DEALER_STANDS, BEST_TOTAL + 1)
_ONE_CARD = WITH_CARD[:, 0]
_TWO_CARDS = WITH_CARD[:, _ONE_CARD]
_TOO_SHORT = "so few cards are unseen that the round could run out of cards"
_TIE = 1e-12
"""Values closer than this differ only by rounding. Then a split hand takes the plainer play."""


def dealer_odds(upcard: int, unseen: Sequence[int], rules: Rules) -> dict[int | str, float]:
    dealer, counts = dealer_showing(upcard, rules.hit_soft_17), np.array(unseen, np.int64)
    if counts @ POINTS < DEALER_STANDS and dealer.may_want_more(counts):
        raise OutOfCardsError(_TOO_SHORT)
    *standing, _ = dealer.chances(counts, DRAWS[:1])[:, 0].tolist()
    odds: dict[int | str, float] = dict(zip([*_DEALERS_TOTALS, "natural"], standing, strict=True))
    bust = 1 - sum(standing)
    return odds | {"bust": bust if bust > _TIE / 100 else 0.0}


def _most_for_dealer(dealer: Dealer) -> int:
    """More points than these are enough for the dealer, and are more than the hole card alone."""
    return max(DEALER_STANDS - 1 - dealer.upcard, VALUES[-1])


def _check_enough_cards(dealer: Dealer, unseen: Counts, hard_total: int) -> None:
    """The hand may draw up to 21 points, and then hit with the hole card dealt, or stand."""
    room = BEST_TOTAL - hard_total
    if unseen @ POINTS <= room + _most_for_dealer(dealer):
        left = unseen - DRAWS[room >= SUMS]
        left = left[left.min(axis=1) >= 0]
        if left.sum(axis=1).min() <= 1 or dealer.may_want_more(left):
            raise OutOfCardsError(_TOO_SHORT)


@cache
def _returns(hard_total: int, has_ace: bool) -> Values:
    """What each row of chances adds to the return on a bet of 1, for a hand that stands on a draw.

    It gets 2 for any outcome, less 1 for a push and 2 for a loss.
    """
    totals = reach_of(hard_total, has_ace).totals
    taken_back = [np.sign(totals - theirs) - 1 for theirs in _DEALERS_TOTALS]
    return np.array([*taken_back, np.full(len(totals), -2), np.full(len(totals), 2)], float)


def _bet_in_play(chances: Values, rules: Rules) -> Values:
    """The joint value of a bet of 1."""
    bet: Values = chances[ANY_OUTCOME]
    return bet - chances[NATURAL] if rules.peek else bet


class Hands:
    """The returns from standing and from hitting, on each hand that one hand can become."""

    def __init__(
        self, hand: Sequence[int], dealers: list[Dealer], unseen: list[Counts], rules: Rules
    ) -> None:
        start = sum(hand), ACE in hand
        self.reach = reach_of(*start)
        count = len(self.reach.totals)
        self.stand, self.hit, best = np.zeros((3, count + 1, len(dealers)))
        self.bet, self.natural = np.empty((2, count, len(dealers)))
        for at, dealer in enumerate(dealers):
            chances = dealer.chances(unseen[at], DRAWS[:count])
            self.stand[:count, at] = np.einsum("or,or->r", chances, _returns(*start))
            self.bet[:, at], self.natural[:, at] = _bet_in_play(chances, rules), chances[NATURAL]
        for rows in reversed(self.reach.levels):
            self.hit[rows] = hit = gather(best, WITH_CARD[:, rows])
            np.maximum(self.stand[rows], hit, out=best[rows])

    def values(self, rows: Any) -> dict[str, Values]:
        """What each play but a split wins after these draws, whether or not it is allowed."""
        bet = self.bet[rows]
        return {
            "stand": self.stand[rows] - bet,
            "hit": self.hit[rows] - bet,
            "double": 2 * (gather(self.stand, WITH_CARD[:, rows]) - bet),
            "surrender": -bet / 2,
        }


def expected_values(
    hand: Sequence[int], upcard: int, unseen: Sequence[int], rules: Rules
) -> dict[str, float]:
    dealer, counts = dealer_showing(upcard, rules.hit_soft_17), np.array(unseen, np.int64)
    plays = rules._plays(hand)
    if (
        rules.peek
        and any(unseen)
        and all(is_natural_of([upcard, hole]) for hole in VALUES if unseen[hole - 1])
    ):
        raise BadValueError(
            "every unseen card gives the dealer a natural, so no play follows the peek"
        )
    if "split" in plays:
        _check_enough_cards(dealer, counts + CARD[hand[0] - 1], hand[0])
        opening = Opening([dealer], [counts + 2 * CARD[hand[0] - 1]], rules, pairs=hand[:1])
        cell = hand[0] - 1, hand[0] - 1
        values, bet = {play: opening.values[play][cell] for play in plays}, opening.bet[cell]
    else:
        _check_enough_cards(dealer, counts, sum(hand))
        hands = Hands(hand, [dealer], [counts], rules)
        values, bet = hands.values(0), hands.bet[0]
        if is_natural_of(hand):
            values["stand"] = rules._value_of_natural(1, hands.natural[0])
    return {play: values[play].item() / bet.item() for play in plays}


# The first two cards ------------------------------------------------------------------------------


class Opening:
    """What each play wins on each first and second card; minus infinity where it is not allowed."""

    def __init__(
        self,
        dealers: list[Dealer],
        unseen: list[Counts],
        rules: Rules,
        pairs: Sequence[int] = VALUES,
    ) -> None:
        """`unseen` is for each upcard, and still has the player's cards. Only `pairs` are split."""
        self._dealers, self._unseen, self._rules = dealers, unseen, rules
        self.hands = hands = Hands([], dealers, unseen, rules)
        self.bet, natural = hands.bet[_TWO_CARDS], hands.natural[_TWO_CARDS]
        self.values = hands.values(_TWO_CARDS) | {"split": np.zeros_like(self.bet)}
        self.lost_to_peek = natural * rules.peek
        for first, second in product(VALUES, repeat=2):
            cell, plays = (first - 1, second - 1), rules._plays([first, second])
            for play in self.values.keys() - plays:
                self.values[play][cell] = -np.inf
            if is_natural_of([first, second]):
                chance = self.bet[cell] + self.lost_to_peek[cell]
                self.values["stand"][cell] = rules._value_of_natural(chance, natural[cell])
                self.lost_to_peek[cell] = 0
        for card in pairs if rules.split_hands > 1 else ():
            self.values["split"][card - 1, card - 1] = self._split(card)

    def _strategy_after_split(self, card: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The draws on which a split hand hits, and the second cards on which it doubles."""
        hands, stand, hit = self.hands, self.values["stand"], self.values["hit"]
        rows = WITH_CARD[card - 1, : len(reach_of(card, card == ACE).totals)]
        hits = hands.hit[rows] > hands.stand[rows] + _TIE * hands.bet[rows]
        doubles = (self.values["double"] > np.maximum(stand, hit) + _TIE * self.bet)[card - 1]
        for second in VALUES:
            plays = self._rules._plays([card, second], hands=2)
            hits[_ONE_CARD[second - 1]] &= "hit" in plays
            doubles[second - 1] &= "double" in plays
        return hits, doubles

    def _split(self, card: int) -> Values:
        hits, doubles = self._strategy_after_split(card)
        most_hands = self._rules._most_hands(card)
        weights = _split_weights(most_hands)

        # The bets that are placed on each second card, and those that stand on each draw. Both are
        # by draw, then by upcard, and then by whether the second card made a pair again.
        is_again = np.equal.outer(card == POINTS, [False, True])[:, None]
        placed = np.zeros((len(hits) + 1, len(self._dealers), 2))
        placed[_ONE_CARD] = is_again & ~doubles[..., None]
        standing, _ = follow(placed, hits[..., None], reach_of(card, card == ACE).levels)
        doubled = 2 * (is_again & doubles[..., None])
        placed[_ONE_CARD] += doubled
        np.add.at(standing, np.minimum(_TWO_CARDS, len(hits)), doubled)

        removed = np.outer(2 + np.arange(len(weights)), CARD[card - 1]).astype(np.uint8)
        values = np.zeros(len(self._dealers))
        bets_on_rows = standing + placed
        is_used = bets_on_rows[..., 0] + bets_on_rows[..., 1] > 0
        for at, (dealer, unseen) in enumerate(zip(self._dealers, self._unseen, strict=True)):
            if unseen[card - 1] < 2:
                continue
            rows = np.flatnonzero(is_used[:-1, at])
            _check_enough_to_split(dealer, unseen, card, most_hands, hits[:, at], doubles[:, at])
            draws = (removed[:, None] + DRAWS[rows]).reshape(-1, len(VALUES))
            chances = dealer.chances(unseen, draws).reshape(-1, len(removed), len(rows))
            returns = np.einsum("okr,or->kr", chances, _returns(card, card == ACE)[:, rows])
            bets = _bet_in_play(chances, self._rules)
            values[at] = np.vdot(weights, returns @ standing[rows, at] - bets @ placed[rows, at])
        return values


def _check_enough_to_split(
    dealer: Dealer, unseen: Counts, card: int, most_hands: int, hits: Any, doubles: Any
) -> None:
    """Refuses a shoe that has no more points than the hands and the dealer could take."""
    points = unseen @ POINTS
    if points > most_hands * (BEST_TOTAL + VALUES[-1]) + _most_for_dealer(dealer):
        return
    drawn_before_last = (
        0
        if card == ACE
        else max(SUMS[: len(hits)][hits].max(initial=0), POINTS[doubles].max(initial=0))
    )
    in_hand = card + drawn_before_last + POINTS[unseen > 0].max()
    if points <= min(most_hands, unseen[card - 1]) * in_hand + _most_for_dealer(dealer):
        raise OutOfCardsError(f"{_TOO_SHORT} after a split; give more, or fewer split_hands")


_NO_PAIR, _EITHER = [1, 0], [1, 1]
"""Which columns of the weights a hand adds to, by what is known of its second card."""


@cache
def _split_weights(most_hands: int) -> Values:
    """A split is a weighted sum of single hands, each with some further pair cards out of the shoe.

    Row k has the weights with k such cards: for a hand whose second card is another, and is a pair.
    """
    weights = np.zeros((2 * most_hands - 3, 2))

    def add(count: int, pairs: int, others: int, kinds: list[int]) -> None:
        """That a card is no pair card is: that it is any card, less that it is one."""
        for more in range(others + 1):
            weights[pairs + more] += np.multiply(kinds, count * (-1) ** more * comb(others, more))

    # The second cards are dealt in turn. `orders` counts the ways to reach so many of each kind.
    orders = Counter({(0, 0): 1})
    for pairs, others in product(range(most_hands - 1), range(most_hands)):
        hands, count = pairs + 2, orders[pairs, others]
        if not count:
            continue
        if others < hands < most_hands:
            orders[pairs + 1, others] += count
            orders[pairs, others + 1] += count
            continue
        if others:  # Each hand with another second card
            add(count * others, pairs, others - 1, _NO_PAIR)
        if others < hands:  # At the limit, the remaining hands keep any second card.
            add(count * (hands - others), pairs, others, _EITHER)
    return weights


# The whole round ----------------------------------------------------------------------------------


def _opening_of(unseen: Counts, upcards: Sequence[int], rules: Rules) -> Opening:
    """An upcard that the shoe lacks is taken to come from elsewhere."""
    dealers = [dealer_showing(upcard, rules.hit_soft_17) for upcard in upcards]
    rests = [np.maximum(unseen - CARD[upcard - 1], 0) for upcard in upcards]
    for dealer, rest in zip(dealers, rests, strict=True):
        _check_enough_cards(dealer, rest, 0)
    return Opening(dealers, rests, rules)


def house_edge(unseen: Sequence[int], rules: Rules) -> float:
    counts = np.array(unseen, np.int64)
    if not counts.any():
        raise OutOfCardsError(_TOO_SHORT)
    opening = _opening_of(counts, POINTS[counts > 0].tolist(), rules)
    won = np.max(list(opening.values.values()), axis=0) - opening.lost_to_peek
    return float(-won.sum(axis=(0, 1)) @ counts[counts > 0] / counts.sum())


def ranked_plays(unseen: Sequence[int], rules: Rules) -> Ranking:
    """For each hard total, soft total and pair, and then each upcard: the plays, best first.

    A hand that the shoe cannot deal is judged with three cards or more of each value.
    """
    counts = np.array(unseen, np.int64)
    ranking = _ranking(counts, rules)
    if not all(map(all, ranking.values())):
        for row, cells in _ranking(np.maximum(counts, 3), rules).items():
            ranking[row] = [own or other for own, other in zip(ranking[row], cells, strict=True)]
    return ranking


def _ranking(unseen: Counts, rules: Rules) -> Ranking:
    """A total goes by its hands of two unlike cards or, if it has none, by all of its hands."""
    opening = _opening_of(unseen, VALUES, rules)
    hands, ranking = opening.hands, {}
    of_any_hand = {"stand": hands.stand[:-1], "hit": hands.hit[:-1]}
    for kind, totals in ("hard", range(4, BEST_TOTAL + 1)), ("soft", range(12, BEST_TOTAL + 1)):
        for total in totals:
            is_total = (hands.reach.totals == total) & (hands.reach.is_soft == (kind == "soft"))
            cells = is_total[_TWO_CARDS] & (CARD == 0)
            if cells.any() and total < BEST_TOTAL:
                ranking[kind, total] = _ranked(opening.values, opening.bet, cells)
            else:
                ranking[kind, total] = _ranked(of_any_hand, hands.bet, is_total)
    for card in VALUES:
        is_pair = np.outer(card == POINTS, card == POINTS)
        ranking["pair", card] = _ranked(opening.values, opening.bet, is_pair)
    return ranking


def _ranked(values: dict[str, Values], bet: Values, chosen: NDArray[np.bool_]) -> list[list[str]]:
    """For each upcard, the plays allowed on the chosen hands; none if those cannot occur."""
    sums = {play: values[play][chosen].sum(axis=0) for play in values}
    ranked = []
    for at, chance in enumerate(bet[chosen].sum(axis=0)):
        allowed = {play: each[at] for play, each in sums.items() if chance and each[at] > -np.inf}
        ranked.append(sorted(allowed, key=allowed.__getitem__, reverse=True))
    return ranked
