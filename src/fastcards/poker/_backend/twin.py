"""Poker values and showdowns. docs/internals/poker.md explains the methods."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from functools import lru_cache, partial
from itertools import combinations, groupby, islice
from math import comb
from typing import Any

from ..._core.backend.constants import EACH_SUIT, SUIT_SHIFTS, WORD_BITS
from ..._core.backend.twin.hands import masks_in
from ..._core.backend.twin.rng import ROW_WORDS, Rows, add_places, below, deposit
from .frozen import ATTEMPTS_PER_ROW, TRIALS_PER_BATCH, TRIALS_PER_ROW
from .records import (
    ACE,
    BOARD_CARDS,
    CATEGORY_SHIFT,
    COUNTS_PER_HAND,
    DEUCE_TO_SEVEN,
    FLOP_CARDS,
    GAMES,
    HAND_CARDS,
    HOLDEM,
    HOLE_CARDS,
    LOWBALL_BASE,
    MAJOR_SHIFT,
    MAX_HAND_CARDS,
    NO_HOLDING,
    NO_LOW,
    NO_VALUE,
    OMAHA_HI_LO,
    RAZZ,
    SHARES_PER_TABLE,
    SHORT_DECK,
    SHORT_DECK_FLUSH_MAJOR,
    SUIT_FIELD,
    TWO,
    Category,
    Deal,
    Draws,
    Holding,
    Matchup,
    Multiway,
    SampleProgress,
    Sweep,
    Table,
    five_card_picks,
    share_index,
    split_share_index,
)

# Values -------------------------------------------------------------------------------------------
# The value of a hand. A set of ranks is an integer with bit r set for rank r, from 2 to 14.


_LOW_ACE = 1
"""The rank at which the ace stands in A2345."""
_SHORT_DECK_LOW_ACE = 5
"""The same, in A6789."""


def highest(bits: int, count: int) -> int:
    """Keeps the highest `count` of the bits that are set."""
    while bits.bit_count() > count:
        bits &= bits - 1
    return bits


def _straight_top(game: int, ranks: int) -> int:
    """The top rank of the best straight, as a set; empty if there is no straight."""
    if game == RAZZ.number:
        return 0
    if ranks >> ACE and game != DEUCE_TO_SEVEN.number:
        ranks |= 1 << (_SHORT_DECK_LOW_ACE if game == SHORT_DECK.number else _LOW_ACE)
    tops = ranks & (ranks << 1) & (ranks << 2) & (ranks << 3) & (ranks << 4)
    return highest(tops, 1)


def _pack(category: Category, major: int = 0, minor: int = 0) -> int:
    return (category << CATEGORY_SHIFT) | (major >> TWO << MAJOR_SHIFT) | (minor >> TWO)


@lru_cache(maxsize=1 << 13)
def _value_of_flush(game: int, ranks: int) -> int:
    if top := _straight_top(game, ranks):
        return _pack(Category.STRAIGHT_FLUSH, minor=top)
    if game == SHORT_DECK.number:
        return _pack(Category.FULL_HOUSE, SHORT_DECK_FLUSH_MAJOR << TWO, highest(ranks, HAND_CARDS))
    return _pack(Category.FLUSH, minor=highest(ranks, HAND_CARDS))


@lru_cache(maxsize=1 << 16)
def _value_of_ranks(game: int, held: int, twice: int, thrice: int, four_times: int) -> int:
    """Each argument after the game is the set of ranks held at least so many times."""
    if four_times:
        return _pack(Category.FOUR_OF_A_KIND, four_times, highest(held ^ four_times, 1))
    if thrice and twice.bit_count() > 1:
        trips = highest(thrice, 1)
        return _pack(Category.FULL_HOUSE, trips, highest(twice ^ trips, 1))
    if top := _straight_top(game, held):
        return _pack(Category.STRAIGHT, 0, top)
    if thrice:
        return _pack(Category.THREE_OF_A_KIND, thrice, highest(held ^ thrice, 2))
    pairs = highest(twice, 2)
    pair_count = pairs.bit_count()
    kickers = highest(held ^ pairs, HAND_CARDS - 2 * pair_count)
    return _pack(_CATEGORY_BY_PAIRS[pair_count], pairs, kickers)


_CATEGORY_BY_PAIRS = (Category.HIGH_CARD, Category.PAIR, Category.TWO_PAIR)


def evaluate(hand: int, with_flushes: bool = True, game: int = HOLDEM.number) -> int:
    """The value, as a high hand, of what is known to be at most seven cards of the game."""
    # The ranks held in clubs, diamonds, hearts and spades.
    c, d, h, s = hand & 0xFFFF, (hand >> 16) & 0xFFFF, (hand >> 32) & 0xFFFF, hand >> 48
    if with_flushes:
        # In seven cards, a flush leaves no room for a full house or four of a kind.
        for ranks in c, d, h, s:
            if ranks.bit_count() >= HAND_CARDS:
                return _value_of_flush(game, ranks)
    c_and_d, c_or_d = c & d, c | d
    h_and_s, h_or_s = h & s, h | s
    held = c_or_d | h_or_s
    twice = c_and_d | h_and_s | (c_or_d & h_or_s)
    thrice = (c_and_d & h_or_s) | (h_and_s & c_or_d)
    four_times = c_and_d & h_and_s
    return _value_of_ranks(game, held, twice, thrice, four_times)


# Games --------------------------------------------------------------------------------------------
# The evaluator of each game. Values and sweeps call `evaluate_game` and, in Omaha hi-lo, `low`.


_ACES = sum(1 << (shift + ACE) for shift in SUIT_SHIFTS)
_TWO_TO_EIGHT = sum(1 << (shift + rank) for shift in SUIT_SHIFTS for rank in range(TWO, 9))


def _razz_value(five: int) -> int:
    """Moves the aces to where the twos were, and the other cards up by one rank."""
    with_ace_low = (five & ~_ACES) << 1 | (five & _ACES) >> (ACE - TWO)
    return LOWBALL_BASE - evaluate(with_ace_low, with_flushes=False, game=RAZZ.number)


def evaluate_game(game: int, hole: int, board: int) -> int:
    """The value of a hand that the game of that number is known to allow. The greater wins."""
    rules = GAMES[game]
    if not rules.is_omaha and not rules.is_lowball:
        return evaluate(hole | board, game=game)
    picks = five_card_picks(rules, hole, board)
    if rules.is_omaha:
        return max(map(evaluate, picks))
    if rules is RAZZ:
        return max(map(_razz_value, picks))
    return LOWBALL_BASE - min(evaluate(five, game=game) for five in picks)


def low(hole: int, board: int) -> int:
    """The eight-or-better low of a valid Omaha hand, or NO_LOW. The greater wins."""
    low_cards = _ACES | _TWO_TO_EIGHT
    picks = five_card_picks(OMAHA_HI_LO, hole & low_cards, board & low_cards)
    best = max(map(_razz_value, picks), default=NO_LOW)
    is_unpaired = (LOWBALL_BASE - best) >> CATEGORY_SHIFT == Category.HIGH_CARD
    return best if is_unpaired else NO_LOW


def value(game: int, hole: int, board: int) -> int:
    """The value of a hand, or NO_VALUE if the game does not allow it."""
    rules = GAMES[game]
    if rules.is_omaha:
        has_right_size = (
            hole.bit_count() in rules.hole_counts and FLOP_CARDS <= board.bit_count() <= BOARD_CARDS
        )
    else:
        has_right_size = HAND_CARDS <= (hole | board).bit_count() <= MAX_HAND_CARDS
    if not has_right_size or hole & board or (hole | board) & ~rules.deck:
        return NO_VALUE
    return evaluate_game(game, hole, board)


def values(game: int, holes: Any, boards: Any, out: Any) -> bool:
    """Writes each hand's value to `out`, as an int32. Returns whether every hand had one.

    `boards` is as long as `holes`, or None for empty ones.
    """
    return _write_values(partial(value, game), holes, boards, out)


def _write_values(value_of: Callable[[int, int], int], holes: Any, boards: Any, out: Any) -> bool:
    view = memoryview(out).cast("B").cast("i")
    board_masks = [0] * len(holes) if boards is None else masks_in(boards)
    for at, (hole, board) in enumerate(zip(masks_in(holes), board_masks, strict=True)):
        view[at] = value_of(hole, board)
    return NO_VALUE not in view


# Wild cards and short hands -----------------------------------------------------------------------
# A card that is not wild is called natural.


def _wild_straight_top(game: int, ranks: int, wilds: int) -> int:
    """The top rank of the best straight that the wild cards complete, as a set; or empty."""
    low_ace = _SHORT_DECK_LOW_ACE if game == SHORT_DECK.number else _LOW_ACE
    ranks |= ranks >> ACE << low_ace
    for bottom in range(ACE - HAND_CARDS + 1, low_ace - 1, -1):
        if (ranks >> bottom & 0b11111).bit_count() + wilds >= HAND_CARDS:
            return 1 << (bottom + HAND_CARDS - 1)
    return 0


def _wild_flush(game: int, ranks: int, wilds: int) -> int:
    """The value of a suit that the wild cards bring to five cards or more."""
    if top := _wild_straight_top(game, ranks, wilds):
        return _pack(Category.STRAIGHT_FLUSH, minor=top)
    return _value_of_flush(game, ranks | highest(HOLDEM.deck & SUIT_FIELD & ~ranks, wilds))


def _evaluate_wild(game: int, naturals: int, wilds: int) -> int:
    """The value of the natural cards together with one wild card or more."""
    suits = [naturals >> shift & SUIT_FIELD for shift in SUIT_SHIFTS]
    copies = {1 << rank: (naturals >> rank & EACH_SUIT).bit_count() for rank in range(TWO, ACE + 1)}
    # Unless they make a straight or a flush, all the wild cards join the largest group.
    size, group = max((min(count + wilds, HAND_CARDS), rank) for rank, count in copies.items())
    if size == HAND_CARDS:
        return _pack(Category.FIVE_OF_A_KIND, group)
    copies[group] = size
    held, *repeated = (
        sum(rank for rank, count in copies.items() if count >= least) for least in (1, 2, 3, 4)
    )
    found = [_value_of_ranks(game, held, *repeated)]
    if top := _wild_straight_top(game, held, wilds):
        found.append(_pack(Category.STRAIGHT, minor=top))
    found += [
        _wild_flush(game, ranks, wilds)
        for ranks in suits
        if ranks.bit_count() + wilds >= HAND_CARDS
    ]
    return max(found)


def wild_value(game: int, hole: int, board: int, wild: int, fewest: int) -> int:
    """As `value` in hold'em or short deck, with those cards wild and as few as `fewest` cards."""
    hand = hole | board
    naturals, wilds = hand & ~wild, (hand & wild).bit_count()
    has_right_size = fewest <= hand.bit_count() <= MAX_HAND_CARDS
    if not has_right_size or hole & board or naturals & ~GAMES[game].deck:
        return NO_VALUE
    return _evaluate_wild(game, naturals, wilds) if wilds else evaluate(hand, game=game)


def wild_values(game: int, holes: Any, boards: Any, out: Any, wild: int, fewest: int) -> bool:
    """As `values`, for `wild_value`."""
    return _write_values(partial(wild_value, game, wild=wild, fewest=fewest), holes, boards, out)


# Holdings -----------------------------------------------------------------------------------------
# What two hole cards make with a board. docs/api/poker-holdings.md defines the classes.


_OF_FIVE_CARDS: dict[int, Holding] = {
    Category.STRAIGHT: Holding.STRAIGHT,
    Category.FLUSH: Holding.FLUSH,
    Category.FULL_HOUSE: Holding.FULL_HOUSE,
    Category.STRAIGHT_FLUSH: Holding.STRAIGHT_FLUSH,
}
# By the number of the board's ranks that are higher
_POCKET_PAIRS = (Holding.OVERPAIR, Holding.POCKET_PAIR, Holding.WEAK_PAIR)
_OTHER_PAIRS = (Holding.TOP_PAIR, Holding.SECOND_PAIR, Holding.WEAK_PAIR)


def _ranks_of(hand: int) -> int:
    return (hand | hand >> 16 | hand >> 32 | hand >> 48) & SUIT_FIELD


def _made_hand(hole: int, board: int, value: int) -> Holding:
    category = value >> CATEGORY_SHIFT
    if category in _OF_FIVE_CARDS:
        return _OF_FIVE_CARDS[category] if value > evaluate(board) else Holding.NO_MADE_HAND
    hole_ranks, board_ranks = _ranks_of(hole), _ranks_of(board)
    is_pocket = hole_ranks.bit_count() == 1
    own = value >> MAJOR_SHIFT << TWO & hole_ranks  # The hole ranks that play in a pair, or better
    if not own:
        return Holding.ACE_HIGH if (hole_ranks & ~board_ranks) >> ACE else Holding.NO_MADE_HAND
    if category == Category.FOUR_OF_A_KIND:
        return Holding.QUADS
    if category == Category.THREE_OF_A_KIND:
        return Holding.SET if is_pocket else Holding.TRIPS
    if own.bit_count() == 2:
        return Holding.TWO_PAIR
    higher = (board_ranks >> own.bit_length()).bit_count()
    return (_POCKET_PAIRS if is_pocket else _OTHER_PAIRS)[min(higher, 2)]


def _draws_to_ranks(hole_ranks: int, board_ranks: int) -> Iterator[Holding]:
    top_of = partial(_straight_top, HOLDEM.number)
    next_boards = [board_ranks | 1 << rank for rank in range(TWO, ACE + 1)]
    if outs := sum(top_of(ranks | hole_ranks) > top_of(ranks) for ranks in next_boards):
        yield Holding.OPEN_ENDED if outs > 1 else Holding.GUTSHOT
    if hole_ranks.bit_count() == HOLE_CARDS and hole_ranks & -hole_ranks > board_ranks:
        yield Holding.OVERCARDS


def _draws_to_suits(hole: int, board: int) -> Iterator[Holding]:
    for shift in SUIT_SHIFTS:
        held, on_board = ((cards >> shift & SUIT_FIELD).bit_count() for cards in (hole, board))
        if held and held + on_board == HAND_CARDS - 1:
            yield Holding.FLUSH_DRAW
        elif (held, on_board, board.bit_count()) == (HOLE_CARDS, 1, FLOP_CARDS):
            yield Holding.BACKDOOR_FLUSH_DRAW


def holding(hole: int, board: int) -> int:
    """A Holding's flags; NO_HOLDING unless it is two hole cards and a board of three to five."""
    number = value(HOLDEM.number, hole, board)
    if number == NO_VALUE or hole.bit_count() != HOLE_CARDS:
        return NO_HOLDING
    flags = [_made_hand(hole, board, number)]
    if board.bit_count() < BOARD_CARDS:
        flags += _draws_to_suits(hole, board)
        if number >> CATEGORY_SHIFT < Category.STRAIGHT:
            flags += _draws_to_ranks(_ranks_of(hole), _ranks_of(board))
    return sum(flags)


def holdings(holes: Any, boards: Any, out: Any) -> None:
    """Writes each hand's holding to `out`, as an int32."""
    _write_values(holding, holes, boards, out)


# Showdowns ----------------------------------------------------------------------------------------
# Finds the winners of a showdown. Enumeration and sampling both end here.


def settle(
    table: Table,
    holes: Sequence[int],
    board: int,
    weight: int,
    shares: MutableSequence[int],
    *,
    with_flushes: bool,
) -> None:
    """Adds `weight` to the share of each winner."""
    game = GAMES[table.game]
    if game.is_omaha:
        values = [
            max(evaluate(five, with_flushes) for five in five_card_picks(game, hole, board))
            for hole in holes
        ]
        if table.is_hi_lo:
            _share_split_pot(values, [low(hole, board) for hole in holes], weight, shares)
            return
    else:
        values = [evaluate(hole | board, with_flushes, game.number) for hole in holes]
    best = max(values)
    winners = values.count(best)
    for player, value in enumerate(values):
        if value == best:
            shares[share_index(player, winners)] += weight


def _share_split_pot(
    highs: list[int], lows: list[int], weight: int, shares: MutableSequence[int]
) -> None:
    """Without a low, the high hands win both halves."""
    high_winners = _winners_with_each(highs)
    low_winners = high_winners if max(lows) == NO_LOW else _winners_with_each(lows)
    for player, winners in enumerate(zip(high_winners, low_winners, strict=True)):
        shares[split_share_index(player, *winners)] += weight


def _winners_with_each(values: list[int]) -> list[int]:
    """For each winner, how many winners there are; for the others, 0."""
    best = max(values)
    return [values.count(best) if value == best else 0 for value in values]


# Enumeration --------------------------------------------------------------------------------------
# Exact showdowns: all boards by their ranks alone, then a correction for those with a flush.


def rank_classes(pool: int, count: int, top_rank: int = ACE) -> Iterator[tuple[int, int]]:
    """Yields (cards, weight): a pick of `count` cards, and how many picks have the same ranks."""
    if count == 0:
        yield 0, 1
        return
    for rank in range(top_rank, TWO - 1, -1):
        of_rank = pool & (EACH_SUIT << rank)
        available = of_rank.bit_count()
        for taken in range(1, min(count, available) + 1):
            cards = highest(of_rank, taken)
            ways = comb(available, taken)
            for lower_cards, lower_ways in rank_classes(pool, count - taken, rank - 1):
                yield cards | lower_cards, ways * lower_ways


def flush_classes(table: Table, holes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yields (cards, weight) for the ways to finish the board that give someone a flush.

    A flush needs three board cards of its suit, so no board comes up under two suits.
    """
    pool = table.deck & ~sum(holes)
    to_come = table.cards_to_come
    for shift in SUIT_SHIFTS:
        suit = SUIT_FIELD << shift
        from_hole = min(max((hole & suit).bit_count() for hole in holes), HOLE_CARDS)
        if from_hole < HOLE_CARDS and GAMES[table.game].is_omaha:
            continue
        longest = from_hole + (table.board & suit).bit_count()
        short_of_flush = max(HAND_CARDS - longest, 0)
        for suited in range(short_of_flush, to_come + 1):
            offsuit = list(rank_classes(pool & ~suit, to_come - suited))
            # Within one suit, each class is a single pick, of weight 1.
            for suited_cards, _ in rank_classes(pool & suit, suited):
                for offsuit_cards, ways in offsuit:
                    yield suited_cards | offsuit_cards, ways


def enumerate_boards(
    table: Table, matchups: Sequence[Matchup], shares: MutableSequence[int]
) -> None:
    """Adds each matchup's weight to `shares`, for every way to finish the board."""
    board = table.board
    for holes, weight in matchups:
        for cards, ways in rank_classes(table.deck & ~sum(holes), table.cards_to_come):
            settle(table, holes, board | cards, weight * ways, shares, with_flushes=False)
        for cards, ways in flush_classes(table, holes):
            # Take back what the first pass gave for these boards, then give the true result.
            settle(table, holes, board | cards, -weight * ways, shares, with_flushes=False)
            settle(table, holes, board | cards, weight * ways, shares, with_flushes=True)


# Sampling -----------------------------------------------------------------------------------------
# Sampled showdowns. The order in which this takes a row's words is frozen: seeds depend on it.


_CARDS_PER_WORD = 5  # FROZEN


def _draw_by_weight(words: Iterator[int], bounds: Sequence[int]) -> int:
    """The index of a hand. Each draw takes two words, the low half first."""
    while True:
        low, high = next(words), next(words)
        draw = high << WORD_BITS | low
        if draw < bounds[-1]:
            return bisect_right(bounds, draw)


def _draw_from_range(words: Iterator[int], player: Draws) -> list[int]:
    """A player's hole cards for each attempt of a batch. A random player gets none yet."""
    is_random, hands, bounds = player
    if is_random:
        return [0] * TRIALS_PER_BATCH
    if len(hands) == 1:
        return [hands[0]] * TRIALS_PER_BATCH
    if bounds:
        return [hands[_draw_by_weight(words, bounds)] for _ in range(TRIALS_PER_BATCH)]
    return [hands[below(words, len(hands))] for _ in range(TRIALS_PER_BATCH)]


def _deal_from_ranges(
    words: Iterator[int], table: Table, players: Sequence[Draws]
) -> list[tuple[int, ...]]:
    """Makes a batch of attempts to deal from the ranges, and returns the legal ones."""
    by_player = [_draw_from_range(words, player) for player in players]
    cards = table.hole_cards * sum(not player.is_random for player in players)
    # A card that is dealt twice carries in the sum, which leaves too few bits set.
    return [holes for holes in zip(*by_player, strict=True) if sum(holes).bit_count() == cards]


def _draw_from_pools(words: Iterator[int], count: int, pools: list[int]) -> list[int]:
    """Takes `count` random cards out of each pool. The pools all have the same size."""
    size = pools[0].bit_count()
    drawn = []
    for trial, pool in enumerate(pools):
        places = add_places(words, 0, size - count + 1, size)
        cards = deposit(places, pool)
        pools[trial] = pool ^ cards
        drawn.append(cards)
    return drawn


def _draw_hole_cards(words: Iterator[int], count: int, pools: list[int]) -> list[int]:
    """A random player's cards. One word cannot roll six dice, so a sixth card comes after."""
    drawn = _draw_from_pools(words, min(count, _CARDS_PER_WORD), pools)
    if count <= _CARDS_PER_WORD:
        return drawn
    rest = _draw_from_pools(words, count - _CARDS_PER_WORD, pools)
    return [first | last for first, last in zip(drawn, rest, strict=True)]


def _finish_deals(
    words: Iterator[int],
    table: Table,
    players: Sequence[Draws],
    deals: list[tuple[int, ...]],
    shares: MutableSequence[int],
) -> None:
    """Deals the rest of each board, then the random players' cards, and settles the showdowns."""
    pools = [table.deck & ~sum(holes) for holes in deals]
    to_come = _draw_from_pools(words, table.cards_to_come, pools)
    by_player: list[Sequence[int]] = list(zip(*deals, strict=True))
    for seat, player in enumerate(players):
        if player.is_random:
            by_player[seat] = _draw_hole_cards(words, table.hole_cards, pools)
    for cards, holes in zip(to_come, zip(*by_player, strict=True), strict=True):
        settle(table, holes, table.board | cards, 1, shares, with_flushes=True)


def sample(
    table: Table,
    players: Sequence[Draws],
    reserved: Rows,
    progress: SampleProgress,
    stop: int,
    shares: MutableSequence[int],
) -> SampleProgress:
    """Runs trials from `progress`, which begins a row, towards `stop`.

    It may return early, so that the caller can be interrupted: this core does after each row.
    """
    key, first_row = reserved
    start = progress.next_trial
    words = key.row_words(ROW_WORDS, first_row + start // TRIALS_PER_ROW)
    end = min(stop, start + TRIALS_PER_ROW)
    trials_left = end - start
    for _ in range(ATTEMPTS_PER_ROW // TRIALS_PER_BATCH):
        deals = _deal_from_ranges(words, table, players)[:trials_left]
        if deals:
            _finish_deals(words, table, players, deals, shares)
        trials_left -= len(deals)
        if trials_left == 0:
            return SampleProgress(next_trial=end, out_of_attempts=False)
    return SampleProgress(next_trial=start, out_of_attempts=True)


# Sweeps -------------------------------------------------------------------------------------------
# Exact showdowns for two players, board by board. docs/internals/poker-sweep.md has the method.


_WINS, _TIES, _TOTAL = range(COUNTS_PER_HAND)


def sweep(request: Sweep, start: int, stop: int, counts: Any) -> None:
    """Writes each hand's counts over the ways to finish the board from number `start` to `stop`.

    A showdown counts as the weight of the opponent's hand.
    """
    table = request.table
    hands = request.hands.tolist()
    opposing = request.range.tolist()
    weight_of = dict.fromkeys(hands, 0)
    for hole, weight in zip(opposing, request.weights or [1] * len(opposing), strict=True):
        if not hole & ~table.deck:
            weight_of[hole] = weight

    counts_of = {hole: [0] * COUNTS_PER_HAND for hole in hands}
    for board in _finished_boards(table, start, stop):
        if copies := _copies_of_board(board, request.suit_groups):
            live = {hole: copies * weight for hole, weight in weight_of.items() if not hole & board}
            _sweep_board(table.game, board, live, counts_of)
    for at, count in enumerate(count for hole in hands for count in counts_of[hole]):
        counts[at] = count


def sweep_boards(request: Sweep, boards: Any, finishes: int, counts: Any) -> None:
    """As `sweep`, but each hand has a board of its own, with `finishes` ways to finish it.

    The table's deck still holds the boards' cards. Neighbours with the same board share one sweep.
    """
    first = 0
    for board, neighbours in groupby(boards.tolist()):
        end = first + len(list(neighbours))
        table = request.table._replace(board=board, deck=request.table.deck & ~board)
        shared = request._replace(table=table, hands=request.hands[first:end])
        sweep(shared, 0, finishes, counts[first * COUNTS_PER_HAND : end * COUNTS_PER_HAND])
        first = end


def _finished_boards(table: Table, start: int, stop: int | None) -> Iterator[int]:
    cards = [1 << code for code in range(table.deck.bit_length()) if table.deck >> code & 1]
    for finish in islice(combinations(cards, table.cards_to_come), start, stop):
        yield table.board | sum(finish)


def _copies_of_board(board: int, suit_groups: tuple[int, ...]) -> int:
    """How many boards this one stands for; 0 if another stands for it."""
    orders = orders_alike = 1
    earlier_in: dict[int, list[int]] = defaultdict(list)
    for shift, group in zip(SUIT_SHIFTS, suit_groups, strict=True):
        ranks = (board >> shift) & SUIT_FIELD
        members = earlier_in[group]
        if members and ranks > members[-1]:
            return 0
        members.append(ranks)
        orders *= len(members)
        orders_alike *= members.count(ranks)
    return orders // orders_alike


def _sweep_board(
    game: int, board: int, weight_of: dict[int, int], counts_of: dict[int, list[int]]
) -> None:
    levels = defaultdict(list)
    for hole in weight_of:
        levels[evaluate_game(game, hole, board)].append(hole)

    # The weight of the opponent's hands passed so far: in all, and of those that hold each card.
    passed = 0
    with_card: dict[int, int] = defaultdict(int)

    def passed_without(hole: int) -> int:
        """Once the hand itself is passed, this takes it away twice."""
        low_card = hole & -hole
        return passed - with_card[low_card] - with_card[hole ^ low_card]

    for _, level in sorted(levels.items()):
        weaker = {hole: passed_without(hole) for hole in level if hole in counts_of}
        for hole in level:
            weight, low_card = weight_of[hole], hole & -hole
            passed += weight
            with_card[low_card] += weight
            with_card[hole ^ low_card] += weight
        for hole, wins in weaker.items():
            counts_of[hole][_WINS] += wins
            counts_of[hole][_TIES] += passed_without(hole) + weight_of[hole] - wins
    for hole, counts in counts_of.items():
        if hole in weight_of:
            counts[_TOTAL] += passed_without(hole) + weight_of[hole]


def sweep_multiway(request: Multiway, groups: Sequence[Sequence[Deal]], shares: Any) -> None:
    """Adds the showdowns of each group of deals to a table of shares of its own.

    Each deal is played on every way to finish the board, and a showdown counts as the product of
    the two swept hands' weights.
    """
    table, hands, weights, (*fixed_seats, first, second) = request
    deals = [(at * SHARES_PER_TABLE, deal) for at, group in enumerate(groups) for deal in group]
    for board in _finished_boards(table, 0, None):
        levels = defaultdict(list)
        for hand in zip(hands, weights[::2], weights[1::2], strict=True):
            if not hand[0] & board:
                levels[evaluate_game(table.game, hand[0], board)].append(hand)
        for start, deal in deals:
            taken = sum(deal)
            if taken & board:
                continue
            held = [evaluate_game(table.game, hole, board) for hole in deal]
            best = max(held)
            leaders = [seat for seat, own in zip(fixed_seats, held, strict=True) if own == best]
            for level, counts in _duels(levels, taken):
                for seats, count in zip(([first], [second], [first, second]), counts, strict=True):
                    winners = (leaders if level <= best else []) + (seats if level >= best else [])
                    for seat in winners:
                        shares[start + share_index(seat, len(winners))] += count


def _duels(
    levels: dict[int, list[tuple[int, int, int]]], taken: int
) -> Iterator[tuple[int, tuple[int, int, int]]]:
    """Each value, with the showdowns that the first range wins with it, the second, and both."""
    # The weight of each range passed so far: of the hands that hold each card, and at 0 of all.
    first: dict[int, int] = defaultdict(int)
    second: dict[int, int] = defaultdict(int)

    def without(passed: dict[int, int], hole: int) -> int:
        return passed[0] - passed[hole & -hole] - passed[hole & (hole - 1)]

    for level in sorted(levels):
        hands = [hand for hand in levels[level] if not hand[0] & taken]
        first_wins = sum(weight * without(second, hole) for hole, weight, _ in hands)
        second_wins = sum(weight * without(first, hole) for hole, _, weight in hands)
        for hole, first_weight, second_weight in hands:
            for key in 0, hole & -hole, hole & (hole - 1):
                first[key] += first_weight
                second[key] += second_weight
        no_worse = sum(weight * (without(second, hole) + same) for hole, weight, same in hands)
        yield level, (first_wins, second_wins, no_worse - first_wins)
