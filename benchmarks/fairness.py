"""Audits a long run of shuffles and of deals, and draws the picture, for docs/fairness.md."""

import argparse
import random

from matplotlib import pyplot
from pages import ROOT, fill

import fastcards as fc

ROWS = 30_000_000
BLOCK = 100_000


def audit(kind: str, rows: int) -> str:
    rng, make = fc.Rng(0), getattr(fc.bulk, kind)
    blocks = (make(min(BLOCK, rows - done), rng=rng, threads=1) for done in range(0, rows, BLOCK))
    return f"`bulk.{kind}`:\n\n```text\n{getattr(fc.audit, kind)(blocks)}\n```"


def draw() -> None:
    source = random.Random(0)

    def modulo_shuffle(cards: list[int]) -> None:
        for i in range(len(cards) - 1, 0, -1):
            j = source.getrandbits(8) % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]

    figure, (left, right) = pyplot.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for axes, name, report in (
        (left, "fastcards", fc.audit.shuffles(fc.bulk.shuffles(200_000, rng=0))),
        (right, "byte % (i + 1)", fc.audit.shuffles(modulo_shuffle, 200_000)),
    ):
        report.plot(axes)
        axes.set_title(f"{name}\n{axes.get_title()}")
    figure.savefig(ROOT / "docs/fairness.png", dpi=90)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS)
    rows = parser.parse_args().rows
    draw()
    reports = [audit(kind, rows) for kind in ("shuffles", "deals")]
    fill(ROOT / "docs/fairness.md", "long-run", "\n\n".join(reports))
