"""The operators of a Hand, against those of a frozenset."""

from .records import Entry, Race, Table

# Each operation, and how many times as fast as on frozensets it should be
GOALS = {
    "a | b": 3,
    "a & b": 3,
    "a - b": 3,
    "a <= b": 0.8,
    "card in a": 0.8,
    "len(a)": 0.7,
    "list(a)": 0.5,
}
HANDS = "a, b = fc.deal((13, 13), rng=1); card = a[0]; b |= card"
FROZENSETS = f"{HANDS}; a, b, card = frozenset(a.codes()), frozenset(b.codes()), card.code"


def against_frozenset(operation: str, goal: float) -> Race:
    return Race(
        f"`{operation}`",
        Entry("frozenset", operation, FROZENSETS),
        Entry("fastcards", operation, HANDS, goal=goal),
    )


RANDOM_CARD = Race(
    "A random card of `a`",
    Entry("list, `random.choice`", "choice(a)", f"{HANDS}; a = list(a.codes())"),
    Entry("fastcards", "a.choice(rng)", f"{HANDS}; rng = fc.Rng(1)"),
)

TABLE = Table(
    name="hands",
    title="Hands",
    method="`a` has 13 cards and `b` 14, with one in common. The yardsticks hold ints.",
    races=[*(against_frozenset(operation, goal) for operation, goal in GOALS.items()), RANDOM_CARD],
)
