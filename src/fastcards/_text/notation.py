"""How each card code is written."""

from collections.abc import Callable

from .._support.errors import BadValueError

BLACK_JOKER, RED_JOKER = 63, 47

RANK_LETTERS = "YL23456789TJQKAZ"
RANK_NAMES = (
    *("low joker", "low ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king", "ace", "high joker"),
)
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def _table(write: Callable[[int, int], str], black_joker: str, red_joker: str) -> tuple[str, ...]:
    jokers = {BLACK_JOKER: black_joker, RED_JOKER: red_joker}
    return tuple(jokers.get(code) or write(code & 15, code >> 4) for code in range(64))


def _symbol(rank: int, suit: int) -> str:
    return RANK_LETTERS[rank].replace("T", "10") + SUIT_SYMBOLS[suit]


def _glyph(rank: int, suit: int) -> str:
    """Unicode has spades first, aces low and a knight after the jack; it lacks our extra cards."""
    if not 2 <= rank <= 14:
        return _symbol(rank, suit)
    return chr(0x1F0D0 - 16 * suit + (1 if rank == 14 else rank + (rank > 11)))


ASCII = _table(lambda rank, suit: RANK_LETTERS[rank] + SUIT_LETTERS[suit], "JK", "JR")
SYMBOLS = _table(_symbol, "JK", "JR")
GLYPHS = _table(_glyph, "\U0001f0cf", "\U0001f0bf")
NAMES = _table(
    lambda rank, suit: f"{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}", "black joker", "red joker"
)

_STYLES = {"ascii": ASCII, "symbol": SYMBOLS, "unicode": GLYPHS, "name": NAMES}


def write(codes: bytes, spec: str = "") -> str:
    """The cards under a format spec: any of `str`'s, then the name of a style."""
    style = next((name for name in _STYLES if spec.endswith(name)), "")
    table = _STYLES.get(style, ASCII)
    text = (", " if table is NAMES else " ").join([table[code] for code in codes])
    try:
        return format(text, spec.removesuffix(style))
    except ValueError:
        raise BadValueError(f"bad format {spec!r}; the styles are {', '.join(_STYLES)}") from None


def html(codes: bytes) -> str:
    """The cards as small coloured tiles, for notebooks."""
    return " ".join(
        f'<span title="{NAMES[code]}" style="color:{"#c00" if code >> 4 in (1, 2) else "#000"};'
        'background:#fff;border:1px solid #aaa;border-radius:3px;padding:0 3px">'
        f"{SYMBOLS[code]}</span>"
        for code in codes
    )
