"""The capsule with the table of C functions that include/fastcards_api.h describes.

Other people's compiled extensions look for `fastcards._c_api.table`, so that name cannot change.
"""

from ._core.backend import why_no_c_core

if cause := why_no_c_core():
    raise ImportError(f"compiled code needs the C core of fastcards, but {cause}")

from ._core.backend.native.common import shortcuts

table = shortcuts.make_api_capsule()
