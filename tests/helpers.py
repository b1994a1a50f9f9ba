"""What several test modules share."""

import json
import os
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import strategies as st

import fastcards as fc

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests/compat/data"
DIGEST = "9467f1aa684c9b0b"
ALL_CARDS = [fc.Card.from_code(code) for code in range(64)]
STANDARD = fc.DeckType.STANDARD.cards

cards = st.sampled_from(ALL_CARDS)
masks = st.integers(0, 2**64 - 1)

HAS_ENDPLAY = sys.version_info < (3, 14)
needs_endplay = pytest.mark.skipif(not HAS_ENDPLAY, reason="endplay has no build for this Python")

# What the manual promises. Some platforms, such as Linux on ARM, allow no stack so small.
PROMISED_STACK = (64 if sys.version_info < (3, 14) else 96) * 1024
SMALL_STACK = max(
    PROMISED_STACK, os.sysconf("SC_THREAD_STACK_MIN") if hasattr(os, "sysconf") else 0
)

# The start of a program that can cap its own memory and time, on Linux
CAPPED = """
import os, resource, signal, sys, threading
import fastcards as fc, fastcards.bulk, fastcards.bridge, fastcards.poker

def allow(megabytes):
    pages = int(open("/proc/self/statm").read().split()[0])
    resource.setrlimit(resource.RLIMIT_AS, [pages * resource.getpagesize() + (megabytes << 20)] * 2)

def allow_a_second():
    signal.setitimer(signal.ITIMER_PROF, 1)  # of processor time, after which it is killed
"""


def sample_expressions():
    """Source for a value of each kind: those that the latest release pinned as pickles."""
    pinned = json.loads(max(DATA.glob("release-*/pickled-instances.json")).read_text())
    solved = ("fc.bridge.trick_table(", "fc.bridge.par(")
    return [source for source in pinned if HAS_ENDPLAY or not source.startswith(solved)]


def by_backend(native, python):
    """A number of trials that the active core gets through quickly."""
    return python if fc.backend() == "python" else native


def text(cards):
    return " ".join(map(str, cards))


def python(*arguments, env=None, status=0, **options):
    """Runs a new interpreter. The timeout only turns a hang into a failure."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | (env or {}),
        capture_output=True,
        timeout=120,
        **{"encoding": "utf-8"} | options,
    )
    assert done.returncode == status, f"status {done.returncode}: {done.stderr}"
    return done


def script(source, *arguments, **options):
    return python("-c", textwrap.dedent(source), *arguments, **options)


def assert_fits(outcomes, weights):
    """Chi-squared against exact weights. A fair source fails for one seed in 100,000."""
    from scipy.special import chdtrc

    counts = Counter(outcomes)
    assert set(counts) <= set(weights), "an impossible outcome came up"
    scale = counts.total() / sum(weights.values())
    assert min(weights.values()) * scale >= 5, "too few trials for this test"
    statistic = sum((counts[o] - w * scale) ** 2 / (w * scale) for o, w in weights.items())
    assert chdtrc(len(weights) - 1, statistic) > 1e-5


def assert_uniform(outcomes, possible):
    assert_fits(outcomes, dict.fromkeys(possible, 1))


def assert_rate(hits, trials, chance):
    assert abs(hits - trials * chance) < 4.5 * (trials * chance * (1 - chance)) ** 0.5


def outcome(call, *arguments):
    """What a call gives or raises, in a form that compares between copies of the package."""
    try:
        result = call(*arguments)
    except Exception as error:
        return "raised", type(error).__name__, str(error)
    return "gave", repr(result.tolist() if hasattr(result, "tolist") else result)


def counting_only_known_cards():
    """A Dealer that is made in this context filters all the rest of its condition."""
    return mock.patch("fastcards._dealer.source._Choice.stages", lambda _: [])
