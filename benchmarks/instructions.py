"""Counts the instructions that NEON and the portable path take for a row, under qemu.

An emulator's times say nothing of a real processor's, but its counts are exact. This needs
Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from pages import ROOT, figure, fill, table

ROWS = 256
GOAL = 0.5
PORTABLE, NEON = 0, 1


def instructions(program: Path, job: str, backend: int, rows: int) -> int:
    """qemu runs one instruction at a time, and logs a line for each."""
    usage = subprocess.check_output(["qemu-aarch64", "-h"], text=True)
    one_at_a_time = "-one-insn-per-tb" if "-one-insn-per-tb" in usage else "-singlestep"
    command = ["qemu-aarch64", one_at_a_time, "-d", "exec,nochain", program, job, backend, rows]
    log = subprocess.run(list(map(str, command)), stderr=subprocess.PIPE, check=True).stderr
    return log.count(b"Trace ")


def per_row(program: Path, job: str, backend: int) -> float:
    """The difference between two runs leaves out starting and stopping."""
    fewer, more = (instructions(program, job, backend, rows) for rows in (ROWS, 2 * ROWS))
    return (more - fewer) / ROWS


def main() -> None:
    rows = []
    with TemporaryDirectory() as folder:
        program = Path(folder, "instructions")
        sources = [
            "benchmarks/instructions.c",
            *ROOT.glob("csrc/*.c"),
            *ROOT.glob("csrc/lanes/*.c"),
        ]
        compiler = ["aarch64-linux-gnu-gcc", "-std=c11", "-O3", "-static", "-Icsrc"]
        subprocess.run([*compiler, *sources, "-o", program], cwd=ROOT, check=True)
        for job, name in ("shuffles", "A shuffle of 52 cards"), ("deals", "A deal of four hands"):
            portable, neon = (per_row(program, job, backend) for backend in (PORTABLE, NEON))
            rows.append([name, figure(portable), figure(neon), figure(neon / portable)])
            verdict = "met" if neon / portable <= GOAL else "missed"
            print(*rows[-1], f"goal {GOAL}, {verdict}", sep="; ")
    header = ["Instructions for", "Portable", "NEON", "Ratio"]
    fill(ROOT / "docs/performance.md", "instructions", table(header, rows))


if __name__ == "__main__":
    main()
