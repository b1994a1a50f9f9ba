"""Output files are treated as open() treats them, and replaced only once the new one is whole."""

import errno
import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest
from helpers import script

from fastcards._support.files import replacing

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


@pytest.mark.parametrize("name", ["new/", "old/", "new/.", "no/../new", "", ".", "loop", "x" * 256])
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


def test_a_file_in_a_read_only_folder_is_written(old):
    os.chmod(".", 0o555)
    assert in_child(lambda: write(old), as_user=True) == 0
    assert in_child(lambda: write("new"), as_user=True) == errno.EACCES
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize("as_user", [False, True])
def test_the_owner_and_mode_stay(old, as_user):
    if os.getuid() == 0:
        os.chown(old, 1234, 5678)
    before = old.stat()
    assert in_child(lambda: write(old), as_user) == 0
    after = old.stat()
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid)
    assert (after.st_mode, old.read_bytes(), os.listdir()) == (before.st_mode, b"new", ["old"])


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("data", [b"", b"new", b"a longer new text"])
def test_links_stay(old, link, data):
    link("old", "link")
    with replacing("link") as file:
        file.write(data)
        file.flush()
        assert old.read_bytes() == b"old text"
    assert old.read_bytes() == data and old.samefile("link")


def test_extended_attributes_stay(old):
    try:
        os.setxattr(old, "user.club", b"night")
    except OSError:
        pytest.skip("the file system has no extended attributes")
    write(old)
    assert (os.getxattr(old, "user.club"), old.read_bytes()) == (b"night", b"new")


def test_a_file_that_cannot_be_renamed_over_is_written(old, monkeypatch):
    def busy(*_):
        raise OSError(errno.EBUSY, "a mount point")

    monkeypatch.setattr(os, "replace", busy)
    write(old)
    assert (old.read_bytes(), os.listdir()) == (b"new", ["old"])


def test_the_draft_is_no_more_open_than_its_target(old):
    old.chmod(0o600)
    with replacing(old):
        assert [stat.S_IMODE(os.stat(name).st_mode) for name in os.listdir()] == [0o600] * 2


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_removes_the_drafts_and_still_ends_the_process(old, name):
    number = getattr(signal, name)

    def killed():
        signal.signal(number, signal.SIG_DFL)
        with replacing(old), replacing("new"):
            signal.raise_signal(number)

    assert in_child(killed) == -number
    assert (old.read_bytes(), os.listdir()) == (b"old text", ["old"])


def test_a_killed_child_leaves_its_parent_s_draft(old):
    before = signal.getsignal(signal.SIGTERM)
    with replacing(old) as file:
        file.write(b"new")
        assert in_child(lambda: signal.raise_signal(signal.SIGTERM)) == -signal.SIGTERM
    assert (old.read_bytes(), signal.getsignal(signal.SIGTERM)) == (b"new", before)


def test_a_signal_waits_for_a_copy_in_place(old, monkeypatch):
    def interrupted_copy(source, destination):
        signal.raise_signal(signal.SIGTERM)
        destination.write(source.read())

    os.link(old, "link")
    monkeypatch.setattr(shutil, "copyfileobj", interrupted_copy)
    assert in_child(lambda: write(old)) == -signal.SIGTERM
    assert (old.read_bytes(), sorted(os.listdir())) == (b"new", ["link", "old"])


def test_a_full_disk_during_a_copy_in_place_loses_nothing(old):
    os.link(old, "link")
    program = """
        import resource
        from fastcards._support.files import replacing
        with replacing("old") as file:
            file.write(b"a longer new text")
            file.flush()
            resource.setrlimit(resource.RLIMIT_FSIZE, (12, 12))
    """
    assert "File too large" in script(program, status=1).stderr
    assert old.read_bytes() == b"old text"


def test_a_failed_last_write_does_not_replace_ctrl_c():
    with pytest.raises(KeyboardInterrupt), replacing("/dev/full") as file:
        file.write(b"new")
        raise KeyboardInterrupt
