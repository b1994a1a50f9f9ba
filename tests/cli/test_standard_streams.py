"""The exit status is true, whatever has become of standard output."""

import errno
import io
import os
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
from helpers import python

from fastcards._cli import main

pytestmark = pytest.mark.once
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices")


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, _):
        raise OSError(self.number, os.strerror(self.number))


@on_linux
@pytest.mark.parametrize(
    ("line", "status", "error_lines"),
    [
        ("shuffle > /dev/full", 2, 1),
        ("--help > /dev/full", 2, 1),
        ("shuffle -o /dev/null >&-", 0, 0),
        ("riffle 2> /dev/full", 2, 0),
    ],
)
def test_full_and_closed_streams(line, status, error_lines):
    command = ["sh", "-c", f'"$0" -m fastcards {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONUNBUFFERED": ""})
    assert (done.returncode, done.stdout) == (status, b"")
    assert len(done.stderr.splitlines()) == error_lines


def test_an_audit_that_nobody_reads_keeps_its_status_and_plot(tmp_path):
    with redirect_stdout(Failing(errno.EPIPE)):
        assert main(["audit", "-n", "9", "--plot", str(tmp_path / "map")]) == 1
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@on_linux
def test_a_plot_goes_to_a_descriptor(tmp_path):
    with open(tmp_path / "log", "ab", buffering=0) as log:
        log.write(b"old")
        assert main(["audit", "-n", "9", "--plot", f"/dev/fd/{log.fileno()}"]) == 1
    assert (tmp_path / "log").read_bytes().startswith(b"old\x89PNG")


@pytest.mark.parametrize(("on_windows", "status"), [(True, 0), (False, 2)])
def test_einval_is_a_closed_pipe_on_windows(monkeypatch, capsys, on_windows, status):
    monkeypatch.setattr("fastcards._cli.output._ON_WINDOWS", on_windows)
    with redirect_stdout(Failing(errno.EINVAL)):
        assert main(["shuffle"]) == status
    assert bool(capsys.readouterr().err) != on_windows


def test_a_stream_with_no_encoding():
    with redirect_stdout(io.StringIO()) as out:
        assert main(["shuffle", "--seed", "1", "--top", "2", "--style", "symbol"]) == 0
    assert out.getvalue() == "10♥ 5♠\n"


def test_an_endless_pipe_of_orders_is_audited():
    source = "import random\nwhile True: print(*random.Random().sample(range(5), 5))"
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as shuffler:
        try:
            audit = python(
                "-m", "fastcards", "audit", "-", "-n", 10, stdin=shuffler.stdout, status=1
            )
        finally:
            shuffler.kill()
    assert "too few" in audit.stdout.lower()
