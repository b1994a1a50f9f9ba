"""Times each of the cases. A lap of a case has several rounds, and the best round counts."""

import random
from functools import cache
from timeit import Timer
from types import ModuleType
from typing import Any, NamedTuple

import cases
import numpy as np
import programs
import pytest
from cases.records import Case, Entry
from copies import package_on

import fastcards as fc

MIN_ROUND_SECONDS = 0.001
LAP_SECONDS = 0.015
MIN_ROUNDS_PER_LAP = 3
LONG_ROUND_SECONDS = 0.05  # cold caches cost such a round too little to need a second in the lap


class Prepared(NamedTuple):
    timer: Timer
    statements_per_round: int
    rounds_per_lap: int


def package_for(entry: Entry) -> ModuleType:
    if not entry.shortcuts:
        return package_on(entry.backend or fc.backend(), shortcuts=False)
    return package_on(entry.backend) if entry.backend else fc


def rounds_per_lap(round_seconds: float) -> int:
    if round_seconds > LONG_ROUND_SECONDS:
        return 1
    return max(MIN_ROUNDS_PER_LAP, round(LAP_SECONDS / round_seconds))


@cache
def prepare(entry: Entry) -> Prepared:
    """Runs the setup, and finds how often to repeat the statement for a time worth reading."""
    if entry.backend and entry.backend not in fc.backends():
        raise ModuleNotFoundError(name=f"a processor with {entry.backend}")
    names = {name: getattr(random, name) for name in random.__all__}
    names |= {name: getattr(programs, name) for name in programs.__all__}
    names |= {"np": np, "fc": package_for(entry)}
    exec(entry.setup, names)

    timer = Timer(entry.statement, globals=names)
    timer.timeit(1)  # warms the caches
    statements = 1
    while (seconds := timer.timeit(statements)) < MIN_ROUND_SECONDS:
        statements *= 3
    return Prepared(timer, statements, rounds_per_lap(seconds))


def case_id(case: Case) -> str:
    """What `-k` searches. It names the module, so `-k hands.py` chooses a whole table."""
    return f"{case.table}.py: {case.key.job}: {case.key.who}"


@pytest.mark.parametrize("case", cases.ALL, ids=case_id)
def test_speed(benchmark: Any, notes: Any, case: Case, lap: int) -> None:
    try:
        timer, statements, rounds = prepare(case.entry)
    except ModuleNotFoundError as error:
        notes.missing.append((case.key.job, case.key.who, error.name))
        pytest.skip(f"{error.name} is missing")
    benchmark.group = case.key.job
    benchmark.extra_info.update(case.key._asdict(), jobs_per_round=statements * case.entry.jobs)
    # The first lap is the only one of a quick run, so it is kept short.
    benchmark.pedantic(timer.timeit, [statements], rounds=1 if lap == 0 else rounds)
