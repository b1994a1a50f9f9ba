import pickle
import random

import numpy as np
import pytest
from helpers import STANDARD, by_backend

import fastcards as fc
from fastcards import audit, bridge, bulk

once = pytest.mark.once


def failed(report):
    return {test.name for test in report.tests if not test.passed}


def modulo(cards, source):
    for i in range(len(cards) - 1, 0, -1):
        j = source.getrandbits(8) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]


def swap_with_any(cards, source):
    for i in range(len(cards)):
        j = source.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def sattolo(cards, source):
    for i in range(len(cards) - 1, 0, -1):
        j = source.randrange(i)
        cards[i], cards[j] = cards[j], cards[i]


def one_byte_keys(cards, source):
    cards.sort(key=lambda _: source.getrandbits(8))


def short_seed(cards, source):
    random.Random(source.getrandbits(16)).shuffle(cards)


def delete_another(cards, source):
    drawn = []
    while cards:
        drawn.append(source.choice(cards))
        del cards[source.randrange(len(cards))]
    return drawn


@once
@pytest.mark.parametrize(
    ("fault", "trials", "caught_by"),
    [
        (modulo, 30_000, "positions"),
        (swap_with_any, 10_000, "positions"),
        (sattolo, 6_000, "fixed points"),
        (one_byte_keys, 30_000, "rising sequences"),
        (short_seed, 6_000, "repeats"),
        (delete_another, 100, "whole rows"),
    ],
)
def test_it_catches_the_classic_faults(fault, trials, caught_by):
    source = random.Random(1)
    report = audit.shuffles(lambda cards: fault(cards, source), trials)
    assert not report.passed
    assert caught_by in failed(report)
    assert str(report).startswith("FAILED")


@once
def test_it_catches_what_only_neighbours_or_the_next_row_show():
    source = np.random.default_rng(1)
    cuts = (np.arange(52) + source.integers(52, size=(6000, 1))) % 52
    assert "neighbours" in failed(audit.shuffles(cuts))
    orders = bulk.shuffles(6000, rng=1)
    orders[1::2] = orders[::2, ::-1]
    assert "next row" in failed(audit.shuffles(orders))


def rank_by_rank(source):
    hands = [0] * 4
    for card in sorted(STANDARD):
        hands[source.choice([h for h in range(4) if hands[h].bit_count() < 13])] |= 1 << card.code
    return hands


@once
def test_it_catches_the_dealer_whose_single_card_rates_are_right():
    source = random.Random(1)
    assert failed(audit.deals([rank_by_rank(source) for _ in range(5000)])) >= {
        "pairs of cards",
        "points",
    }


@once
def test_it_catches_other_faulty_deals():
    rows = bulk.deals(8000, rng=1)
    assert failed(audit.deals(rows.repeat(2, axis=0))) >= {"next row"}
    assert failed(audit.deals(np.sort(rows))) >= {"seats"}
    flat = fc.Dealer([fc.Seat(shape="balanced 5422 5431"), *[fc.Seat()] * 3]).deals(8000, rng=1)
    assert failed(audit.deals(flat)) >= {"suit splits"}
    rows[77, 0] = rows[77, 1]
    assert "the first is row 77" in str(audit.deals(rows))


def sorted_by(keys):
    """Orders of two packs, each a fair shuffle if the keys are random."""
    return keys.argsort() % (keys.shape[1] // 2)


@once
@pytest.mark.parametrize("seed", [0, 1, 42])
def test_a_fair_shuffle_of_two_packs_passes_whatever_its_seed(seed):
    shape = (2000, 20)
    for orders in (
        sorted_by(np.random.default_rng(seed).random(shape)),
        sorted_by(np.random.RandomState(seed).random(shape)),
        bulk.shuffles(5000, "pinochle", rng=seed),
    ):
        report = audit.shuffles(orders)
        assert report.passed
        assert report == audit.shuffles(iter(np.array_split(orders, 3)))


@once
@pytest.mark.parametrize("pattern", [[0], [1], [0, 1]], ids=["even", "odd", "alternating"])
def test_it_catches_a_fault_in_parity_alone(pattern):
    orders = bulk.shuffles(6000, rng=1)
    inversions = np.triu(orders[:, :, None] > orders[:, None, :]).sum(axis=(1, 2))
    wrong = inversions % 2 != np.resize(pattern, len(orders))
    orders[wrong, :2] = orders[wrong, 1::-1]
    assert failed(audit.shuffles(orders)) == {"parity"}


def seated(ranked, partners, source):
    """Seats the first two hands of each row together, with every seat's own hands left fair."""
    others = [seat for seat in range(4) if seat not in partners]
    rows = np.empty_like(ranked)
    for row, hands in zip(rows, ranked, strict=True):
        sides = source.sample([source.sample(partners, 2), source.sample(others, 2)], 2)
        row[sides[0] + sides[1]] = hands
    return rows


@once
@pytest.mark.parametrize("partners", [[0, 1], [0, 2], [0, 3]])
def test_it_catches_hands_that_are_paired_off(partners):
    rows = bulk.deals(6000, rng=1)
    spades = bulk.count(rows & np.uint64(fc.Hand.span("2s", "As").mask))
    for measure, caught_by in (bridge.points(rows), "shared points"), (spades, "fits"):
        ranked = np.take_along_axis(rows, measure.argsort(), axis=1)
        assert caught_by in failed(audit.deals(seated(ranked, partners, random.Random(1))))


@once
def test_it_catches_a_strong_pair_among_ten_hands():
    rows = bulk.deals(6000, [5] * 10, rng=1)
    source = np.random.default_rng(1)
    ranked = np.take_along_axis(rows, bridge.points(rows).argsort(), axis=1)
    # Hands of like strength sit side by side, at a table that is turned at random.
    turned = (np.arange(10) + source.integers(10, size=(len(rows), 1))) % 10
    assert "shared points" in failed(audit.deals(np.take_along_axis(ranked, turned, axis=1)))


@once
@pytest.mark.parametrize("sizes", [(13,), (26, 26), (13, 0)])
def test_deals_with_no_partnership_to_test_pass(sizes):
    report = audit.deals(bulk.deals(5000, sizes, rng=1))
    assert report.passed
    assert not {"shared points", "fits"} & {test.name for test in report.tests}


@once
def test_it_passes_the_standard_library_and_numpy():
    assert audit.shuffles(random.Random(1).shuffle, 10_000).passed
    assert audit.shuffles(np.random.default_rng(1).permutation, 10_000).passed


def test_it_passes_all_of_our_routes():
    rng, few = fc.Rng(1), STANDARD[: by_backend(52, 10)]
    deck, trials = fc.Deck(few, shuffled=False, rng=rng), 100 * len(few)

    def order_after(change):
        deck.reset()
        return change() or list(deck)

    for change in (
        deck.shuffle,
        lambda: deck.shuffle(method="draw"),
        lambda: deck.shuffle(method="sort"),
        lambda: deck.fill_shuffled(few),
        lambda: [deck.pop_random() for _ in few],
    ):
        assert audit.shuffles([order_after(change) for _ in range(trials)]).passed
    assert audit.shuffles(lambda cards: fc.shuffle(cards, rng), trials, cards=len(few)).passed
    assert audit.shuffles(bulk.shuffles(5000, "pinochle", rng=rng)).passed
    assert audit.deals(bulk.deals(5000, rng=rng)).passed
    assert audit.deals([fc.deal((10, 10, 10), "skat", rng) for _ in range(5000)]).passed
    assert audit.deals(fc.Dealer([fc.Seat()] * 4).deals(5000, rng)).passed


@once
@pytest.mark.parametrize(
    "run",
    [
        lambda seed: audit.shuffles(bulk.shuffles(1000, STANDARD[:5], rng=seed)),
        lambda seed: audit.shuffles(bulk.shuffles(5200, rng=seed)),
        lambda seed: audit.deals(bulk.deals(5000, (10, 10, 10), "skat", rng=seed)),
        lambda seed: audit.shuffles(sorted_by(np.random.default_rng(seed).random((1000, 8)))),
        lambda seed: audit.deals(bulk.deals(5000, (2, 3, 5, 5, 7, 9), rng=seed)),
    ],
    ids=["5 cards", "52 cards", "deals", "two packs", "unequal hands"],
)
@pytest.mark.slow
def test_p_values_are_uniform_over_seeds(run):
    from scipy.stats import kstest

    p_values = np.array([[test.p_value for test in run(seed).tests] for seed in range(150)])
    assert p_values.shape[1] >= 5
    assert min(kstest(column, "uniform").pvalue for column in p_values.T) > 1e-4


@once
def test_the_false_alarm_rate_is_shared_among_the_tests():
    orders = bulk.shuffles(6000, rng=2)  # A seed for which `least` is a valid rate
    tests = audit.shuffles(orders).tests
    least = min(test.p_value for test in tests) * len(tests)
    assert audit.shuffles(orders, false_alarm=0.99 * least).passed
    assert not audit.shuffles(orders, false_alarm=1.01 * least).passed


@once
def test_too_few_trials_is_said_and_not_passed():
    for report in audit.shuffles(bulk.shuffles(99, rng=1)), audit.deals(bulk.deals(99, rng=1)):
        assert not report.passed
        assert "TOO FEW TRIALS" in str(report)


@once
def test_blocks_give_the_report_of_the_whole_and_it_plots_and_pickles():
    orders = bulk.shuffles(6000, rng=1)
    report = audit.shuffles(iter(np.array_split(orders, 7)))
    assert report == audit.shuffles(orders) == pickle.loads(pickle.dumps(report))
    deals = bulk.deals(6000, rng=1)
    assert audit.deals(iter(np.array_split(deals, 7))) == audit.deals(deals)
    [image] = report.plot().axes[0].images
    assert image.get_array().shape == (52, 52)
    assert image.get_array().std() == pytest.approx(1, abs=0.05)


@once
@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: audit.shuffles([]), "no orders"),
        (lambda: audit.shuffles([[1, 2, 3], [1, 2]]), "same number"),
        (lambda: audit.shuffles(np.arange(52)), "shape"),
        (lambda: audit.shuffles(bulk.shuffles(99, top=5, rng=1)), "whole decks"),
        (lambda: audit.shuffles(random.shuffle, false_alarm=5), "false_alarm"),
        (lambda: audit.deals([[0.5]]), "integers"),
    ],
)
def test_bad_sources(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


def test_a_list_of_bridge_deals_is_audited_as_its_masks():
    masks = fc.bulk.deals(50, rng=1)
    deals = [fc.bridge.Deal(*map(fc.Hand.from_mask, row)) for row in masks]
    assert audit.deals(deals).trials == audit.deals(masks).trials == 50
