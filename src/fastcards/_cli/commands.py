"""What each command does."""

from __future__ import annotations

import json
import platform
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

import fastcards as fc

from .._support import saved_state
from .._support.errors import BadValueError
from .._text.notation import ASCII, write
from . import output
from .orders import read_orders


def shuffle(options: Namespace) -> None:
    rng, n, form = fc.Rng(options.seed), options.count, output.format_of(options)
    deck = fc.Deck(options.deck, options.packs, shuffled=False, rng=rng)
    top = len(deck.peek(len(deck) if options.top is None else options.top))
    if form == "npy":
        make = partial(fc.bulk.shuffles, deck=options.deck, packs=options.packs, top=top, rng=rng)
        output.write_array(options, make)
        return
    if form == "pbn":
        raise BadValueError("PBN holds deals, not shuffles; use the deal command")
    style = output.style_of(options)

    def lines() -> Iterator[str]:
        for _ in output.counting(n, options):
            deck.reset()
            deck.shuffle()
            codes = deck.codes()[: -top - 1 : -1]
            yield (write(codes, style) if form == "text" else json.dumps(_names(codes))) + "\n"

    output.write_text(options, lines())


def _names(codes: bytes) -> list[str]:
    return [ASCII[code] for code in codes]


def deal(options: Namespace, sizes: list[int], seats: list[fc.Seat] | None) -> None:
    rng, form = fc.Rng(options.seed), output.format_of(options)
    one: Callable[[fc.Rng], tuple[fc.Hand, ...]] = partial(fc.deal, sizes, options.deck)
    if seats:
        budget = {} if options.budget is None else {"budget": options.budget}
        dealer = fc.Dealer(seats, options.deck, **budget)
        one = dealer.deal
    if form == "npy":
        many = dealer.deals if seats else partial(fc.bulk.deals, sizes=sizes, deck=options.deck)
        output.write_array(options, partial(many, rng=rng))
        return
    deals = (one(rng) for _ in output.counting(options.count, options))
    if form == "pbn":
        from ..bridge._pbn import boards

        if len(sizes) != 4:
            raise BadValueError(f"PBN needs four hands, not {len(sizes)}")
        lines = boards(fc.bridge.Deal(*hands) for hands in deals)
    elif form == "jsonl":
        lines = (json.dumps([_names(hand.codes()) for hand in hands]) + "\n" for hands in deals)
    else:
        style = output.style_of(options)
        lines = (" | ".join(write(h.codes()[::-1], style) for h in hands) + "\n" for hands in deals)
    output.write_text(options, lines)


def equity(options: Namespace) -> None:
    print(
        fc.poker.equity(
            options.players, options.board, options.dead, trials=options.trials, rng=options.seed
        )
    )


def audit(options: Namespace) -> int:
    shuffles = fc.audit.shuffles
    if options.file:
        blocks = read_orders(options.file)
    else:
        rng, n = fc.Rng(options.seed), 1_000_000 if options.count is None else options.count
        blocks = (fc.bulk.shuffles(rows, rng=rng) for rows in output.blocks(n, 2**14, True))
    report = shuffles(blocks, options.count)
    print(report)
    if options.plot:
        try:
            report.plot().savefig(options.plot)
        except ValueError as error:
            raise BadValueError(f"cannot save {options.plot}: {error}") from None
    return 0 if report.passed else 1


def digest() -> str:
    """64-bit FNV-1a of 1,000 shuffles and then 1,000 bridge deals from seed 0."""
    rng, data = fc.Rng(0), bytearray()
    for _ in range(1000):
        data += fc.Deck(rng=rng).codes()[::-1]
    for _ in range(1000):
        data += b"".join(hand.mask.to_bytes(8, "little") for hand in fc.deal(rng=rng))
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def info(_: Namespace) -> None:
    facts = {
        "version": fc.__version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "backend": fc.backend(),
        "backends": " ".join(fc.backends()),
        "stream": saved_state.STREAM,
        "format": saved_state.FORMAT,
        "digest": digest(),
    }
    print("\n".join(f"{name}: {value}" for name, value in facts.items()))
