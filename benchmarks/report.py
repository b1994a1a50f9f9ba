"""Prints the results of the suite, and can write them into docs/performance.md and the README."""

import argparse
import json
from pathlib import Path
from typing import Any

import cases
import central
from pages import ROOT, duration, figure, fill, table

import fastcards as fc

BEST = f"fastcards, {fc.backend()}"
HEADLINES = {
    "Shuffle, in bulk": (cases.PERMUTED[0], BEST),
    "Bridge deal, in bulk": ("Deal four hands", BEST),
    "`deck.shuffle()`": ("Shuffle a deck", "fastcards"),
    "Bridge deal under conditions": ("North 15-17 balanced, South 5+ spades", "fastcards"),
    "Seven-card poker value, in bulk": ("The value of seven cards", "`evaluate_many`"),
    "Exact hold'em equity, hand against hand": ("Exact, AhKh v QsQd", "fastcards"),
}


def best_times(results: Any) -> central.Times:
    """Nanoseconds for one of each job, in the best round of any lap."""
    times: dict[tuple[str, str], float] = {}
    for run in results["benchmarks"]:
        info = run["extra_info"]
        key, ns = (info["job"], info["who"]), 1e9 * run["stats"]["min"] / info["jobs_a_round"]
        times[key] = min(ns, times.get(key, ns))
    return times


def ratio(times: central.Times, case: cases.Case) -> float | None:
    key = case.job, case.who
    return times[case.against] / times[key] if key in times and case.against in times else None


def verdict(case: cases.Case, speed: float | None) -> str:
    if speed and speed >= case.goal:
        return f"{case.goal:g}×, met"
    if case.goal_on not in ("", fc.backend()):
        return f"{case.goal:g}× on {case.goal_on}, not run"
    return f"{case.goal:g}×, " + ("**missed**" if speed else "not run")


def race_table(results: Any, times: central.Times, races: list[cases.Case]) -> str:
    rows, previous = [], ""
    for case in races:
        missing, speed = results["missing"].get(f"{case.job}: {case.who}"), ratio(times, case)
        rows.append(
            [
                case.job * (case.job != previous),
                case.who,
                f"missing: {missing}" if missing else duration(times[case.job, case.who]),
                f"{figure(speed)}×" if speed else "",
                verdict(case, speed) if case.goal else "",
            ]
        )
        previous = case.job
    return table(["Job", "By", "Each", "Speed", "Goal"], rows)


def headlines(times: central.Times) -> str:
    by_key, rows = {(case.job, case.who): case for case in cases.ALL}, []
    for name, key in HEADLINES.items():
        if speed := ratio(times, by_key[key]):
            rows.append([name, duration(times[key]), f"{figure(speed)}× {by_key[key].against[1]}"])
    return table(["One thread", "Each", "Speed"], rows)


def machine(results: Any) -> str:
    info = results["machine_info"]
    return (
        f"Measured by `make bench` on {info['cpu']['count']} cores of an {info['cpu']['brand_raw']}"
        f" ({fc.backend()}), {info['system']}, CPython {info['python_version']},"
        f" {info['python_compiler']}."
    )


def cost_tables(costs: dict[str, Any]) -> dict[str, str]:
    def size(count: int) -> str:
        return f"{figure(count / 1e6)} MB" if count >= 1e6 else f"{figure(count / 1e3)} kB"

    memory = [
        [f"`{call}`", size(cost["result"]), size(cost["extra"])]
        for call, cost in costs.items()
        if "result" in cost
    ]
    waits = [
        [name, duration(cost["ms"] * 1e6), f"{cost['goal']:,} ms, " + state]
        for name, cost in costs.items()
        if (state := "ms" in cost and ("met" if cost["ms"] < cost["goal"] else "**missed**"))
    ]
    return {
        "memory": table(["Call", "New result", "Peak beyond it"], memory),
        "waits": table(["In a new process", "Takes", "Goal"], waits),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what --benchmark-json wrote")
    parser.add_argument("--publish", action="store_true", help="write into the manual")
    options = parser.parse_args()
    results = json.loads(options.results.read_text())
    times = best_times(results)
    sections = {
        "machine": machine(results),
        **{name: race_table(results, times, races) for name, races in cases.TABLES.items()},
        **cost_tables(results["costs"]),
        "central": central.timings(times),
        "crossovers": central.crossovers(times),
    }
    chart = (
        ROOT / "docs/pop-or-shuffle.png" if options.publish else options.results.with_suffix(".png")
    )
    central.chart(times, chart)
    print(*sections.values(), f"The chart is {chart}", sep="\n\n")
    if options.publish:
        for name, text in sections.items():
            fill(ROOT / "docs/performance.md", name, text)
        fill(ROOT / "README.md", "headlines", f"{headlines(times)}\n\n{machine(results)}")


if __name__ == "__main__":
    main()
