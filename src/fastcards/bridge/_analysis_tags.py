"""Double-dummy analysis as PBN tags hold it: the tricks for each declarer and strain, and par.

OptimumResultTable is section 5.7 of PBN 2.1. OptimumScore, ParContract and DoubleDummyTricks are
spelled as in BridgeComposer's files.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

Tricks = dict[tuple[str, str], int]
"""Declarer's tricks, by a seat's letter and a strain. Any may be missing."""

DECLARERS = "NSEW"
STRAINS_DOWNWARDS = ("NT", "S", "H", "D", "C")
_CONTRACTS = list(product(DECLARERS, STRAINS_DOWNWARDS))
_COLUMNS = r"Declarer;Denomination\2R;Result\2R"
_HEX_TRICKS = re.compile("[0-9A-D]{20}")
_COMMENT_OR_QUOTE = re.compile(r'\{[^}]*\}?|;.*|"')
_TRICK_COUNTS = {str(count): count for count in range(14)}
_STRAIN_NAMES = {"N": "NT", **{strain: strain for strain in STRAINS_DOWNWARDS}}


def result_table(tricks: Tricks) -> str:
    """The text of an OptimumResultTable tag."""
    rows = [
        f"{seat} {strain:>2} {tricks[seat, strain]:>2}"
        for seat, strain in _CONTRACTS
        if (seat, strain) in tricks
    ]
    return "\n".join([_COLUMNS, *rows])


def par_tags(score: int, contracts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From North-South's score, and pairs such as ("N", "4S+1"). The score becomes declarer's."""
    declarers_of: dict[str, set[str]] = {}
    for declarer, result in contracts:
        declarers_of.setdefault(result, set()).add(declarer)
    results = [
        "".join(sorted(declarers, key=DECLARERS.index)) + " " + result
        for result, declarers in declarers_of.items()
    ]
    is_east_west = bool(results) and results[0][0] in "EW"
    return {
        "OptimumScore": f"EW {-score}" if is_east_west else f"NS {score}",
        "ParContract": "; ".join(results) or "Pass",
    }


def tag_text(tags: Mapping[str, str], name: str) -> str:
    """The tag of this name in any letter case, or "" if it is missing or marked as unknown."""
    value = next((text for key, text in tags.items() if key.lower() == name.lower()), "")
    return "" if value == "?" else value


def tricks_in(tags: Mapping[str, str]) -> Tricks:
    """What a board's tags say of the tricks. A row that cannot be read says nothing."""
    tricks: Tricks = {}
    if _HEX_TRICKS.fullmatch(digits := tag_text(tags, "DoubleDummyTricks").upper()):
        tricks = {key: int(digit, 16) for key, digit in zip(_CONTRACTS, digits, strict=True)}
    header, _, section = tag_text(tags, "OptimumResultTable").upper().partition("\n")
    # A column's name may have a sign of sorting before it, and a width after.
    columns = [column.partition("\\")[0].strip(" +-") for column in header.strip().split(";")]
    for row in _rows(section, len(columns)):
        cells = dict(zip(columns, row, strict=False))
        strain = _STRAIN_NAMES.get(cells.get("DENOMINATION", ""), "")
        key, count = (cells.get("DECLARER", ""), strain), cells.get("RESULT", "")
        if key in _CONTRACTS and count in _TRICK_COUNTS:
            tricks[key] = _TRICK_COUNTS[count]
    return tricks


def _rows(section: str, width: int) -> Iterator[list[str]]:
    """Line ends mean nothing in a table. But if a cell is missing, each line starts a row."""
    text = _COMMENT_OR_QUOTE.sub(" ", section)
    for line in text.split("\n") if len(text.split()) % width else [text]:
        cells = line.split()
        for start in range(0, len(cells), width):
            yield cells[start : start + width]
