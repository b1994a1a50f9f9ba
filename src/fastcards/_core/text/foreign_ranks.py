"""Finds a rank of another language that would pass for a suit's letter.

D is the German and French queen, and H the Dutch king. Their other letters, B, V and R, mean
nothing in card text, so they are refused anyway. Each search gives the letter's place, or None.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .holdings import Holding, read_unlabelled
from .notation import SUIT_SYMBOLS
from .vocabulary import END, RANK, SUIT_WORD

ADVICE = "ranks are A K Q J T and 9 to 2; to name suits, write as in S:AK H:Q"

_LETTERS = ("d", "h")
_CARD = re.compile(rf"[cdhs]{RANK}{END}")
# Ranks are written from high to low, so no other foreign rank follows two of ours.
_ACE_KING_QUEEN = re.compile(rf"(?:[{SUIT_SYMBOLS}:]|{SUIT_WORD})[ ]*+a[ ]++k[ ]++d{END}(?![ ]*+:)")
_TOUCHING_RANKS = re.compile(rf"{RANK}{RANK}")
_EVERY_SUIT_IN_ORDER = re.compile("(?:shdc)*+(?:s|sh|shd)?")
_SOME_SUITS_IN_ORDER = re.compile("(?:shdc)++|s?h?d?c?")


def is_english(folded: str) -> bool:
    """Whether the text has a letter that those languages' ranks lack."""
    return "q" in folded or "j" in folded


def in_unlabelled_hand(folded: str) -> int | None:
    """As in "D52 K43 876 T982", which would otherwise be all diamonds."""
    for letter in _LETTERS:
        if letter in folded and read_unlabelled(folded.replace(letter, "q")):
            return folded.index(letter)
    return None


def after_ace_and_king(folded: str) -> int | None:
    """As in "♠A K D", which would otherwise end with the king of diamonds."""
    found = _ACE_KING_QUEEN.search(folded)
    return found.end() - 1 if found else None


def among_marked_ranks(folded: str, before: Holding, holding: Holding) -> int | None:
    """Among ranks that a symbol, a name or "S:" began, a bare letter starts no suit."""
    if before.is_bare or not holding.is_bare:
        return None
    joint = _joint(folded, before, holding)
    if joint not in ("", " ", "-", ","):
        return None
    if joint and not before.is_blank:
        is_a_card = _CARD.match(folded, holding.start)  # "♠AK H7"
        ends_a_card = holding.is_blank and joint == " " and len(before.codes) > 1  # "♠ A 7 H"
        if is_a_card or ends_a_card or is_english(folded[holding.start : holding.end]):
            return None
    return holding.start


def among_bare_labels(folded: str, holdings: Sequence[Holding]) -> int | None:
    """Where letters alone label the suits, one that is not written as the other labels are."""
    first = holdings[0]
    if first.is_blank and _may_be_a_rank(first):
        return first.start  # "Dh 5s"
    # The space after a blank holding may be the one that follows every label.
    joints = {
        holding.start: _joint(folded, before, holding)
        for before, holding in pairwise(holdings)
        if not (before.is_blank and first.has_gap)
    }
    sure_labels = (holding for holding in holdings if not _may_be_a_rank(holding))
    sure_joints = {None} | {joints.get(holding.start) for holding in sure_labels}
    joints_differ = len(set(joints.values())) > 1
    counts = Counter(holding.label for holding in holdings)
    is_one_hand = counts["s"] <= 1 and counts["c"] <= 1
    for before, holding in _placed_as_ranks(folded, holdings):
        repeats_a_suit = is_one_hand and counts[holding.label] > 1  # "SAD5HK4D87"
        joint = joints.get(holding.start)
        is_joined_otherwise = joints_differ and joint not in sure_joints  # "SAD5 HK4"
        is_spaced_otherwise = holding.codes and before.codes and holding.has_gap != before.has_gap
        if repeats_a_suit or is_joined_otherwise or is_spaced_otherwise:
            return holding.start
    return None


def out_of_order(folded: str, holdings: Sequence[Holding]) -> int | None:
    """As in "SA5CKD8", which would otherwise be a hand with its suits in an unusual order."""
    labels = "".join(holding.label for holding in holdings)
    has_blanks = any(holding.is_blank for holding in holdings)
    if (_EVERY_SUIT_IN_ORDER if has_blanks else _SOME_SUITS_IN_ORDER).fullmatch(labels):
        return None
    return next((holding.start for _, holding in _placed_as_ranks(folded, holdings)), None)


def _may_be_a_rank(holding: Holding) -> bool:
    return holding.is_bare and holding.label in _LETTERS


def _placed_as_ranks(folded: str, holdings: Sequence[Holding]) -> Iterator[tuple[Holding, Holding]]:
    """Each holding whose letter could be a rank of the one before it, after that one."""
    if all(len(holding.codes) == 1 for holding in holdings):
        return  # These are cards with their suits first, which come in any order.
    ranks_are_spaced = not _TOUCHING_RANKS.search(folded)
    for before, holding in pairwise(holdings):
        follows_a_dash = not (before.codes or before.is_blank)
        if follows_a_dash or not before.is_bare or not _may_be_a_rank(holding):
            continue
        joint = _joint(folded, before, holding)
        stands_alone = not folded[holding.start + 1 : holding.start + 2].isalnum()
        fits_the_spacing = before.is_blank or (ranks_are_spaced and stands_alone)
        if not joint or (joint in (" ", "-") and fits_the_spacing):
            yield before, holding


def _joint(folded: str, before: Holding, holding: Holding) -> str:
    """What lies between two holdings: nothing, a space, or other marks without their spaces."""
    between = folded[before.end : holding.start]
    is_apart = between or folded[holding.start - 1] == " "  # A blank holding takes its spaces.
    return between.strip(" ") or (" " if is_apart else "")
