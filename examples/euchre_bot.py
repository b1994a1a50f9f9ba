"""A Euchre bot that searches over re-deals, against players who choose at random.

There is no bidding: the card turned up names the trump suit. For each decision, the bot deals the
cards that it cannot see again and again, plays each legal card out at random in each of those
deals, and chooses the card that won its side the most tricks.
"""

import sys
from dataclasses import dataclass, field

import fastcards as fc

DECK = fc.DeckType.EUCHRE.cards
BOWERS = {fc.CLUBS: "Jc Js", fc.DIAMONDS: "Jd Jh", fc.HEARTS: "Jh Jd", fc.SPADES: "Js Jc"}
ORDERS = {suit: fc.Order("9TJQKA", trump=suit, high_trumps=BOWERS[suit]) for suit in fc.Suit}
SEATS = 4
TRICKS = 5
REDEALS = 20


@dataclass
class Game:
    """Seats 0 and 2 are side 0, and seats 1 and 3 are side 1."""

    order: fc.Order
    hands: list[fc.Hand]
    leader: int
    trick: list[fc.Card] = field(default_factory=list)
    tricks_won: list[int] = field(default_factory=lambda: [0, 0])

    @property
    def turn(self) -> int:
        return (self.leader + len(self.trick)) % SEATS

    def legal_cards(self) -> fc.Hand:
        hand = self.hands[self.turn]
        return self.order.playable(hand, self.trick[0]) if self.trick else hand

    def play(self, card: fc.Card) -> None:
        self.hands[self.turn] -= card
        self.trick.append(card)
        if len(self.trick) == SEATS:
            self.leader = (self.leader + self.order.winner(self.trick)) % SEATS
            self.tricks_won[self.leader % 2] += 1
            self.trick = []


def search(game: Game, seen: fc.Hand, lacks: list[fc.Hand], rng: fc.Rng) -> fc.Card:
    """The bot's card. Of the other hands, it looks only at the sizes."""
    me, partner = game.turn, (game.turn + 2) % SEATS
    mine = game.hands[me]
    sizes = [0 if seat == me else len(hand) for seat, hand in enumerate(game.hands)]
    tricks_by_card = dict.fromkeys(game.legal_cards(), 0)
    for _ in range(REDEALS):
        hands = list(fc.redeal(DECK - seen - mine, sizes, lacks, rng))
        for card in tricks_by_card:
            hands[me] = mine - card
            won = game.order.playout(hands, game.leader, [*game.trick, card], rng=rng)
            tricks_by_card[card] += len(won[me] | won[partner]) // SEATS
    return max(tricks_by_card, key=lambda card: tricks_by_card[card])


def play_deal(leader: int, rng: fc.Rng) -> int:
    """The tricks that the bots, who are side 0, win in one deal."""
    *hands, turned_up = fc.deal([TRICKS] * SEATS + [1], DECK, rng)
    game = Game(ORDERS[turned_up[0].suit], hands, leader)
    seen = turned_up
    lacks = [fc.Hand()] * SEATS
    while legal := game.legal_cards():
        card = search(game, seen, lacks, rng) if game.turn % 2 == 0 else legal.choice(rng)
        if game.trick:
            following = game.order.cards_of(game.order.suit_of(game.trick[0]))
            if card not in following:
                lacks[game.turn] |= following
        seen |= card
        game.play(card)
    return game.tricks_won[0]


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 2000
    rng = fc.Rng(1)
    tricks = sum(play_deal(number % SEATS, rng) for number in range(deals))
    print(f"the bots win {tricks / (deals * TRICKS):.1%} of the tricks in {deals:,} deals")
