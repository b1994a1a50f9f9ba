"""What each command does. Each imports what it alone needs, so that the others start quickly."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import fastcards as fc

from .._core.backend import core, masks_core
from .._core.backend.records import PILE, literal
from .._core.random.rng import reserve_rows
from .._core.support import saved_state
from .._core.support.checks import short_repr
from .._core.support.errors import BadValueError, CannotCountError, CardsError, ParseError
from . import output

_DATA_FILES = ("csv", "json", "jsonl")
"""A script can print these itself."""

_CARDS_PER_BLOCK = 2**18
_DEFAULT_AUDIT_TRIALS = 1_000_000
_AUDIT_BLOCK_ROWS = 2**14

_OPTION_FOR_KEYWORD = {'game="omaha"': "--game omaha", "exact=True": "--exact"}
"""Poker's errors give advice in Python. This is the same advice at a shell."""

_DIGEST_ROWS = 1_000
_FNV_OFFSET_BASIS = 0xCBF29CE484222325
_FNV_PRIME = 0x100000001B3


def _generator(options: Namespace) -> fc.Rng:
    return fc.Rng(options.seed, rounds=options.rounds)


def _refuse_a_generator(options: Namespace, reason: str) -> None:
    if unused := options.given & {"seed", "rounds"}:
        raise BadValueError(f"{reason}, so --{max(unused)} would do nothing; leave it out")


def shuffle(options: Namespace) -> None:
    rng = _generator(options)
    output.choose_format(options)
    deck = fc.Deck(options.deck, options.packs, shuffled=False, rng=rng)
    top = len(deck) if options.top is None else options.top
    deck.peek(top)  # Refuses more cards than the deck has.
    if options.format == "npy":
        make = partial(fc.bulk.shuffles, deck=options.deck, packs=options.packs, top=top, rng=rng)
        output.write_array(options, make)
        return
    output.write_text(options, _shuffled_lines(deck.codes(), top, rng, options))


def _shuffled_lines(pile: bytes, top: int, rng: fc.Rng, options: Namespace) -> Iterator[str]:
    cards = [output.cards_field(PILE, 0, options)] if top else []
    before, after = ("[", "]\n") if options.format == "jsonl" else ("", "\n")
    fields, width = [literal(before), *cards, literal(after)], max(top, 1)
    size = _CARDS_PER_BLOCK // len(pile) + 1
    for rows in output.blocks(options.count, size, output.rows_hidden(options)):
        codes = memoryview(bytearray(rows * width))
        core.shuffles(reserve_rows(rng, rows), 0, rows, pile, width, codes)
        yield from map(bytes.decode, masks_core.write_rows(fields, codes, width))


def deal(options: Namespace) -> None:
    from .deal import write_deals

    write_deals(options, _generator(options))


def boards(options: Namespace) -> None:
    from .board_files import convert

    convert(options)


def equity(options: Namespace) -> None:
    for before, after in pairwise(options.players):
        if before.endswith(",") or after.startswith(","):
            raise BadValueError(
                f"the space in {short_repr(f'{before} {after}')} starts another player; "
                "write a range without spaces, or put it in quotes"
            )
    if options.exact or options.by_hand or options.plot:
        _refuse_a_generator(options, "an exact answer draws no cards")
    try:
        breakdowns = _breakdowns(options) if options.breakdown else []
        if options.by_hand or options.plot:
            _equity_by_hand(options)
        elif len(options.players) > 1 or not breakdowns:
            _equity_by_player(options)
        else:
            breakdowns[0] = breakdowns[0].lstrip()
        for table in breakdowns:
            print(table)
    except (BadValueError, CannotCountError, ParseError) as error:
        message = str(error)
        for keyword, option in _OPTION_FOR_KEYWORD.items():
            message = message.replace(keyword, option)
        raise type(error)(message) from None


def _breakdowns(options: Namespace) -> list[str]:
    """A table for each player, without the hands that need a dead card or another's known card."""
    from ..poker._values import game_named

    if game_named(options.game).name != "holdem":
        raise BadValueError("--breakdown is for hold'em alone")
    if not options.board:
        raise BadValueError("--breakdown needs a --board")
    if len(options.players) == 1 and options.given & {"seed", "rounds", "trials"}:
        raise BadValueError(
            "one player's --breakdown samples nothing, so leave out --trials and --seed"
        )
    ranges = [fc.poker.Range(player) for player in options.players]
    known = [card for hands in ranges if len(hands) == 1 for card in next(iter(hands))]
    tables = []
    for player, hands in zip(options.players, ranges, strict=True):
        live = hands.without(options.dead).without(known if len(hands) > 1 else [])
        tables.append(f"\n{player} on {options.board}\n\n{live.breakdown(options.board)}")
    return tables


def _equity_by_player(options: Namespace) -> None:
    result = fc.poker.equity(
        options.players,
        options.board,
        options.dead,
        game=options.game,
        exact=True if options.exact else None,
        trials=options.trials,
        rng=_generator(options),
    )
    print(result)


def _equity_by_hand(options: Namespace) -> None:
    """Each of the first player's hands against the second player, who by default is random."""
    if len(options.players) > 2:
        raise BadValueError("--by-hand and --plot take a range and at most one opponent")
    if options.trials is not None:
        raise BadValueError("--by-hand and --plot are always exact, and take no --trials")
    versus = options.players[1] if len(options.players) == 2 else "random"
    equities = fc.poker.hand_equities(
        options.players[0], versus, options.board, options.dead, game=options.game
    )
    # The chart comes first, so that a reader who leaves the list early does not lose it.
    if options.plot:
        output.write_plot(options.plot, equities.plot())
    if options.by_hand:
        print(equities)


def blackjack(options: Namespace) -> None:
    shoe = fc.Deck(packs=options.packs, shuffled=False)
    try:
        rules = fc.blackjack.Rules(
            hit_soft_17=options.hit_soft_17,
            double_after_split=not options.no_double_after_split,
            double_on=options.double_on,
            split_hands=options.split_hands,
            resplit_aces=options.resplit_aces,
            surrender=options.surrender,
            peek=not options.no_peek,
            natural_pays=options.natural_pays,
        )
    except BadValueError as error:
        message = str(error).replace("needs peek=True", "cannot go with --no-peek")
        raise BadValueError(re.sub(r"(\w+)_(\w+)", r"--\1-\2", message)) from None
    chart = fc.blackjack.strategy(shoe, rules)
    if options.plot:
        output.write_plot(options.plot, chart.plot())
    print(
        f"{chart}\n\nThe house edge is {fc.blackjack.house_edge(shoe, rules):.4%} of the first bet."
    )


def audit(options: Namespace) -> int:
    from .orders import read_orders

    audit_shuffles = fc.audit.shuffles  # First, so that a missing extra is what gets reported.
    if options.file is not None:
        _refuse_a_generator(options, "the orders come from the file")
        blocks = read_orders(options.file, options.encoding)
    elif options.encoding:
        raise BadValueError("--encoding is for a file of orders; name one, or leave it out")
    else:
        rng = _generator(options)
        trials = _DEFAULT_AUDIT_TRIALS if options.count is None else options.count
        block_sizes = output.blocks(trials, _AUDIT_BLOCK_ROWS, show_progress=True)
        blocks = (fc.bulk.shuffles(size, rng=rng) for size in block_sizes)
    report = audit_shuffles(blocks, options.count)
    # The verdict is the status, whether or not anyone reads the report.
    with output.until_the_reader_leaves():
        print(report, flush=True)
    if options.plot:
        with output.until_the_reader_leaves():
            output.write_plot(options.plot, report.plot())
    return 0 if report.passed else 1


def digest() -> str:
    """64-bit FNV-1a of 1,000 shuffles and then 1,000 bridge deals from seed 0."""
    rng, data = fc.Rng(0), bytearray()
    for _ in range(_DIGEST_ROWS):
        data += fc.Deck(rng=rng).codes()[::-1]
    for _ in range(_DIGEST_ROWS):
        data += b"".join(hand.mask.to_bytes(8, "little") for hand in fc.deal(rng=rng))
    value = _FNV_OFFSET_BASIS
    for byte in data:
        value = (value ^ byte) * _FNV_PRIME % 2**64
    return f"{value:016x}"


def info(_: Namespace) -> None:
    import platform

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


# Scripts ------------------------------------------------------------------------------------------


def run(options: Namespace) -> None:
    try:
        script = fc.bridge.Script(_read_script(options))
    except CardsError as error:
        name = "<stdin>" if options.file == "-" else options.file
        raise BadValueError(_with_place(name, str(error))) from None
    if options.seed is None:
        options.seed = script._program.seed
    _choose_script_format(script, options)
    if options.format == "text":
        _write_script_text(script, options)
    else:
        _write_script_boards(script, options)


def _choose_script_format(script: fc.bridge.Script, options: Namespace) -> None:
    from ..bridge._script.program import PrintValues
    from . import boards

    if options.format is None and script._program.has_action(PrintValues):
        if (extension := output.extension_of(options.output)) in output.BRIDGE_FORMATS:
            raise BadValueError(
                "boards have no place for the script's printes; add --format text to write what "
                f"the script prints, or --format {extension} for the boards alone"
            )
        if extension in _DATA_FILES:
            options.format = "text"
    output.choose_format(options)
    boards.check_options(options)
    if options.format == "text" and options.style != "ascii":
        raise BadValueError("a script prints no suit symbols; add --format diagram")


def _write_script_text(script: fc.bridge.Script, options: Namespace) -> None:
    from ..bridge._files import write_text
    from ..bridge._script.program import PrintPbn
    from ..bridge._script.running import printed_text

    program, rng = script._program, _generator(options)
    search = script._search(program, rng, options.threads, options.produce, options.generate)
    search.shows_progress = not program.prints_deals or output.rows_hidden(options)
    # Programs that read these would reject the totals.
    is_data = program.has_action(PrintPbn) or output.extension_of(options.output) in _DATA_FILES
    pieces = printed_text(search, totals=not (options.no_totals or is_data))
    write_text(options.output or sys.stdout, pieces)
    if is_data and not options.no_totals:
        output.flush(sys.stdout)
        sys.stderr.write(search.totals())


def _write_script_boards(script: fc.bridge.Script, options: Namespace) -> None:
    """The boards take the place of what the script prints. Its statistics go to standard error."""
    from ..bridge._script.program import STATISTICS
    from ..bridge._script.running import DEFAULT_PRODUCE, deals_and_statistics
    from . import boards

    program, rng = script._program, _generator(options)
    program = program._replace(
        produce=program.produce or DEFAULT_PRODUCE,
        actions=tuple(action for action in program.actions if isinstance(action, STATISTICS)),
    )
    search = script._search(program, rng, options.threads, options.produce, options.generate)
    search.shows_progress = options.analyse or output.rows_hidden(options)
    statistics: list[str] = []
    deals = deals_and_statistics(search, statistics)
    output.write_text(options, boards.lines(deals, options, script._board_settings()))
    output.flush(sys.stdout)
    sys.stderr.write("".join(statistics) + ("" if options.no_totals else search.totals()))


def _with_place(name: str, message: str) -> str:
    """FILE:line:column, which editors can jump to."""
    if place := re.match(r"line (\d+), column (\d+): ", message):
        return f"{name}:{place[1]}:{place[2]}: {message[place.end() :]}"
    return f"{name}: {message}"


def _read_script(options: Namespace) -> str:
    from .._core.support.files import numbered_lines
    from ..bridge._script.parsing import MAX_CHARACTERS

    lines, length = [], 0
    with output.open_input(options.file) as file:
        if options.output and output.would_replace(options.output, file):
            raise BadValueError("-o names the script itself; give the output another name")
        for _, line in numbered_lines(file, options.encoding):
            lines.append(line)
            length += len(line)
            if length > MAX_CHARACTERS:
                raise ParseError(f"a script has at most {MAX_CHARACTERS:,} characters")
    return "".join(lines)
