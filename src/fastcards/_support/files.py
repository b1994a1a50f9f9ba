"""Reading text files as people save them, and writing files that neither an error nor a signal
can leave half done."""

from __future__ import annotations

import io
import os
import re
import signal
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from types import FrameType
from typing import IO, BinaryIO

from .checks import short_repr
from .errors import BadValueError, ParseError

Path = str | os.PathLike[str]

MAX_FILE = 500_000_000  # Bytes
MAX_LINE = 1_000_000  # Characters

_BLOCK = 1 << 20
_LINE = re.compile(r".+\n?|\n")


def numbered_lines(file: IO[bytes], encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines of a text file with any line ends, and their numbers.

    Without an `encoding`, the file may be in UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
    """
    text = _decoded(contents(file), encoding).replace("\r\n", "\n").replace("\r", "\n")
    return _numbered(found[0] for found in _LINE.finditer(text))


def numbered_lines_as_they_come(pipe: IO[bytes], encoding: str | None) -> Iterator[tuple[int, str]]:
    """The same for a pipe, which may have no end. Without an `encoding`, it is UTF-8."""
    _decoded(bytes(4), encoding)  # Refuses an unknown name.
    with io.TextIOWrapper(pipe, encoding or "utf-8", errors="replace") as text:
        yield from _numbered(iter(lambda: text.readline(MAX_LINE + 1), ""))


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise ParseError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
        if "\0" in line:
            raise ParseError(f"line {number} has a zero byte; save the file as UTF-8 text")
        yield number, line.lstrip("\ufeff")


def contents(file: IO[bytes]) -> bytes:
    """The rest of a file, unless it is too large."""
    data = io.BytesIO()
    while block := file.read(_BLOCK):
        data.write(block)
        if data.tell() > MAX_FILE:
            raise ParseError(f"the file is larger than the limit of {MAX_FILE:,} bytes; split it")
    return data.getvalue()


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode("utf-8" if encoding is None else encoding)
    except UnicodeDecodeError as error:
        if encoding is not None:
            line = data.count(b"\n", 0, error.start) + 1
            raise ParseError(f"line {line} is not {encoding} text; give another encoding") from None
    except (LookupError, TypeError, ValueError):
        raise BadValueError(
            f"encoding must be a name such as utf-8 or cp1250, not {short_repr(encoding)}"
        ) from None
    from charset_normalizer import from_bytes  # Slow to import, and UTF-8 does not need it.

    # Cards look like noise to the library, so no text is turned down for its looks.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf).best()
    if match is None:
        raise ParseError(
            "the file is not text in UTF-8, UTF-16 or Windows-1252; "
            "save it as UTF-8, or give its encoding"
        )
    return str(match)


# Replacing a file ---------------------------------------------------------------------------------
# Writes a file as `open()` would, but leaves the old one as it is until the new one is whole.
#
# The new contents go to a draft, which is then renamed over the target. Where a rename would change
# more than the contents (hard links, the owner, an access list) or is not allowed, the draft is
# copied into the target instead.


_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
_MAX_LINKS = 64
"""More symbolic links than any system follows in one path."""
_NEW_FILE_MODE = 0o666
_OWNER_ONLY = 0o600


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete.

    Devices, pipes and descriptors have no contents to replace, so they are written directly.
    """
    name = os.fsdecode(path)
    target = _follow_links(name)
    if _is_descriptor(target):
        # Opening it by name would empty a file that the shell has opened with >>.
        writer = _closing(open(int(os.path.basename(target)), "wb", closefd=False))  # noqa: SIM115
    elif is_stream(name) or os.path.basename(target) in ("", os.curdir, os.pardir):
        # For a folder, or a name that can only be one, this raises the usual error.
        writer = _closing(open(name, "wb"))  # noqa: SIM115
    else:
        writer = _drafting(name, _anchored(target))
    with writer as file:
        yield file


def is_stream(name: str) -> bool:
    """Whether `name` is a descriptor, or anything else that exists and is not a regular file."""
    is_special = os.path.exists(name) and not os.path.isfile(name)
    return is_special or _is_descriptor(_follow_links(name))


def _follow_links(name: str) -> str:
    """Unlike `realpath`, this stops at a descriptor, and keeps a final slash and any `..`."""
    for _ in range(_MAX_LINKS):
        if _is_descriptor(name) or not os.path.islink(name):
            break
        name = os.path.join(os.path.dirname(name), os.readlink(name))
    return name


def _is_descriptor(name: str) -> bool:
    folder, number = os.path.split(name)
    return (
        number.isdecimal()
        and os.path.realpath(folder) in map(os.path.realpath, _DESCRIPTOR_FOLDERS)
        and os.path.exists(name)
    )


def _anchored(name: str) -> str:
    """A full path, which survives a change of folder; or `name`, if that path is closed to us."""
    with suppress(OSError):
        full = os.path.join(os.getcwd(), name)
        if os.path.isdir(os.path.dirname(full)):
            return full
    return name


@contextmanager
def _closing(file: BinaryIO) -> Iterator[BinaryIO]:
    """Closes `file`. After an error, a last write must not raise another, or wait on a pipe."""
    try:
        yield file
    except BaseException:
        with suppress(OSError):
            file.raw.close()  # type: ignore[attr-defined]
        raise
    file.close()


@contextmanager
def _drafting(name: str, target: str) -> Iterator[BinaryIO]:
    """Writes the regular file `target`, which errors call `name`, by way of a draft."""
    try:
        with _open_existing(name) as existing:  # This refuses whatever open() would.
            old = os.fstat(existing.fileno())
    except FileNotFoundError:
        old = None
    mode = _NEW_FILE_MODE if old is None else old.st_mode & _OWNER_ONLY
    with ExitStack() as stack:
        is_beside_target = True
        try:
            draft = stack.enter_context(_draft_in(os.path.dirname(target), mode))
        except OSError as error:
            if old is None:
                error.filename = name
                raise
            from tempfile import gettempdir  # Slow to import, and seldom needed.

            is_beside_target = False
            draft = stack.enter_context(_draft_in(gettempdir(), mode))
        yield draft
        draft.flush()
        if old is not None and not (is_beside_target and _made_alike(draft, target, old)):
            _copy_into(target, draft)
            return
        draft.close()  # Windows cannot rename an open file.
        try:
            os.replace(draft.name, target)
        except OSError as error:
            if old is None:
                raise OSError(error.errno, error.strerror, name) from None
            # The target may be a mount point, as a file shared with a container is.
            with open(draft.name, "rb") as whole:
                _copy_into(target, whole)


def _open_existing(name: str) -> BinaryIO:
    """Opens a file for writing, with no buffer, and neither creates nor empties it."""
    unwanted = os.O_CREAT | os.O_TRUNC
    return open(name, "wb", 0, opener=lambda path, flags: os.open(path, flags & ~unwanted))


@contextmanager
def _draft_in(folder: str, mode: int) -> Iterator[BinaryIO]:
    # The target's own name is left out, since it may already be as long as a name can be.
    name = os.path.join(folder, f"fastcards-{os.urandom(8).hex()}.part")
    with (
        _removed_at_any_exit(name),
        _closing(open(name, "x+b", opener=lambda path, flags: os.open(path, flags, mode))) as file,
    ):
        yield file


def _made_alike(draft: BinaryIO, target: str, old: os.stat_result) -> bool:
    """Gives the draft the target's owner and mode. Returns whether it can now stand in for it."""
    new = os.fstat(draft.fileno())
    try:
        if old.st_nlink != 1 or _extended_attributes(draft.name) != _extended_attributes(target):
            return False
        # The owner comes first, so that the mode never opens the draft to the wrong group.
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.fchown(draft.fileno(), old.st_uid, old.st_gid)
        if new.st_mode != old.st_mode:
            os.fchmod(draft.fileno(), stat.S_IMODE(old.st_mode))
    except (OSError, AttributeError):  # Windows may lack these functions.
        return False
    return True


def _extended_attributes(name: str) -> dict[str, bytes]:
    """These include access lists. Python reads them on Linux only."""
    try:
        keys = os.listxattr(name)
    except (OSError, AttributeError):
        return {}
    return {key: os.getxattr(name, key) for key in keys}


def _copy_into(target: str, draft: BinaryIO) -> None:
    """Overwrites the target in place. A signal to stop waits until the copy is whole."""
    size = draft.seek(0, os.SEEK_END)
    with _signals_postponed(), _open_existing(target) as file:
        old_size = os.fstat(file.fileno()).st_size
        # Growing the file first means that a full disk is met while the old contents are whole.
        try:
            _copy_from(old_size, draft, file)
        except OSError:
            file.truncate(old_size)
            raise
        _copy_from(0, draft, file)
        file.truncate(size)


def _copy_from(offset: int, source: BinaryIO, destination: BinaryIO) -> None:
    from shutil import copyfileobj  # Slow to import, and seldom needed.

    source.seek(offset)
    # A buffered writer finishes the partial writes that a bare one only reports.
    with _closing(open(destination.fileno(), "wb", closefd=False)) as writer:
        writer.seek(offset)
        copyfileobj(source, writer)


# Signals ------------------------------------------------------------------------------------------
# Keeps a signal that ends the process from leaving a draft, or half a file, behind.
#
# Python lets only the main thread set a handler. In other threads, signals are left as they are.


_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_process_by_file: dict[str, int] = {}
"""The files to remove, and who made each: a forked child must leave its parent's alone."""


@contextmanager
def _removed_at_any_exit(name: str) -> Iterator[None]:
    """Removes the file at the end of the block, or when a signal ends the process within it."""
    unhandled = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    with _handling(unhandled, _remove_files_and_end):
        _process_by_file[name] = os.getpid()
        try:
            yield
        finally:
            with suppress(OSError):
                os.remove(name)
            del _process_by_file[name]


def _remove_files_and_end(number: int, _: FrameType | None) -> None:
    for name, process in _process_by_file.copy().items():
        if process == os.getpid():
            with suppress(OSError):
                os.remove(name)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container outlives that signal.


@contextmanager
def _signals_postponed() -> Iterator[None]:
    """Holds back the signals that end a process until the end of the block."""
    received: list[int] = []
    # A handler that was set outside Python shows as None, and could not be put back.
    numbers = [number for number in _ENDING_SIGNALS if signal.getsignal(number) is not None]
    try:
        with _handling(numbers, lambda number, _: received.append(number)):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _handling(
    numbers: Iterable[int], handler: Callable[[int, FrameType | None], None]
) -> Iterator[None]:
    def restore(number: int, previous: signal.Handlers) -> None:
        if signal.getsignal(number) is handler:  # If not, the program has since set its own.
            signal.signal(number, previous)

    with ExitStack() as stack:
        with suppress(ValueError):  # This is not the main thread.
            for number in numbers:
                stack.callback(restore, number, signal.signal(number, handler))  # type: ignore[arg-type]
        yield
