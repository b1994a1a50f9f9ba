"""Board: a deal with its number, dealer, vulnerability and tags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from .._core.cards.hand import Hand
from .._core.support.checks import checked_int, named_option, short_repr
from .._core.support.errors import BadTypeError, BadValueError
from ._deal import SEAT_LETTERS, SEATS, Deal

if TYPE_CHECKING:
    from ._diagrams import Diagram

MAX_NUMBER = 10**19

DEALERS = {name.lower(): seat[0] for seat in SEATS for name in (seat[0], seat)}
VULNERABILITIES = {
    **dict.fromkeys(["none", "love", "-"], "None"),
    **dict.fromkeys(["ns", "n-s", "n/s"], "NS"),
    **dict.fromkeys(["ew", "e-w", "e/w"], "EW"),
    **dict.fromkeys(["all", "both"], "All"),
}
_VULNERABILITY_CYCLE = ("None", "NS", "EW", "All")

ARGUMENT_FOR_TAG = {
    "board": "number",
    "dealer": "dealer",
    "vulnerable": "vulnerable",
    "deal": "deal",
}
"""The PBN tags that a Board holds as attributes, and so not in its `tags`."""
_TAG_NAME = re.compile(r"\w+")


class Board(Deal):
    """A deal with its number, dealer, vulnerability and other PBN tags.

    The dealer and vulnerability default to the usual ones for the number, but an auction says who
    deals. One that is made from another Board keeps that one's, and its tags, unless they are
    given. A Board compares and hashes as a Deal does, by its cards alone.
    """

    __slots__ = ("_comments", "_dealer", "_label", "_number", "_tags", "_vulnerable")

    def __init__(
        self,
        deal: Deal,
        number: int = 1,
        *,
        dealer: str | int | None = None,
        vulnerable: str | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(deal, Deal):
            raise _not_a_deal("deal", deal)
        self._masks = deal._masks
        self._number = checked_int(number, "number", 0, MAX_NUMBER)
        model = deal if isinstance(deal, Board) else None
        if tags is None and model is not None:
            tags = model.tags
        self._tags = {} if tags is None else _checked_tags(tags)
        if dealer is not None:
            dealer = SEAT_LETTERS[seat_number(dealer, "dealer")]
        for name, text in self._tags.items():
            if name.lower() == "auction":
                from ._pbn.sections import dealer_of  # Slow to import

                dealer = dealer_of(text, dealer)
        usual_dealer, self._vulnerable = _usual_dealer_and_vulnerability(self._number)
        if model is not None:
            usual_dealer, self._vulnerable = model.dealer, model.vulnerable
        self._dealer = dealer or usual_dealer
        if vulnerable is not None:
            self._vulnerable = named_option(vulnerable, VULNERABILITIES, "vulnerable")
        # Only a PBN file gives these two, and they are kept to be written to another.
        self._label = ""  # A Board tag that is not a number, such as "7a"
        self._comments: dict[str, str] = {}  # By the tag that they follow, or "" before the first
        if model is not None:
            self._label = model._label if number == model.number else ""
            self._comments = model._comments

    @classmethod
    def from_masks(cls, masks: Iterable[int]) -> Self:
        """Board 1, with the cards of `Deal.from_masks`."""
        return cls(Deal.from_masks(masks))

    @classmethod
    def from_pbn(cls, text: str) -> Self:
        """Board 1, with the cards of `Deal.from_pbn`."""
        return cls(Deal.from_pbn(text))

    @property
    def number(self) -> int:
        return self._number

    @property
    def dealer(self) -> str:
        """The seat that calls first: "N", "E", "S" or "W"."""
        return self._dealer

    @property
    def vulnerable(self) -> str:
        """The sides that are vulnerable: "None", "NS", "EW" or "All"."""
        return self._vulnerable

    @property
    def tags(self) -> Mapping[str, str]:
        """The other PBN tags, read-only. The lines of a section follow its tag's value."""
        return MappingProxyType(self._tags)

    def to_lin(self) -> str:
        """The board as one line of LIN, the format of Bridge Base Online."""
        from ._lin.text import lin_text  # It loads PBN's syntax, which is slow to import.

        return lin_text(self)

    def _diagram(self) -> Diagram:
        heading = f"Board {self.number}", f"Dealer {self.dealer}", f"{self.vulnerable} vul"
        return super()._diagram()._replace(heading=heading, tags=self.tags)

    def _turn(self, turns: int) -> None:
        from ._rotation import turned_comments, turned_seats, turned_tags  # Seldom needed

        super()._turn(turns)
        self._dealer = turned_seats(self._dealer, turns)
        if self._vulnerable in ("NS", "EW"):
            self._vulnerable = turned_seats(self._vulnerable, turns)
        self._tags = turned_tags(self._tags, turns)
        self._comments = turned_comments(self._comments, turns)

    def __repr__(self) -> str:
        tags = f", tags={self._tags!r}" if self._tags else ""
        return (
            f"Board({super().__repr__()}, number={self._number}, "
            f"dealer={self._dealer!r}, vulnerable={self._vulnerable!r}{tags})"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        state = (self._dealer, self._vulnerable, self._tags, self._label, self._comments)
        return type(self), (Deal(*self.hands), self._number), state

    def __setstate__(self, state: tuple[str, str, dict[str, str], str, dict[str, str]]) -> None:
        self._dealer, self._vulnerable, self._tags, self._label, self._comments = state


def as_board(deal: Deal, number: int) -> Board:
    """A Board as it is, or a plain Deal as the board with this number."""
    if isinstance(deal, Hand):
        raise BadTypeError(
            f"board {number} is Hand; put a single Deal in a list, or use Deal(*hands)"
        )
    if not isinstance(deal, Deal):
        raise _not_a_deal(f"board {number}", deal)
    return deal if isinstance(deal, Board) else Board(deal, number)


def _not_a_deal(name: str, value: object) -> BadTypeError:
    return BadTypeError(f"{name} is {short_repr(value)}; use Deal(*hands) or Deal.from_masks(row)")


def seat_number(seat: object, name: str) -> int:
    """The index in `Deal.hands` of a seat that is given by name, or by that index."""
    if hasattr(seat, "__index__") and not isinstance(seat, bool):
        return checked_int(seat, name, 0, len(SEATS) - 1)
    return SEAT_LETTERS.index(named_option(seat, DEALERS, name))


def _usual_dealer_and_vulnerability(number: int) -> tuple[str, str]:
    # Both move on each board. Vulnerability skips one after every fourth.
    rounds, seat = divmod(number - 1, len(SEATS))
    return SEAT_LETTERS[seat], _VULNERABILITY_CYCLE[(seat + rounds) % len(_VULNERABILITY_CYCLE)]


def _checked_tags(tags: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise BadTypeError(f"tags must be a mapping of names to text, not {short_repr(tags)}")
    names: set[str] = set()
    for name, value in tags.items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise BadTypeError(
                f"a tag's name and value are text, not {short_repr(name)} and {short_repr(value)}"
            )
        if not _TAG_NAME.fullmatch(name):
            raise BadValueError(f"a tag's name is letters, digits and _, unlike {short_repr(name)}")
        if argument := ARGUMENT_FOR_TAG.get(name.lower()):
            raise BadValueError(f"give {name} as the argument {argument}, not among the tags")
        if name.lower() in names:
            raise BadValueError(f"the tag {short_repr(name)} is given twice, in two letter cases")
        names.add(name.lower())
    return dict(tags)
