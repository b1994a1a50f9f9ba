"""A program of single calls: the player's edge at each true count, with no splits or doubles."""

from collections import Counter

import fastcards as fc
from fastcards.blackjack import total, true_count


def play_round(shoe: fc.Shoe) -> float:
    """The winnings on a stake of 1."""
    first, up, second, hole = shoe.draw(), shoe.draw(), shoe.draw(), shoe.draw()
    player, dealer = [first, second], [up, hole]
    (ours, soft), theirs = total(player), total(dealer).value
    if ours == 21 or theirs == 21:
        return 1.5 if ours > theirs else -(ours < theirs)
    while ours < (18 if soft else 12 if up.rank < 7 else 17):
        player.append(shoe.draw())
        ours, soft = total(player)
    if ours > 21:
        return -1
    while theirs < 17:
        dealer.append(shoe.draw())
        theirs = total(dealer).value
    return 1 if theirs > 21 else (ours > theirs) - (ours < theirs)


def play(rounds: int, seed: int) -> dict[int, float]:
    shoe = fc.Shoe(packs=6, penetration=0.75, rng=seed)
    played: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for _ in range(rounds):
        if shoe.cut_card_reached:
            shoe.reset()
        count = max(-4, min(4, round(true_count(shoe))))
        played[count] += 1
        won[count] += play_round(shoe)
    return {count: won[count] / played[count] for count in sorted(played)}
