"""Folds the look-alike characters that keyboards and word processors produce into plain ones."""

DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
"""For `str.translate`: hyphens, the figure, en and em dashes, the bar and the minus sign."""

SUIT_VARIANTS = dict(zip(map(ord, "♧♢♡❤♤"), "♣♦♥♥♠", strict=True))
"""For `str.translate`: the hollow suit symbols, and the emoji heart."""


def plain(text: str) -> str:
    """The text with full-width forms and typographic dashes as their plain equivalents."""
    from unicodedata import normalize  # Slow to import, and card text does not need it.

    return normalize("NFKC", text).translate(DASHES)
