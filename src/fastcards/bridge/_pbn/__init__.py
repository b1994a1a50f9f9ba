"""PBN, the Portable Bridge Notation."""

from importlib import import_module


def __getattr__(name: str) -> object:
    """The pickles of release 1.0 look for these two functions here."""
    if name not in ("read_pbn", "write_pbn"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("..", __name__), name)
