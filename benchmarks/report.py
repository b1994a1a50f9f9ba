"""Prints a run of the benchmarks with its goals, and can write its figures into the manual."""

import argparse
from pathlib import Path

import cases
import crossover
import publish
import tables
from chart import draw_chart
from pages import ROOT
from results import Results, load

MEMORY_GOAL = (
    "The goal for a bulk call is a peak of at most a tenth of its result beyond it,"
    " and with `out=` none that grows with the rows."
)


def report(results: Results) -> str:
    """The tables of whatever was run."""
    parts = [f"Measured on {results.machine}."]
    if crossover.was_measured(results.times):
        parts += [crossover.timing_table(results.times), crossover.crossover_table(results.times)]
    else:
        parts.append(tables.race_table(results, cases.central.TABLE))
    parts += [tables.table_of(results, races, for_developers=True) for races in cases.TABLES]
    parts.append(tables.surface_table(results, for_developers=True))
    if results.memory:
        parts += [tables.memory_table(results), MEMORY_GOAL]
    parts.append(tables.wait_table(results, for_developers=True))
    return "\n\n".join(part for part in parts if part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what --benchmark-json wrote")
    parser.add_argument("newer", type=Path, nargs="*", help="the same, from newer Pythons")
    parser.add_argument("--publish", action="store_true", help="write into the manual")
    options = parser.parse_args()
    if not options.results.exists():
        parser.error(f"there is no {options.results}: no benchmark could run")
    results = load(options.results)
    results.on_newer_pythons = list(map(load, options.newer))
    print(report(results), end="\n\n")

    if options.publish:
        try:
            written = publish.publish(results, ROOT)
        except ValueError as error:
            parser.error(str(error))
        print("Wrote", ", ".join(str(path.relative_to(ROOT)) for path in written))
    elif crossover.was_measured(results.times):
        chart = options.results.with_suffix(".png")
        draw_chart(results.times, chart)
        print("The chart is", chart)


if __name__ == "__main__":
    main()
