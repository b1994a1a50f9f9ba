"""The run command: a script in the language of the `dealer` program."""

from __future__ import annotations

import re
import sys
from argparse import Namespace

import fastcards as fc

from .._support.errors import BadValueError, CardsError, ParseError
from .._support.files import numbered_lines

_PLACE = re.compile(r"line (\d+), column (\d+): ")


def run(options: Namespace) -> None:
    try:
        script = fc.bridge.Script(_read(options.file))
    except CardsError as error:
        name = "<stdin>" if options.file == "-" else options.file
        raise BadValueError(_with_place(name, str(error))) from None
    script.run(
        fc.Rng(options.seed, rounds=options.rounds),
        options.threads,
        produce=options.produce,
        generate=options.generate,
        totals=not options.no_totals,
        file=options.output or sys.stdout,
    )


def _with_place(name: str, message: str) -> str:
    """FILE:line:column, which editors can jump to."""
    if place := _PLACE.match(message):
        return f"{name}:{place[1]}:{place[2]}: {message[place.end() :]}"
    return f"{name}: {message}"


def _read(name: str) -> str:
    from ..bridge._script.parsing import MAX_CHARACTERS

    is_stdin = name == "-"
    if is_stdin and sys.stdin is None:
        raise BadValueError("standard input is closed")
    lines, length = [], 0
    with open(sys.stdin.fileno() if is_stdin else name, "rb", closefd=not is_stdin) as file:
        for _, line in numbered_lines(file):
            lines.append(line)
            length += len(line)
            if length > MAX_CHARACTERS:
                raise ParseError(f"a script has at most {MAX_CHARACTERS:,} characters")
    return "".join(lines)
