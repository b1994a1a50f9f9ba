"""examples/trick_playout.py over lists of ints. A card is `13 * suit + rank`.

Each hand is also kept by suit, which is faster than searching it for the suit led.
"""

from collections import Counter
from random import Random

FOLLOWERS = [(1, 2, 3), (2, 3, 0), (3, 0, 1), (0, 1, 2)]
SUIT_OF = [card // 13 for card in range(52)]


def by_suit(hand: list[int]) -> list[list[int]]:
    suits: list[list[int]] = [[], [], [], []]
    for card in hand:
        suits[SUIT_OF[card]].append(card)
    return suits


def playout(random: Random) -> list[int]:
    choice = random.choice
    deck = list(range(52))
    random.shuffle(deck)
    hands = [deck[:13], deck[13:26], deck[26:39], deck[39:]]
    suits = [by_suit(hand) for hand in hands]
    tricks = [0, 0, 0, 0]
    winner = 0
    for _ in range(13):
        leader = winner
        best = choice(hands[leader])
        suit_led = SUIT_OF[best]
        hands[leader].remove(best)
        suits[leader][suit_led].remove(best)
        for seat in FOLLOWERS[leader]:
            if following := suits[seat][suit_led]:
                card = choice(following)
                following.remove(card)
                if card > best:
                    best, winner = card, seat
            else:
                card = choice(hands[seat])
                suits[seat][SUIT_OF[card]].remove(card)
            hands[seat].remove(card)
        tricks[winner] += 1
    return tricks


def play(games: int, seed: int) -> Counter[int]:
    random = Random(seed)
    return Counter(playout(random)[0] for _ in range(games))
