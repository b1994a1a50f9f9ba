"""Runs pytest once for each backend of this machine, side by side. Arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import fastcards


def run(backend: str) -> int:
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *sys.argv[1:]],
        env=os.environ | {"FASTCARDS_BACKEND": backend},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    print(f"== {backend} ==\n{done.stdout}", flush=True)
    return done.returncode


if __name__ == "__main__":
    print("Testing", ", ".join(fastcards.backends()), flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(any(list(pool.map(run, fastcards.backends()))))
