"""The one import of Matplotlib, which is an extra."""

from typing import Any


def pyplot() -> Any:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plots need Matplotlib: install fastcards[plot]") from error
    return pyplot
