"""The operators of a Hand, against those of a frozenset."""

from .records import Entry, Race, Table

OPERATIONS = ("a | b", "a & b", "a - b", "a <= b", "card in a", "len(a)", "list(a)")
HANDS = "a, b = fc.deal((13, 13), rng=1); card = a[0]; b |= card"
FROZENSETS = f"{HANDS}; a, b = frozenset(a), frozenset(b)"


def against_frozenset(operation: str) -> Race:
    return Race(
        f"`{operation}`",
        Entry("frozenset", operation, FROZENSETS),
        Entry("fastcards", operation, HANDS),
    )


TABLE = Table(
    name="hands",
    title="Hands",
    method="`a` has 13 cards and `b` 14, with one in common. The frozensets hold Cards too.",
    races=[against_frozenset(operation) for operation in OPERATIONS],
)
