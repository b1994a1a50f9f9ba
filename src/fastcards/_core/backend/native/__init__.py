"""The C core, through cffi. The twin has the same files and functions, and documents them."""

from .cardlist import *  # noqa: F403
from .dealing import *  # noqa: F403
from .hands import *  # noqa: F403
from .rng import *  # noqa: F403
