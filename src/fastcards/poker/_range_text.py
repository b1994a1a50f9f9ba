"""The text of a range, read and written."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from .._core.backend.constants import RANK_MASK, SUIT_SHIFTS
from .._core.cards.hand import hand_of
from .._core.support.checks import check_length, short_repr
from .._core.support.errors import BadValueError, DuplicateError, ParseError
from .._core.text import reading
from .._core.text.notation import ASCII, RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS
from .._core.text.vocabulary import plain
from ._backend.records import ACE, HOLDEM, HOLE_CARDS, OMAHA, SHORT_DECK, TWO, Game
from ._omaha_patterns import CARD, CARDS_IN_PATTERN, read_pattern, widest_patterns
from ._starting_hands import ALL_HANDS, best_hands, hands_of_kind, name_of_kind
from ._table import check_in_deck, checked_hole_cards

# Reading a range ----------------------------------------------------------------------------------
# It has terms, their weights, and hands that it leaves out.


MAX_RANGE_TEXT = 100_000
"""Characters; enough for all 1,326 hands, each between two tags with long decimals."""
MAX_TERMS = 10_000
MAX_OMAHA_TEXT = 10_000_000
MAX_OMAHA_TERMS = 300_000
"""Enough to list all 270,725 hands of four cards."""
MAX_HANDS = 3_000_000
"""For Omaha. A hand counts each time that it is named, or passed over for its suits."""

Weights = dict[int, float]
"""The weight of each hand of a range, by its mask. Text may give a hand the weight 0."""

_NUMBER = r"-?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"

_TWO_RANKS = "(?:10|[2-9]){2}"
_END_OF_WORD = r"""(?! [^\s,;"'’”)\]}!] )"""

# Spaces, commas, semicolons, quotes and brackets end a word. A space before "+" or "%", or on
# either side of "-", ":" or "@", does not. The 22 of "22(AA)" is a pair, and not a weight.
# A heading is the "50:" of Power-Equilab's "{100:QQ+,50:JJ}". Hands follow it, and not a weight.
_TOKEN = re.compile(
    rf"""
      \[ (?P<open_tag> {_NUMBER} %? ) \] (?= [^\[]*+ \[/ )
    | \[/ (?P<close_tag> {_NUMBER} ) %? \]
    | (?! (?: {_TWO_RANKS} ){{1,2}} \( ) (?P<group> {_NUMBER} %? ) \(
    | (?P<brace> \{{ \s*+ )? (?P<heading> {_NUMBER} %? ) \ ?:\s*+
        (?= (?! {_NUMBER} (?![\w+-]) ) \w | {_TWO_RANKS} (?! [0-9.] | \ ?% ) )
    | (?P<open> \( )
    | (?P<close> \) )
    | (?P<close_brace> \}} )
    | (?P<word> (?: !\ *+ | (?!!) )
        (?: [^\s,;"'‘’“”()\[\]{{}}\ufeff\u200b!+%:@-]++ | \ ?[+%] | \ ?[-:@]\ ? )++ )
    | (?P<stray> ! )
    """,
    re.VERBOSE,
)
_PERCENT = rf"(?: [0-9]++,[0-9]++ | {_NUMBER} ) \ ?%"
_FRACTION = rf"(?= [0-9]\. | [01] (?![0-9]) ) {_NUMBER}"
# A weight that stands apart from the term before it
_WEIGHT_APART = re.compile(
    rf"""
      # In brackets, as in "AA (50%)", unless it is a tag that is closed later
      [ \t"'’”]*+ (?! \[ {_NUMBER} %? \] [^\[]*+ \[/ )
        [(\[{{] \ *+ (?P<bracketed> {_PERCENT} | {_NUMBER} ) \ *+ [)\]}}]
      # After a space, as in "AA 50%" and "AA 0.5"
    | [ \t"'’”]++ (?P<spaced> {_PERCENT} | 0,[0-9]++ | {_FRACTION} ) {_END_OF_WORD}
      # On a later line, where MonkerSolver puts the weight and then the hand's value
    | [^\S\r\n]*+ [\r\n] \s*+ (?P<below> {_FRACTION} ) (?: \ *+;\ *+ (?: {_NUMBER} | NaN ) )?
        [^\S\r\n]*+ (?! [^\r\n] )
    """,
    re.VERBOSE,
)
# "AA 75", alone between commas or line ends, may be two terms or a term and its weight.
_TERM_AND_TWO_DIGITS = re.compile(
    r"""
    (?: ^ | [,;] ) [^\w\r\n,;]*+ \w[^\s,;]*+ [ \t]++
    (?P<digits> (?P<first> [2-9] ) (?! (?P=first) ) [2-9] ) [ \t]*+ (?! [^\r\n,;] )
    """,
    re.VERBOSE | re.MULTILINE,
)
_SPLIT_OMAHA_TERM = re.compile(r"(?<![\w.:@])\w{2,4} xx\b", re.IGNORECASE)
_BEFORE_A_TERM = re.compile(r"""[ \t"'‘’“”()\[\]{}]*+\w""")
# The colon of "(S:32)" follows a suit's label, and starts no weight.
_WEIGHTED = re.compile(
    rf"(?P<term>[^:@]{{2,}}?)(?<!\W[cdhsCDHS]) ?(?P<sign>[:@]) ?(?P<number>{_NUMBER} ?%?)"
)
_OMAHA_TERM = re.compile(f"{CARD}{{4,6}}[rs]?$")
_WORD = re.compile(rf"[\w*.{SUIT_SYMBOLS}\ufe0f]+")
_OPENING_LENGTH = 100
"""A range gets Omaha's limits if it has such a term within so many characters."""
_JOINED_TO_A_TERM = re.compile(r"(?<=[\w*])")
_DECIMAL_COMMA = re.compile(r",[0-9]++(?![^\s,;)\]])")
_HANDS_WITHOUT_COMMAS = re.compile(r"(?:(?:10|\w)[cdhs♣♦♥♠] *+){3,}+", re.IGNORECASE)
_TWO_CARD_WORD = re.compile(r"(?<!\S)(?:(?:10|\w)[cdhs♣♦♥♠]){2}(?!\S)", re.IGNORECASE)


def read_weights(text: str, game: Game | None = None) -> Weights:
    """The hands of a range, or the one hand that the text spells out, as "ace of spades, Kd".

    Without a game, the terms show whether it is hold'em or Omaha.
    """
    is_omaha = any(map(_OMAHA_TERM.match, map(_spelling, _WORD.findall(text[:_OPENING_LENGTH]))))
    check_length(text, MAX_OMAHA_TEXT if is_omaha else MAX_RANGE_TEXT)
    folded = plain(text)
    if _HANDS_WITHOUT_COMMAS.fullmatch(folded) and _TWO_CARD_WORD.search(folded):
        if game is None:
            raise BadValueError(
                f"{short_repr(text)} is ambiguous: put commas between the hands of a range, or "
                "write an Omaha hand with no spaces"
            )
        return {checked_hole_cards(text, game): 1.0}
    try:
        return _Reader(folded, game, is_omaha).read()
    except ParseError as error:
        # Cards may have dashes between them, but "AsKs-AhTh" is a faulty term and not four cards.
        count = _card_count(text)
        has_plain_dashes = count == HOLE_CARDS or (game and game.is_omaha)
        if count is None or ("-" in error.token and not has_plain_dashes):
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

    def __init__(self, text: str, game: Game | None, opens_as_omaha: bool) -> None:
        self.text = text
        self.game = game
        self.opens_as_omaha = opens_as_omaha
        self.weights: Weights = {}
        self.excluded: set[int] = set()
        self.terms_included = 0
        self.hand_size = 0
        self.hands_named = 0
        # The "[50]", "0.5(" or "{50:" that is open, its weight, and the parentheses open within it
        self.opening: re.Match[str] | None = None
        self.group_weight = 1.0
        self.depth = 0
        self.at = 0
        # What may prove to be ambiguous, once all of the text is known
        self.shares: list[re.Match[str]] = []
        self.rising_terms: dict[str, re.Match[str]] = {}
        self.joined_exclusion: re.Match[str] | None = None
        self.bare_percentages: list[tuple[float, re.Match[str]]] = []

    def read(self) -> Weights:
        terms, max_terms = 0, MAX_OMAHA_TERMS if self.opens_as_omaha else MAX_TERMS
        for token in iter(self._next_token, None):
            terms += token.lastgroup == "word"
            if terms > max_terms:
                raise ParseError(f"a range has at most {max_terms:,} terms")
            try:
                self._take(token)
            except BadTermError as error:
                raise _unreadable(token, str(error)) from None
        if self.opening:
            raise _unreadable(self.opening, "it is never closed")
        self._refuse_what_may_be_a_weight()
        self._refuse_rising_connectors()
        if self.joined_exclusion and self.terms_included > 1 and self.hand_size > HOLE_CARDS:
            raise _unreadable(
                self.joined_exclusion,
                "it is ambiguous: put a comma before it to leave these hands out of all the terms, "
                "or subtract one Range from another",
            )
        if self.excluded and not self.terms_included:
            self.weights = dict.fromkeys(self._all_hands(), 1.0)
        for hole in self.excluded:
            self.weights.pop(hole, None)
        return self.weights

    def _all_hands(self) -> Sequence[int]:
        if self.hand_size > CARDS_IN_PATTERN:
            raise ParseError("a range of five or six cards must name the hands that it has")
        return self._hands_of("xx" if self.hand_size == HOLE_CARDS else "xxxx", self.game)

    def _hands_of(self, term: str, game: Game | None) -> Sequence[int]:
        """The masks of a term, which must be of the same size as those of the others."""
        is_omaha = game is not None and game.is_omaha
        spelling = _spelling(term)
        if spelling == "random" and (is_omaha if game else self.opens_as_omaha):
            spelling = "xxxx"
        if pattern := read_pattern(spelling):
            if game and not is_omaha:
                raise BadTermError('it has four cards; name the game, as in game="omaha"')
            if _MAY_MEAN_ANY_SUIT.fullmatch(spelling):
                raise BadTermError(
                    "it is ambiguous: write AKxx for Omaha, or AKs for a suited hand"
                )
            if _MAY_MEAN_SUITED.fullmatch(spelling):
                raise BadTermError("it is ambiguous: write ss for one suit, or put the spade first")
            self.hands_named += pattern.work
            if self.hands_named > MAX_HANDS:
                raise BadTermError(f"the terms may name at most {MAX_HANDS:,} hands in all")
            if not (hands := pattern.hands()):
                raise BadTermError("no hand has such cards")
        elif is_omaha or (game is None and _BEGINS_AS_OMAHA.match(spelling)):
            hands = [_spelled_out_hand(term, game or OMAHA)]
        else:
            hands = hands_of_term(term, game or HOLDEM)
        if hands:
            size = hands[0].bit_count()
            self.hand_size = self.hand_size or size
            if size != self.hand_size:
                raise BadTermError(f"it has {size} cards, but an earlier term has {self.hand_size}")
        return hands

    def _next_token(self) -> re.Match[str] | None:
        if token := _TOKEN.search(self.text, self.at):
            self.at = token.end()
        return token

    def _take(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        is_closing = kind in ("close", "close_tag", "close_brace")
        if is_closing and _WEIGHT_APART.match(self.text, token.end()):
            raise BadTermError("put the weight of several terms first, as in 50%(AA, KK)")
        match kind:
            case "word":
                self._take_word(token)
            case "open_tag" | "group":
                self._open(token, self._weight(token[kind], token, in_percent=kind == "open_tag"))
            case "heading":
                if not token["brace"]:
                    if not self._is_within("heading"):
                        raise BadTermError("write a percentage as in JJ:50%, or as in {50:JJ}")
                    self._close()
                self._open(token, self._weight(token[kind], token, in_percent=True))
            case "close_tag":
                opened = self.opening["open_tag"] if self.opening else None
                if opened is None or float(opened.removesuffix("%")) != float(token[kind]):
                    raise BadTermError("it closes no tag of the same weight")
                self._close()
            case "open":
                self.depth += 1
            case "close" if self.depth:
                self.depth -= 1
            case "close" if self._is_within("group"):
                self._close()
            case "close_brace" if self._is_within("heading"):
                self._close()
            case "stray":
                raise BadTermError("put ! before each term to leave out, as in !KK")

    def _is_within(self, kind: str) -> bool:
        return self.opening is not None and self.opening.lastgroup == kind

    def _open(self, token: re.Match[str], weight: float) -> None:
        if self.opening:
            raise BadTermError(f"it is within {short_repr(self.opening[0])}, which has a weight")
        self.opening, self.group_weight, self.depth = token, weight, 0

    def _close(self) -> None:
        self.opening, self.group_weight = None, 1.0

    def _take_word(self, token: re.Match[str]) -> None:
        word = token[0]
        joined = _WEIGHTED.fullmatch(word) if ":" in word or "@" in word else None
        apart = _WEIGHT_APART.match(self.text, token.end())
        term = joined["term"] if joined else word.removeprefix("!").lstrip()
        if term.endswith("+"):
            self.rising_terms.setdefault(term, token)
        if word.startswith("!"):
            if joined or apart:
                raise BadTermError("hands that are left out take no weight")
            if _JOINED_TO_A_TERM.match(self.text, token.start()):
                self.joined_exclusion = token
            # Short deck may leave out hands that it does not have.
            self.excluded.update(
                self._hands_of(term, HOLDEM if self.game is SHORT_DECK else self.game)
            )
            return
        weight = self.group_weight
        if (joined or apart) and self.opening:
            raise BadTermError(f"it has a weight, and so has {short_repr(self.opening[0])}")
        if joined and apart:
            raise BadTermError("it has two weights")
        if apart:
            self.at = apart.end()
            weight = self._weight(apart["bracketed"] or apart["spaced"] or apart["below"], token)
        elif joined:
            if joined["number"] == "0" and _DECIMAL_COMMA.match(self.text, token.end()):
                raise BadTermError("write a decimal with a point, or put a space after the comma")
            weight = self._weight(joined["number"], token, in_percent=joined["sign"] == "@")
        elif term.endswith("%") and not self.opening:
            self.shares.append(token)
        self.terms_included += 1
        weights = self.weights
        for hole in self._hands_of(term, self.game):
            weights[hole] = weight

    def _weight(self, number: str, token: re.Match[str], *, in_percent: bool = False) -> float:
        """`in_percent` says whether a number without "%" is a percentage here."""
        if "," in number:
            raise BadTermError("write the decimal of its weight with a point")
        weight = float(number.removesuffix("%"))
        if in_percent and not number.endswith("%"):
            self.bare_percentages.append((weight, token))
        if in_percent or number.endswith("%"):
            # Without rounding, 33.3 / 100 would not equal 0.333.
            weight, bounds = float(f"{weight / 100:.15g}"), "0 to 100 percent"
        else:
            bounds = "0 to 1; write a percentage as in AA:50%, and put commas between terms"
        if not 0 <= weight <= 1:
            raise BadValueError(f"the weight of {_quoted(token)} must be from {bounds}")
        return weight

    def _refuse_what_may_be_a_weight(self) -> None:
        advice = "it is ambiguous: write a weight as in AA:50%, and put commas between terms"
        if two_terms := _TERM_AND_TWO_DIGITS.search(self.text):
            raise _unreadable(two_terms, advice, "digits")
        if split_term := _SPLIT_OMAHA_TERM.search(self.text):
            raise _unreadable(split_term, "write an Omaha term with no space, as in AAxx or AAKKds")
        if len(self.shares) > 1:
            raise _unreadable(self.shares[0], "write only one share, or weights as in AA:50%")
        if self.shares and _BEFORE_A_TERM.match(self.text, self.shares[0].end()):
            raise _unreadable(self.shares[0], advice)
        # One number over 1 shows that the writer knows them all to be percentages.
        largest, token = max(self.bare_percentages, key=itemgetter(0), default=(0, None))
        if token and 0 < largest <= 1:
            meanings = f"{100 * largest:g}% for that fraction, or {largest:g}% for so little"
            raise _unreadable(token, f"its weight is ambiguous: write {meanings}")

    def _refuse_rising_connectors(self) -> None:
        """To some tools T9s+ is T9s alone, and to others T9s-AKs. That may make no difference."""
        for term, token in self.rising_terms.items():
            is_excluded = token[0].startswith("!")
            for hole in _connectors_above(term):
                if hole not in self.excluded and (is_excluded or hole not in self.weights):
                    advice = "leave out the +, or write all the connectors from there as in T9s-AKs"
                    raise _unreadable(token, f"it is ambiguous: {advice}")


def _quoted(found: re.Match[str], part: str | int = 0) -> str:
    """Such as "'AKx' at column 5". A line is given if it is not the first."""
    lines = found.string[: found.start(part)].split("\n")
    line = f"line {len(lines)}, " if len(lines) > 1 else ""
    return f"{short_repr(found[part])} at {line}column {len(lines[-1]) + 1}"


def _unreadable(found: re.Match[str], reason: str, part: str | int = 0) -> ParseError:
    message = f"cannot read {_quoted(found, part)} of a range: {reason}"
    return ParseError(message, found[part], found.start(part))


# Reading one term ---------------------------------------------------------------------------------
# The hands that one term of a range stands for, such as "QQ+", "AsKs-AsTs", "Ax" or "15%".


_RANK = "[2-9tjqka]"
_KIND = f"{_RANK}{_RANK}[so]?"
_HAND = f"{_RANK}[cdhs]{_RANK}[cdhs]"
_RUN = re.compile(f"(?P<start>{_KIND}|{_HAND})(?:(?P<onward>[-+])|-(?P<end>{_KIND}|{_HAND}))?")
_ANY_KICKER = re.compile(f"(?P<rank>{_RANK})x(?P<suitedness>[so]?)(?P<onward>[-+]?)")
_BEGINS_AS_OMAHA = re.compile(CARD * 3)
_MAY_MEAN_ANY_SUIT = re.compile(f"(?:{_RANK}x){{2}}")
_MAY_MEAN_SUITED = re.compile("[^cdhs]{4}s")
_PERCENTAGE = re.compile(r"([0-9]++\.?+[0-9]*+|\.[0-9]++) ?%")

_RANKS = {RANK_LETTERS[rank].lower(): rank for rank in range(TWO, ACE + 1)}
_SHIFTS = dict(zip(SUIT_LETTERS, SUIT_SHIFTS, strict=True))
_EMOJI_SELECTOR = "\ufe0f"
_SYMBOLS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS, _EMOJI_SELECTOR)


class BadTermError(Exception):
    """Says why a term cannot be read. The reader of the whole text adds where it is."""


def _spelling(term: str) -> str:
    spelling = term.lower().replace(" ", "").replace("10", "t")
    return spelling if spelling.isascii() else spelling.translate(_SYMBOLS_AS_LETTERS)


def hands_of_term(term: str, game: Game) -> Sequence[int]:
    """The masks of a term. An open one, such as "22+", gives those that the game's deck has."""
    spelling = _spelling(term)
    if spelling.endswith("-") and " -" in term:  # It may have lost its other end.
        raise BadTermError("write 44-77 for all between, or 44- for all lower")
    hands: Sequence[int]
    if run := _RUN.fullmatch(spelling):
        if run["end"] and "- " in term and " -" not in term:
            raise BadTermError("it is ambiguous: write 44-77 for all between, or else 44-, 77")
        hands = _hands_of_run(run)
        if not run["onward"] and game is not HOLDEM:
            for hole in hands:
                check_in_deck(hole, game)
    elif any_kicker := _ANY_KICKER.fullmatch(spelling):
        hands = _hands_with_any_kicker(any_kicker)
    elif spelling in ("random", "xx"):
        hands = best_hands(100, game.deck)
    elif percentage := _PERCENTAGE.fullmatch(term):
        if float(percentage[1]) > 100:
            raise BadTermError("a share of all hands is from 0% to 100%")
        hands = best_hands(float(percentage[1]), game.deck)
    else:
        hands = [_spelled_out_hand(term, game)]
    return hands if game is HOLDEM else [hole for hole in hands if not hole & ~game.deck]


def _spelled_out_hand(term: str, game: Game) -> int:
    """One hand, in any other way that cards may be written."""
    try:
        return checked_hole_cards(term, game)
    except (ParseError, BadValueError):
        if game.is_omaha:
            raise BadTermError(
                "write Omaha terms of four cards, like AAxx, KKQQds, AKJTss, AhxhJT or AAxx:0.5"
            ) from None
        raise BadTermError(
            "write terms like QQ+, AKs, A5s-A2s, 22-55, KQo, AhKh, Ax, 15%, AA:0.5 or AAxx"
        ) from None


def _hands_of_run(run: re.Match[str]) -> Sequence[int]:
    """One kind or hand, or all from there upwards or downwards, or all from there to another."""
    high, low, suits = _ranks_and_suits(run["start"])
    if run["onward"] == "+":
        # QQ+ runs up to AA, and KTo+ up to KQo.
        other_end = (ACE, ACE) if high == low else (high, high - 1)
    elif run["onward"] == "-":
        # QQ- runs down to 22, and KTo- down to K2o.
        other_end = (TWO, TWO) if high == low else (high, TWO)
    elif run["end"]:
        end_high, end_low, end_suits = _ranks_and_suits(run["end"])
        if end_suits != suits:
            raise BadTermError("both ends must be suited, or offsuit, or neither, or of like suits")
        other_end = end_high, end_low
    else:
        other_end = high, low
    return _hands_between(*sorted([(high, low), other_end]), suits=suits)


@lru_cache(maxsize=1024)
def _connectors_above(term: str) -> Sequence[int]:
    """For a term such as "T9s+", the hands of JTs to AKs. For any other, none."""
    if run := _RUN.fullmatch(_spelling(term)):
        high, low, suits = _ranks_and_suits(run["start"])
        if low + 1 == high < ACE:
            return _hands_between((high + 1, high), (ACE, ACE - 1), suits=suits)
    return ()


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
    """Kx is a king with any lower card. Kx+ adds Ax, and Kx- adds Qx and all below."""
    lowest = TWO if term["onward"] == "-" else _RANKS[term["rank"]]
    highest = ACE if term["onward"] == "+" else _RANKS[term["rank"]]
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


def write_weights(weights: Weights) -> str:
    if size_of_hands(weights) > HOLE_CARDS:
        return _write_omaha(weights)
    if len(weights) == ALL_HANDS and len(set(weights.values())) == 1:
        return _with_weight("random", max(weights.values()))
    return ", ".join(term for ladder in _ladders() for term in _terms(ladder, weights))


def size_of_hands(weights: Weights) -> int:
    """0 if there are none."""
    return next(iter(weights), 0).bit_count()


def _write_omaha(weights: Weights) -> str:
    has_patterns = size_of_hands(weights) == CARDS_IN_PATTERN
    terms, holes = widest_patterns(weights) if has_patterns else ({}, list(reversed(weights)))
    terms |= {name_of_hand(hole): weights[hole] for hole in holes}
    return ", ".join(_with_weight(term, weight) for term, weight in terms.items())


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
