"""Warnings about input that is legal, but probably not what was meant."""

import sys
import warnings
from types import FrameType

from .public import PACKAGE


def warn(message: str) -> None:
    """Gives a UserWarning, placed at the nearest caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == PACKAGE:
        frame = frame.f_back
        level += 1
    warnings.warn(message, UserWarning, stacklevel=level)
