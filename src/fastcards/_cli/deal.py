"""The deal command, with its seats and its bridge formats. Only --where loads the Dealer."""

from __future__ import annotations

import re
from argparse import Namespace
from array import array
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from typing import Any

import fastcards as fc

from .._core.backend import core, masks_core
from .._core.backend.constants import BRIDGE_HAND, CODES, MAX_HANDS, STANDARD
from .._core.backend.records import CARDS_DOWN, CARDS_UP, Field, literal
from .._core.cards.card import suit_named
from .._core.cards.decktype import distinct_cards, hand_sizes
from .._core.cards.hand import whole_mask
from .._core.random.rng import reserve_rows
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadValueError
from .._core.text.vocabulary import DASHES
from . import boards, output

_ATTEMPTS_PER_BLOCK = 2**14
_SLOW_BOARDS_PER_BLOCK = 64


def write_deals(options: Namespace, rng: fc.Rng) -> None:
    sizes = _hand_sizes(options.seats, options.sizes)
    if sum(sizes) > (in_pack := len(fc.Deck(options.deck, 1, shuffled=False))):
        raise BadValueError(
            f"the hands need {sum(sizes)} cards, but the deck has {in_pack}; give smaller --sizes"
        )
    seats = _read_seats(sizes, options.where) if options.where else []
    output.choose_format(options)
    boards.check_options(options)
    if options.budget is not None and not seats:
        raise BadValueError(
            "--budget limits the attempts to meet --where; add that, or leave it out"
        )
    dealer = _dealer_for(seats, options) if seats else None
    if options.format == "npy":
        if dealer is None:
            make = partial(fc.bulk.deals, sizes=sizes, deck=options.deck, rng=rng)
        else:
            make = partial(dealer.deals, rng=rng)
        output.write_array(options, make)
        return
    deals = _blocks_of_deals(sizes, dealer, rng, options)
    if options.format in output.BRIDGE_FORMATS:
        _check_deal(sizes, options)
        lines = boards.lines(deals, options, settings={})
    else:
        fields = _line(len(sizes), options)
        pieces = (masks_core.write_rows(fields, block, len(sizes)) for block in deals)
        lines = map(bytes.decode, chain.from_iterable(pieces))
    output.write_text(options, lines)


def _dealer_for(seats: list[fc.Seat], options: Namespace) -> fc.Dealer:
    from .._dealer.conditions.expressions import COMPASS
    from .._dealer.refusals import naming_seats

    budget = {} if options.budget is None else {"budget": options.budget}
    is_by_name = len(seats) <= len(COMPASS) and not any(
        name.isdigit() for name, *_ in options.where
    )
    with naming_seats() if is_by_name else nullcontext():
        return fc.Dealer(seats, options.deck, **budget)


def _blocks_of_deals(
    sizes: list[int], dealer: fc.Dealer | None, rng: fc.Rng, options: Namespace
) -> Iterator[memoryview]:
    """The masks of the deals. The rarer they are, the fewer wait in a block."""
    size = _ATTEMPTS_PER_BLOCK
    if dealer is not None:
        size = int(size / dealer._attempts) + 1
    if options.format in ("diagram", "html") or options.analyse:
        size = min(size, _SLOW_BOARDS_PER_BLOCK)
    for rows in output.blocks(options.count, size, output.rows_hidden(options)):
        if dealer is None:
            masks, cards = array("Q", [0]) * (rows * len(sizes)), distinct_cards(options.deck)
            core.deals(reserve_rows(rng, rows), 0, rows, cards, hand_sizes(sizes, cards), masks)
        else:
            masks = dealer._masks(rows, rng)
        yield memoryview(masks)


def _line(seats: int, options: Namespace) -> list[Field]:
    """A deal on one line. Text has each hand from its highest code down."""
    if options.format == "jsonl":
        kind, before, between, after = CARDS_UP, "[[", "], [", "]]\n"
    else:
        kind, before, between, after = CARDS_DOWN, "", " | ", "\n"
    hand, fields = output.cards_field(kind, 0, options), []
    for seat in range(seats):
        fields += [literal(between if seat else before), hand._replace(column=seat)]
    return [*fields, literal(after)]


# Seats --------------------------------------------------------------------------------------------
# Works out the deal command's seats from --seats, --sizes and --where.


_DEFAULT_SEATS = 4

_RANGE = re.compile(
    r"""
    (?P<low>\d{1,3})
    (?: (?P<or_more>\+) | (?:-|\.\.) (?P<high>\d{1,3}) )?
    """,
    re.VERBOSE,
)


def _hand_sizes(seats: int | None, sizes: list[int] | None) -> list[int]:
    """The size of each hand. A single size is for every seat."""
    if seats == 0:
        raise BadValueError("--seats must be at least 1")
    sizes = sizes or [BRIDGE_HAND]
    if len(sizes) == 1:
        sizes = sizes * checked_int(seats or _DEFAULT_SEATS, "--seats", 1, MAX_HANDS)
    elif seats not in (None, len(sizes)):
        raise BadValueError(f"--seats is {seats}, but --sizes has {len(sizes)}")
    return [checked_int(size, "a seat's size", 0, CODES) for size in sizes]


def _read_seats(sizes: list[int], where: list[list[str]]) -> list[fc.Seat]:
    """A Seat of each size. Each entry of `where` is a seat's name and then its conditions."""
    index_of = _indexes_by_name(len(sizes))
    keywords: list[dict[str, Any]] = [{} for _ in sizes]
    for name, *conditions in where:
        if name.lower() not in index_of or not conditions:
            raise BadValueError(
                f"--where takes a seat (N, E, S, W, or 0 to {len(sizes) - 1}) and then conditions"
            )
        for condition in conditions:
            _add_condition(condition, keywords[index_of[name.lower()]])
    return [fc.Seat(size, **given) for size, given in zip(sizes, keywords, strict=True)]


def _indexes_by_name(seats: int) -> dict[str, int]:
    """A seat goes by its number, and the first four also by a compass point or its initial."""
    from .._dealer.conditions.expressions import COMPASS

    index_of = {str(index): index for index in range(seats)}
    for index, point in enumerate(COMPASS[:seats]):
        index_of[point] = index
        index_of[point[0]] = index
    return index_of


def _add_condition(text: str, keywords: dict[str, Any]) -> None:
    """Reads a condition such as `points=15-17` into the keyword arguments of a Seat."""
    name, _, value = text.partition("=")
    name, value = name.strip().lower(), value.strip()
    if suit := suit_named(name):
        _set_once(keywords.setdefault("lengths", {}), str(suit), _read_range(value))
    elif name in ("points", "hcp"):
        _set_once(keywords, "points", _read_range(value))
    elif name == "shape":
        _set_once(keywords, name, value)
    elif name in ("has", "lacks") and value:
        _set_once(keywords, name, _suits_or_cards(value))
    else:
        raise BadValueError(
            f"{short_repr(text)} is no condition; use points=, shape=, has=, lacks= or a suit=, "
            "and put quotes around one that has spaces"
        )


def _set_once(values: dict[str, Any], name: str, value: object) -> None:
    if name in values:
        raise BadValueError(f"{name}= is given twice for one seat")
    values[name] = value


def _read_range(text: str) -> tuple[int, int | None]:
    """The least and the most that the text allows. `15+` has no most."""
    found = _RANGE.fullmatch(text.translate(DASHES).replace(" ", ""))
    if not found:
        raise BadValueError(f"{short_repr(text)} is not a range; write 15, 15-17 or 15+")
    low = int(found["low"])
    if found["or_more"]:
        return low, None
    return low, int(found["high"] or low)


def _suits_or_cards(text: str) -> list[str] | str:
    """The words of the text if each names a suit or a rank; or else the text, to read as cards."""
    words = re.split(r"[,\s]+", text)
    if all(len(word) > 1 and whole_mask(word) for word in words):
        return words
    return text


# Bridge formats -----------------------------------------------------------------------------------


_NAMES_IN_MESSAGES = {"pbn": "PBN", "lin": "LIN", "diagram": "a diagram", "html": "a hand record"}
_FULL_DEAL = [13, 13, 13, 13]


def _check_deal(sizes: list[int], options: Namespace) -> None:
    name, deck = _NAMES_IN_MESSAGES[options.format], options.deck
    if len(sizes) != len(_FULL_DEAL):
        raise BadValueError(f"{name} needs four hands, not {len(sizes)}")
    if options.format == "lin" and sizes != _FULL_DEAL:
        raise BadValueError("LIN needs 13 cards in each hand; for an ending, use --format pbn")
    if options.analyse and sizes != _FULL_DEAL:
        raise BadValueError("--analyse needs 13 cards in each hand")
    if fc.Hand(fc.Deck(deck, 1, shuffled=False)).mask & ~STANDARD:
        raise BadValueError(f"{name} has no place for the jokers of the {deck} deck")
