"""Output files are treated as open() treats them, and replaced only once the new one is whole."""

import errno
import os
import signal
import stat
import sys
from pathlib import Path

import pytest

from fastcards._core.support.files import replacing

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(sys.platform != "linux", reason="the devices and limits are Linux's"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
NOBODY = 65534


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.chmod(0o777)
    Path("old").write_bytes(b"old text")
    Path("old").chmod(0o666)
    return Path("old")


def write(name, data=b"new"):
    with replacing(name) as file:
        file.write(data)


def in_child(action, as_user=False):
    """The child's status: 0, an errno, or minus a signal. Root may write anything; a user not."""
    if (child := os.fork()) == 0:
        status = 255
        try:
            if as_user and os.getuid() == 0:
                os.setgid(NOBODY)
                os.setuid(NOBODY)
            action()
            status = 0
        except OSError as error:
            status = error.errno
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"])
def test_a_descriptor_is_written_where_it_stands(old, name):
    def append():
        os.dup2(os.open(old, os.O_WRONLY | os.O_APPEND), 1)
        write(name)
        os.write(1, b"!")

    os.symlink("/dev/stdout", "link")
    assert in_child(append) == 0
    assert old.read_bytes() == b"old textnew!"


@pytest.mark.parametrize("name", ["new/", "old/", "new/.", "no/new", "", ".", "loop", "x" * 256])
def test_what_open_refuses_is_refused_alike(name):
    os.symlink("loop", "loop")
    with pytest.raises(OSError) as expected:
        open(name, "wb").close()
    with pytest.raises(OSError) as refused:
        write(name)
    assert str(refused.value) == str(expected.value)
    assert sorted(os.listdir()) == ["loop", "old"]


def test_a_long_name_gets_the_usual_mode():
    write("x" * 250)
    Path("plain").touch()
    assert os.stat("x" * 250).st_mode == os.stat("plain").st_mode


def test_a_named_pipe_is_written_directly():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write("pipe")
        assert reader.read() == b"new"


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    assert in_child(lambda: write(old), as_user=True) == errno.EACCES
    assert (old.read_bytes(), os.listdir()) == (b"old text", ["old"])


def test_the_mode_stays(old):
    old.chmod(0o640)
    write(old)
    assert (stat.S_IMODE(old.stat().st_mode), old.read_bytes()) == (0o640, b"new")
    assert os.listdir() == ["old"]


def test_a_symbolic_link_stays(old):
    os.symlink("old", "link")
    with replacing("link") as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old text"
    assert old.read_bytes() == b"new" and os.readlink("link") == "old"


def test_no_other_user_can_read_the_draft(old):
    with replacing(old):
        [folder] = Path().glob("fastcards-*")
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_write_leaves_the_old_file_whole(old, name):
    number = getattr(signal, name)

    def killed():
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        with replacing(old) as file:
            file.write(b"new")
            file.flush()
            signal.raise_signal(number)

    assert in_child(killed) == -number
    assert old.read_bytes() == b"old text"


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_a_failed_write_leaves_the_old_file_and_no_draft(old, error):
    with pytest.raises(error), replacing(old) as file:
        file.write(b"new")
        raise error
    assert (old.read_bytes(), os.listdir()) == (b"old text", ["old"])
