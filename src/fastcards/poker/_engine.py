"""The poker functions of the backend in use. Type checkers see the twin's, which document them."""

from typing import TYPE_CHECKING

from .. import _backend

if TYPE_CHECKING:
    from .._backend.twin import poker as engine
else:
    engine = _backend.load("poker")

__all__ = ["engine"]
