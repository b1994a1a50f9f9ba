"""The commands' arguments."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from .._core.backend.constants import ROUNDS
from .._core.cards.decktype import DeckType
from .._core.support.checks import short_repr
from .._core.support.errors import BadValueError
from . import commands, output

_DEFAULT_ROUNDS = 8
_MAX_COUNT = 10**15
_MAX_MESSAGE_LENGTH = 300

_COUNT = re.compile(
    r"""
    (?P<digits> \d{1,3} (?:[,_]\d{3}){1,5} | \d{1,16} )
    (?: e (?P<exponent>\d{1,2}) )?
    """,
    re.VERBOSE,
)
# By default, Python refuses to read an int of more than 4,300 digits.
_NUMERIC_SEED = re.compile(r"\s*[+-]?[0-9]{1,4000}\s*")


class _Once(argparse.Action):
    """Stores a value, and notes in `given` that it is no default. A second must be the same."""

    def __call__(self, _: object, options: Any, value: Any, flag: str | None = None) -> None:
        if self.dest in options.given and getattr(options, self.dest) != value:
            raise argparse.ArgumentError(self, "it is given twice; keep one")
        options.given |= {self.dest}
        setattr(options, self.dest, value)


class _Joined(argparse.Action):
    """Adds some cards to those given before."""

    def __call__(self, _: object, options: Any, value: Any, flag: str | None = None) -> None:
        setattr(options, self.dest, f"{getattr(options, self.dest)} {value}".strip())


class _Parser(argparse.ArgumentParser):
    """Raises on bad arguments, so that `main` reports them as it does any bad input."""

    def __init__(self, **settings: Any) -> None:
        # argparse makes a formatter for each argument, and loads shutil to find one's width.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=80), **settings)
        self.register("action", None, _Once)

    def format_help(self) -> str:
        self.formatter_class = argparse.HelpFormatter  # This one fits the terminal.
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        message = message[:_MAX_MESSAGE_LENGTH]
        if message.startswith("unrecognized arguments") and " -" not in message:
            message += "; put quotes around a value that has spaces"
        raise BadValueError(f"{message} (see {self.prog} --help)")

    def _print_message(self, message: str, file: Any = None) -> None:
        """argparse's own method hides a failure to write."""
        (file or sys.stderr).write(message)


def count(text: str) -> int:
    """A whole number as people type it: 1000000, 1_000_000, 1,000,000 or 1e6."""
    if found := _COUNT.fullmatch(text.strip().lower()):
        digits = re.sub("[,_]", "", found["digits"])
        number: int = int(digits) * 10 ** int(found["exponent"] or 0)
        if number <= _MAX_COUNT:
            return number
    raise argparse.ArgumentTypeError(f"{short_repr(text)} is not a whole number from 0 to 1e15")


def board_number(text: str) -> int:
    if not (number := count(text)):
        raise argparse.ArgumentTypeError("boards are numbered from 1")
    return number


def filled(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError(
            "it is empty, as from a variable that is not set; give a value, or leave the option out"
        )
    return text


def seed(text: str) -> int | str:
    """An int if the text is one, so that `--seed 7` gives the cards of `Rng(7)`."""
    return int(text) if _NUMERIC_SEED.fullmatch(text) else filled(text)


def sizes(text: str) -> list[int]:
    return [count(size) for size in re.split(r"[,\s]+", text.strip())]


def totals(text: str) -> list[int]:
    """Such as 10,11 or 9-11."""
    if run := re.fullmatch(r"\s*(\d\d?)\s*-\s*(\d\d?)\s*", text):
        low, high = sorted(map(int, run.groups()))
        return list(range(low, high + 1))
    return [int(total) for total in text.replace(",", " ").split()]


def odds(text: str) -> float:
    """Such as 1.2, 6:5, 6/5 or 6 to 5."""
    won, staked = re.split(":|/|to", text) if re.search(":|/|to", text) else (text, "1")
    if not float(staked):
        raise ValueError(text)
    return float(won) / float(staked)


def _add_encoding_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--encoding", type=filled, help="the file's, if not UTF-8, UTF-16 or Windows-1252"
    )


def _add_output_options(
    command: argparse.ArgumentParser, formats: list[str], styles: tuple[str, ...]
) -> None:
    command.set_defaults(formats=formats)
    command.add_argument(
        "--format",
        type=str.lower,
        choices=formats,
        help=f"by default from the output's extension, or else {formats[0]}",
    )
    command.add_argument("--style", choices=styles, default="ascii")
    command.add_argument(
        "-o", "--output", type=filled, metavar="FILE", help="write here, not to standard output"
    )


def _add_row_options(command: argparse.ArgumentParser, formats: list[str]) -> None:
    """The options of the commands that write rows of cards."""
    command.add_argument("-n", "--count", type=count, default=1, help="how many (default 1)")
    command.add_argument(
        "--deck", default="standard", help=", ".join(kind.value for kind in DeckType)
    )
    _add_output_options(command, formats, output.STYLES["text"])


def _add_board_options(command: argparse.ArgumentParser, default: str = "it rotates") -> None:
    """The options of the commands that write bridge boards."""
    command.add_argument(
        "--first-board", type=board_number, metavar="N", help="number the boards from here"
    )
    command.add_argument(
        "--dealer", metavar="SEAT", help=f"N, E, S or W on every board; by default {default}"
    )
    command.add_argument(
        "--vulnerable", metavar="SIDE", help=f"None, NS, EW or All; by default {default}"
    )
    command.add_argument("--event", metavar="TEXT", help="a title, for pbn, diagram and html")
    command.add_argument(
        "--rotate", action="store_true", help="turn each board one seat further than the last"
    )
    command.add_argument(
        "--analyse",
        "--analyze",
        action="store_true",
        help="add makeable contracts and par, for pbn, diagram and html",
    )


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="fastcards", description="Fast, fair and repeatable playing cards.")
    parser.add_argument("--version", action="version", version=f"fastcards {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="command")

    def add_command(name: str, run: Callable[..., object], summary: str) -> argparse.ArgumentParser:
        command = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run, given=frozenset())
        if run not in (commands.info, commands.boards, commands.blackjack):
            seed_flags = ["-s", "--seed"] if run is commands.run else ["--seed"]
            command.add_argument(
                *seed_flags, type=seed, help="a number or any text, for repeatable results"
            )
            command.add_argument(
                "--rounds",
                type=int,
                choices=ROUNDS,
                default=_DEFAULT_ROUNDS,
                help="of the ChaCha generator (default %(default)s); a replay needs the same",
            )
        return command

    command = add_command("shuffle", commands.shuffle, "Print shuffled decks, top card first.")
    _add_row_options(command, formats=["text", "jsonl", "npy"])
    command.add_argument("--packs", type=count, help="by default, the deck's usual number")
    command.add_argument("--top", type=count, help="only so many cards of each")

    command = add_command("deal", commands.deal, "Deal hands, with or without conditions.")
    _add_row_options(command, formats=["text", "jsonl", *output.BRIDGE_FORMATS, "npy"])
    command.add_argument("--seats", type=count, help="the number of hands (default 4)")
    command.add_argument(
        "--sizes", type=sizes, help="one size for all (default 13), or one each, as in 10,10,10,2"
    )
    command.add_argument(
        "--where",
        nargs="+",
        action="append",
        default=[],
        metavar=("SEAT", "CONDITION"),
        help="as in: --where N points=15-17 shape=balanced --where S spades=5+ has=As lacks=hearts",
    )
    command.add_argument("--budget", type=count, help="the most attempts for each deal")
    _add_board_options(command)

    command = add_command("run", commands.run, "Run a script written for the dealer program.")
    command.add_argument("file", help="the script; - for standard input")
    _add_encoding_option(command)
    command.add_argument(
        "-n", "-p", "--produce", type=count, help="in place of the script's produce"
    )
    command.add_argument("-g", "--generate", type=count, help="in place of the script's generate")
    command.add_argument("--threads", type=count, help="the most threads to use (default: all)")
    command.add_argument(
        "--no-totals", action="store_true", help="leave out the Generated and Produced lines"
    )
    _add_output_options(command, ["text", *output.BRIDGE_FORMATS], output.STYLES["diagram"])
    _add_board_options(command)

    command = add_command("boards", commands.boards, "Convert, print or analyse bridge boards.")
    command.add_argument("file", help="in PBN or LIN; - for standard input")
    _add_encoding_option(command)
    command.add_argument(
        "--skip-bad", action="store_true", help="leave out boards that cannot be read, and say so"
    )
    _add_output_options(command, ["diagram", "pbn", "lin", "html"], output.STYLES["diagram"])
    _add_board_options(command, default="the file's")

    command = add_command("equity", commands.equity, "Work out poker equity.")
    command.add_argument(
        "players", nargs="+", help="hole cards, a range such as QQ+,AKs:0.5 or AAxx, or random"
    )
    command.add_argument("--board", default="")
    command.add_argument("--dead", action=_Joined, default="", help="may be given again for more")
    command.add_argument(
        "--game", default="holdem", help="holdem (the default), short_deck, omaha or omaha_hi_lo"
    )
    method = command.add_mutually_exclusive_group()
    method.add_argument("--trials", type=count, help="sample so many, and do not enumerate")
    method.add_argument(
        "--exact", action="store_true", help="never sample; fail if the work is past the limit"
    )
    command.add_argument(
        "--by-hand", action="store_true", help="list the exact equity of each first player's hand"
    )
    command.add_argument(
        "--plot", type=filled, metavar="FILE", help="save those equities as a 13 x 13 chart"
    )
    command.add_argument(
        "--breakdown", action="store_true", help="show what each player has hit on the --board"
    )

    command = add_command(
        "blackjack", commands.blackjack, "Print the best play and the house edge."
    )
    command.add_argument("--packs", type=count, default=6, help="in the shoe (default 6)")
    for flag, summary in {
        "--hit-soft-17": "the dealer hits a soft 17",
        "--no-double-after-split": "a split hand may not be doubled",
        "--resplit-aces": "aces may be split again",
        "--surrender": "late surrender is allowed",
        "--no-peek": "the dealer does not look for a natural first",
    }.items():
        command.add_argument(flag, action="store_true", help=summary)
    command.add_argument(
        "--double-on", type=totals, metavar="TOTALS", help="such as 9-11; by default any two cards"
    )
    command.add_argument(
        "--split-hands", type=count, default=4, metavar="N", help="the most hands (default 4)"
    )
    command.add_argument(
        "--natural-pays", type=odds, default=1.5, metavar="ODDS", help="such as 6:5 (default 3:2)"
    )
    command.add_argument("--plot", type=filled, metavar="FILE", help="save the chart as a picture")

    command = add_command(
        "audit", commands.audit, "Test shuffles for bias. The status is 1 unless passed."
    )
    command.add_argument(
        "file", nargs="?", help="orders, one a line, or .npy; - for standard input; by default ours"
    )
    _add_encoding_option(command)
    command.add_argument(
        "-n", "--count", type=count, help="how many orders (default: all, or a million of ours)"
    )
    command.add_argument(
        "--plot", type=filled, metavar="FILE", help="save the card-by-position heat map"
    )

    add_command("info", commands.info, "Show the version, the backends and the seeded digest.")
    return parser
