"""A learning environment for Hearts, which steps any number of games at once.

A step is one card in each game. Each seat first passes three cards, one at a time, and then the two
of clubs is led. No penalty card may be played to the first trick, and hearts may not be led until
one has been played, unless the player has nothing else. Each heart costs 1 and the queen of spades
13, but a player who takes all 26 gives them to each of the others instead.

Observations, legal actions and actions are one-hot, with a column for each of the 64 card codes.
"""

import sys

import numpy as np

import fastcards as fc
from fastcards import bulk

ORDER = fc.Order()
PENALTIES = fc.Points({fc.HEARTS: 1, "Qs": 13})
HEARTS = np.uint64(ORDER.cards_of(fc.HEARTS).mask)
PENALTY_CARDS = HEARTS | np.uint64(fc.Hand("Qs").mask)
FIRST_LEAD = np.uint64(fc.Hand("2c").mask)
SEATS, CARDS_PASSED, ALL_PENALTIES = 4, 3, 26
LEFT, ACROSS, RIGHT, HOLD = 1, 2, 3, 0


def without(hands: np.ndarray, cards: np.ndarray | np.uint64) -> np.ndarray:
    """Each hand without the cards, unless it has nothing else."""
    others = hands & ~cards
    return np.where(others, others, hands)


class Hearts:
    """One deal of each game. `seat` says whose turn it is in each."""

    def __init__(self, deals: np.ndarray, passing: int = LEFT) -> None:
        self.games = np.arange(len(deals))
        self.hands = deals.copy()
        self.passed, self.won = np.zeros((2, *deals.shape), np.uint64)
        self.played, self.on_table = np.zeros((2, len(deals)), np.uint64)
        self.trick = np.zeros(deals.shape, np.uint8)  # codes, lead first
        self.passing = passing
        self.passes_left = 0 if passing == HOLD else SEATS * CARDS_PASSED
        self.cards_played = 0
        self.seat = np.zeros(len(deals), np.intp)
        if not self.passes_left:
            self._start_play()
        self.legal = self._legal_cards()

    @property
    def is_over(self) -> bool:
        return self.cards_played == 52

    def observe(self) -> tuple[np.ndarray, np.ndarray]:
        """Planes for the player's hand, the trick and the earlier tricks; and the legal actions."""
        seen = [self.hands[self.games, self.seat], self.on_table, self.played ^ self.on_table]
        return bulk.one_hot(np.stack(seen, axis=1)), bulk.one_hot(self.legal)

    def step(self, actions: np.ndarray) -> None:
        cards = bulk.from_one_hot(actions)
        if (bulk.count(cards) != 1).any() or (cards & ~self.legal).any():
            raise ValueError("each action must be one legal card")
        self.hands[self.games, self.seat] ^= cards
        if self.passes_left:
            self._pass(cards)
        else:
            self._play(cards)
        self.legal = self._legal_cards()

    def scores(self) -> np.ndarray:
        """Each seat's penalty in each game."""
        taken = PENALTIES.total(self.won)
        has_shot_the_moon = (taken == ALL_PENALTIES).any(axis=1, keepdims=True)
        return np.where(has_shot_the_moon, ALL_PENALTIES - taken, taken)

    def _pass(self, cards: np.ndarray) -> None:
        self.passed[self.games, self.seat] |= cards
        self.passes_left -= 1
        self.seat = (self.seat + 1) % SEATS
        if not self.passes_left:
            self.hands |= np.roll(self.passed, self.passing, axis=1)
            self._start_play()

    def _start_play(self) -> None:
        self.seat = (self.hands & FIRST_LEAD).argmax(axis=1)

    def _play(self, cards: np.ndarray) -> None:
        self.trick[:, self.cards_played % SEATS] = bulk.to_codes(cards)[:, 0]
        self.on_table |= cards
        self.played |= cards
        self.cards_played += 1
        self.seat = (self.seat + 1) % SEATS
        if self.cards_played % SEATS == 0:  # The turn has come round to the leader.
            self.seat = (self.seat + ORDER.winner_many(self.trick)) % SEATS
            self.won[self.games, self.seat] |= self.on_table
            self.on_table[:] = 0

    def _legal_cards(self) -> np.ndarray:
        hands = self.hands[self.games, self.seat]
        if self.passes_left:
            return hands
        if self.cards_played == 0:
            return hands & FIRST_LEAD
        if self.cards_played % SEATS == 0:
            return np.where(self.played & HEARTS, hands, without(hands, HEARTS))
        following = ORDER.playable_many(hands, self.trick[:, 0])
        return without(following, PENALTY_CARDS) if self.cards_played < SEATS else following


def random_actions(legal: np.ndarray, rng: fc.Rng) -> np.ndarray:
    """A policy would score the observations, and take its best legal action."""
    return bulk.one_hot(bulk.bit(bulk.choice(bulk.from_one_hot(legal), rng=rng)))


def play(games: int, seed: int) -> np.ndarray:
    rng = fc.Rng(seed)
    hearts = Hearts(bulk.deals(games, rng=rng))
    while not hearts.is_over:
        _observations, legal = hearts.observe()
        hearts.step(random_actions(legal, rng))
    return hearts.scores()


if __name__ == "__main__":
    scores = play(int(sys.argv[1]) if sys.argv[1:] else 10_000, seed=1)
    print(f"a player takes no penalty in {(scores == 0).mean():.2%} of hands")
    print(f"someone shoots the moon in {(scores.sum(axis=1) > ALL_PENALTIES).mean():.2%} of deals")
