"""Writes a run into the manual."""

import csv
from pathlib import Path

import cases
import crossover
import tables
from chart import draw_chart
from headlines import headlines
from pages import fill
from results import Results

EVERY_CALL = "every-call.csv"
SLOWEST_SHOWN = 12
CHART = "pop-or-shuffle.png"
CHART_CAPTION = "Time to refill a deck and deal, by the number of cards dealt"
MEMORY_METHOD = "Peaks are measured by `tracemalloc`. The C kernels allocate nothing."


def measured_on(results: Results) -> str:
    return f"Measured by `make bench` on {results.machine}."


def figures_page(results: Results) -> str:
    central = cases.central.TABLE
    parts = [
        "# Measurements",
        measured_on(results),
        "That command writes this page. [Performance](performance.md) explains how to read it.",
        f"## {central.title}",
        central.method,
        f"![{CHART_CAPTION}]({CHART})",
        crossover.crossover_table(results.times),
        crossover.timing_table(results.times),
    ]
    for races in cases.TABLES:
        if rows := tables.table_of(results, races, for_developers=False):
            parts += [f"## {races.title}", races.method, rows]
    parts += [
        f"## {cases.surface.TABLE.title}",
        cases.surface.TABLE.method,
        tables.surface_table(results, for_developers=False, most=SLOWEST_SHOWN),
        f"Those are the slowest. [{EVERY_CALL}]({EVERY_CALL}) has them all.",
        "## Memory and waits",
        MEMORY_METHOD,
        tables.memory_table(results),
        tables.wait_table(results, for_developers=False),
    ]
    return "\n\n".join(parts) + "\n"


def publish(results: Results, root: Path) -> list[Path]:
    """Writes into the checkout at `root`, and returns the files that hold the new figures."""
    has_every_part = results.memory and results.waits and crossover.was_measured(results.times)
    if not (results.is_full_run and has_every_part):
        raise ValueError("only a full run can be published, with shortcuts and no -k or --quick")
    page, chart, readme = root / "docs/measurements.md", root / "docs" / CHART, root / "README.md"
    page.write_text(figures_page(results), "utf-8")
    every_call = root / "docs" / EVERY_CALL
    with every_call.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(tables.surface_rows(results))
    draw_chart(results.times, chart)
    fill(readme, "headlines", f"{headlines(results)}\n\n{measured_on(results)}")
    return [page, every_call, chart, readme]
