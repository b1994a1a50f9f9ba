"""Play Klondike patience greedily, drawing one card at a time, and report the win rate."""

import sys

import fastcards as fc

COLUMNS = 7
PASSES = 3  # times through the stock
CARDS_IN_SUIT = 13
KING = fc.Rank.KING


def fits(card: fc.Card, pile: fc.CardList) -> bool:
    """Columns build down in alternating colours, and only a king fills a space."""
    if not pile:
        return card.low_rank == KING
    top = pile[-1]
    return top.low_rank == card.low_rank + 1 and top.color != card.color


class Table:
    """The cards in play. The top of each pile is its last item."""

    def __init__(self, deck: fc.Deck) -> None:
        self.face_down = [fc.CardList(deck.deal(count)) for count in range(COLUMNS)]
        self.face_up = [fc.CardList(deck.deal(1)) for _ in range(COLUMNS)]
        self.foundations = {suit: fc.CardList() for suit in fc.Suit}
        self.waste = fc.CardList()

    def to_foundation(self, pile: fc.CardList) -> bool:
        """Move a pile's top card to its foundation, if it is the next of its suit."""
        if pile:
            card = pile[-1]
            foundation = self.foundations[card.suit]
            if card.low_rank == len(foundation) + 1:
                foundation.append(pile.pop())
                return True
        return False

    def to_column(self, pile: fc.CardList, start: int) -> bool:
        """Move the run pile[start:] to the first column that takes it."""
        card = pile[start]
        for column in self.face_up:
            if fits(card, column):
                column.extend(pile[start:])
                del pile[start:]
                return True
        return False

    def move(self) -> bool:
        """Make the first useful move, and return whether there was one."""
        for down, up in zip(self.face_down, self.face_up, strict=True):
            if not up:
                continue
            settled = not down and up[0].low_rank == KING  # it would only hop between spaces
            if self.to_foundation(up) or (not settled and self.to_column(up, 0)):
                if down and not up:
                    up.append(down.pop())
                return True
        if not self.waste:
            return False
        return self.to_foundation(self.waste) or self.to_column(self.waste, -1)


def play_game(deck: fc.Deck) -> bool:
    """Play one game from a full deck, using it up, and return whether it was won."""
    table = Table(deck)
    while table.move():
        pass
    for _ in range(PASSES):
        while deck:
            table.waste.append(deck.draw())
            while table.move():
                pass
        deck.extend(reversed(table.waste))  # turn the waste over
        table.waste.clear()
    return all(len(foundation) == CARDS_IN_SUIT for foundation in table.foundations.values())


def play(games: int, seed: int) -> float:
    """The share of the games that are won."""
    deck = fc.Deck(rng=seed)
    wins = 0
    for _ in range(games):
        deck.reset()
        wins += play_game(deck)
    return wins / games


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    print(f"Won {play(games, seed=1):.1%} of {games:,} games")
