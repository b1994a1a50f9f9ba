"""Runs pytest once for each backend of this machine, and keeps every core busy until the end.

The portable backend runs on plain cffi and the faster ones with shortcuts, so both ways are tested
without a further pass. With --c-only the twin is left out, and with --fastest-only all backends but
the fastest. Other arguments go to pytest.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import fastcards

PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
MAX_PROCESSES = 8


class Pass(NamedTuple):
    backend: str
    shortcuts: bool

    def __str__(self) -> str:
        return f"{self.backend} with shortcuts" if self.shortcuts else self.backend


def plan_passes(backends: list[str]) -> list[Pass]:
    """The passes for these backends, which are given fastest first."""
    passes = [Pass(name, shortcuts=name not in ("portable", "python")) for name in backends]
    if backends[0] == "portable":  # It is the only C backend, so it must run both ways.
        passes.insert(0, Pass("portable", shortcuts=True))
    return passes


def run_all(passes: list[Pass], arguments: list[str], scratch: Path) -> bool:
    """Returns whether all tests passed.

    Each pass starts as one process. A core that has no pass left to start joins an unfinished one,
    and the processes of a pass share out its tests, as tests/conftest.py describes.
    """
    finished: set[Pass] = set()
    start = time.monotonic()

    def work_on(current: Pass) -> bool:
        if current in finished:
            return True
        options = [f"--claims={scratch / str(current)}"]
        if current != passes[0]:
            options.append("--without-once")
        settings = {
            "FASTCARDS_BACKEND": current.backend,
            "FASTCARDS_SHORTCUTS": "1" if current.shortcuts else "0",
        }
        done = subprocess.run(
            [*PYTEST, *options, *arguments],
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        finished.add(current)
        print(f"== {current}, at {time.monotonic() - start:.0f} s ==\n{done.stdout}", flush=True)
        return done.returncode == 0

    processes = min(os.cpu_count() or 1, MAX_PROCESSES)
    with ThreadPoolExecutor(processes) as pool:
        results = list(pool.map(work_on, passes * processes))
    return all(results)


def main(arguments: list[str]) -> int:
    backends = fastcards.backends()
    if "--c-only" in arguments:
        arguments.remove("--c-only")
        backends.remove("python")
    if "--fastest-only" in arguments:
        arguments.remove("--fastest-only")
        del backends[1:]
    passes = plan_passes(backends)
    print("Testing", ", ".join(map(str, passes)), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if run_all(passes, arguments, Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
