"""Runs pytest once for each backend of this machine, side by side.

With --c-only it leaves the twin out. Other arguments go to pytest.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import fastcards

ARGUMENTS = [word for word in sys.argv[1:] if word != "--c-only"]
BACKENDS = [name for name in fastcards.backends() if name != "python" or "--c-only" not in sys.argv]


def run(backend: str) -> int:
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *ARGUMENTS],
        env=os.environ | {"FASTCARDS_BACKEND": backend},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    print(f"== {backend} ==\n{done.stdout}", flush=True)
    return done.returncode


if __name__ == "__main__":
    print("Testing", ", ".join(BACKENDS), flush=True)
    with ThreadPoolExecutor(len(BACKENDS)) as pool:
        sys.exit(any(list(pool.map(run, BACKENDS))))
