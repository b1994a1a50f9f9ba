"""Turns results into Markdown tables.

Developers see the goals, and the cases that could not run. Users see only what was measured.
"""

from itertools import groupby
from operator import attrgetter
from statistics import geometric_mean
from typing import NamedTuple

from cases import bulk, conditions, surface
from cases.records import Case, Key, Table
from every_call import CALLS
from every_call.records import BUILT_IN, BUILT_IN_MEAN, Call
from pages import duration, figure, rounded, size, table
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


def ratio(speed: float | None) -> str:
    return f"{figure(speed)}×" if speed else ""


def table_of(results: Results, races: Table, *, for_developers: bool) -> str:
    if races is bulk.TABLE and not for_developers:
        return backend_table(results, races)
    has_set_up = races is conditions.TABLE and all(c.key in results.times for c in races.cases())
    if has_set_up:
        return conditions_table(results, races, for_developers=for_developers)
    return race_table(results, races) if for_developers else comparison_table(results, races)


def comparison_table(results: Results, races: Table) -> str:
    """A row for each case that ran, with the job's yardstick beside the first."""
    newer = [run for run in results.on_newer_pythons if any(map(run.speed, races.cases()))]
    rows = []
    timed = [case for case in races.cases() if case.key in results.times]
    for job, group in groupby(timed, key=attrgetter("key.job")):
        cases = list(group)
        yardstick, against = cases[0].yardstick, ""
        if others := [case for case in cases if case.key != yardstick]:
            cases = others
            if yardstick in results.times:
                against = f"{yardstick.who}, {duration(results.times[yardstick])}"
        for number, case in enumerate(cases):
            first_cells = ["", ""] if number else [job, against]
            speeds = [ratio(run.speed(case)) if against else "" for run in [results, *newer]]
            rows.append([*first_cells, case.key.who, duration(results.times[case.key]), *speeds])
    header = ["Job", "Against", "By", "Each", "Speed"]
    return table([*header, *(f"On Python {run.python}" for run in newer)], rows)


def race_table(results: Results, races: Table) -> str:
    """For developers: a row for each case that ran or is missing, with its goal."""
    newer = [run for run in results.on_newer_pythons if any(map(run.speed, races.cases()))]
    rows = []
    previous_job = ""
    for case in races.cases():
        if case.key in results.times:
            time = duration(results.times[case.key])
        elif case.key in results.missing:
            time = f"missing: {results.missing[case.key]}"
        else:
            continue
        job = "" if case.key.job == previous_job else case.key.job
        row = [job, case.key.who, time, *(ratio(run.speed(case)) for run in [results, *newer])]
        rows.append([*row, verdict(results, case)])
        previous_job = case.key.job
    header = ["Job", "By", "Each", "Speed", *(f"On Python {run.python}" for run in newer)]
    return table([*header, "Goal"], rows)


def backend_table(results: Results, races: Table) -> str:
    """A row for each job, with a column for each backend and one for other libraries."""
    timed = [case for case in races.cases() if case.key in results.times]
    used = {case.entry.backend for case in timed}
    backends = [backend for backend in bulk.BACKENDS if backend in used]
    rows = []
    for job, cases in groupby(timed, key=attrgetter("key.job")):
        ours, others = {}, []
        for case in cases:
            time = duration(results.times[case.key])
            cell = f"{time}, {speed}" if (speed := ratio(results.speed(case))) else time
            if case.key.who.startswith("fastcards"):
                ours[case.entry.backend or results.backend] = cell
            else:
                others.append(f"{case.key.who}: {cell}")
        rows.append([job, *(ours.get(backend, "") for backend in backends), "; ".join(others)])
    return table(["Job", *backends, "Others"], rows)


def _set_up_cells(results: Results, case: Case) -> list[str]:
    """The time to build a Dealer, and the number of deals that repays it."""
    building = results.times[Key(case.key.job, conditions.BUILDING)]
    saved_each = results.times[case.yardstick] - results.times[case.key]
    level_at = f"{rounded(building / saved_each):,.0f}" if saved_each > 0 else "never"
    return [duration(building), level_at]


def conditions_table(results: Results, races: Table, *, for_developers: bool) -> str:
    """A row for each condition, with the set-up beside the rate."""
    rows = []
    for case in races.cases():
        if case.key.who == conditions.OURS:
            times = [duration(results.times[key]) for key in (case.yardstick, case.key)]
            row = [case.key.job, *times, ratio(results.speed(case)), *_set_up_cells(results, case)]
            rows.append([*row, verdict(results, case)] if for_developers else row)
    header = ["Condition", "`dealer`", "fastcards", "Speed", "Building", "Level at"]
    return table([*header, "Goal"] if for_developers else header, rows)


class TimedCall(NamedTuple):
    speed: float
    case: Case
    call: Call


def calls_slowest_first(results: Results) -> list[TimedCall]:
    """The public calls that ran."""
    ours = [case for case in surface.TABLE.cases() if case.key != case.yardstick]
    timed = [
        TimedCall(speed, case, call)
        for case, call in zip(ours, CALLS, strict=True)
        if (speed := results.speed(case))
    ]
    return sorted(timed, key=attrgetter("speed"))


def surface_rows(results: Results) -> list[list[str]]:
    """Every public call that ran, slowest first, after a header. The numbers are plain."""
    rows = [["call", "ns", "plain ns", "speed"]]
    for speed, case, _ in calls_slowest_first(results):
        numbers = results.times[case.key], results.times[case.yardstick], speed
        rows.append([case.key.job.replace("`", ""), *(figure(n).replace(",", "") for n in numbers)])
    return rows


def surface_table(results: Results, *, for_developers: bool, most: int | None = None) -> str:
    """A row for each public call that ran, slowest first, and the mean against built-ins."""
    timed = calls_slowest_first(results)
    rows = []
    for speed, case, _ in timed[:most]:
        times = [duration(results.times[key]) for key in (case.key, case.yardstick)]
        row = [case.key.job, *times, ratio(speed)]
        rows.append([*row, verdict(results, case)] if for_developers else row)
    header = ["Call", "Each", "Plain", "Speed"]
    text = table([*header, "Floor"] if for_developers else header, rows)
    if speeds := [speed for speed, _, call in timed if call.floor == BUILT_IN]:
        mean = geometric_mean(speeds)
        text += f"\n\nOver the {len(speeds)} that a list or frozenset also does,"
        text += f" the geometric mean is {ratio(mean)}."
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
