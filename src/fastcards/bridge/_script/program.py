"""Program: what a script says, as plain records. Seats are 0 to 3: North, East, South, West."""

from typing import NamedTuple

from ..._dealer.conditions.terms import Term, in_order

SEATS = 4
DIVISION_ADVICE = "guard the division with ? :, as in aces(north) ? hcp(north) / aces(north) : 0"

TRICKS, RND = "tricks", "rnd"
"""The kinds of the terms that no Dealer can work out; see late.py.

The value of the first is a declarer and a strain. That of the second is the call's number in the
script, and its operand is the bound.
"""


def late_parts(*roots: Term) -> dict[Term, None]:
    """The parts of the roots that depend on `tricks` or `rnd`, each after its operands."""
    late: dict[Term, None] = {}
    for term in in_order(*roots):
        if term.kind in (TRICKS, RND) or any(operand in late for operand in term.operands):
            late[term] = None
    return late


class PrintAll(NamedTuple):
    """`printall`: the four hands side by side."""


class PrintSeats(NamedTuple):
    """`print(north, south)`: each seat's hands on pages of their own."""

    seats: tuple[int, ...]
    """In order from North, each once."""


class PrintEastWest(NamedTuple):
    """`printew`: the hands of West and East side by side."""


class PrintPbn(NamedTuple):
    """`printpbn`: a PBN record."""


class PrintCompact(NamedTuple):
    """`printcompact`: a line for each hand, and then the term's value if there is one."""

    term: Term | None = None


class PrintOneLine(NamedTuple):
    """`printoneline`: the deal on one line, and then the term's value if there is one."""

    term: Term | None = None


class PrintValues(NamedTuple):
    r"""`printes`: text and values, with nothing between them. A script's \n is a newline here."""

    parts: tuple[str | Term, ...]


class Average(NamedTuple):
    label: str | None
    term: Term


class Frequency(NamedTuple):
    """How often the term has each value from `low` to `high`, both included."""

    label: str | None
    term: Term
    low: int
    high: int


class Frequency2D(NamedTuple):
    """How often each pair of values occurs. The first term's values are the table's rows."""

    label: str | None
    term: Term
    low: int
    high: int
    column_term: Term
    column_low: int
    column_high: int


# Records with equal fields are equal as tuples, so tell these apart by type.
Action = (
    PrintAll
    | PrintSeats
    | PrintEastWest
    | PrintPbn
    | PrintCompact
    | PrintOneLine
    | PrintValues
    | Average
    | Frequency
    | Frequency2D
)
STATISTICS = (Average, Frequency, Frequency2D)


class Program(NamedTuple):
    """Whatever the script leaves unsaid is None or empty."""

    condition: Term | None = None
    """A truth, which may be a constant. It includes any predealt suit lengths."""
    predeal: tuple[int, ...] = (0, 0, 0, 0)
    """A mask of cards for each seat."""
    generate: int | None = None
    produce: int | None = None
    dealer: str | None = None
    """N, E, S or W."""
    vulnerable: str | None = None
    """None, NS, EW or All, as text."""
    actions: tuple[Action, ...] = ()
    title: str = ""
    seed: int | None = None
    late_condition: Term | None = None
    """The part of the script's condition that needs `tricks` or `rnd`. `condition` is the rest."""
    has_late_calls: bool = False
    """Whether `tricks` or `rnd` is written anywhere."""
    divides_by_zero: Term | None = None
    """Whether the condition divides by zero on a deal. None if it cannot."""
    is_strict: bool = True
    """See `read_script`."""

    def has_action(self, kind: type) -> bool:
        return any(isinstance(action, kind) for action in self.actions)

    @property
    def prints_deals(self) -> bool:
        return not all(isinstance(action, STATISTICS) for action in self.actions)
