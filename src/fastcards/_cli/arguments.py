"""The commands' arguments."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from .. import __version__
from .._cards.decktype import DeckType
from .._dealer.seat import Seat, suit_named
from .._support.checks import short_repr
from .._support.errors import BadValueError
from . import commands

_MAX_COUNT = 10**15


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadValueError(f"{message[:300]} (see {self.prog} --help)")


def count(text: str) -> int:
    """A whole number as people type it: 1000000, 1_000_000, 1,000,000 or 1e6."""
    found = re.fullmatch(
        r"(\d{1,3}(?:[,_]\d{3}){1,5}|\d{1,16})(?:e(\d{1,2}))?", text.strip().lower()
    )
    if (
        not found
        or (number := int(re.sub("[,_]", "", found[1])) * 10 ** int(found[2] or 0)) > _MAX_COUNT
    ):
        raise argparse.ArgumentTypeError(f"{short_repr(text)} is not a whole number from 0 to 1e15")
    return int(number)


def seed(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*[+-]?[0-9]{1,4000}\s*", text) else text


def sizes(text: str) -> list[int]:
    return [count(size) for size in re.split(r"[,\s]+", text.strip())]


def _bounds(text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"(\d{1,3})(?:(\+)|(?:[-–]|\.\.)(\d{1,3}))?", text.replace(" ", ""))
    if not found:
        raise BadValueError(f"{short_repr(text)} is not a range; write 15, 15-17 or 15+")
    return int(found[1]), None if found[2] else int(found[3] or found[1])


def _condition(text: str, conditions: dict[str, Any]) -> None:
    name, _, value = (part.strip() for part in text.partition("="))
    name = name.lower()
    parsed: Any
    if suit := suit_named(name):
        conditions, name, parsed = conditions.setdefault("lengths", {}), str(suit), _bounds(value)
    elif name == "points":
        parsed = _bounds(value)
    elif name == "shape":
        parsed = value
    elif name in ("has", "lacks") and value:
        words = re.split(r"[,\s]+", value)
        parsed = words if all(len(word) > 1 and suit_named(word) for word in words) else value
    else:
        raise BadValueError(
            f"{short_repr(text)} is no condition; use points=, shape=, has=, lacks= or a suit="
        )
    if name in conditions:
        raise BadValueError(f"{name}= is given twice for one seat")
    conditions[name] = parsed


def _deal(options: argparse.Namespace) -> None:
    """Reads the seats, and then deals."""
    seats = options.seats or (len(options.sizes) if options.sizes else 4)
    hands = options.sizes or [13]
    if len(hands) == 1:
        hands = hands * min(seats, 65)
    elif len(hands) != seats:
        raise BadValueError(f"--seats is {seats}, but --sizes has {len(hands)}")
    names = {str(i): i for i in range(len(hands))}
    for i, name in enumerate(("north", "east", "south", "west")[: len(hands)]):
        names[name] = names[name[0]] = i
    conditions: list[dict[str, Any]] = [{} for _ in hands]
    for seat, *texts in options.where:
        if seat.lower() not in names or not texts:
            raise BadValueError(
                f"--where takes a seat (N, E, S, W, or 0 to {len(hands) - 1}) and then conditions"
            )
        for text in texts:
            _condition(text, conditions[names[seat.lower()]])
    fussy = [Seat(size, **given) for size, given in zip(hands, conditions, strict=True)]
    commands.deal(options, hands, fussy if options.where else None)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="fastcards", description="Fast, fair and repeatable playing cards.")
    parser.add_argument("--version", action="version", version=f"fastcards {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="command")

    def command(name: str, run: Callable[..., object], summary: str) -> Callable[..., object]:
        sub = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        sub.add_argument("--seed", type=seed, help="a number or any text, for repeatable results")
        return sub.add_argument

    def rows(add: Callable[..., object], *formats: str) -> None:
        add("-n", "--count", type=count, default=1, help="how many (default 1)")
        add("--deck", default="standard", help=", ".join(kind.value for kind in DeckType))
        add("--format", choices=formats, help="by default from the output's name, or else text")
        add("--style", choices=["ascii", "symbol", "unicode", "name"], default="ascii")
        add("-o", "--output", metavar="FILE", help="write here, not to standard output")

    add = command("shuffle", commands.shuffle, "Print shuffled decks, top card first.")
    rows(add, "text", "jsonl", "npy")
    add("--packs", type=count, help="by default, the deck's usual number")
    add("--top", type=count, help="only so many cards of each")

    add = command("deal", _deal, "Deal hands, with or without conditions.")
    rows(add, "text", "jsonl", "pbn", "npy")
    add("--seats", type=count, help="the number of hands (default 4)")
    add("--sizes", type=sizes, help="one size for all (default 13), or one each, as in 10,10,10,2")
    add(
        "--where",
        nargs="+",
        action="append",
        default=[],
        metavar=("SEAT", "CONDITION"),
        help="as in: --where N points=15-17 shape=balanced --where S spades=5+ has=As lacks=hearts",
    )
    add("--budget", type=count, help="the most attempts for each deal")

    add = command("equity", commands.equity, "Work out hold'em equity.")
    add("players", nargs="+", help="hole cards, a range such as QQ+,AKs, or random")
    add("--board", default="")
    add("--dead", default="")
    add("--trials", type=count, help="sample so many, and do not enumerate")

    add = command("audit", commands.audit, "Test shuffles for bias. The status is 1 unless passed.")
    add(
        "file", nargs="?", help="orders, one a line, or .npy; - for standard input; by default ours"
    )
    add("-n", "--count", type=count, help="how many orders (default: all, or a million of ours)")
    add("--plot", metavar="FILE", help="save the card-by-position heat map")

    command("info", commands.info, "Show the version, the backends and the seeded digest.")
    return parser
