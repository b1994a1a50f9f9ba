"""examples/spades_in_bulk.py in NumPy alone, with the same codes and masks."""

import numpy as np

PACK = np.array([1 << 16 * suit + rank for suit in range(4) for rank in range(2, 15)], np.uint64)
SPADES = np.uint64(0xFFFF << 48)
TURNS = np.arange(4)[:, None]
ONE = np.uint64(1)

# For the 13 bits of a suit, the ranks that it holds, lowest first, in a row of 16
_BITS = np.arange(2**13)[:, None] >> np.arange(16) & 1
RANKS_HELD = (np.argsort(1 - _BITS, kind="stable") + 2).astype(np.uint8).ravel()


def deal(games, generator):
    packs = generator.permuted(np.tile(PACK, (games, 1)), axis=1)
    return np.einsum("ghc->hg", packs.reshape(games, 4, 13), order="C")


def dice(sides, generator):
    return (generator.random(len(sides), np.float32) * sides).astype(np.uint8)


def choice(masks, generator):
    """Finds the card's half of the mask, then its suit, and then looks up its rank."""
    index = dice(np.bitwise_count(masks), generator)
    shift = np.zeros(len(masks), np.uint8)
    for width in (32, 16):
        below = np.bitwise_count(masks.astype(f"u{width // 8}"))
        is_above = (index >= below).view(np.uint8)
        index -= below * is_above
        step = is_above * np.uint8(width)
        masks = masks >> step
        shift += step
    return RANKS_HELD.take((masks & np.uint64(0x7FFC)).view(np.int64) << 2 | index) + shift


def play(games, seed):
    generator = np.random.default_rng(seed)
    hands = deal(games, generator)
    trick = np.empty((4, games), np.uint8)
    leader, tricks_won = np.zeros((2, games), np.uint8)
    played = np.zeros(games, np.uint64)
    for _ in range(13):
        for turn, hand in enumerate(hands):
            if turn == 0:
                others = hand & ~SPADES
                legal = np.where((played & SPADES != 0) | (others == 0), hand, others)
            else:
                if turn == 1:
                    suit_led = np.uint64(0xFFFF) << (trick[0] & 48)
                legal = hand & suit_led
                legal |= hand * (legal == 0)
            trick[turn] = choice(legal, generator)
            card = ONE << trick[turn]
            hand ^= card
            played |= card
        can_win = ((trick ^ trick[0]) < 16) | (trick >= 48)
        winner = ((trick * np.uint8(4) | TURNS.astype(np.uint8)) * can_win).max(axis=0) & 3
        leader = (leader + winner) & 3
        tricks_won += leader == 0
        hands = hands.take((winner + TURNS & 3) * games + np.arange(games))
    return [int(times) for times in np.bincount(tricks_won, minlength=14)]
