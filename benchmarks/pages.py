"""Writes measured results into the manual, between a page's markers."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def fill(page: Path, name: str, text: str) -> None:
    """Replaces what lies between `<!-- name -->` and `<!-- /name -->`."""
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    filled, found = pattern.subn(lambda m: f"{m[1]}{text}\n{m[2]}", page.read_text("utf-8"))
    if found != 1:
        raise LookupError(f"{page} has {found} sections marked {name}")
    page.write_text(filled, "utf-8")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )


def figure(value: float) -> str:
    """Three digits at most, with no exponent."""
    return f"{float(f'{value:.3g}'):,g}"


def duration(ns: float) -> str:
    scale, unit = (1e6, "ms") if ns >= 1e6 else (1e3, "µs") if ns >= 1e3 else (1, "ns")
    return f"{figure(ns / scale)} {unit}"
