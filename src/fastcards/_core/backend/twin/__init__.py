"""The pure-Python core, with the same cards and status codes as the C core.

As in C, arguments are trusted, and a negative result is a status code.
"""

from .cardlist import *  # noqa: F403
from .common import *  # noqa: F403
from .dealing import *  # noqa: F403
from .hands import *  # noqa: F403
from .rng import *  # noqa: F403
