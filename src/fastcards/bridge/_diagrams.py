"""Diagrams of deals, as text and as HTML."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from types import MappingProxyType
from typing import NamedTuple

from .._core.backend.constants import SPADES_TO_CLUBS
from .._core.cards.hand import Hand, holding
from .._core.text.notation import RED_SUITS, SUIT_SYMBOLS
from ._analysis_tags import DECLARERS, STRAINS_DOWNWARDS, tag_text, tricks_in
from ._contracts import BOOK
from ._measures import points

# Text ---------------------------------------------------------------------------------------------
# What a diagram says beside the cards, and a board's diagram as text.


_STRAINS = STRAINS_DOWNWARDS[::-1]
_SYMBOL_OF_STRAIN = dict(zip(_STRAINS, [*SUIT_SYMBOLS, "NT"], strict=True))


class Diagram(NamedTuple):
    """What is drawn of a deal or a board."""

    hands: Sequence[Hand]
    """From North, clockwise."""
    heading: Sequence[str] = ()
    """A board's number, dealer and vulnerability, a line each."""
    tags: Mapping[str, str] = MappingProxyType({})


def _makeable(deal: Diagram) -> dict[str, list[str]]:
    """For each declarer, the highest level that makes in each strain, if the tags say."""
    tricks = tricks_in(deal.tags)

    def level(seat: str, strain: str) -> str:
        if (seat, strain) not in tricks:
            return "?"
        return str(tricks[seat, strain] - BOOK) if tricks[seat, strain] > BOOK else "-"

    return {seat: [level(seat, strain) for strain in _STRAINS] for seat in DECLARERS if tricks}


def _par(deal: Diagram) -> str:
    """Such as "Par NS 620: NS 4S=", or "" if the tags do not say."""
    facts = [
        text for name in ("OptimumScore", "ParContract") if (text := tag_text(deal.tags, name))
    ]
    return "Par " + ": ".join(facts) if facts else ""


def text_diagram(deal: Diagram, hands_as_text: str, style: str) -> str:
    """The heading, the hands, points and any analysis."""
    north, east, south, west = (points(hand) for hand in deal.hands)
    lines = [
        ", ".join(deal.heading),
        hands_as_text,
        f"Points: N {north}, E {east}, S {south}, W {west}",
    ]
    if levels := _makeable(deal):
        strains = _SYMBOL_OF_STRAIN.values() if style == "symbol" else _STRAINS
        for label, cells in [("Makes", strains), *levels.items()]:
            lines.append(f"{label:<5}" + "".join(f"{cell:>3}" for cell in cells))
    if par := _par(deal):
        lines.append(par)
    return "\n".join(lines) + "\n"


# HTML ---------------------------------------------------------------------------------------------
# Deals as HTML: one diagram for a notebook, or a printable hand record of many.
#
# A diagram is a table with inline styles, which is what notebooks let through. It sets no
# background and no text colour but red, so it suits light and dark themes alike.


_NOT_AS_EMOJI = "\ufe0e"
_VOID = "—"
_RANKS_PER_LINE = 8  # A longer suit is set in smaller type, so that it does not wrap.
_DEFAULT_TITLE = "Hand record"

# These undo the stripes, borders and right alignment that notebooks give to tables.
_TABLE_STYLE = (
    "width:19em;table-layout:fixed;border-collapse:collapse;border:0;margin:0;"
    "font-size:inherit;line-height:1.2;overflow-wrap:anywhere"
)
_ROW_STYLE = "background:none;border:0"
_CELL_STYLE = "padding:.1em 0;border:0;text-align:left;vertical-align:top;white-space:normal"

_SUIT_STYLE = "padding-left:1.1em;letter-spacing:.05em;word-break:break-all"
_SYMBOL_STYLE = "display:inline-block;width:1.1em;margin-left:-1.1em"
_GRID_STYLE = (
    "display:grid;grid-template-columns:repeat(5,1.4em) 1.8em;margin-top:.9em;font-size:.75em;"
    "white-space:nowrap;text-align:center"
)
_RED_STYLE = ";color:#e03535"
_COMPASS_STYLE = "width:3.6em;margin-top:1.2em;border:1px solid;text-align:center"

# Three boards across and four down fit on both A4 and US Letter.
_PAGE_STYLE = """\
@page { margin: 10mm }
body { margin: 1em; font: 11pt Helvetica, Arial, sans-serif; color: #000; background: #fff }
h1 { margin: 0 0 .4em; font-size: 1.5em; overflow-wrap: anywhere }
section { display: inline-block; vertical-align: top; break-inside: avoid;
  margin: 0 -1px -1px 0; padding: .4em; border: 1px solid }
@media print { body { margin: 0; font-size: 8.8pt; orphans: 1; widows: 1 } }
"""


def hand_record(deals: Iterable[Diagram], title: str | None = None) -> Iterator[str]:
    """A page that needs no other file, a board at a time. It is ASCII, so any console takes it.

    Without a title, each run of boards from one event has that event as its heading.
    """
    return map(_as_ascii, _page(deals, title))


def _as_ascii(markup: str) -> str:
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def _page(deals: Iterable[Diagram], title: str | None) -> Iterator[str]:
    def title_of(deal: Diagram | None) -> str:
        return html.escape(title or (deal and tag_text(deal.tags, "Event")) or _DEFAULT_TITLE)

    deals = iter(deals)
    first = list(islice(deals, 1))
    title_markup = title_of(first[0] if first else None)
    yield (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title_markup}</title>\n<style>\n{_PAGE_STYLE}</style>\n</head>\n"
        f"<body>\n<h1>{title_markup}</h1>\n"
    )
    for deal in chain(first, deals):
        if title_of(deal) != title_markup:
            title_markup = title_of(deal)
            yield f'<h1 style="margin-top:.8em;break-after:avoid">{title_markup}</h1>'
        # A line end between two sections would show as a gap, so it goes inside.
        yield f"<section>\n{_table(deal)}\n</section>"
    yield "\n</body>\n</html>\n"


def notebook_diagram(deal: Diagram) -> str:
    """The diagram, under the name of a board's event if it has one."""
    event = tag_text(deal.tags, "Event")
    caption = f"<div>{html.escape(event)}</div>" if event else ""
    # The classes keep MathJax from reading text between dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{caption}{_table(deal)}</div>'


def _table(deal: Diagram) -> str:
    seats = zip(deal.hands, ("North", "East", "South", "West"), strict=True)
    north, east, south, west = (_hand(hand, seat, deal) for hand, seat in seats)
    rows = [
        _cell(_heading(deal)) + _cell(north, columns=2),
        _cell(west) + _cell(_compass()) + _cell(east),
        _cell(_makeable_grid(deal)) + _cell(south, columns=2),
    ]
    if par := _par(deal):
        rows.append(_cell(f'<div style="font-size:.75em">{html.escape(par)}</div>', columns=3))
    return (
        f'<table style="{_TABLE_STYLE}">'
        '<colgroup><col style="width:38%"><col style="width:24%"><col style="width:38%"></colgroup>'
        + "".join(f'<tr style="{_ROW_STYLE}">{row}</tr>' for row in rows)
        + "</table>"
    )


def _cell(markup: str, columns: int = 1) -> str:
    return f'<td colspan="{columns}" style="{_CELL_STYLE}">{markup}</td>'


def _heading(deal: Diagram) -> str:
    lines = [html.escape(line) for line in deal.heading]
    if lines:
        lines[0] = f'<b style="font-size:1.25em">{lines[0]}</b>'
    return "<br>".join(lines)


def _makeable_grid(deal: Diagram) -> str:
    if not (levels := _makeable(deal)):
        return ""
    cells = [""]
    for suit, symbol in enumerate(SUIT_SYMBOLS):
        colour = _RED_STYLE if suit in RED_SUITS else ""
        cells.append(f'<span style="font-size:1.1em{colour}">{symbol}{_NOT_AS_EMOJI}</span>')
    cells.append("<b>NT</b>")
    for seat, row in levels.items():
        cells += [f"<b>{seat}</b>", *row]
    grid = "".join(f"<div>{cell}</div>" for cell in cells)
    return f'<div title="Makeable contracts" style="{_GRID_STYLE}">{grid}</div>'


def _compass() -> str:
    return f'<div style="{_COMPASS_STYLE}">N<br>W&emsp;E<br>S</div>'


def _hand(hand: Hand, seat: str, deal: Diagram) -> str:
    """The seat, its points and any player's name, over the four suits."""
    label = f"<b>{seat}</b>"
    if hand:
        label += f" {points(hand)}&nbsp;HCP"
    if player := tag_text(deal.tags, seat):
        label += f"<br><i>{html.escape(player)}</i>"
    # A hand that is not given has no suits to show, rather than four voids.
    suits = [_suit(hand, suit) for suit in SPADES_TO_CLUBS] if hand else []
    return f'<div style="font-size:.85em">{label}</div>' + "".join(suits)


def _suit(hand: Hand, suit: int) -> str:
    style = _SYMBOL_STYLE + _RED_STYLE if suit in RED_SUITS else _SYMBOL_STYLE
    symbol = f'<span style="{style}">{SUIT_SYMBOLS[suit]}{_NOT_AS_EMOJI}</span>'
    ranks = holding(hand.mask, suit) or _VOID
    if len(ranks) > _RANKS_PER_LINE:
        ranks = f'<span style="font-size:{_RANKS_PER_LINE / len(ranks):.0%}">{ranks}</span>'
    return f'<div style="{_SUIT_STYLE}">{symbol}{ranks}</div>'
