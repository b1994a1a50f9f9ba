"""Times each of the cases."""

import random
import runpy
from functools import cache
from timeit import Timer
from typing import Any

import cases
import numpy as np
import programs
import pytest
from copies import package_on
from pages import ROOT

import fastcards as fc

ROUND_SECONDS = 0.004
LAP_SECONDS = 0.02


@cache
def prepared(case: cases.Case) -> tuple[Timer, int, int]:
    """The timer, the statements in a round, and the rounds in a lap."""
    if case.backend not in ["", *fc.backends()]:
        raise ModuleNotFoundError(name=f"a processor with {case.backend}")
    names = vars(programs) | {name: getattr(random, name) for name in random.__all__}
    names |= {"np": np, "fc": package_on(case.backend) if case.backend else fc}
    names["example"] = lambda name: runpy.run_path(str(ROOT / f"examples/{name}.py"))
    exec(case.setup, names)
    timer, number = Timer(case.statement, globals=names), 1
    timer.timeit(1)
    while (seconds := timer.timeit(number)) < ROUND_SECONDS / 2:
        number *= 3
    return timer, number, max(3, round(LAP_SECONDS / seconds))


@pytest.mark.parametrize("case", cases.ALL, ids=lambda case: f"{case.job}: {case.who}")
def test_speed(benchmark: Any, notes: Any, case: cases.Case, lap: int) -> None:
    try:
        timer, number, rounds = prepared(case)
    except ModuleNotFoundError as error:
        notes["missing"][f"{case.job}: {case.who}"] = error.name
        pytest.skip(f"{error.name} is missing")
    benchmark.group = case.job
    benchmark.extra_info.update(job=case.job, who=case.who, jobs_a_round=number * case.per)
    benchmark.pedantic(timer.timeit, [number], rounds=rounds if lap else 1)
