"""Reads the text of a script into a Program: its tokens first, and its statements last."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping
from enum import IntEnum, auto
from functools import partial, reduce
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from ..._core.backend.constants import (
    BRIDGE_HAND,
    CODES,
    RANK_MASK,
    SPADES_TO_CLUBS,
    STANDARD,
    SUIT_SHIFTS,
)
from ..._core.cards.card import Rank
from ..._core.cards.masks import SUIT_MASKS
from ..._core.cards.points import card_weights
from ..._core.support.checks import check_length, short_repr
from ..._core.support.errors import BadTypeError, BadValueError, ParseError
from ..._core.text.vocabulary import DASHES
from ..._dealer.conditions import division, four_cs
from ..._dealer.conditions.measures import (
    FourCs,
    HandMeasure,
    HasShape,
    Limits,
    Losers,
    WeightedCards,
)
from ..._dealer.conditions.shapes import shape_set_of
from ..._dealer.conditions.terms import (
    CONSTANT,
    MAX_TERMS,
    Term,
    apply,
    conjuncts,
    constant,
    measured,
    supplied,
    truth,
)
from .._deal import SEAT_LETTERS, SUIT_CAPITALS
from . import program
from .program import Program

# Tokens -------------------------------------------------------------------------------------------


MAX_CHARACTERS = 200_000
MAX_NUMBER = 2**31 - 1

WORD, NUMBER, TEXT, SYMBOL, END = "word", "number", "text", "symbol", "end"

Meaning = TypeVar("Meaning")

# Each character folds to one character, so that a token keeps its place in the script.
_FULL_WIDTH = {ord("\uff01") + code - ord("!"): chr(code) for code in range(ord("!"), ord("~") + 1)}
_FOLDED = DASHES | _FULL_WIDTH

_LINE_BREAK = re.compile(r"\r\n?|\n")
_TOKEN = re.compile(
    r"""
      (?P<gap>     [\s\ufeff\u200b]+ | (?:\#|//)[^\r\n]* | /\*.*?\*/ )
    | (?P<text>    "[^"]*" | [“”„][^"“”]*["“”] )
    | (?P<unclosed> /\* | ["“”„] )
    | (?P<braces>  shape \s* \{ )
    | (?P<word>    [A-Za-z][A-Za-z0-9_]* | [2-9][CDHS] | [0-9]+x[0-9x]* )  # also 2C and 54xx
    | (?P<number>  [0-9]+ )
    | (?P<symbol>  && | \|\| | [=!<>]= | \\n | [-+*/%<>=!?:(),] )
    | (?P<stray>   . )
    """,
    re.VERBOSE | re.DOTALL,
)
_LATER_DIALECT = "it belongs to a later dialect"
_ADVICE_FOR_STRAY = {
    "&": "write && or and",
    "|": "write || or or",
    ".": "numbers are whole",
    ";": "statements need nothing between them",
    "≤": "write <=",
    "≥": "write >=",
    "≠": "write !=",
    **dict.fromkeys("'\u2018\u2019", "text goes in double quotes"),
    **dict.fromkeys("♠♥♦♣", "write a suit as S, H, D or C in a card, and elsewhere as a word"),
}


class Token(NamedTuple):
    kind: str
    text: str
    """Quoted text keeps its quotes, so it never equals a keyword."""
    position: int


class Tokens:
    """A script's tokens, and a place among them. The last token is an END, which never runs out."""

    def __init__(self, script: str, is_strict: bool) -> None:
        check_length(script, MAX_CHARACTERS)
        self._script, self.is_strict = script, is_strict
        end = Token(END, "", len(script.rstrip()))
        self._tokens = [*self._scan(), end, end]  # The second is for `peek_second`.
        self._place = 0

    def _scan(self) -> Iterator[Token]:
        for match in _TOKEN.finditer(self._script.translate(_FOLDED)):
            kind = str(match.lastgroup)
            if kind == "gap":
                continue
            token = Token(kind, match[0], match.start())
            if kind == "unclosed":
                what = "comment" if token.text == "/*" else "quotation"
                raise self.error(token, f"this {what} is never closed")
            if kind == "braces":
                why = f"shape{{...}} is not supported: {_LATER_DIALECT}; write shape(...)"
                raise self.error(token, why)
            if kind == "stray":
                advice = _ADVICE_FOR_STRAY.get(token.text, "it is no part of the language")
                raise self.error(token, f"cannot read {token.text!r}: {advice}")
            if kind == TEXT:
                token = Token(TEXT, self._script[match.start() : match.end()], token.position)
            yield token

    def error(self, token: Token, why: str) -> ParseError:
        written = self._script[token.position : token.position + len(token.text)]
        lines = _LINE_BREAK.split(self._script[: token.position].lstrip("\ufeff"))
        place = f"line {len(lines)}, column {len(lines[-1]) + 1}"
        return ParseError(f"{place}: {why}", written, token.position)

    def refuse_if_strict(self, token: Token, why: str) -> None:
        """For what the grammar allows, but would give a meaning that its writer did not intend."""
        if self.is_strict:
            raise self.error(token, why)

    def unexpected(self, wanted: str) -> ParseError:
        """The error for when the next token is not what is wanted."""
        token = self.peek()
        found = "the end of the script" if token.kind == END else short_repr(token.text)
        return self.error(token, f"expected {wanted}, but found {found}")

    def rewind(self) -> None:
        self._place = 0

    def has_any(self, texts: Container[str]) -> bool:
        """Whether any token of the whole script is one of these."""
        return any(token.text in texts for token in self._tokens)

    def peek(self) -> Token:
        return self._tokens[self._place]

    def peek_second(self) -> Token:
        return self._tokens[self._place + 1]

    def last_taken(self) -> Token:
        return self._tokens[self._place - 1]

    def take(self) -> Token:
        token = self._tokens[self._place]
        if token.kind != END:
            self._place += 1
        return token

    def accept(self, text: str) -> bool:
        """Takes the next token if it is this one."""
        is_next = self.peek().text == text
        if is_next:
            self.take()
        return is_next

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(repr(text))

    def take_one_of(self, meanings: Mapping[str, Meaning], wanted: str) -> Meaning:
        if self.peek().text not in meanings:
            raise self.unexpected(wanted)
        return meanings[self.take().text]

    def take_number(self) -> int:
        if self.peek().kind != NUMBER:
            raise self.unexpected("a number")
        token = self.take()
        digits = token.text.lstrip("0") or "0"
        if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
            raise self.error(token, f"a number is at most {MAX_NUMBER}")
        return int(digits)

    def take_signed_number(self) -> int:
        return -self.take_number() if self.accept("-") else self.take_number()

    def take_text(self) -> str | None:
        """What is between the quotes, if quoted text comes next."""
        if self.peek().kind != TEXT:
            return None
        return _LINE_BREAK.sub("\n", self.take().text[1:-1])


# Words --------------------------------------------------------------------------------------------
# The words of the language, and what the simple ones stand for.


SUIT_SIZE = 13

SEAT_NUMBERS = {"north": 0, "east": 1, "south": 2, "west": 3}
SUITS = {
    name + ending: suit
    for suit, name in enumerate(("club", "diamond", "heart", "spade"))
    for ending in ("", "s")
}
RANKS_FROM_THE_ACE = "AKQJT98765432"
CARDS = {
    rank_letter + suit_letter: 1 << (shift + Rank.ACE - steps_down)
    for steps_down, rank_letter in enumerate(RANKS_FROM_THE_ACE)
    for suit_letter, shift in zip(SUIT_CAPITALS, SUIT_SHIFTS, strict=True)
}
"""The mask of each card, by a name such as TC."""

STRAINS = SUITS | dict.fromkeys(["notrump", "notrumps"], len(SUIT_CAPITALS))

REFUSED = {
    "evalcontract": "use average with score and tricks",
    **dict.fromkeys(("printrpt", "csvrpt"), f"{_LATER_DIALECT}; use printes"),
    "dds": f"{_LATER_DIALECT}; use tricks",
}
"""Words that are not supported, each with the reason. The later dialect's may still be names."""


def cards_of_suit(suit: int) -> int:
    return SUIT_MASKS[suit] & STANDARD


def take_seat(tokens: Tokens) -> int:
    return tokens.take_one_of(SEAT_NUMBERS, "north, east, south or west")


def take_suit(tokens: Tokens) -> int:
    return tokens.take_one_of(SUITS, "spades, hearts, diamonds or clubs")


# Point scales -------------------------------------------------------------------------------------
# The functions that add up points for cards, and the statements that change their points.


Scale = tuple[int, ...]
"""The points for each rank, from the ace down. Ranks that are left out have none."""

_ALTERNATE_COUNTS = {  # These are also pt0 to pt9, in this order.
    "tens": (0, 0, 0, 0, 1),
    "jacks": (0, 0, 0, 1),
    "queens": (0, 0, 1),
    "kings": (0, 1),
    "aces": (1,),
    "top2": (1, 1),
    "top3": (1, 1, 1),
    "top4": (1, 1, 1, 1),
    "top5": (1, 1, 1, 1, 1),
    "c13": (6, 4, 2, 1),
}
_USUAL_SCALES = {"hcps": (4, 3, 2, 1), "controls": (2, 1), **_ALTERNATE_COUNTS}

SCALE_NAMES = {
    **{name: name for name in _USUAL_SCALES},
    **{name.removesuffix("s"): name for name in _USUAL_SCALES},
    **{f"pt{number}": name for number, name in enumerate(_ALTERNATE_COUNTS)},
}
"""For each way to write one of these functions, the name of its scale."""

SCALE_STATEMENTS = ("pointcount", "altcount")


def read_scales(tokens: Tokens) -> dict[str, Scale]:
    """The scales of a whole script. They are read first, as they hold for the lines above too."""
    scales: dict[str, Scale] = dict(_USUAL_SCALES)
    if not tokens.has_any(SCALE_STATEMENTS):
        return scales
    given: dict[str, Scale] = {}
    while (start := tokens.peek()).kind != END:
        if start.text in SCALE_STATEMENTS and tokens.peek_second().text != "=":
            name, scale = read_scale_statement(tokens)
            if given.setdefault(name, scale) != scale:
                tokens.refuse_if_strict(start, f"the points of {name} are set twice; keep one")
            scales[name] = scale
        else:
            tokens.take()
    tokens.rewind()
    return scales


def read_scale_statement(tokens: Tokens) -> tuple[str, Scale]:
    """Reads a `pointcount` or an `altcount`. Returns the name of the scale, and its new points."""
    name = "hcps"
    if tokens.take().text == "altcount":
        token = tokens.peek()
        number = tokens.take_number()
        if number >= len(_ALTERNATE_COUNTS):
            raise tokens.error(token, "the alternate counts are numbered from 0 to 9")
        name = SCALE_NAMES[f"pt{number}"]
    points: list[int] = []
    while tokens.peek().kind == NUMBER or tokens.peek().text == "-":
        if len(points) == SUIT_SIZE:
            raise tokens.error(tokens.peek(), f"there are only {SUIT_SIZE} ranks to give points to")
        points.append(tokens.take_signed_number())
    return name, tuple(points)


# Functions ----------------------------------------------------------------------------------------
# Reads a call of a function of one hand, such as `hcp(north, spades)`, as a term.


FUNCTIONS = frozenset({*SUITS, *SCALE_NAMES, "loser", "losers", "hascard", "shape", "quality"})


def read_call(tokens: Tokens, scales: Mapping[str, Scale]) -> Term:
    """The next token must be one of FUNCTIONS."""
    name = tokens.take().text
    tokens.expect("(")
    seat = take_seat(tokens)
    measure = _read_measure(name, tokens, scales)
    tokens.expect(")")
    return measured(measure, seat)


def suit_length(suit: int) -> HandMeasure:
    return WeightedCards(((cards_of_suit(suit), 1),))


def _read_measure(name: str, tokens: Tokens, scales: Mapping[str, Scale]) -> HandMeasure:
    """Reads the arguments that follow the seat."""
    if name in SUITS:
        return suit_length(SUITS[name])
    if name == "hascard":
        tokens.expect(",")
        card = tokens.take_one_of(CARDS, "a card in capitals, rank first, such as AS or TC")
        return WeightedCards(((card, 1),))
    if name == "shape":
        tokens.expect(",")
        return HasShape(_read_shape_list(tokens))
    if name == "quality":
        tokens.expect(",")
        return FourCs(take_suit(tokens), is_quality_alone=True)
    suit = take_suit(tokens) if tokens.accept(",") else None
    if name in SCALE_NAMES:
        cards = STANDARD if suit is None else cards_of_suit(suit)
        return _points(scales[SCALE_NAMES[name]], cards)
    return Losers() if suit is None else Losers((suit,))


def _points(scale: Scale, cards: int) -> HandMeasure:
    of_rank = {Rank.ACE - steps_down: points for steps_down, points in enumerate(scale)}
    table = [of_rank.get(code & RANK_MASK, 0) * (cards >> code & 1) for code in range(CODES)]
    return WeightedCards(card_weights(table))


def _read_shape_list(tokens: Tokens) -> int:
    """A shape set, from patterns that are added or taken away from left to right."""
    shapes = 0
    while True:
        if tokens.accept("-"):
            shapes &= ~_read_pattern(tokens)
        else:
            if tokens.peek().text in ("+", ","):  # A space alone adds a pattern too.
                tokens.take()
            shapes |= _read_pattern(tokens)
        if tokens.peek().text == ")":
            return shapes


def _read_pattern(tokens: Tokens) -> int:
    is_any_order = tokens.accept("any")
    if not re.fullmatch("[0-9x]{4}", tokens.peek().text):
        raise tokens.unexpected("a shape such as 4432, 5xxx or any 4333")
    token = tokens.take()
    lengths = tuple(None if mark == "x" else int(mark) for mark in token.text)
    total = sum(filter(None, lengths))
    if total > BRIDGE_HAND or (total < BRIDGE_HAND and None not in lengths):
        raise tokens.error(token, f"the shape {token.text} has {total} cards, not {BRIDGE_HAND}")
    shapes = 0
    for pattern in set(permutations(lengths)) if is_any_order else [lengths]:
        shapes |= shape_set_of(pattern)
    return shapes


# Tricks, scores and the Four C's ------------------------------------------------------------------
# Scores, IMPs and `cccc` are built from the plain operators, so a Dealer takes them as they are.


_CONTRACT = re.compile("x([1-7])([CDHSN])(x{0,2})")
_Build = Callable[..., Term]
"""As `apply`, but an operand may be a plain number."""


def _read_tricks(tokens: Tokens) -> Term:
    declarer = take_seat(tokens)
    tokens.expect(",")
    strain = tokens.take_one_of(STRAINS, "spades, hearts, diamonds, clubs or notrumps")
    return supplied(program.TRICKS, (declarer, strain), Limits(0, BRIDGE_HAND))


def _read_scores(tokens: Tokens) -> list[int]:
    """Reads the first two arguments of `score`. Returns the score for each number of tricks."""
    from .._contracts import Contract, contract_score  # Other scripts start without it.

    is_vulnerable = tokens.take_one_of({"nv": False, "vul": True}, "nv or vul")
    tokens.expect(",")
    if not (parts := _CONTRACT.fullmatch(tokens.peek().text)):
        raise tokens.unexpected("a contract such as x3N, x4S or, doubled, x4Sx")
    tokens.take()
    tokens.expect(",")
    contract = Contract(int(parts[1]), "CDHSN".index(parts[2]), len(parts[3]))
    return [contract_score(contract, tricks, is_vulnerable) for tricks in range(BRIDGE_HAND + 1)]


def _score(scores: list[int], build: _Build, tricks: Term) -> Term:
    if tricks.kind == CONSTANT and not 0 <= tricks.value <= BRIDGE_HAND:
        raise BadValueError(f"tricks run from 0 to {BRIDGE_HAND}, so cannot be {tricks.value}")
    score = constant(scores[0])
    for taken in range(1, len(scores)):
        score = build("?", build(">=", tricks, taken), scores[taken], score)
    return score


def _imps(build: _Build, difference: Term) -> Term:
    from .._contracts import IMP_SCALE

    sign = build("?", build("<", difference, 0), -1, 1)
    size = build("*", sign, difference)
    won = reduce(partial(build, "+"), [build(">=", size, least) for least in IMP_SCALE])
    return build("*", sign, won)


def _rnd(number: int, _: _Build, bound: Term) -> Term:
    limits = Limits(min(bound.limits.least + 1, 0), max(bound.limits.most - 1, 0))
    return supplied(program.RND, number, limits, bound)


def _cccc(build: _Build, seat: int) -> Term:
    suits = [measured(FourCs(suit, is_quality_alone=False), seat) for suit in SPADES_TO_CLUBS]
    long_enough = [build(">=", measured(suit_length(suit), seat), 3) for suit in SPADES_TO_CLUBS]
    is_flat = reduce(partial(build, "and"), long_enough)
    discount = build("?", is_flat, four_cs.FLAT_HAND, four_cs.FIRST_DOUBLETON)
    return build("-", reduce(partial(build, "+"), suits), discount)


_OF_A_SEAT = ("trick", "tricks", "cccc")
_OF_AN_EXPRESSION = ("score", "imp", "imps", "rnd")


# Expressions --------------------------------------------------------------------------------------
# Reads an expression as a term, by the shunting-yard method, which needs no recursion.
#
# An operator waits on a stack until one that binds no more tightly comes. In `1 + 2 * 3 > 4`, both
# `+` and `*` wait; then `>` has `*` and `+` applied, in that order, and waits in their place.


MAX_NESTING = 500
MAX_SHAPES = 1_000
MAX_PARTS = MAX_TERMS // 2  # The rest is room for what running a script adds.


class Precedence(IntEnum):
    """From the loosest to the tightest, as in C."""

    OPEN = auto()  # A "(" or a "?" waits until it is closed.
    CHOICE = auto()
    OR = auto()
    AND = auto()
    EQUALITY = auto()
    ORDER = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()


class _Operator(NamedTuple):
    kind: str
    """What `apply` calls it."""
    precedence: Precedence
    operand_count: int = 2


_BINARY = {
    **dict.fromkeys(("or", "||"), _Operator("or", Precedence.OR)),
    **dict.fromkeys(("and", "&&"), _Operator("and", Precedence.AND)),
    **{sign: _Operator(sign, Precedence.EQUALITY) for sign in ("==", "!=")},
    **{sign: _Operator(sign, Precedence.ORDER) for sign in ("<", "<=", ">", ">=")},
    **{sign: _Operator(sign, Precedence.SUM) for sign in ("+", "-")},
    "*": _Operator("*", Precedence.PRODUCT),
    "/": _Operator("c/", Precedence.PRODUCT),
    "%": _Operator("c%", Precedence.PRODUCT),
}
_BRACKET = _Operator(")", Precedence.OPEN)  # The kind of these two is the symbol that closes them.
_QUESTION = _Operator(":", Precedence.OPEN)
_CHOICE = _Operator("?", Precedence.CHOICE, 3)
_NEGATION = _Operator("-", Precedence.PREFIX)  # It subtracts from zero.
_PREFIXES = {
    **dict.fromkeys(("not", "!"), _Operator("not", Precedence.PREFIX, 1)),
    "-": _NEGATION,
    "(": _BRACKET,
}


class _Waiting(NamedTuple):
    operator: _Operator
    token: Token
    next_token: Token
    function: Callable[[_Build, Term], Term] | None = None
    """For the bracket of a call, what to make of the expression in it."""


class ExpressionReader:
    """Reads the expressions of one script, and keeps them within the limits on size."""

    def __init__(
        self, tokens: Tokens, scales: Mapping[str, Scale], keywords: frozenset[str]
    ) -> None:
        self.definitions: dict[str, Term] = {}
        self._tokens, self._scales, self._keywords = tokens, scales, keywords
        self._values: list[Term] = []
        self._waiting: list[_Waiting] = []
        self._parts: set[Term] = set()
        self._shapes: set[Term] = set()
        self._rnd_calls = 0

    @property
    def has_late_calls(self) -> bool:
        return any(part.kind in (program.TRICKS, program.RND) for part in self._parts)

    def read(self) -> Term:
        """Reads as far as the tokens continue one expression."""
        first_token = self._tokens.peek()
        self._read_operand()
        while self._read_operator(first_token):
            self._read_operand()
        if self._waiting:
            raise self._tokens.unexpected(f"an operator or {self._waiting[-1].operator.kind!r}")
        return self._values.pop()

    def _read_operand(self) -> None:
        tokens = self._tokens
        while (text := tokens.peek().text) in _PREFIXES or text in _OF_AN_EXPRESSION:
            if text in _OF_AN_EXPRESSION:
                self._open_call()
                continue
            if _PREFIXES[text] is _NEGATION:
                self._values.append(constant(0))
            self._wait(_PREFIXES[text])
        token = tokens.peek()
        if token.kind == NUMBER:
            value = constant(tokens.take_number())
        elif token.text in FUNCTIONS:
            value = read_call(tokens, self._scales)
        elif token.text in _OF_A_SEAT:
            tokens.take()
            tokens.expect("(")
            is_cccc = token.text == "cccc"
            value = _cccc(self._build, take_seat(tokens)) if is_cccc else _read_tricks(tokens)
            tokens.expect(")")
        elif token.text in self.definitions:
            value = self.definitions[tokens.take().text]
        elif token.text in REFUSED:
            raise tokens.error(token, f"{token.text} is not supported: {REFUSED[token.text]}")
        elif token.kind == WORD and token.text not in self._keywords:
            is_miswritten = token.text.lower() in self._keywords
            advice = "keywords are in lower case" if is_miswritten else "define it before its use"
            raise tokens.error(token, f"unknown name {short_repr(token.text)}: {advice}")
        else:
            raise tokens.unexpected("a number, a name or a function")
        self._push(value, token)

    def _open_call(self) -> None:
        """Reads a call up to its expression. It then waits, as any open bracket does."""
        name = self._tokens.peek().text
        self._wait(_BRACKET)
        self._tokens.expect("(")
        function: Callable[[_Build, Term], Term] = _imps
        if name == "score":
            function = partial(_score, _read_scores(self._tokens))
        elif name == "rnd":
            function = partial(_rnd, self._rnd_calls)
            self._rnd_calls += 1
        self._waiting[-1] = self._waiting[-1]._replace(function=function)

    def _build(self, kind: str, *operands: Term | int) -> Term:
        """An operation within a function. It counts towards the script's parts."""
        term = apply(kind, *(constant(x) if isinstance(x, int) else x for x in operands))
        self._parts.update((term, *term.operands))
        return term

    def _read_operator(self, first_token: Token) -> bool:
        """Reads closing brackets and then an operator. Returns False if the expression ends."""
        tokens = self._tokens
        while tokens.peek().text == ")" and self._close(_BRACKET):
            tokens.take()
        symbol = tokens.peek().text
        if operator := _BINARY.get(symbol):
            if operator.precedence in (Precedence.EQUALITY, Precedence.ORDER):
                self._check_comparison(operator.precedence, first_token)
            self._apply_down_to(operator.precedence)
            self._wait(operator)
        elif symbol == "?":
            self._apply_down_to(Precedence.OR)  # Choices group from the right.
            self._wait(_QUESTION)
        elif symbol == ":" and self._close(_QUESTION):
            self._wait(_CHOICE)
        elif symbol == "=":
            raise tokens.error(tokens.peek(), "write == to compare; = defines a new name")
        else:
            self._apply_down_to(Precedence.CHOICE)
            return False
        return True

    def _check_comparison(self, precedence: Precedence, first_token: Token) -> None:
        """Refuses the comparison that comes next if its left side is a comparison or a `not`."""
        tokens, waiting = self._tokens, self._waiting
        ends_with_not = bool(waiting) and waiting[-1].operator.kind == "not"
        self._apply_down_to(Precedence(precedence + 1))
        start_of_left_side = waiting[-1].next_token if waiting else first_token
        if ends_with_not or start_of_left_side.text in ("not", "!"):
            why = "not needs brackets beside a comparison; write not (x > 9), or else (not x) > 9"
            tokens.refuse_if_strict(tokens.peek(), why)
        if waiting and waiting[-1].operator.precedence == precedence:
            why = "comparisons do not chain; join them with and, as in 15 <= x and x <= 17"
            tokens.refuse_if_strict(tokens.peek(), why)

    def _wait(self, operator: _Operator) -> None:
        token = self._tokens.take()
        if len(self._waiting) == MAX_NESTING:
            raise self._tokens.error(token, f"an expression nests at most {MAX_NESTING} deep")
        self._waiting.append(_Waiting(operator, token, self._tokens.peek()))

    def _close(self, opener: _Operator) -> bool:
        """Finishes all since the last "(" or "?", and closes that if it is the one given."""
        self._apply_down_to(Precedence.CHOICE)
        is_open = bool(self._waiting) and self._waiting[-1].operator is opener
        if is_open:
            _, token, _, function = self._waiting.pop()
            if function:
                self._push_result(token, function, self._build, self._values.pop())
        return is_open

    def _apply_down_to(self, loosest: Precedence) -> None:
        while self._waiting and self._waiting[-1].operator.precedence >= loosest:
            operator, token, *_ = self._waiting.pop()
            operands = self._values[-operator.operand_count :]
            del self._values[-operator.operand_count :]
            if operator.kind == "or" and operands[1].kind == CONSTANT and operands[1].value > 1:
                why = "or before a number is always true; compare each, as in x == 4 or x == 5"
                self._tokens.refuse_if_strict(token, why)
            self._push_result(token, apply, operator.kind, *operands)

    def _push_result(self, token: Token, make: Callable[..., Term], *arguments: object) -> None:
        try:
            value = make(*arguments)
        except BadValueError as error:
            raise self._tokens.error(token, str(error)) from None
        self._push(value, token)

    def _push(self, value: Term, token: Token) -> None:
        self._values.append(value)
        self._parts.update((value, *value.operands))
        if len(self._parts) > MAX_PARTS:
            raise self._tokens.error(token, f"a script has at most {MAX_PARTS:,} distinct parts")
        if token.text == "shape":
            self._shapes.add(value)
            if len(self._shapes) > MAX_SHAPES:
                raise self._tokens.error(token, f"a script has at most {MAX_SHAPES:,} shape lists")


# Actions ------------------------------------------------------------------------------------------
# Reads the list of actions that follows the word `action`.


MAX_ACTIONS = 1_000
MAX_CELLS = 100_000
"""In all of a script's frequency tables together."""

_PLAIN: dict[str, program.Action] = {
    "printall": program.PrintAll(),
    "printew": program.PrintEastWest(),
    "printpbn": program.PrintPbn(),
}
ACTIONS = (*_PLAIN, "print", "printcompact", "printoneline", "printes", "average", "frequency")


class ActionReader:
    def __init__(self, tokens: Tokens, expressions: ExpressionReader) -> None:
        self._tokens, self._expressions = tokens, expressions
        self._cells = 0

    def read(self) -> tuple[program.Action, ...]:
        """The list may be empty, or end with a comma."""
        tokens = self._tokens
        actions: list[program.Action] = []
        while tokens.peek().text in ACTIONS:
            if len(actions) == MAX_ACTIONS:
                raise tokens.error(tokens.peek(), f"a script has at most {MAX_ACTIONS:,} actions")
            actions.append(self._read_action())
            if not tokens.accept(",") and tokens.peek().text in ACTIONS:
                raise tokens.unexpected("a comma between actions")
        return tuple(actions)

    def _read_action(self) -> program.Action:
        name = self._tokens.take().text
        if name == "print":
            return self._read_print()
        if name == "printcompact":
            return program.PrintCompact(self._read_optional_term())
        if name == "printoneline":
            return program.PrintOneLine(self._read_optional_term())
        if name == "printes":
            return self._read_printes()
        if name == "average":
            return program.Average(self._tokens.take_text(), self._expressions.read())
        if name == "frequency":
            return self._read_frequency()
        return _PLAIN[name]

    def _read_print(self) -> program.PrintSeats:
        self._tokens.expect("(")
        seats = {take_seat(self._tokens)}
        while self._tokens.accept(","):
            seats.add(take_seat(self._tokens))
        self._tokens.expect(")")
        return program.PrintSeats(tuple(sorted(seats)))

    def _read_optional_term(self) -> Term | None:
        if not self._tokens.accept("("):
            return None
        term = self._expressions.read()
        self._tokens.expect(")")
        return term

    def _read_printes(self) -> program.PrintValues:
        self._tokens.expect("(")
        parts = [self._read_printed_part()]
        while self._tokens.accept(","):
            parts.append(self._read_printed_part())
        self._tokens.expect(")")
        return program.PrintValues(tuple(parts))

    def _read_printed_part(self) -> str | Term:
        if self._tokens.accept(r"\n"):
            return "\n"
        text = self._tokens.take_text()
        return self._expressions.read() if text is None else text

    def _read_frequency(self) -> program.Frequency | program.Frequency2D:
        tokens = self._tokens
        label = tokens.take_text()
        start = tokens.peek()
        tokens.expect("(")
        term, low, high = self._read_axis()
        table: program.Frequency | program.Frequency2D
        cells = high - low + 1
        if tokens.accept(","):
            table = program.Frequency2D(label, term, low, high, *self._read_axis())
            cells *= table.column_high - table.column_low + 1
        else:
            table = program.Frequency(label, term, low, high)
        tokens.expect(")")
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise tokens.error(start, f"a script's tables have at most {MAX_CELLS:,} cells in all")
        return table

    def _read_axis(self) -> tuple[Term, int, int]:
        """A term, and the lowest and the highest value to count."""
        tokens = self._tokens
        term = self._expressions.read()
        tokens.expect(",")
        start = tokens.peek()
        low = tokens.take_signed_number()
        tokens.expect(",")
        high = tokens.take_signed_number()
        if low > high:
            raise tokens.error(start, f"the lower bound, {low}, is above the upper one, {high}")
        return term, low, high


# Predeal ------------------------------------------------------------------------------------------
# Reads what follows the word `predeal`: cards for seats, and lengths of suits.


_HOLDING = re.compile(f"[{SUIT_CAPITALS}][{RANKS_FROM_THE_ACE}]*")


class Predeal:
    """What all of a script's `predeal` statements add up to."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.masks = [0] * len(SEAT_NUMBERS)
        self._lengths: dict[tuple[int, int], int] = {}  # by seat and suit

    def read(self) -> None:
        self._read_entry()
        while self._tokens.peek().text in SEAT_NUMBERS or self._tokens.peek().text in SUITS:
            self._read_entry()

    def length_conditions(self) -> list[Term]:
        return [
            apply("==", measured(suit_length(suit), seat), constant(length))
            for (seat, suit), length in self._lengths.items()
        ]

    def _read_entry(self) -> None:
        tokens = self._tokens
        if tokens.peek().text in SUITS:
            self._read_length()
            return
        seat = take_seat(tokens)
        tokens.accept(",")
        self._read_holding(seat)
        while tokens.accept(","):
            self._read_holding(seat)

    def _read_holding(self, seat: int) -> None:
        tokens = self._tokens
        if not _HOLDING.fullmatch(tokens.peek().text):
            raise tokens.unexpected("a suit and its cards in capitals, such as SAQT2")
        token = tokens.take()
        suit_letter, rank_letters = token.text[0], token.text[1:]
        for name in (rank_letter + suit_letter for rank_letter in rank_letters):
            if any(mask & CARDS[name] for mask in self.masks):
                raise tokens.error(token, f"the card {name} is predealt twice")
            self.masks[seat] |= CARDS[name]
        if self.masks[seat].bit_count() > BRIDGE_HAND:
            raise tokens.error(token, f"this gives a seat more than {BRIDGE_HAND} cards")

    def _read_length(self) -> None:
        tokens = self._tokens
        suit = take_suit(tokens)
        tokens.expect("(")
        seat = take_seat(tokens)
        tokens.expect(")")
        if not tokens.accept("=="):
            raise tokens.unexpected("'==' in a predealt length (or the word condition before it)")
        token = tokens.peek()
        length = tokens.take_number()
        if length > SUIT_SIZE:
            raise tokens.error(token, f"a suit has only {SUIT_SIZE} cards")
        if (earlier := self._lengths.setdefault((seat, suit), length)) != length:
            raise tokens.error(token, f"this length is already predealt as {earlier}")


# Statements ---------------------------------------------------------------------------------------


_VULNERABILITIES = {
    spelling: name
    for name in ("None", "NS", "EW", "All")
    for spelling in (name, name.lower(), name.upper())
}
_STATEMENTS = ("generate", "produce", "dealer", "vulnerable", "predeal", "condition", "action")
_KEYWORDS = FUNCTIONS.union(
    *(_OF_A_SEAT, _OF_AN_EXPRESSION, _STATEMENTS, SCALE_STATEMENTS, ACTIONS, SEAT_NUMBERS),
    ("and", "or", "not", "any", "evalcontract"),
)
_DIGITS_IN_A_GROUP = 3
_ADVICE_FOR_REPEATS = {  # By the field of a Program
    "condition": "this is a second condition; to ask for both, join them with and",
    "actions": "this is a second action; to have both, join their lists with a comma",
}


def read_script(text: str, is_strict: bool = True) -> Program:
    """What a script says. A mistake in it raises a ParseError that gives the line and column.

    Only pickles from before release 2.0 are not strict. In those, comparisons chain as in C, the
    last of two statements holds, and a division by zero gives 0.
    """
    if not isinstance(text, str):
        raise BadTypeError(f"a script is text, not {short_repr(text)}")
    return _ScriptReader(Tokens(text, is_strict)).read()


def _with_late_part_apart(script: Program) -> Program:
    parts = conjuncts(script.condition) if script.condition else []
    late = program.late_parts(*parts)

    def all_of(truths: list[Term]) -> Term | None:
        return reduce(partial(apply, "and"), truths) if truths else None

    return script._replace(
        condition=all_of([part for part in parts if part not in late]),
        late_condition=all_of([part for part in parts if part in late]),
        has_late_calls=True,
    )


class _ScriptReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._expressions = ExpressionReader(tokens, read_scales(tokens), _KEYWORDS)
        self._actions = ActionReader(tokens, self._expressions)
        self._predeal = Predeal(tokens)

    def read(self) -> Program:
        script = Program(is_strict=self._tokens.is_strict)
        while self._tokens.peek().kind != END:
            script = self._read_statement(script)
        written = script.condition
        if script.is_strict and written and (fault := division.any_by_zero(*conjuncts(written))):
            script = script._replace(condition=division.or_by_zero(written), divides_by_zero=fault)
        if self._expressions.has_late_calls:
            script = _with_late_part_apart(script)
        condition = script.condition
        for length in self._predeal.length_conditions():
            condition = length if condition is None else apply("and", condition, length)
        return script._replace(condition=condition, predeal=tuple(self._predeal.masks))

    def _read_statement(self, script: Program) -> Program:
        """The script, with whatever the next statement sets."""
        tokens = self._tokens
        start = tokens.peek()

        def setting(field: str, value: Any) -> Program:
            earlier = getattr(script, field)
            # Actions of different types may be equal as tuples, but their reprs differ.
            if earlier not in (None, (), "") and repr(earlier) != repr(value):
                why = _ADVICE_FOR_REPEATS.get(field, f"{field} is given twice; keep one")
                tokens.refuse_if_strict(start, why)
            return script._replace(**{field: value})

        if tokens.peek().kind == WORD and tokens.peek_second().text == "=":
            self._read_definition()
        elif tokens.peek().text in SCALE_STATEMENTS:
            read_scale_statement(tokens)  # It has had its effect already.
        elif tokens.accept("predeal"):
            self._predeal.read()
        elif tokens.accept("generate"):
            return setting("generate", self._read_whole_number() or None)  # 0 is the default.
        elif tokens.accept("produce"):
            return setting("produce", self._read_whole_number() or None)
        elif tokens.accept("dealer"):
            return setting("dealer", SEAT_LETTERS[take_seat(tokens)])
        elif tokens.accept("vulnerable"):
            vulnerable = tokens.take_one_of(_VULNERABILITIES, "none, ns, ew or all")
            return setting("vulnerable", vulnerable)
        elif self._accept_seed():
            return setting("seed", self._read_whole_number())
        elif start.text == "title" and tokens.peek_second().kind == TEXT:
            tokens.take()
            return setting("title", tokens.take_text())
        elif tokens.accept("action"):
            return setting("actions", self._actions.read())
        elif tokens.peek().text in ACTIONS:
            raise tokens.unexpected("the word action before the actions")
        else:
            tokens.accept("condition")  # It may be left out.
            if (word := tokens.last_taken().text) in ("printcompact", "printoneline"):
                why = f"to print this, write {word}(...); to test it, write condition before it"
                tokens.refuse_if_strict(start, why)
            return setting("condition", truth(self._expressions.read()))
        return script

    def _read_definition(self) -> None:
        tokens, definitions = self._tokens, self._expressions.definitions
        name = tokens.take()
        if name.text in _KEYWORDS or not name.text[0].isalpha():
            raise tokens.error(name, f"{short_repr(name.text)} is reserved, so it cannot be a name")
        if name.text in definitions:
            raise tokens.error(name, f"{short_repr(name.text)} is already defined (== compares)")
        tokens.expect("=")
        definitions[name.text] = self._expressions.read()

    def _accept_seed(self) -> bool:
        """Takes the word `seed`, unless it has been defined as a name."""
        tokens = self._tokens
        if "seed" not in self._expressions.definitions:
            return tokens.accept("seed")
        if tokens.peek().text == "seed" and tokens.peek_second().kind == NUMBER:
            why = "seed is a name here; set the seed above that definition"
            tokens.refuse_if_strict(tokens.peek(), why)
        return False

    def _read_whole_number(self) -> int:
        tokens = self._tokens
        count = tokens.take_number()
        # Otherwise "10 000" would be ten deals and a condition that is never true.
        after = tokens.peek_second() if tokens.peek().text == "," else tokens.peek()
        if after.kind == NUMBER and len(after.text) == _DIGITS_IN_A_GROUP:
            raise tokens.error(after, "write a number without spaces or commas")
        return count
