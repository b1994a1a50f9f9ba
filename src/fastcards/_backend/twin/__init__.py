"""The pure-Python core: csrc file by file, with the same cards and status codes.

As in C, arguments are trusted, and a negative result is a status code.
"""

from .cardlist import *  # noqa: F403
from .deal import *  # noqa: F403
from .hand import *  # noqa: F403
from .rng import *  # noqa: F403
from .shuffle import *  # noqa: F403
from .threads import *  # noqa: F403
