"""examples/hearts_environment.py with NumPy alone in place of each of fastcards' array calls."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from programs import example

SUIT = np.uint64(0xFFFF)
HEARTS, QUEEN_OF_SPADES = SUIT << np.uint64(32), np.uint64(1 << 60)


def one_hot(masks: np.ndarray) -> np.ndarray:
    return np.unpackbits(masks[..., None].view(np.uint8), axis=-1, bitorder="little")


def from_one_hot(rows: np.ndarray) -> np.ndarray:
    return np.packbits(rows, bitorder="little").view(np.uint64)


def to_codes(single_cards: np.ndarray) -> np.ndarray:
    return np.bitwise_count(single_cards - np.uint64(1))[:, None]


def playable_many(hands: np.ndarray, led: np.ndarray) -> np.ndarray:
    following = hands & SUIT << (led & 48)
    return np.where(following, following, hands)


def winner_many(tricks: np.ndarray) -> np.ndarray:
    return (tricks * ((tricks ^ tricks[:, :1]) < 16)).argmax(axis=1)


def total(masks: np.ndarray) -> np.ndarray:
    return np.bitwise_count(masks & HEARTS) + 13 * np.bitwise_count(masks & QUEEN_OF_SPADES)


def replay(games: int, *, numpy_alone: bool) -> Callable[[], np.ndarray]:
    """A function that steps some games, and gives their scores. Deals and actions are ready."""
    names = example("hearts_environment")
    rng = names["fc"].Rng(1)
    deals, actions = names["bulk"].deals(games, rng=rng), []
    hearts = names["Hearts"](deals)
    while not hearts.is_over:
        actions.append(names["random_actions"](hearts.observe()[1], rng))
        hearts.step(actions[-1])
    if numpy_alone:
        calls = SimpleNamespace(**globals(), count=np.bitwise_count)
        names["play"].__globals__.update(bulk=calls, ORDER=calls, PENALTIES=calls)

    def run() -> Any:
        hearts = names["Hearts"](deals)
        for action in actions:
            hearts.observe()
            hearts.step(action)
        return hearts.scores()

    return run
