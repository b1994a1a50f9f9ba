"""A kernel that C refuses to run is an error, and never an unwritten result."""

import pytest

import fastcards as fc
from fastcards import bulk, poker
from fastcards._core import backend as _backend

pytestmark = [pytest.mark.native, pytest.mark.once]

KERNEL_CALLS = {
    "shuffles": lambda: bulk.shuffles(3),
    "deals": lambda: bulk.deals(3),
    "dealer": lambda: fc.Dealer([fc.Seat(13, points=(15, 17))]).deals(3),
    "values": lambda: poker.evaluate_many([fc.Hand("AhKhQhJhTh")]),
    "enumeration": lambda: poker.equity(["AhKh", "QsQd"]),
    "sampling": lambda: poker.equity(["TT+", "AK"], trials=10),
    "a new generator": lambda: fc.Rng(1),
}


@pytest.mark.parametrize("kernel", KERNEL_CALLS)
def test_a_backend_that_cannot_run_is_an_error(kernel, monkeypatch):
    listed = _backend.native.common.list_backends()
    unsupported = [entry.number for entry in listed if not entry.supported]
    for number in [*unsupported, len(listed), -1]:
        monkeypatch.setattr(_backend.native.common, "backend", number)
        with pytest.raises(SystemError, match=f"backend number {number} cannot run"):
            KERNEL_CALLS[kernel]()
