"""Markdown for the manual: marked sections, tables and figures."""

import re
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def fill(page: Path, name: str, text: str) -> None:
    """Replaces what lies between `<!-- name -->` and `<!-- /name -->`."""
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    filled, found = pattern.subn(lambda m: f"{m[1]}{text}\n{m[2]}", page.read_text("utf-8"))
    if found != 1:
        raise LookupError(f"{page} has {found} sections marked {name}")
    page.write_text(filled, "utf-8")


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table, or no text if it has no rows."""
    if not rows:
        return ""
    lines = []
    for row in [header, ["---"] * len(header), *rows]:
        cells = [cell.replace("|", r"\|") for cell in row]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def rounded(value: float) -> float:
    """To two significant figures."""
    return float(f"{value:.2g}")


def figure(value: float) -> str:
    """The value to three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,g}"


def duration(ns: float) -> str:
    if ns >= 1e6:
        return f"{figure(ns / 1e6)} ms"
    if ns >= 1e3:
        return f"{figure(ns / 1e3)} µs"
    return f"{figure(ns)} ns"


def size(byte_count: int) -> str:
    if byte_count >= 1e6:
        return f"{figure(byte_count / 1e6)} MB"
    return f"{figure(byte_count / 1e3)} kB"
