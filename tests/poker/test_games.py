"""The games other than hold'em: their names, rules and errors."""

import copy
import pickle
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np
import pytest

import fastcards as fc
from fastcards import bulk, poker
from fastcards.poker import Category
from fastcards.poker._backend.records import GAMES
from fastcards.poker._values import game_named

EACH_GAME = pytest.mark.parametrize("game", [game.name for game in GAMES])


def deals(game, count, hole_cards=None, board_cards=5):
    """Seeded masks of hole cards and of boards."""
    rules = game_named(game)
    sizes = [hole_cards or (4 if rules.is_omaha else 2), board_cards]
    return bulk.deals(count, sizes, fc.Hand.from_mask(rules.deck), rng=15 + board_cards).T


def as_hands(*arrays):
    return zip(*(map(fc.Hand.from_mask, masks.tolist()) for masks in arrays), strict=True)


def text_of(cards):
    return "".join(map(str, cards))


def assert_same_order(ours, theirs):
    ordered = sorted(zip(ours, theirs, strict=True), key=lambda pair: pair[0])
    for (our_worse, their_worse), (our_better, their_better) in pairwise(ordered):
        if our_worse == our_better:
            assert their_worse == their_better
        else:
            assert their_worse < their_better


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("holdem", "holdem"),
        ("Hold'em", "holdem"),
        (" hold \N{RIGHT SINGLE QUOTATION MARK}em\n", "holdem"),
        ("short-deck", "short_deck"),
        ("Omaha Hi/Lo", "omaha_hi_lo"),
        ("DEUCE TO SEVEN", "deuce_to_seven"),
    ],
)
def test_a_game_is_named_as_people_write_it(text, name):
    assert game_named(text).name == name


def test_an_unknown_game_is_told_the_known_ones():
    with pytest.raises(fc.BadValueError, match="deuce_to_seven"):
        game_named("badugi")


@pytest.mark.parametrize(
    ("game", "hole", "board", "description", "best"),
    [
        ("omaha", "AhKhQhJh", "Th2c3d", "ace high", "AhKhTh3d2c"),
        ("omaha", "AsAhAdAc", "2h3h4h9h", "pair of aces", "AsAh9h4h3h"),
        ("omaha", "Ks2d3c4c5s6d", "KhKd2h2c9s", "full house, kings full of twos", "KsKhKd2h2d"),
        ("short_deck", "Ah6c", "7d8s9h", "straight, nine high", "9h8s7d6cAh"),
        ("short_deck", "Ah6h", "7h8h9hKh", "straight flush, nine high", "9h8h7h6hAh"),
        ("short_deck", "Ah6h", "7h8hJhAs", "flush, ace high", "AhJh8h7h6h"),
        ("razz", "Ah2h3h4h5hKsKd", "", "5-4-3-2-A low", "5h4h3h2hAh"),
        ("razz", "AhAs2h2s3h3sKd", "", "pair of aces", "AsAhKd3s2s"),
        ("deuce_to_seven", "Ah5c4d3s2h", "", "A-5-4-3-2 low", "Ah5c4d3s2h"),
        ("deuce_to_seven", "2h3c4d5s6h8c", "", "8-5-4-3-2 low", "8c5s4d3c2h"),
        ("deuce_to_seven", "7h5h4h3h2h", "", "flush, seven high", "7h5h4h3h2h"),
    ],
)
def test_hands_worked_out_from_the_rules(game, hole, board, description, best):
    value = poker.evaluate(hole, board, game=game)
    assert (value.description, text_of(value.best)) == (description, best)


@pytest.mark.parametrize(
    ("game", "worst_to_best"),
    [
        ("short_deck", "AsAhAdKcQc Ah6c7d8s9h Th6c7d8s9h AsAhAdKcKd 6h7h8h9hJh 6s6h6d6c7c"),
        ("razz", "KsKhKdKcQc AsAhAd2c2d 2s2hAd3c4d AsAhKdQcJd KsQhJdTc9d 6s4h3d2cAd 5h4h3h2hAh"),
        ("deuce_to_seven", "7h5h4h3h2h 6h5c4d3s2h 2h2c3d4s5h Ah5c4d3s2h KhQcJdTs8h 7h5c4d3s2h"),
    ],
)
def test_the_better_hand_is_greater(game, worst_to_best):
    values = [poker.evaluate(hand, game=game) for hand in worst_to_best.split()]
    assert all(worse < better for worse, better in pairwise(values))


def each_kind_of_five(ranks):
    """A hand of mixed suits for each five ranks, and a flush for each five different ones."""
    for five in combinations_with_replacement(ranks, 5):
        if len(set(five)) > 1:
            yield fc.Hand("".join(map("".join, zip(five, "cdhsc", strict=True))))
    for five in combinations(ranks, 5):
        yield fc.Hand("h".join(five) + "h")


# The counts follow from the rules: razz has C(17, 5) - 13 sets of ranks, deuce-to-seven has
# C(13, 5) flushes besides, and short deck has C(13, 5) - 9 + C(9, 5).
@pytest.mark.parametrize(
    ("game", "ranks", "count", "best"),
    [
        ("short_deck", "6789TJQKA", 1404, "AsKsQsJsTs"),
        ("razz", "23456789TJQKA", 6175, "5h4c3d2sAh"),
        ("deuce_to_seven", "23456789TJQKA", 7462, "7h5c4d3s2h"),
    ],
)
def test_the_number_of_distinct_values(game, ranks, count, best):
    values = poker.evaluate_many(list(each_kind_of_five(ranks)), game=game)
    assert len(set(values.tolist())) == count
    assert values.max() == int(poker.evaluate(best, game=game))


def test_there_are_56_lows():
    lows = set()
    for a, b, c, d, e in combinations("A23456789T", 5):
        lows.add(poker.evaluate(f"{a}h{b}hKsKd", f"{c}h{d}c{e}d", game="omaha_hi_lo").low)
    assert len(lows - {None}) == 56


def test_a_low_takes_two_hole_cards_and_three_of_the_board():
    value = poker.evaluate("Ah2c3dKs", "As4h7d8cKd", game="omaha_hi_lo")
    assert (str(value), str(value.low)) == ("two pair, aces and kings", "7-4-3-2-A low")
    assert text_of(value.low.best) == "7d4h3d2cAs"
    assert poker.evaluate("AhKcKdQs", "2s3h4d5c6d", game="omaha_hi_lo").low is None
    assert poker.evaluate("Ah2c3d4s", "5s6hKdKcQd", game="omaha_hi_lo").low is None
    assert poker.evaluate("Ah2c3dKs", "As4h7d8cKd", game="omaha").low is None


@pytest.mark.once
@pytest.mark.parametrize("board_cards", [3, 4, 5])
@pytest.mark.parametrize(
    ("game", "hole_cards", "their_name"),
    [
        ("short_deck", 2, "ShortDeckHoldemHand"),
        ("omaha", 4, "OmahaHoldemHand"),
        ("omaha", 6, "OmahaHoldemHand"),
        ("razz", 2, "RegularLowHand"),
        ("deuce_to_seven", 2, "StandardLowHand"),
    ],
)
def test_the_order_agrees_with_pokerkit(game, hole_cards, their_name, board_cards):
    import pokerkit

    ours, theirs = [], []
    for hole, board in as_hands(
        *deals(game, 50 if game == "omaha" else 150, hole_cards, board_cards)
    ):
        ours.append(poker.evaluate(hole, board, game=game))
        theirs.append(getattr(pokerkit, their_name).from_game(text_of(hole), text_of(board)))
    assert_same_order(ours, theirs)


@pytest.mark.once
def test_lows_agree_with_pokerkit():
    from pokerkit import OmahaEightOrBetterLowHand

    ours, theirs = [], []
    for hole, board in as_hands(*deals("omaha_hi_lo", 120, hole_cards=5)):
        low = poker.evaluate(hole, board, game="omaha_hi_lo").low
        try:
            theirs.append(OmahaEightOrBetterLowHand.from_game(text_of(hole), text_of(board)))
        except ValueError:
            assert low is None
        else:
            ours.append(low)
    assert len(ours) > 30
    assert_same_order(ours, theirs)


@pytest.mark.once
def test_omaha_agrees_with_phevaluator():
    from phevaluator import evaluate_omaha_cards

    holes, boards = deals("omaha", 5000)
    theirs = [
        -evaluate_omaha_cards(*map(str, [*board, *hole])) for hole, board in as_hands(holes, boards)
    ]
    assert_same_order(poker.evaluate_many(holes, boards, game="omaha").tolist(), theirs)


@EACH_GAME
def test_arrays_agree_with_single_values_and_their_best_cards(game):
    holes, boards = deals(game, 150)
    values = [poker.evaluate(hole, board, game=game) for hole, board in as_hands(holes, boards)]
    numbers = poker.evaluate_many(holes, boards, game=game)
    assert numbers.tolist() == list(map(int, values))
    assert poker.categories(numbers).tolist() == [value.category for value in values]
    five_card_game = "holdem" if game_named(game).is_omaha else game
    assert [poker.evaluate(value.best, game=five_card_game) for value in values] == values


def test_categories_keep_their_numbers_where_their_order_changes():
    numbers = poker.evaluate_many([fc.Hand("6h7h8h9hJh"), fc.Hand("AsAhAdKcKd")], game="short_deck")
    assert poker.categories(numbers).tolist() == [Category.FLUSH, Category.FULL_HOUSE]
    wheel = poker.evaluate_many([fc.Hand("Ah2h3h4h5h")], game="razz")
    assert poker.categories(wheel).tolist() == [Category.HIGH_CARD]


def test_boards_broadcast():
    holes = [fc.Hand("AhKhQhJh"), fc.Hand("9s9d8s8d")]
    boards = [fc.Hand("Th2c3d"), fc.Hand("2h3h4h5c"), fc.Hand("9c7c6dTs2s")]
    expected = [[int(poker.evaluate(h, b, game="omaha")) for h in holes] for b in boards]
    column = [[board] for board in boards]
    assert poker.evaluate_many(holes, column, game="omaha").tolist() == expected
    assert poker.evaluate_many(holes, boards[0], game="omaha").tolist() == expected[0]
    assert poker.evaluate_many(holes[0], boards[0], game="omaha").tolist() == expected[0][0]
    assert poker.evaluate_many([], boards[0], game="omaha").shape == (0,)
    with pytest.raises(fc.BadValueError, match=r"\(2,\) and boards of shape \(3,\)"):
        poker.evaluate_many(holes, boards, game="omaha")


def test_arrays_that_look_like_omaha_need_their_game_named():
    holes = [fc.Hand("AhKh"), fc.Hand("AhKhQhJh")]
    royal_flush = int(poker.evaluate("AhKhQhJhTh"))
    assert poker.evaluate_many(holes, "Th2c3d", game="holdem")[1] == royal_flush
    assert poker.evaluate_many(holes[1:], "Th2c")[0] == royal_flush
    with pytest.raises(fc.BadValueError, match=r'game="omaha".*in row 1$'):
        poker.evaluate_many(holes, "Th2c3d")


@pytest.mark.parametrize(
    ("game", "hole", "board", "words"),
    [
        ("short_deck", "Ah5c", "7d8s9h", "no twos, threes, fours or fives: 5c"),
        ("omaha", "AhKh", "7d8s9h", "4, 5 or 6 hole cards, not 2"),
        ("omaha", "AhKhQhJhTh2c3c", "7d8s9h", "4, 5 or 6 hole cards, not 7"),
        ("omaha", "AhKhQhJh", "7d8s", "3 to 5 cards, not 2"),
        ("omaha_hi_lo", "AhKhQhJh", "2c3c4c5c6c7c", "3 to 5 cards, not 6"),
        ("omaha", "AhKhQhJhTh", "", "needs the board"),
        ("omaha", "AhKhQhJh", "Ah8s9h", "Ah is given twice"),
        ("razz", "AhKhQhJh", "", "5 to 7 cards, not 4"),
        ("deuce_to_seven", "AhKhQhJh", "2c3c4c5c", "5 to 7 cards, not 8"),
        ("holdem", "AhKhQhJh", "2c3c4c5c", 'pass game="omaha"'),
    ],
)
def test_a_refusal_names_its_cause(game, hole, board, words):
    hole, board = fc.Hand(hole), fc.Hand(board)
    with pytest.raises(ValueError, match=words):
        poker.evaluate(hole, board, game=game)
    for row in (3, 69):  # In a whole vector, and among the hands left over.
        holes, boards = np.array(deals(game, 70))
        holes[row], boards[row] = hole.mask, board.mask
        with pytest.raises(ValueError, match=f"{words}.*, in row {row}$"):
            poker.evaluate_many(holes, boards, game=game)


def test_values_compare_only_if_their_games_rank_hands_alike():
    cards = fc.Hand("AsAhKdQc9d")
    holdem, short_deck = poker.evaluate(cards), poker.evaluate(cards, game="short_deck")
    assert int(holdem) == int(short_deck) and holdem != short_deck
    for other in short_deck, poker.evaluate(cards, game="razz"):
        with pytest.raises(fc.BadTypeError, match="rank hands differently"):
            max(holdem, other)
    assert poker.evaluate("AsAh2c3c", "KdQc9d", game="omaha") == holdem


@EACH_GAME
def test_values_pickle_and_copy(game):
    for hole, board in as_hands(*deals(game, 5)):
        value = poker.evaluate(hole, board, game=game)
        for again in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (again, again.best, again.low) == (value, value.best, value.low)


def test_value_takes_its_game_by_keyword_alone():
    with pytest.raises(TypeError, match="positional"):
        poker.Value("Ah Kh Qh Jh", "Th 2c 3d", "omaha")
    value = poker.Value("Ah Kh Qh Jh", "Th 2c 3d", game="omaha")
    assert pickle.loads(pickle.dumps(value)).description == "ace high"
