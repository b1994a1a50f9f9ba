"""examples/klondike.py in plain Python. A card is 13 * suit + height - 1."""

from random import Random

COLUMNS = 7
PASSES = 3  # times through the stock
HEIGHT = [card % 13 + 1 for card in range(52)]
SUIT = [card // 13 for card in range(52)]
RED = [suit in (1, 2) for suit in SUIT]
KING = 13


def fits(card: int, pile: list[int]) -> bool:
    """Columns build down in alternating colours, and only a king fills a space."""
    if not pile:
        return HEIGHT[card] == KING
    top = pile[-1]
    return HEIGHT[top] == HEIGHT[card] + 1 and RED[top] != RED[card]


class Table:
    """The cards in play. The top of each pile is its last item."""

    def __init__(self, cards: list[int]) -> None:
        self.face_down = [[cards.pop() for _ in range(count)] for count in range(COLUMNS)]
        self.face_up = [[cards.pop()] for _ in range(COLUMNS)]
        self.foundations: list[list[int]] = [[] for _ in range(4)]
        self.waste: list[int] = []

    def to_foundation(self, pile: list[int]) -> bool:
        """Move a pile's top card to its foundation, if it is the next of its suit."""
        if pile:
            card = pile[-1]
            foundation = self.foundations[SUIT[card]]
            if HEIGHT[card] == len(foundation) + 1:
                foundation.append(pile.pop())
                return True
        return False

    def to_column(self, pile: list[int], start: int) -> bool:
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
            settled = not down and HEIGHT[up[0]] == KING  # it would only hop between spaces
            if self.to_foundation(up) or (not settled and self.to_column(up, 0)):
                if down and not up:
                    up.append(down.pop())
                return True
        if not self.waste:
            return False
        return self.to_foundation(self.waste) or self.to_column(self.waste, -1)


def play_game(cards: list[int]) -> bool:
    """Play one game from a full deck, using it up, and return whether it was won."""
    table = Table(cards)
    while table.move():
        pass
    for _ in range(PASSES):
        while cards:
            table.waste.append(cards.pop())
            while table.move():
                pass
        cards.extend(reversed(table.waste))  # turn the waste over
        table.waste.clear()
    return all(len(foundation) == KING for foundation in table.foundations)


def play(games: int, seed: int) -> float:
    """The share of the games that are won."""
    rng = Random(seed)
    wins = 0
    for _ in range(games):
        cards = list(range(52))
        rng.shuffle(cards)
        wins += play_game(cards)
    return wins / games
