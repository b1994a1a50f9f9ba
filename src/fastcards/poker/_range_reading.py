"""Reads the text of a range: its terms, their weights, and the hands that it leaves out."""

import re

from .._backend.poker_types import HOLDEM, HOLE_CARDS, Game
from .._support.checks import check_length, short_repr
from .._support.errors import BadValueError, ParseError
from .._text import reading
from .._text.vocabulary import plain
from ._hole_cards import hole_cards
from ._range_terms import BadTermError, hands_of_term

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
# The colon of "(S:32)" follows a suit's label, and starts no weight.
_WEIGHTED = re.compile(
    rf"(?P<term>[^:@]{{2,}}?)(?<!\W[cdhsCDHS]) ?(?P<sign>[:@]) ?(?P<number>{_NUMBER} ?%?)"
)
_DECIMAL_COMMA = re.compile(r",[0-9]++(?![^\s,;)\]])")
_HANDS_WITHOUT_COMMAS = re.compile(r"(?:(?:10|\w)[cdhs♣♦♥♠] *+){3,}+", re.IGNORECASE)


def read_weights(text: str, game: Game = HOLDEM) -> Weights:
    """The hands of a range, or the one hand that the text spells out, as "ace of spades, Kd"."""
    check_length(text, MAX_RANGE_TEXT)
    folded = text if text.isascii() else plain(text)
    if _HANDS_WITHOUT_COMMAS.fullmatch(folded):  # "AhKh QsQd" may be meant as an Omaha hand.
        return {hole_cards(text, game): 1.0}
    try:
        return _Reader(folded, game).read()
    except ParseError as error:
        # Cards may have dashes between them, but "AsKs-AhTh" is a faulty term and not four cards.
        count = _card_count(text)
        if count is None or ("-" in error.token and count != HOLE_CARDS):
            raise
    return {hole_cards(text, game): 1.0}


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

    def read(self) -> Weights:
        for count, token in enumerate(_TOKEN.finditer(self.text)):
            if count >= MAX_TERMS and token.lastgroup == "word":
                raise ParseError(f"a range has at most {MAX_TERMS:,} terms")
            try:
                self._take(token)
            except BadTermError as error:
                raise error.located(token[0], token.start()) from None
        if self.opening:
            raise BadTermError("it is never closed").located(self.opening[0], self.opening.start())
        if self.excluded and not self.includes_any:
            self.weights = dict.fromkeys(hands_of_term("random", self.game), 1.0)
        for hole in self.excluded:
            self.weights.pop(hole, None)
        if self.has_zeros:
            return {hole: weight for hole, weight in self.weights.items() if weight}
        return self.weights

    def _take(self, token: re.Match[str]) -> None:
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
        if term.startswith("!"):
            if weighted:
                raise BadTermError("hands that are left out take no weight")
            self.excluded.update(hands_of_term(term[1:].lstrip(), HOLDEM))
            return
        if weighted:
            if self.opening:
                raise BadTermError(f"it has a weight, and so has {short_repr(self.opening[0])}")
            if weighted["number"] == "0" and _DECIMAL_COMMA.match(self.text, token.end()):
                raise BadTermError("write a decimal with a point, or put a space after the comma")
            term = weighted["term"]
            weight = _weight(weighted["number"], token, is_percentage=weighted["sign"] == "@")
        self.includes_any = True
        self.has_zeros |= not weight
        weights = self.weights
        for hole in hands_of_term(term, self.game):
            weights[hole] = weight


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
