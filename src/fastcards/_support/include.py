"""Where compilers find the files that the package ships for them."""

import os


def get_include() -> str:
    """The folder with fastcards_api.h for C, and fastcards_api.pxd for Cython."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    return os.path.join(package, "include")
