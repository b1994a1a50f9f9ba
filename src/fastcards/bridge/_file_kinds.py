"""Guesses what a file is, to explain why it cannot be read."""

import re

SAMPLE_LENGTH = 4096
"""How many characters from the start of a file are enough for a guess."""

# The first that fits is taken. A web page comes first, since it may quote any of the others.
_SIGNS = {
    "an HTML page": r"(?i)<(?:!doctype html|html|head|body|table|div|pre)\b",
    "an XML file": r"\A\s*<\?xml",
    "a PDF file": r"\A%PDF-",
    "an RTF document": r"\A\{\\rtf",
    "a chess game in PGN": r'(?m)^\[White "',
    "a LIN file, from Bridge Base": r"(?i)\b(?:md|qx|vg|pn|mb)\|",
    "a Duplimate (DUP or BRI) file": r"\A\d{78}",  # Three hands, at two digits a card
    "a DLM file, for a dealing machine": r"(?im)^\[Document\]",
    "an RBN file": r"(?m)^% ?RBN|^H [NESW]:",
    "a JSON file": r'\A\s*(?:\[\s*)*(?:\{\s*)?"',
    "a script for the dealer program": (
        r"(?m)^[ \t]*(?:(?:generate|produce)\s+\d|predeal\s)|\b(?:hcp|shape)\s*\(\s*[nesw]"
    ),
    "a list of bare deals, each of which Deal.from_pbn reads": r"(?im)^[ \t]*[NESW]:\S*\.",
}


def guess_kind(sample: str) -> str | None:
    """The kind of file that starts with `sample`, as words for a message, if it is a known one."""
    for kind, sign in _SIGNS.items():
        if re.search(sign, sample):
            return kind
    return None
