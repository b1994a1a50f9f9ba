"""Writes a run into the manual.

Each instruction set has its own page and chart, so a run replaces only the figures of its own.
"""

from pathlib import Path

import cases
import crossover
import tables
from chart import draw_chart
from headlines import HEADLINE_BACKEND, headlines
from pages import fill
from results import Results

CHART_CAPTION = "Time to refill a deck and deal, by the number of cards dealt"
MEMORY_METHOD = "Peaks are measured by `tracemalloc`. The C kernels allocate nothing."


def chart_name(backend: str) -> str:
    """The README shows the chart of the headline backend, which has the plain name."""
    return "pop-or-shuffle.png" if backend == HEADLINE_BACKEND else f"pop-or-shuffle-{backend}.png"


def measured_on(results: Results) -> str:
    return f"Measured by `make bench` on {results.machine}."


def figures_page(results: Results) -> str:
    central = cases.central.TABLE
    parts = [
        f"# Measurements with {results.backend}",
        measured_on(results),
        "That command writes this page. [Performance](performance.md) explains how to read it.",
        f"## {central.title}",
        central.method,
        f"![{CHART_CAPTION}]({chart_name(results.backend)})",
        crossover.crossover_table(results.times),
        crossover.timing_table(results.times),
    ]
    for races in cases.TABLES:
        if rows := tables.table_of(results, races, for_developers=False):
            parts += [f"## {races.title}", races.method, rows]
    parts += [
        f"## {cases.surface.TABLE.title}",
        cases.surface.TABLE.method,
        tables.surface_table(results, for_developers=False),
        "## Memory and waits",
        MEMORY_METHOD,
        tables.memory_table(results),
        tables.wait_table(results, for_developers=False),
    ]
    return "\n\n".join(parts) + "\n"


def page_list(docs: Path) -> str:
    """A link to the page of each instruction set that has been measured."""
    links = []
    for page in sorted(docs.glob("performance-*.md")):
        backend = page.stem.removeprefix("performance-")
        links.append(f"- [Measurements with {backend}]({page.name})")
    return "\n".join(links)


def publish(results: Results, root: Path) -> list[Path]:
    """Writes into the checkout at `root`, and returns the files that hold the new figures."""
    has_every_part = results.memory and results.waits and crossover.was_measured(results.times)
    if not (results.is_full_run and has_every_part):
        raise ValueError("only a full run can be published, with shortcuts and no -k or --quick")
    docs = root / "docs"
    page = docs / f"performance-{results.backend}.md"
    chart = docs / chart_name(results.backend)
    page.write_text(figures_page(results), "utf-8")
    draw_chart(results.times, chart)
    fill(docs / "performance.md", "pages", page_list(docs))
    if results.backend != HEADLINE_BACKEND:
        return [page, chart]
    fill(root / "README.md", "headlines", f"{headlines(results)}\n\n{measured_on(results)}")
    return [page, chart, root / "README.md"]
