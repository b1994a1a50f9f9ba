"""The text of a range, read and written."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from .._backend.constants import RANK_MASK, SUIT_SHIFTS
from .._backend.poker_types import ACE, HOLDEM, HOLE_CARDS, TWO, Game
from .._cards.hand import hand_of
from .._support.checks import check_length, short_repr
from .._support.errors import BadValueError, DuplicateError, ParseError, warn
from .._text import reading
from .._text.notation import ASCII, RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS
from .._text.vocabulary import plain
from ._starting_hands import best_hands, by_chen_points, hands_of_kind, name_of_kind
from ._table import check_in_deck, checked_hole_cards

# Reading a range ----------------------------------------------------------------------------------
# It has terms, their weights, and hands that it leaves out.


MAX_RANGE_TEXT = 100_000
"""Characters; enough for all 1,326 hands, each between two tags with long decimals."""
MAX_TERMS = 10_000

Weights = dict[int, float]
"""The weight of each hand of a range, by its mask. None is zero."""

_NUMBER = r"-?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"

# Spaces, commas, semicolons, quotes and brackets end a word. A space before "+" or "%", or on
# either side of "-", ":" or "@", does not. The 22 of "22(AA)" is a pair, and not a weight.
_TOKEN = re.compile(
    rf"""
      \[ (?P<open_tag> {_NUMBER} ) %? \] (?= [^\[]*+ \[/ )
    | \[/ (?P<close_tag> {_NUMBER} ) %? \]
    | (?! (?:10|[2-9]){{2}} \( ) (?P<group> {_NUMBER} %? ) \(
    | (?P<open> \( )
    | (?P<close> \) )
    | (?P<word> (?: !\ *+ | (?!!) )
        (?: [^\s,;"'‘’“”()\[\]{{}}\ufeff\u200b!+%:@-]++ | \ ?[+%] | \ ?[-:@]\ ? )++ )
    | (?P<stray> ! )
    """,
    re.VERBOSE,
)
# A number alone in brackets, on the line of the term before it. "[50]" may open a tag instead.
_BRACKETED = re.compile(
    rf"""
    [ \t"'’”]*+ (?! \[ {_NUMBER} %? \] [^\[]*+ \[/ )
    [(\[{{] \ *+ (?P<number> (?: [0-9]++,[0-9]++(?=\ ?%) | {_NUMBER} ) (?:\ ?%)? ) \ *+ [)\]}}]
    """,
    re.VERBOSE,
)
_TWO_RANKS = re.compile("(?:10|[2-9]){2}")
_ON_ONE_LINE = re.compile(r"""[ \t"'‘’“”()\[\]{}]*+""")
# The colon of "(S:32)" follows a suit's label, and starts no weight.
_WEIGHTED = re.compile(
    rf"(?P<term>[^:@]{{2,}}?)(?<!\W[cdhsCDHS]) ?(?P<sign>[:@]) ?(?P<number>{_NUMBER} ?%?)"
)
_DECIMAL_COMMA = re.compile(r",[0-9]++(?![^\s,;)\]])")
_HANDS_WITHOUT_COMMAS = re.compile(r"(?:(?:10|\w)[cdhs♣♦♥♠] *+){3,}+", re.IGNORECASE)


def read_weights(text: str, game: Game = HOLDEM) -> Weights:
    """The hands of a range, or the one hand that the text spells out, as "ace of spades, Kd"."""
    check_length(text, MAX_RANGE_TEXT)
    folded = plain(text)
    if _HANDS_WITHOUT_COMMAS.fullmatch(folded):  # "AhKh QsQd" may be meant as an Omaha hand.
        return {checked_hole_cards(text, game): 1.0}
    try:
        return _Reader(folded, game).read()
    except ParseError as error:
        # Cards may have dashes between them, but "AsKs-AhTh" is a faulty term and not four cards.
        count = _card_count(text)
        if count is None or ("-" in error.token and count != HOLE_CARDS):
            raise
    return {checked_hole_cards(text, game): 1.0}


def _card_count(text: str) -> int | None:
    """How many cards the text lists, or None if it is not a list of cards."""
    try:
        return len(reading.parse(text))
    except ParseError:
        return None


class _Reader:
    """Goes through the text once. A hand that is named twice keeps its last weight."""

    def __init__(self, text: str, game: Game) -> None:
        self.text = text
        self.game = game
        self.weights: Weights = {}
        self.excluded: set[int] = set()
        self.includes_any = False
        self.has_zeros = False
        # The "[50]" or "0.5(" that is open, its weight, and the plain parentheses open within it
        self.opening: re.Match[str] | None = None
        self.group_weight = 1.0
        self.depth = 0
        self.at = 0
        self.unweighted: list[re.Match[str]] = []
        self.doubts: list[str] = []  # Warnings about terms that may have been meant as weights

    def read(self) -> Weights:
        for count, token in enumerate(iter(self._next_token, None)):
            if count >= MAX_TERMS and token.lastgroup == "word":
                raise ParseError(f"a range has at most {MAX_TERMS:,} terms")
            try:
                self._take(token)
            except BadTermError as error:
                raise error.located(token[0], token.start()) from None
        if self.opening:
            raise BadTermError("it is never closed").located(self.opening[0], self.opening.start())
        if doubts := self.doubts or self._doubts_about_shares():
            warn(doubts[0])
        if self.excluded and not self.includes_any:
            self.weights = dict.fromkeys(hands_of_term("random", self.game), 1.0)
        for hole in self.excluded:
            self.weights.pop(hole, None)
        if self.has_zeros:
            return {hole: weight for hole, weight in self.weights.items() if weight}
        return self.weights

    def _next_token(self) -> re.Match[str] | None:
        if token := _TOKEN.search(self.text, self.at):
            self.at = token.end()
        return token

    def _take(self, token: re.Match[str]) -> None:
        if token.lastgroup in ("close", "close_tag"):
            after = _BRACKETED.match(self.text, token.end())
            if after and after["number"].endswith("%"):
                raise BadTermError("put the weight of several terms first, as in 50%(AA, KK)")
        match token.lastgroup:
            case "word":
                self._take_word(token)
            case "open_tag":
                self._open(token, _weight(token["open_tag"], token, is_percentage=True))
            case "group":
                self._open(token, _weight(token["group"], token, is_percentage=False))
            case "close_tag":
                opened = self.opening["open_tag"] if self.opening else None
                if opened is None or float(opened) != float(token["close_tag"]):
                    raise BadTermError("it closes no tag of the same weight")
                self.opening, self.group_weight = None, 1.0
            case "open":
                self.depth += 1
            case "close" if self.depth:
                self.depth -= 1
            case "close" if self.opening and self.opening["group"]:
                self.opening, self.group_weight = None, 1.0
            case "stray":
                raise BadTermError("put ! before each term to leave out, as in !KK")

    def _open(self, token: re.Match[str], weight: float) -> None:
        if self.opening:
            raise BadTermError(f"it is within {short_repr(self.opening[0])}, which has a weight")
        self.opening, self.group_weight, self.depth = token, weight, 0

    def _take_word(self, token: re.Match[str]) -> None:
        term, weight = token[0], self.group_weight
        weighted = _WEIGHTED.fullmatch(term) if ":" in term or "@" in term else None
        bracketed = self._take_bracketed_weight(token)
        if term.startswith("!"):
            if weighted or bracketed:
                raise BadTermError("hands that are left out take no weight")
            self.excluded.update(hands_of_term(term[1:].lstrip(), HOLDEM))
            return
        if (weighted or bracketed) and self.opening:
            raise BadTermError(f"it has a weight, and so has {short_repr(self.opening[0])}")
        if weighted and bracketed:
            raise BadTermError("it has two weights")
        if bracketed:
            weight = _weight(bracketed, token, is_percentage=False)
        elif weighted:
            if weighted["number"] == "0" and _DECIMAL_COMMA.match(self.text, token.end()):
                raise BadTermError("write a decimal with a point, or put a space after the comma")
            term = weighted["term"]
            weight = _weight(weighted["number"], token, is_percentage=weighted["sign"] == "@")
        elif not self.opening:
            self.unweighted.append(token)
        self.includes_any = True
        self.has_zeros |= not weight
        weights = self.weights
        for hole in hands_of_term(term, self.game):
            weights[hole] = weight

    def _take_bracketed_weight(self, term: re.Match[str]) -> str | None:
        """The number of "AA (50%)" or "AA[0.5]", if one follows the term."""
        bracketed = _BRACKETED.match(self.text, term.end())
        if not bracketed:
            return None
        number = bracketed["number"]
        if _TWO_RANKS.fullmatch(number):
            self.doubts.append(_doubt(number, "two ranks", f"{term[0]}:{number}%"))
            return None
        if "," in number:
            raise BadTermError("write the decimal of its weight with a point")
        self.at = bracketed.end()
        return number

    def _doubts_about_shares(self) -> list[str]:
        """A share of all hands looks like a weight if no comma parts it from a term.

        So does each of several shares, as in "AA,50%,KK,25%", since the largest holds the others.
        """
        shares = [token for token in self.unweighted if _PERCENTAGE.fullmatch(token[0])]
        doubts = []
        for first, second in pairwise(self.unweighted if shares else ()):
            share, term = (first, second) if _PERCENTAGE.fullmatch(first[0]) else (second, first)
            if not _PERCENTAGE.fullmatch(share[0]) or _PERCENTAGE.fullmatch(term[0]):
                continue
            if len(shares) > 1 or _ON_ONE_LINE.fullmatch(self.text, first.end(), second.start()):
                meaning = f"the best {share[0]} of all hands"
                doubts.append(_doubt(share[0], meaning, f"{term[0]}:{share[0]}"))
        return doubts


def _doubt(word: str, meaning: str, as_a_weight: str) -> str:
    return (
        f"{short_repr(word)} in a range is read as {meaning}. For a weight, write {as_a_weight}; "
        "otherwise put a comma between the terms"
    )


def _weight(number: str, token: re.Match[str], *, is_percentage: bool) -> float:
    weight = float(number.removesuffix("%"))
    if is_percentage or number.endswith("%"):
        # Without rounding, 33.3 / 100 would not equal 0.333.
        weight, bounds = float(f"{weight / 100:.15g}"), "0 to 100 percent"
    else:
        bounds = "0 to 1; write a percentage as in AA@50"
    if not 0 <= weight <= 1:
        where = f"{short_repr(token[0])} at column {token.start() + 1}"
        raise BadValueError(f"the weight of {where} must be from {bounds}")
    return weight


# Reading one term ---------------------------------------------------------------------------------
# The hands that one term of a range stands for, such as "QQ+", "AsKs-AsTs", "Ax" or "15%".


_RANK = "[2-9tjqka]"
_KIND = f"{_RANK}{_RANK}[so]?"
_HAND = f"{_RANK}[cdhs]{_RANK}[cdhs]"
_RUN = re.compile(f"(?P<start>{_KIND}|{_HAND})(?:(?P<plus>[+])|-(?P<end>{_KIND}|{_HAND}))?")
_ANY_KICKER = re.compile(f"(?P<rank>{_RANK})x(?P<suitedness>[so]?)(?P<plus>[+]?)")
_PERCENTAGE = re.compile(r"([0-9]++\.?+[0-9]*+|\.[0-9]++) ?%")

_RANKS = {RANK_LETTERS[rank].lower(): rank for rank in range(TWO, ACE + 1)}
_SHIFTS = dict(zip(SUIT_LETTERS, SUIT_SHIFTS, strict=True))
_EMOJI_SELECTOR = "\ufe0f"
_SYMBOLS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS, _EMOJI_SELECTOR)


class BadTermError(Exception):
    """Says why a term cannot be read. The reader of the whole text adds where it is."""

    def located(self, word: str, position: int) -> ParseError:
        message = f"cannot read {short_repr(word)} at column {position + 1} of a range: {self}"
        return ParseError(message, word, position)


def hands_of_term(term: str, game: Game) -> Sequence[int]:
    """The masks of a term. An open one, such as "22+", gives those that the game's deck has."""
    spelling = term.lower().replace(" ", "").replace("10", "t")
    if not spelling.isascii():
        spelling = spelling.translate(_SYMBOLS_AS_LETTERS)

    hands: Sequence[int]
    if run := _RUN.fullmatch(spelling):
        hands = _hands_of_run(run)
        if not run["plus"] and game is not HOLDEM:
            for hole in hands:
                check_in_deck(hole, game)
    elif any_kicker := _ANY_KICKER.fullmatch(spelling):
        hands = _hands_with_any_kicker(any_kicker)
    elif spelling in ("random", "xx"):
        hands = best_hands(100, game.deck, by_chen_points())
    elif percentage := _PERCENTAGE.fullmatch(term):
        if float(percentage[1]) > 100:
            raise BadTermError("a share of all hands is from 0% to 100%")
        hands = best_hands(float(percentage[1]), game.deck, by_chen_points())
    else:
        hands = [_spelled_out_hand(term, game)]
    return hands if game is HOLDEM else [hole for hole in hands if not hole & ~game.deck]


def _spelled_out_hand(term: str, game: Game) -> int:
    """Two cards, in any other way that cards may be written."""
    try:
        return checked_hole_cards(term, game)
    except (ParseError, BadValueError):
        raise BadTermError(
            "write terms like QQ+, AKs, A5s-A2s, 22-55, KQo, AhKh, Ax, 15% or AA:0.5"
        ) from None


def _hands_of_run(run: re.Match[str]) -> Sequence[int]:
    """One kind or hand, or all from there upwards, or all from there to another."""
    high, low, suits = _ranks_and_suits(run["start"])
    if run["plus"]:
        # QQ+ runs up to AA, and KTo+ up to KQo.
        other_end = (ACE, ACE) if high == low else (high, high - 1)
    elif run["end"]:
        end_high, end_low, end_suits = _ranks_and_suits(run["end"])
        if end_suits != suits:
            raise BadTermError("both ends must be suited, or offsuit, or neither, or of like suits")
        other_end = end_high, end_low
    else:
        other_end = high, low
    return _hands_between(*sorted([(high, low), other_end]), suits=suits)


@lru_cache(maxsize=1024)
def _hands_between(bottom: tuple[int, int], top: tuple[int, int], *, suits: str) -> Sequence[int]:
    """In ascending order, which makes a whole range quick to sort."""
    hands: list[int] = []
    for high, low in _ranks_between(bottom, top):
        if len(suits) == 2:
            hands.append(1 << (_SHIFTS[suits[0]] + high) | 1 << (_SHIFTS[suits[1]] + low))
        else:
            hands += hands_of_kind(high, low, suits)
    return tuple(sorted(hands))


def _ranks_and_suits(end: str) -> tuple[int, int, str]:
    """The high rank, the low rank, and either "s", "o", "" or the two cards' suit letters."""
    if len(end) == len("ahkh"):
        (low, low_suit), (high, high_suit) = sorted(
            [(_RANKS[end[0]], end[1]), (_RANKS[end[2]], end[3])]
        )
        if (high, high_suit) == (low, low_suit):
            raise DuplicateError(f"{RANK_LETTERS[high]}{high_suit} is given twice")
        return high, low, high_suit + low_suit
    low, high = sorted([_RANKS[end[0]], _RANKS[end[1]]])
    suitedness = end[2:]
    if high == low and suitedness:
        raise BadTermError("a pair is neither suited nor offsuit")
    return high, low, suitedness


def _ranks_between(bottom: tuple[int, int], top: tuple[int, int]) -> list[tuple[int, int]]:
    """The (high, low) ranks from one end of a term to the other."""
    bottom_high, bottom_low = bottom
    top_high, top_low = top
    gap = bottom_high - bottom_low
    if top_high - top_low == gap:  # as in 22-55 and 76s-T9s
        return [(high, high - gap) for high in range(bottom_high, top_high + 1)]
    if top_high == bottom_high and top_low < top_high:  # as in A2s-A5s
        return [(top_high, kicker) for kicker in range(bottom_low, top_low + 1)]
    raise BadTermError("the ends must share their first rank, or the gap between their ranks")


def _hands_with_any_kicker(term: re.Match[str]) -> list[int]:
    """Kx is a king with any lower card, and Kx+ is Kx and Ax."""
    lowest = _RANKS[term["rank"]]
    highest = ACE if term["plus"] else lowest
    if highest == TWO:
        raise BadTermError("x stands for a lower card, and none is lower than a two")
    hands: list[int] = []
    for high in range(lowest, highest + 1):
        for low in range(TWO, high):
            hands += hands_of_kind(high, low, term["suitedness"])
    return hands


# Writing ------------------------------------------------------------------------------------------
# Writes a range compactly, as text that reads back: "QQ+, A5s-A2s:0.5, AhKd".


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
