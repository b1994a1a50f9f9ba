"""Lays graphs and programs out as the structs of csrc/dealer/dealer.h. The twin has the docs."""

from __future__ import annotations

from array import array
from collections.abc import Generator
from typing import Any, NamedTuple

from ..._core.backend import core
from ..._core.backend.constants import WORD_BITS
from ..._core.backend.native import common
from ..._core.backend.native.common import (
    ffi,
    kernel_result,
    lib,
    masks_in,
    new_uncleared,
    numbers_in,
)
from .records import Graph, Program

_LARGEST_WORD = 2**WORD_BITS - 1


class _Prepared(NamedTuple):
    record: Any
    pointer: Any
    memory: list[Any]  # all that the struct points into, which must live as long as it does


# Programs -----------------------------------------------------------------------------------------


def prepare_program(program: Program) -> _Prepared:
    numbered = [(getattr(lib, f"FC_{name}"), *rest) for name, *rest in program.instructions]
    instructions = ffi.new("fc_instruction[]", numbered)
    tables = ffi.from_buffer("uint8_t[]", program.tables)
    pointer = ffi.new("fc_program *", (instructions, len(numbered), tables))
    return _Prepared(program, pointer, [instructions, tables])


def _registers(program: _Prepared) -> Any:
    return new_uncleared("fc_register[]", program.record.registers)


def evaluate(program: _Prepared, deals: Any, seats: int, out: array[int]) -> None:
    masks = masks_in(deals)
    given = masks, len(masks) // seats, seats
    space = _registers(program), ffi.from_buffer(out)
    kernel_result(lib.py_evaluate(common.backend, program.pointer, *given, *space))


def total(column: Any) -> Any:
    return lib.py_sum(numbers_in(column), len(column))


def tally(column: Any, counts: array[int]) -> None:
    lib.py_tally(numbers_in(column), len(column), numbers_in(counts), len(counts))


# Searches -----------------------------------------------------------------------------------------


def prepare_graph(graph: Graph) -> _Prepared:
    # In C, a team starts with each pool of which it has the rest, and loses what others take.
    known = [team.known for team in graph.teams]
    for pool in graph.pools:
        known[pool.rest] |= pool.cards
    teams = [
        (cards, team.cards, len(team.seats), team.seats, team.sizes)
        for cards, team in zip(known, graph.teams, strict=True)
    ]
    pools = [(p.cards, p.rest, len(p.takers), p.takers, p.steps) for p in graph.pools]
    arrays = [
        ffi.from_buffer("uint32_t[]", _laid_out(graph)),
        ffi.new("uint8_t[]", graph.widths),
        ffi.new("fc_pool[]", pools),
        ffi.new("fc_team[]", teams),
    ]
    counts = len(graph.steps), len(pools), len(teams), graph.seats
    return _Prepared(graph, ffi.new("fc_graph *", (*arrays, *counts)), arrays)


def _laid_out(graph: Graph) -> array[int]:
    """For each node: its `fewest`, a threshold between each two ways, and where each way leads."""
    words: list[int] = []
    widths = [*graph.widths, 0]
    for step, nodes in enumerate(graph.steps):
        width, next_size = widths[step], 2 * widths[step + 1]
        next_start = len(words) + 2 * width * len(nodes)
        for fewest, deals, targets in nodes:
            unused = width - len(deals)
            words.append(fewest)
            words += [(so_far << WORD_BITS) // deals[-1] for so_far in deals[:-1]]
            words += [_LARGEST_WORD] * unused
            words += [next_start + next_size * target for target in targets]
            words += [next_start] * unused
    return array("I", words)


def search(
    graph: _Prepared,
    test: _Prepared,
    reserved: Any,
    rows: range,
    budget: int,
    out: Any,
    attempts: array[int] | None = None,
) -> Generator[None, None, Any]:
    progress = ffi.new("fc_search *", (rows.start, rows.stop, budget))
    given = graph.pointer, test.pointer, reserved, progress
    space = new_uncleared("fc_dealer_scratch *"), _registers(test)
    results = masks_in(out), ffi.NULL if attempts is None else numbers_in(attempts)
    while True:
        outcome = kernel_result(lib.py_search_rows(common.backend, *given, *space, *results))
        if outcome == lib.FC_DEALT:
            return rows.stop
        if outcome == lib.FC_OVER_BUDGET:
            return progress.waiting[0].row
        if outcome == lib.FC_TOO_CLOSE:
            from .twin import takes_of  # About one candidate in a hundred million needs it.

            row, made = progress.too_close.row, progress.too_close.made
            progress.exact_takes = takes_of(graph.record, core.state_of(reserved), row, made)
            progress.has_exact_takes = True
        yield
