"""The step of a filter that gives each waiting row its deal."""

import numpy as np

from fastcards._dealer.backend import dealer_core


def test_each_row_takes_the_first_of_its_own_series_that_passed():
    passed = np.array([[0, 1, 1], [0, 0, 0], [1, 0, 1], [0, 0, 0], [0, 0, 1]], bool).ravel()
    candidates = np.arange(100, 130, dtype=np.uint64).reshape(15, 2)
    waiting = np.array([0, 1, 3, 4, 5], np.uint64)
    deals, attempts = np.zeros((6, 2), np.uint64), np.array([0, 0, 7, 0, 0, 0], np.int64)
    left = dealer_core.take_first_fits(candidates, passed, 10, waiting, deals, attempts)
    assert waiting[:left].tolist() == [1, 4]
    assert attempts.tolist() == [12, 0, 7, 11, 0, 13]
    assert deals.tolist() == [[102, 103], [0, 0], [0, 0], [112, 113], [0, 0], [128, 129]]
