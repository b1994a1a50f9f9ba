"""Holdings and outs, against slow and plain definitions."""

import pickle
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from helpers import STANDARD, by_backend

import fastcards as fc
from fastcards import poker
from fastcards.poker import Holding

RANKS = range(2, 15)


def straight_top(ranks):
    held = {*ranks, 1} if 14 in ranks else set(ranks)
    return max((top for top in range(5, 15) if held >= {*range(top - 4, top + 1)}), default=0)


def score(five):
    """The category, and the ranks that break ties. It knows nothing of our evaluator."""
    counts = Counter(int(card.rank) for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    is_flush, top = len({card.suit for card in five}) == 1, straight_top(counts)
    if top:
        return 8 if is_flush else 4, [top]
    by_shape = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}
    return 5 if is_flush else by_shape.get(tuple(counts[rank] for rank in ranks), 0), ranks


def plain_made_hand(hole, board):
    best = max(combinations(hole + board, 5), key=score)
    category = score(best)[0]
    names = {4: "STRAIGHT", 5: "FLUSH", 6: "FULL_HOUSE", 8: "STRAIGHT_FLUSH"}
    if category in names:
        plays_the_board = len(board) == 5 and score(board) == score(best)
        return "NO_MADE_HAND" if plays_the_board else names[category]
    in_best = Counter(card.rank for card in best)
    on_board = sorted({card.rank for card in board}, reverse=True)
    matched = {card.rank for card in hole if in_best[card.rank] > 1}
    is_pocket = hole[0].rank == hole[1].rank
    if not matched:
        has_the_ace = any(card.rank == 14 for card in hole) and 14 not in on_board
        return "ACE_HIGH" if has_the_ace else "NO_MADE_HAND"
    if len(matched) == 2:
        return "TWO_PAIR"
    [rank] = matched
    if in_best[rank] > 2:
        return "QUADS" if in_best[rank] == 4 else "SET" if is_pocket else "TRIPS"
    if rank >= on_board[0]:
        return "OVERPAIR" if is_pocket else "TOP_PAIR"
    if rank >= on_board[1]:
        return "POCKET_PAIR" if is_pocket else "SECOND_PAIR"
    return "WEAK_PAIR"


def plain_draws(hole, board):
    if len(board) == 5:
        return
    suits = Counter(card.suit for card in hole + board)
    if any(suits[card.suit] == 4 for card in hole):
        yield "FLUSH_DRAW"
    if len(board) == 3 and hole[0].suit == hole[1].suit and suits[hole[0].suit] == 3:
        yield "BACKDOOR_FLUSH_DRAW"
    if max(map(score, combinations(hole + board, 5)))[0] >= 4:
        return
    ours, theirs = [int(card.rank) for card in hole], [int(card.rank) for card in board]
    outs = [r for r in RANKS if straight_top([*ours, *theirs, r]) > straight_top([*theirs, r])]
    if outs:
        yield "OPEN_ENDED" if len(outs) > 1 else "GUTSHOT"
    if ours[0] != ours[1] and min(ours) > max(theirs):
        yield "OVERCARDS"


def sample_of_deals(count):
    """Small decks make the rare classes, and hands on the board itself, common."""
    generator = random.Random(1)
    for _ in range(count):
        low, span = generator.randrange(13), generator.choice([2, 3, 4, 6, 8, 13, 13])
        ranks = {2 + (low + step) % 13 for step in range(span)}
        suits = generator.sample(list(fc.Suit), generator.choice([1, 2, 4]) if span > 6 else 4)
        deck = [card for card in STANDARD if card.rank in ranks and card.suit in suits]
        cards = generator.sample(deck, generator.choice([5, 6, 7]))
        yield cards[:2], cards[2:]


def test_every_class_agrees_with_its_plain_definition():
    deals = list(sample_of_deals(by_backend(12_003, 4_000)))
    expected = [sum(Holding[n] for n in [plain_made_hand(*d), *plain_draws(*d)]) for d in deals]
    assert [poker.holding(*deal) for deal in deals] == expected
    masks = np.array([[fc.Hand(cards).mask for cards in deal] for deal in deals], np.uint64)
    assert poker.holding_many(masks[:, 0], masks[:, 1]).tolist() == expected
    assert all(sum(flags & member != 0 for flags in expected) >= 10 for member in Holding)


@pytest.mark.parametrize(
    ("hole", "board", "words"),
    [
        ("Ah Qd", "Kh Kd 4c", "ace high"),
        ("As 4s", "Kh Kd 4c", "second pair"),
        ("As Ad", "Kh Kd 4c", "overpair"),
        ("Ks 2d", "Kh Kd 4c", "trips"),
        ("7s 4d", "Kh Kd 7c 4c", "second pair"),
        ("3s 3d", "Kh Kd 4c 4h", "no made hand"),
        ("As 2d", "3h 4d Kc", "ace high, gutshot"),
        ("As 2d", "3h 4d 5c", "straight"),
        ("As Kd", "Qh Jd 2c", "ace high, gutshot, overcards"),
        ("9h 7h", "Jh 8h 5c", "no made hand, flush draw, open ended"),
        ("4s 2d", "5h 7d 8c 9c", "no made hand"),
        ("Ts 2d", "5h 6d 7c 8c", "no made hand, gutshot"),
        ("As Ad", "5h 6d 7c 8c 9s", "no made hand"),
        ("2h As", "Kh Jh 9h 5h 3h", "no made hand"),
        ("4h As", "Kh Jh 9h 5h 3h", "flush"),
        ("As Kd", "7h 7d 7c 7s", "ace high"),
    ],
)
def test_cases_from_the_manual(hole, board, words):
    assert str(poker.holding(hole, board)) == words


def test_a_better_made_hand_is_greater_whatever_its_draws():
    assert (
        poker.holding("9h 8h", "Th 8c 7h") < Holding.TOP_PAIR <= poker.holding("Ts 2d", "Th 8c 7h")
    )


def test_a_holding_is_formatted_as_words():
    assert f"{Holding.SET:>5}|{Holding.GUTSHOT}|{Holding.GUTSHOT:d}" == "  set|gutshot|4"


def test_an_item_of_an_array_makes_a_holding():
    [item] = poker.holding_many([fc.Hand("Qc Jc")], "Qh Tc 9c")
    assert Holding(item) == Holding.TOP_PAIR | Holding.FLUSH_DRAW | Holding.OPEN_ENDED


@pytest.mark.parametrize(
    ("hole", "board", "error", "words"),
    [
        ("As", "2c 3c 4c 5c", fc.BadValueError, "2 hole cards, not 1"),
        ("As Ks Qs Js", "2c 3c 4c", fc.BadValueError, "2 hole cards, not 4"),
        ("As Ks", "2c 3c", fc.BadValueError, "3 to 5 cards, not 2"),
        ("As Ks", "2c 3c 4c 5c 6c 7c", fc.BadValueError, "3 to 5 cards, not 6"),
        ("As Ks", "As 3c 4c", fc.DuplicateError, "As is given twice"),
        ("As JK", "2c 3c 4c", fc.BadValueError, "without jokers"),
        ("As Ks", "2c 3c Lc", fc.BadValueError, "without jokers"),
    ],
)
def test_cards_that_have_no_holding(hole, board, error, words):
    with pytest.raises(error, match=words):
        poker.holding(hole, board)
    holes, boards = [fc.Hand("Ah Kh")] * 40, [fc.Hand("2d 3d 9d")] * 40
    holes[37], boards[37] = fc.Hand(hole), fc.Hand(board)
    with pytest.raises(error, match=f"{words}.*, in row 37"):
        poker.holding_many(holes, boards)


# Ranges

WEIGHTED = "22+:0.5, A2s+, KQ, T9s:0.25"


@pytest.mark.parametrize("board", ["Kh Kd 4c", "Th 9h 8c 2h", "As Ks Qs Js 2d"])
def test_having_and_breakdown_follow_each_hand(board):
    hands = poker.Range(WEIGHTED)
    live = hands.without(board)
    held = {hand: poker.holding(hand, board) for hand in live}
    breakdown = hands.breakdown(board)
    assert list(breakdown) == list(Holding)
    for wanted in *Holding, Holding.TOP_PAIR | Holding.FLUSH_DRAW:
        expected = {hand: live[hand] for hand in live if held[hand] & wanted}
        assert hands.having(wanted, board) == poker.Range(expected)
        if len(wanted) == 1:
            assert breakdown[wanted] == pytest.approx(sum(expected.values()) / sum(live.values()))
    assert pickle.loads(pickle.dumps(breakdown)) == breakdown


def test_a_breakdown_prints_as_a_table():
    assert str(poker.Range("AhQh, 44:0.5").breakdown("Kh 9h 4c")).splitlines() == [
        "made hand              share",
        "set                   60.00%",
        "ace high              40.00%",
        "",
        "draw                   share",
        "flush draw            40.00%",
    ]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("Range('AAxx').breakdown('2c 3c 4c')", "2 hole cards, not 4"),
        ("Range('AA').breakdown('')", "board of 3 to 5"),
        ("Range('').having(Holding.SET, '2c')", "board of 3 to 5"),
        ("Range('AA').breakdown('As Ah Ad')", "no hand that can be dealt"),
        ("Range('AA').having('2c 3c 4c', Holding.SET)", "give a Holding"),
        ("Range('AA').breakdown('2c 3c 4c')[Holding.SET | Holding.TRIPS]", "use Range.having"),
        ("Range('AA').having(Holding.SET & Holding.GUTSHOT, '2c 3c 4c')", "for both"),
        ("Range('AA').having(~Holding.SET, '2c 3c 4c')", "for none"),
        ("Range('AA').breakdown('2c 3c 4c').get('set')", "members such as"),
        ("Range('AAKK').plot()", "two-card hands"),
    ],
)
def test_what_a_range_refuses(call, words):
    with pytest.raises(fc.CardsError, match=words):
        eval(call, vars(poker).copy())


@pytest.mark.once
def test_the_chart_shows_each_cell_by_its_share():
    from matplotlib.figure import Figure

    axes = Figure().subplots()
    poker.Range("AA, AKs:0.5, 7h2c").plot(axes=axes)
    labels = [text.get_text() for text in axes.texts]
    assert [label for label in labels if "%" in label] == ["AA\n100%", "AKs\n50%", "72o\n8%"]
    assert axes.get_title() == "9 hands, 0.7% of all"


# Outs


@pytest.mark.parametrize("game", ["holdem", "short_deck", "omaha", "omaha_hi_lo"])
def test_an_out_would_win_the_whole_pot_if_it_were_the_last_card(game):
    deck, size = ("short" if game == "short_deck" else "standard"), 4 if "omaha" in game else 2
    for seed in range(by_backend(30, 6)):
        board, dead, *holes = fc.deal([3 + seed % 2, 2, *[size] * (2 + seed % 3)], deck, rng=seed)
        expected = [[] for _ in holes]
        for card in fc.DeckType(deck).cards - board - dead - [c for hole in holes for c in hole]:
            values = [poker.evaluate(hole, board | card, game=game) for hole in holes]
            chips = poker.payouts([12] * len(holes), values)
            if max(chips) == sum(chips):
                expected[chips.index(max(chips))].append(card)
        assert poker.outs(holes, board, dead=dead, game=game) == tuple(map(fc.Hand, expected))


def test_a_flush_draw_with_two_overcards_has_fifteen_outs():
    """The figure of every primer."""
    assert list(map(len, poker.outs(["AhKh", "QsQd"], "2h 7h 9c 3d"))) == [15, 29]


@pytest.mark.parametrize(
    ("players", "board", "options", "words"),
    [
        (["AhKh", "QsQd"], "", {}, "flop or a turn"),
        (["AhKh", "QsQd"], "2c 3c 4c 5c 9d", {}, "flop or a turn"),
        (["AhKh", "QQ"], "2c 3c 4c", {}, "exact hole cards"),
        (["AhKh", "random"], "2c 3c 4c", {}, "exact hole cards"),
        (["AhKh"], "2c 3c 4c", {}, "2 to 9 players"),
        ("AhKh", "2c 3c 4c", {}, "is a list"),
        (["AhKh", "AhQd"], "2c 3c 4c", {}, "Ah is given twice"),
        (["AhKh", "QsQd"], "2c 3c 4c", {"dead": "Qs"}, "Qs is given twice"),
        (["AhKh", "QsQd"], "2c 3c 4c", {"game": "razz"}, "no board"),
    ],
)
def test_outs_that_cannot_be_counted(players, board, options, words):
    with pytest.raises(fc.CardsError, match=words):
        poker.outs(players, board, **options)


@pytest.mark.parametrize(
    "mistake",
    [
        "holding('Ah Qh', BOARD) == Category.FLUSH",
        "holding('7s 2d', BOARD) >= Category.FLUSH",
        "evaluate('Ah Qh', BOARD) == Holding.FLUSH",
        "Range('AQ').breakdown(BOARD)[Category.PAIR]",
    ],
)
def test_a_holding_is_never_taken_for_a_category(mistake):
    with pytest.raises(fc.BadTypeError, match="Holding"):
        eval(mistake, vars(poker) | {"BOARD": "Kh 9h 4h"})


@pytest.mark.parametrize("call", [poker.holding_many, poker.evaluate_many, poker.equity_many])
def test_calls_on_arrays_take_one_hand_and_board_alike(call):
    board = fc.Deck(rng=1).deal(5)
    assert call("2h 2d", board) == call([fc.Hand("2h 2d").mask], fc.Hand(board).mask)
