"""How long is a game of Crazy Eights, if four players play at random?

A player discards a card of the top card's suit or rank, or any eight, and draws until they can.
An eight names the suit to follow. When the stock runs out, the discards under the top card are
shuffled to make a new one. The first player with no cards wins.
"""

import sys
from itertools import count
from statistics import mean
from typing import NamedTuple

import fastcards as fc

PLAYERS = 4
HAND_SIZE = 5

PACK = fc.Hand(fc.Deck(shuffled=False))
EIGHTS = fc.Hand("8c 8d 8h 8s")
PLAYABLE_ON = {
    top: EIGHTS | top.suit | fc.Hand(card for card in PACK if card.rank == top.rank) for top in PACK
}


class Game(NamedTuple):
    winner: int
    turns: int
    reshuffles: int


def play_game(stock: fc.Deck, rng: fc.Rng) -> Game:
    stock.reset()
    hands = [fc.Hand(stock.deal(HAND_SIZE)) for _ in range(PLAYERS)]
    top = stock.draw()
    playable = PLAYABLE_ON[top]
    discards: list[fc.Card] = []  # those under the top card
    reshuffles = 0
    for turn in count():
        seat = turn % PLAYERS
        hand = hands[seat]
        while not (options := hand & playable):
            if not stock:
                if not discards:
                    break  # There is nothing to draw, so the player passes.
                stock.extend(discards)
                stock.shuffle()
                discards.clear()
                reshuffles += 1
            hand |= stock.draw()
        if options:
            discards.append(top)
            top = options.choice(rng)
            hand -= top
            if not hand:
                break
            # After an eight, the player names the suit of any card that they hold.
            playable = EIGHTS | hand.choice(rng).suit if top in EIGHTS else PLAYABLE_ON[top]
        hands[seat] = hand
    return Game(seat, turn + 1, reshuffles)


def play(games: int, seed: int) -> list[Game]:
    rng = fc.Rng(seed)
    stock = fc.Deck(rng=rng)
    return [play_game(stock, rng) for _ in range(games)]


if __name__ == "__main__":
    games = play(int(sys.argv[1]) if sys.argv[1:] else 100_000, seed=1)
    print(f"a game lasts {mean(game.turns for game in games):.1f} turns")
    print(f"the stock is reshuffled in {mean(game.reshuffles > 0 for game in games):.1%} of games")
    for seat in range(PLAYERS):
        print(f"player {seat + 1} wins {mean(game.winner == seat for game in games):.1%}")
