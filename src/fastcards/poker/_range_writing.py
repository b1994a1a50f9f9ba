"""Writes a range compactly, as text that reads back: "QQ+, A5s-A2s:0.5, AhKd"."""

from collections.abc import Iterator
from itertools import groupby

from .._backend.constants import RANK_MASK
from .._backend.poker_types import ACE, TWO
from .._cards.hand import hand_of
from .._text.notation import ASCII
from ._range_reading import Weights
from ._starting_hands import hands_of_kind, name_of_kind

_Kind = tuple[int, int, str]
_ALL_HANDS = 1_326


def write_weights(weights: Weights) -> str:
    if len(weights) == _ALL_HANDS and len(set(weights.values())) == 1:
        return _with_weight("random", max(weights.values()))
    return ", ".join(term for ladder in _ladders() for term in _terms(ladder, weights))


def name_of_hand(mask: int) -> str:
    """The higher card first, as in "AhKd"."""
    codes = sorted(hand_of(mask).codes(), key=lambda code: (code & RANK_MASK, code), reverse=True)
    return "".join(ASCII[code] for code in codes)


def _ladders() -> Iterator[list[_Kind]]:
    """The kinds that one term can span, best first: AA to 22, AKs to A2s, KQs to K2s..."""
    yield [(rank, rank, "") for rank in range(ACE, TWO - 1, -1)]
    for suitedness in "so":
        for high in range(ACE, TWO, -1):
            yield [(high, low, suitedness) for low in range(high - 1, TWO - 1, -1)]


def _terms(ladder: list[_Kind], weights: Weights) -> Iterator[str]:
    def shared_weight(kind: _Kind) -> float | None:
        found = {weights.get(hole) for hole in hands_of_kind(*kind)}
        return found.pop() if len(found) == 1 else None

    for weight, group in groupby(ladder, shared_weight):
        kinds = list(group)
        if weight is None:
            holes = [hole for kind in kinds for hole in reversed(hands_of_kind(*kind))]
            for hole in filter(weights.__contains__, holes):
                yield _with_weight(name_of_hand(hole), weights[hole])
            continue
        top, bottom = name_of_kind(*kinds[0]), name_of_kind(*kinds[-1])
        if top == bottom:
            yield _with_weight(top, weight)
        elif kinds[0] == ladder[0]:
            yield _with_weight(f"{bottom}+", weight)
        else:
            yield _with_weight(f"{top}-{bottom}", weight)


def _with_weight(term: str, weight: float) -> str:
    return term if weight == 1 else f"{term}:{weight!r}"
