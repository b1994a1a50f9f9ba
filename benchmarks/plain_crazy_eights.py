"""examples/crazy_eights.py over ints. A card is `13 * suit + rank`.

The hands are sets. Lists with a search for the playable cards are about as fast.
"""

from itertools import count
from random import Random
from typing import NamedTuple

PLAYERS = 4
HAND_SIZE = 5

SUITS = [set(range(13 * suit, 13 * suit + 13)) for suit in range(4)]
RANKS = [set(range(rank, 52, 13)) for rank in range(13)]
EIGHTS = RANKS[6]
PLAYABLE_ON = [EIGHTS | SUITS[top // 13] | RANKS[top % 13] for top in range(52)]
EIGHTS_AND_SUIT_OF = [EIGHTS | SUITS[card // 13] for card in range(52)]


class Game(NamedTuple):
    winner: int
    turns: int
    reshuffles: int


def play_game(random: Random) -> Game:
    choice = random.choice
    stock = list(range(52))
    random.shuffle(stock)
    hands = []
    for _ in range(PLAYERS):
        hands.append(set(stock[-HAND_SIZE:]))
        del stock[-HAND_SIZE:]
    top = stock.pop()
    playable = PLAYABLE_ON[top]
    discards: list[int] = []
    reshuffles = 0
    for turn in count():
        seat = turn % PLAYERS
        hand = hands[seat]
        while not (options := hand & playable):
            if not stock:
                if not discards:
                    break
                stock, discards = discards, stock
                random.shuffle(stock)
                reshuffles += 1
            hand.add(stock.pop())
        if options:
            discards.append(top)
            top = choice(tuple(options))
            hand.remove(top)
            if not hand:
                break
            if top in EIGHTS:
                playable = EIGHTS_AND_SUIT_OF[choice(tuple(hand))]
            else:
                playable = PLAYABLE_ON[top]
    return Game(seat, turn + 1, reshuffles)


def play(games: int, seed: int) -> list[Game]:
    random = Random(seed)
    return [play_game(random) for _ in range(games)]
