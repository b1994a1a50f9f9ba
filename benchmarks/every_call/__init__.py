"""The whole surface: every public call beside its built-in or plain equivalent.

A test fails if a public name is neither timed here nor in EXEMPT.
"""

from . import arrays, cards, piles
from .records import Call

CALLS: list[Call] = [*cards.CALLS, *piles.CALLS, *arrays.CALLS]

_ENUM = "Python's own Enum looks up the members"
_FOR_PEOPLE = "it is for people to read"
_ELSEWHERE = "it has tables of its own, against other libraries"
_ONCE = "it describes the installation"
_BRIDGE_RECORDS = ["Deal", "Board", "read_pbn", "write_pbn", "read_lin", "write_lin", "write_html"]

# These are patterns, as for a shell.
EXEMPT = {
    "Rank": _ENUM,
    "Suit": _ENUM,
    "DeckType": _ENUM,
    "combos.Combinations.__repr__": _FOR_PEOPLE,
    "Deck.__repr__": _FOR_PEOPLE,
    "Order.__repr__": _FOR_PEOPLE,
    "Points.__repr__": _FOR_PEOPLE,
    "Pile.__repr__": _FOR_PEOPLE,
    "Rng.__repr__": _FOR_PEOPLE,
    "svg": _FOR_PEOPLE,
    "Rng.skip": "no other generator can pass over its output",
    "*.__get_pydantic_core_schema__": "pydantic calls it once for each model",
    "*.__class_getitem__": "it is for annotations",
    "CardList.__[gl][et]__": "piles are not ordered, so these only refuse",
    "Deck.from_codes": "it only refuses",
    "backend": _ONCE,
    "backends": _ONCE,
    "get_include": _ONCE,
    "simulate": "its time is that of the job",
    "audit.*": "it has no plain equivalent",
    "Order.playout*": "the table of playing tricks has it, against plain Python",
    "blackjack.*": _ELSEWHERE,
    "jit.*": _ELSEWHERE,
    "combos.SuitClasses*": "the table on studying poker has it",
    "poker.*": _ELSEWHERE,
    "conditions.*": _ELSEWHERE,
    "Dealer*": _ELSEWHERE,
    "Seat*": _ELSEWHERE,
    **dict.fromkeys(
        ["bridge.*trick*", "bridge.par"], "its time is the solver's, which has a table of its own"
    ),
    "bridge.Script*": _ELSEWHERE,
    **dict.fromkeys(
        [f"bridge.{name}*" for name in _BRIDGE_RECORDS],
        "it is for files and diagrams, which have no plain equivalent",
    ),
}
