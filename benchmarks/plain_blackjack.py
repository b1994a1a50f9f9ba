"""counted_blackjack.py over a plain list, with each card as its points."""

from collections import Counter
from random import Random

HI_LO = [0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1]


class Shoe:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.reset()

    def reset(self) -> None:
        self.cards, self.count = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10] * 24, 0
        self.random.shuffle(self.cards)
        self.cards.pop()

    def draw(self) -> int:
        card = self.cards.pop()
        self.count += HI_LO[card]
        return card


def total(cards: list[int]) -> tuple[int, bool]:
    hard = sum(cards)
    return (hard + 10, True) if hard <= 11 and 1 in cards else (hard, False)


def play_round(shoe: Shoe) -> float:
    first, up, second, hole = shoe.draw(), shoe.draw(), shoe.draw(), shoe.draw()
    player, dealer = [first, second], [up, hole]
    (ours, soft), theirs = total(player), total(dealer)[0]
    if ours == 21 or theirs == 21:
        return 1.5 if ours > theirs else -(ours < theirs)
    while ours < (18 if soft else 12 if 1 < up < 7 else 17):
        player.append(shoe.draw())
        ours, soft = total(player)
    if ours > 21:
        return -1
    while theirs < 17:
        dealer.append(shoe.draw())
        theirs = total(dealer)[0]
    return 1 if theirs > 21 else (ours > theirs) - (ours < theirs)


def play(rounds: int, seed: int) -> dict[int, float]:
    shoe = Shoe(seed)
    played: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for _ in range(rounds):
        if len(shoe.cards) <= 78:
            shoe.reset()
        count = max(-4, min(4, round(shoe.count * 52 / len(shoe.cards))))
        played[count] += 1
        won[count] += play_round(shoe)
    return {count: won[count] / played[count] for count in sorted(played)}
