"""Turns results into Markdown tables.

Developers see the goals, and the cases that could not run. Users see only what was measured.
"""

from operator import itemgetter
from statistics import geometric_mean

from cases import surface
from cases.records import Case, Table
from every_call import CALLS
from every_call.records import BUILT_IN, BUILT_IN_MEAN
from pages import duration, figure, size, table
from results import Results


def verdict(results: Results, case: Case) -> str:
    """The case's goal, and whether it was met."""
    goal, speed = case.entry.goal, results.speed(case)
    if not goal:
        return ""
    if speed and speed >= goal:
        return f"{goal:g}×, met"
    if case.entry.goal_backend not in ("", results.backend):
        return f"{goal:g}× on {case.entry.goal_backend}, not run"
    return f"{goal:g}×, **missed**" if speed else f"{goal:g}×, not run"


def race_table(results: Results, races: Table, *, for_developers: bool) -> str:
    """A row for each case that ran, or no text if none did."""
    rows = []
    previous_job = ""
    for case in races.cases():
        if case.key in results.times:
            time = duration(results.times[case.key])
        elif case.key in results.missing and for_developers:
            time = f"missing: {results.missing[case.key]}"
        else:
            continue
        speed = results.speed(case)
        job = "" if case.key.job == previous_job else case.key.job
        row = [job, case.key.who, time, f"{figure(speed)}×" if speed else ""]
        rows.append([*row, verdict(results, case)] if for_developers else row)
        previous_job = case.key.job
    header = ["Job", "By", "Each", "Speed"]
    return table([*header, "Goal"] if for_developers else header, rows)


def surface_table(results: Results, *, for_developers: bool) -> str:
    """A row for each public call that ran, slowest first, and the mean against built-ins."""
    ours = [case for case in surface.TABLE.cases() if case.key != case.yardstick]
    timed = [
        (speed, case, call)
        for case, call in zip(ours, CALLS, strict=True)
        if (speed := results.speed(case))
    ]
    rows = []
    for speed, case, _ in sorted(timed, key=itemgetter(0)):
        times = [duration(results.times[key]) for key in (case.key, case.yardstick)]
        row = [case.key.job, *times, f"{figure(speed)}×"]
        rows.append([*row, verdict(results, case)] if for_developers else row)
    header = ["Call", "Each", "Plain", "Speed"]
    text = table([*header, "Floor"] if for_developers else header, rows)
    if speeds := [speed for speed, _, call in timed if call.floor == BUILT_IN]:
        mean = geometric_mean(speeds)
        text += f"\n\nOver the {len(speeds)} that a list or frozenset also does,"
        text += f" the geometric mean is {figure(mean)}×."
        if for_developers:
            outcome = "met" if mean >= BUILT_IN_MEAN else "**missed**"
            text += f" The goal is {BUILT_IN_MEAN}×, {outcome}."
    return text


def memory_table(results: Results) -> str:
    rows = [
        [f"`{memory.call}`", size(memory.result_bytes), size(memory.extra_bytes)]
        for memory in results.memory
    ]
    return table(["Call", "New result", "Peak beyond it"], rows)


def wait_table(results: Results, *, for_developers: bool) -> str:
    rows = []
    for wait in results.waits:
        row = [wait.name, duration(wait.ms * 1e6)]
        outcome = "met" if wait.ms < wait.goal_ms else "**missed**"
        rows.append([*row, f"{wait.goal_ms:,} ms, {outcome}"] if for_developers else row)
    header = ["In a new process", "Takes"]
    return table([*header, "Goal"] if for_developers else header, rows)
