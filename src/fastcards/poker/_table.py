"""Checks the cards of a poker call, and sets the table for a deal."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain
from operator import or_

from .._core.backend.constants import EACH_SUIT, NO_JOKERS, STANDARD
from .._core.cards.collection import Cards
from .._core.cards.hand import hand_of, mask_of
from .._core.support.errors import BadValueError, CardsError, DuplicateError, ImpossibleDealError
from ._backend.records import (
    ACE,
    BOARD_CARDS,
    FLOP_CARDS,
    GAMES,
    HOLDEM,
    HOLE_CARDS,
    OMAHA,
    SHORT_DECK,
    TWO,
    Game,
    Player,
    Table,
)

# The table ----------------------------------------------------------------------------------------
# Checks that a poker deal is possible, and takes the known cards out of the ranges.


_MAX_SEARCH_STEPS = 1_000_000
"""The hands that the search for one legal deal may try."""


def set_table(
    player_count: int, board: int, dead: int, game: Game = HOLDEM, hole_cards: int = HOLE_CARDS
) -> Table:
    seen = join_distinct(board, dead)
    check_in_deck(seen, game)
    if board.bit_count() > BOARD_CARDS:
        raise BadValueError(f"a board has at most {BOARD_CARDS} cards, not {board.bit_count()}")
    table = Table(player_count, board, game.deck & ~seen, game.number, hole_cards)
    if table.deck.bit_count() < hole_cards * player_count + table.cards_to_come:
        cause = f"{player_count} players with {hole_cards} cards each"
        if dead:
            cause = f"{dead.bit_count()} dead cards"
        raise ImpossibleDealError(f"{cause} leave too few to deal")
    return table


def count_hole_cards(game: Game, players: Sequence[Player]) -> int:
    """Random players get as many hole cards as the others have, or else the game's usual number."""
    counts = {player.range[0].bit_count() for player in players if not player.is_random}
    if len(counts) > 1:
        listed = " and ".join(map(str, sorted(counts)))
        raise BadValueError(f"all players need the same number of hole cards, not {listed}")
    return counts.pop() if counts else game.hole_counts[0]


def remove_blocked_hands(table: Table, players: Sequence[Player]) -> list[Player]:
    """The players, without the hands that need a board card, a dead card or a known hole card."""
    seen = GAMES[table.game].deck & ~table.deck
    for player in players:
        if player.is_known:
            seen = join_distinct(seen, player.range[0])

    remaining = []
    for number, player in enumerate(players, 1):
        if player.is_random or player.is_known or not seen:
            remaining.append(player)
            continue
        live_hands = [hole for hole in player.range if not hole & seen]
        if not live_hands:
            raise ImpossibleDealError(f"the known cards block all of player {number}'s range")
        weighted = zip(player.range, player.weights, strict=False)  # There may be no weights.
        live_weights = [weight for hole, weight in weighted if not hole & seen]
        remaining.append(Player(live_hands, weights=live_weights))
    return remaining


def check_some_deal_is_legal(players: Sequence[Player]) -> None:
    # The search meets a dead end soonest if it starts with the narrowest range.
    ranges = sorted((player.range for player in players if not player.is_random), key=len)
    if not _may_be_dealt(ranges):
        raise ImpossibleDealError("the ranges block each other, and leave no legal deal")


def _have_enough_cards(ranges: list[Sequence[int]]) -> bool:
    """False if they need more cards than they have between them, or over four of one rank."""
    in_ranges = reduce(or_, chain.from_iterable(ranges))
    for cards in in_ranges, *(EACH_SUIT << rank for rank in range(TWO, ACE + 1)):
        needing = [hands for hands in ranges if all(hole & cards for hole in hands)]
        needed = sum(min((hole & cards).bit_count() for hole in hands) for hands in needing)
        if needed > cards.bit_count():
            return False
    return True


def _may_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Searches for one legal deal. If that runs too long, it only counts the cards."""
    dead_ends: set[int] = set()
    steps_left = _MAX_SEARCH_STEPS

    def can_finish(taken: int, players_dealt: int) -> bool:
        nonlocal steps_left
        if players_dealt == len(ranges):
            return True
        hands = ranges[players_dealt]
        steps_left -= len(hands)
        if steps_left < 0:
            return True
        for hole in hands:
            if hole & taken or (hole | taken) in dead_ends:
                continue
            if can_finish(hole | taken, players_dealt + 1):
                return True
            dead_ends.add(hole | taken)
        return False

    return can_finish(taken=0, players_dealt=0) and (steps_left >= 0 or _have_enough_cards(ranges))


# Hole cards ---------------------------------------------------------------------------------------
# Checks one player's exact hole cards against the game.


def checked_hole_cards(cards: Cards, game: Game | None) -> int:
    """The mask of cards that one player of this game, or else of hold'em or Omaha, may hold."""
    mask = mask_of(cards)
    game = game or (OMAHA if mask.bit_count() in OMAHA.hole_counts else HOLDEM)
    if mask.bit_count() not in game.hole_counts:
        raise BadValueError(why_wrong_count(mask.bit_count(), game))
    check_in_deck(mask, game)
    return mask


def check_in_deck(mask: int, game: Game) -> None:
    if mask & ~game.deck:
        raise BadValueError(why_not_in_deck(game, mask))


def why_wrong_count(count: int, game: Game, *, in_range: bool = False) -> str:
    if len(game.hole_counts) > 1:
        fewest, most = min(game.hole_counts), max(game.hole_counts)
        return f"a player of {game.name} has {fewest} to {most} hole cards, not {count}"
    name = "hold'em" if game is HOLDEM else "short deck"
    advice = "put commas between the hands of a range"
    if count >= 4:
        name_the_game = 'name the game, as in game="omaha"'
        advice = name_the_game if in_range else f"{advice}, or {name_the_game}"
    return f"a {name} player has {game.hole_counts[0]} hole cards, not {count}; {advice}"


# Any cards ----------------------------------------------------------------------------------------


def given_twice(mask: int) -> DuplicateError:
    return DuplicateError(f"{hand_of(mask)} is given twice")


def join_distinct(mask: int, other: int) -> int:
    """The cards of both masks, which must have none in common."""
    if mask & other:
        raise given_twice(mask & other)
    return mask | other


def why_not_standard(mask: int) -> str:
    """The message for a mask that holds cards outside the standard 52."""
    odd_cards = hand_of(mask & ~STANDARD)
    return f"poker uses the 52 standard cards, without jokers or low aces: {odd_cards}"


def why_not_in_deck(game: Game, mask: int) -> str:
    """The message for a mask that holds cards outside the game's deck."""
    if mask & ~STANDARD:
        return why_not_standard(mask)
    return f"short deck has no twos, threes, fours or fives: {hand_of(mask & ~game.deck)}"


def no_value_error(game: Game, hole: int, board: int, wild: int, fewest: int) -> CardsError:
    """Says why the game gives these cards no value."""
    if hole & board:
        return given_twice(hole & board)
    if (naturals := (hole | board) & ~wild) & ~game.deck:
        can_be_wild = naturals & ~NO_JOKERS and game in (HOLDEM, SHORT_DECK)
        hint = "unless wild= names them, " if wild or can_be_wild else ""
        return BadValueError(hint + why_not_in_deck(game, naturals))
    hole_cards, board_cards = hole.bit_count(), board.bit_count()
    if not game.is_omaha:
        message = f"a poker hand has {fewest} to 7 cards, not {hole_cards + board_cards}"
        if game is HOLDEM and hole_cards in OMAHA.hole_counts and board_cards >= FLOP_CARDS:
            message += ' (for Omaha, pass game="omaha")'
        elif game in (HOLDEM, SHORT_DECK) and 0 < hole_cards + board_cards < fewest:
            message = f"without partial=True, {message}"
    elif not board:
        message = "Omaha needs the board, given apart from the hole cards"
    elif hole_cards not in game.hole_counts:
        message = f"an Omaha hand has 4, 5 or 6 hole cards, not {hole_cards}"
    else:
        message = f"an Omaha board has {FLOP_CARDS} to {BOARD_CARDS} cards, not {board_cards}"
    return BadValueError(message)
