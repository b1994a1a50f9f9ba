"""The path by which pickles from release 1.0 find the PBN functions."""

from ._pbn_reader import read_pbn
from ._pbn_writer import boards, write_pbn

__all__ = ["boards", "read_pbn", "write_pbn"]
