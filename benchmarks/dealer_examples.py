"""The example scripts that come with Debian's `dealer`, and running that program on them."""

import re
import subprocess
from pathlib import Path

from programs import find

FOLDER = Path("/usr/share/doc/dealer/examples")
NO_LIMIT = 2_000_000_000

# How many deals `dealer` is timed on: roughly a tenth of a second of its work.
# Descr.evaluation is left out; the tests compare its `cccc` and `quality`.
# So is Descr.test_operator_order, whose chains of comparisons are refused.
DEALS_FOR_DEALER = {
    "1c": 10_000,
    "2nt": 50,
    "6c": 10_000,
    "blue_team": 800,
    "controls": 600,
    "hm1dr2d": 1_000,
    "junkstayman": 5,
    "notrump": 1_500,
    "pbn": 800,
    "stayman": 20,
    "test_dealer": 20_000,
    "vvga2": 2_000,
    "weaktwo": 1_000,
    "yarb": 50,
    "you_hold": 250,
}


def example_text(name: str) -> str:
    """An example that is absent is reported as missing, as a library would be."""
    try:
        return (FOLDER / f"Descr.{name}").read_text("latin-1")
    except FileNotFoundError:
        raise ModuleNotFoundError(name="dealer") from None


def run_dealer(text: str, deals: int) -> str:
    """What `dealer` prints for so many fitting deals, whatever limits the script sets."""
    without_limits = re.sub(r"(?m)^(generate|produce)\s+\d+", "", text)
    script = f"generate {NO_LIMIT} produce {deals}\n{without_limits}"
    done = subprocess.run([find("dealer"), "-s", "1"], input=script.encode(), capture_output=True)
    printed = done.stdout.decode("latin-1")
    assert f"Produced {deals} hands" in printed[-200:], done.stderr
    return printed


def run_dealer_as_written(text: str) -> None:
    subprocess.run(
        [find("dealer"), "-s", "1"], input=text.encode(), capture_output=True, check=True
    )
