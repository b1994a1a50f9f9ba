"""What a diagram says beside the cards, and a board's diagram as text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from ._measures import points

if TYPE_CHECKING:
    from ._deal import Deal

_UNKNOWN_VALUES = ("", "?")


@runtime_checkable
class BoardFacts(Protocol):
    """What a Board adds to a Deal. Deal draws itself with this module, so it cannot name Board."""

    @property
    def number(self) -> int: ...
    @property
    def dealer(self) -> str: ...
    @property
    def vulnerable(self) -> str: ...
    @property
    def tags(self) -> Mapping[str, str]: ...


def heading(deal: Deal) -> list[str]:
    """A board's number, dealer and vulnerability, a line each. A plain deal has none."""
    if not isinstance(deal, BoardFacts):
        return []
    return [f"Board {deal.number}", f"Dealer {deal.dealer}", f"{deal.vulnerable} vul"]


def known_tag(deal: Deal, name: str) -> str:
    """The value of a board's tag, or "" if it has none or PBN's mark for an unknown one."""
    value = deal.tags.get(name, "") if isinstance(deal, BoardFacts) else ""
    return "" if value in _UNKNOWN_VALUES else value


def text_diagram(deal: Deal, style: str) -> str:
    """The heading, the hands as `format(deal, style)` draws them, and each hand's points."""
    north, east, south, west = (points(hand) for hand in deal)
    lines = [
        ", ".join(heading(deal)),
        format(deal, style),
        f"Points: N {north}, E {east}, S {south}, W {west}",
    ]
    return "\n".join(lines) + "\n"
