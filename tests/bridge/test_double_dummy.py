"""Endings are checked by a search of every line of play, and par by one of every auction."""

import copy
import io
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from itertools import product

import numpy as np
import pytest
from helpers import needs_endplay, python, script

import fastcards as fc
from fastcards import bridge
from fastcards._core.support import progress
from fastcards.bridge import _double_dummy

pytestmark = [pytest.mark.once, needs_endplay]

STRAINS = ["C", "D", "H", "S", "NT"]
# North has the spades, East the hearts, and so on, so that DDS needs no time.
ONE_SUIT_EACH = bridge.Deal(*(fc.Hand() | suit for suit in reversed(fc.Suit)))
# Two long fits, with sacrifices to be had, and also quick to solve
COMPETITIVE = bridge.Deal.from_pbn(
    "N:AKQJT9.32.432.32 32.AKQJT9.765.54 87654.4.AKQJ.876 .8765.T98.AKQJT9"
)


def endings(count, cards):
    return fc.bulk.deals(count, [cards] * 4, "euchre", rng=cards)


def searched(hands, declarer, strain, trick=(), leader=None):
    """Declarer's tricks, by minimax."""
    leader = (declarer + 1) % 4 if leader is None else leader
    order = fc.Order(trump=None if strain == "NT" else strain)
    if len(trick) == 4:
        winner = (leader + order.winner(trick)) % 4
        rest = searched(hands, declarer, strain, (), winner) if hands[0] else 0
        return rest + (winner % 2 == declarer % 2)
    seat = (leader + len(trick)) % 4
    return (max if seat % 2 == declarer % 2 else min)(
        searched([hand - card for hand in hands], declarer, strain, (*trick, card), leader)
        for card in order.playable(hands[seat], trick[0] if trick else None)
    )


@pytest.mark.parametrize("cards", [1, 2, 3])
@pytest.mark.slow
def test_endings_agree_with_a_search(cards):
    for row in endings(4, cards):
        deal = bridge.Deal.from_masks(row)
        table = bridge.trick_table(deal)
        for (declarer, seat), strain in product(enumerate("NESW"), STRAINS):
            expected = searched(deal.hands, declarer, strain)
            assert table[seat][strain] == bridge.tricks(deal, seat, strain) == expected
            assert bridge.lead_tricks(deal, seat, strain) == {
                lead: searched([hand - lead for hand in deal], declarer, strain, (lead,))
                for lead in deal.hands[(declarer + 1) % 4]
            }


def test_any_number_of_deals_in_any_form():
    masks = endings(450, 2)
    deals = [bridge.Deal.from_masks(row) for row in masks]
    expected = [searched(deal.hands, 2, "S") for deal in deals]
    assert bridge.tricks(masks, "S", "S").tolist() == expected
    assert bridge.tricks(iter(deals), "south", fc.SPADES).tolist() == expected
    assert bridge.tricks([deal.hands for deal in deals], 2, "♠").tolist() == expected
    assert bridge.tricks(masks.reshape(9, 50, 4), "S", "S").shape == (9, 50)
    assert (
        bridge.tricks(masks[7], "S", "S") == bridge.tricks(deals[7].hands, "S", "S") == expected[7]
    )
    assert bridge.tricks(masks[:0], "S", "S").shape == bridge.tricks([], "S", "S").shape == (0,)


def test_a_row_of_masks_is_a_deal_in_every_call():
    [row] = endings(1, 2)
    deal = bridge.Deal.from_masks(row)
    assert bridge.trick_table(row) == bridge.trick_table(deal)
    assert bridge.lead_tricks(row, "S", "NT") == bridge.lead_tricks(deal, "S", "NT")


def test_threads_take_turns():
    masks = endings(60, 5)
    with ThreadPoolExecutor(5) as pool:
        together = list(pool.map(lambda strain: bridge.tricks(masks, "N", strain), STRAINS))
    assert np.array_equal(together, [bridge.tricks(masks, "N", strain) for strain in STRAINS])


def test_the_table_of_a_whole_deal():
    table = bridge.trick_table(ONE_SUIT_EACH)
    assert str(table).splitlines() == [
        "   C  D  H  S NT",
        "N  0 13  0 13  0",
        "S  0 13  0 13  0",
        "E 13  0 13  0  0",
        "W 13  0 13  0  0",
    ]
    assert table["north"][fc.SPADES] == table["N"]["s"] == 13
    assert ("X" in table, table["N"].get("trumps")) == (False, None)
    table = bridge.trick_table(COMPETITIVE)
    for seat, strain in product("NESW", STRAINS):
        assert table[seat][strain] == bridge.tricks(COMPETITIVE, seat, strain)


def test_a_table_is_that_of_the_batch_call_of_dds():
    from endplay import dds, types

    table = bridge.trick_table(COMPETITIVE)
    expected = dds.calc_dd_table(types.Deal(COMPETITIVE.to_pbn()))
    for seat, strain in product("NESW", STRAINS):
        assert table[seat][strain] == expected[types.Denom.find(strain), types.Player.find(seat)]


def searched_par(board):
    """North-South's score, by minimax over the auction. A contract that fails is doubled."""
    table, bids = bridge.trick_table(board), list(product(range(1, 8), STRAINS))

    def result(bid, side):
        level, strain = bids[bid]
        taken = max(table[seat][strain] for seat in ["NS", "EW"][side])
        is_vulnerable = board.vulnerable in ("All", ["NS", "EW"][side])
        contract = f"{level}{strain}{'X' * (taken < level + 6)}"
        return bridge.score(contract, taken, is_vulnerable) * (1, -1)[side]

    def best(side, if_passing, lowest_bid):
        choices = [after(bid, side) for bid in range(lowest_bid, len(bids))]
        return (max, min)[side]([if_passing, *choices])

    @cache
    def after(bid, side):
        return best(1 - side, result(bid, side), bid + 1)

    first = "NESW".index(board.dealer) % 2
    return best(first, best(1 - first, 0, 0), 0)


@pytest.mark.parametrize("deal", [ONE_SUIT_EACH, COMPETITIVE])
def test_par_follows_the_dealer_and_the_vulnerability(deal):
    boards = [bridge.Board(deal, number) for number in range(1, 17)]
    pars = list(map(bridge.par, boards))
    assert [par.score for par in pars] == list(map(searched_par, boards))
    assert len({par.score for par in pars}) > 1
    for board, par in zip(boards, pars, strict=True):
        assert par.contracts
        for contract, declarer, taken in par.contracts:
            side, sign = ("NS", 1) if declarer in "NS" else ("EW", -1)
            assert (
                sign * bridge.score(contract, taken, board.vulnerable in ("All", side)) == par.score
            )
    assert [each.par for each in _double_dummy.analyses(boards[:3])] == pars[:3]


@pytest.mark.parametrize(("in_notrump", "scores"), [(7, [90, -90, 90, -90]), (6, [0] * 4)])
def test_par_where_the_first_to_bid_wins_or_nobody_bids(monkeypatch, in_notrump, scores):
    """Such deals are rare and slow to solve, so the table is made up."""
    from fastcards.bridge._dds import SolvedDeal

    table = [(6,) * 4] * 4 + [(in_notrump,) * 4]
    monkeypatch.setattr(_double_dummy, "_solved", lambda deal: SolvedDeal(table))
    boards = [bridge.Board(COMPETITIVE, number) for number in range(1, 5)]
    pars = list(map(bridge.par, boards))
    assert [par.score for par in pars] == list(map(searched_par, boards)) == scores
    assert ("passed out" in str(pars[0])) == (in_notrump == 6)


def test_par_prints():
    assert str(bridge.par(bridge.Board(ONE_SUIT_EACH))) == "NS 1510: 7S= by N, 7S= by S"


def test_results_pickle_by_public_paths():
    for result in (bridge.trick_table(COMPETITIVE), bridge.par(bridge.Board(COMPETITIVE))):
        assert b"_double_dummy" not in pickle.dumps(result)
        assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result
        source = f"import pickle; print(pickle.loads({pickle.dumps(result)!r}))"
        assert python("-c", source).stdout == f"{result}\n"


def with_row(row):
    return np.array([*endings(2, 1).tolist(), [fc.Hand(text).mask for text in row]], np.uint64)


@pytest.mark.parametrize(
    ("deals", "message"),
    [
        (bridge.Deal(), "one size"),
        (bridge.Deal("As", south="Ks"), "East 0"),
        (bridge.Deal("As", "Ks Kd", "Qs Qd", "Js Jd"), "North 1"),
        (with_row(["As", "As", "2c", "3c"]), "row 2: North and East both have As"),
        (with_row(["As", "JK", "2c", "3c"]), "row 2: bridge uses"),
        (with_row(["As", "", "2c", "3c"]), "row 2: to be solved"),
        (np.zeros((2, 3), np.uint64), "four masks"),
        ([ONE_SUIT_EACH, None], "row 1: a Deal is needed"),
        (ONE_SUIT_EACH.to_pbn(), "must be a Deal"),
    ],
)
def test_a_bad_deal_never_reaches_the_solver(monkeypatch, deals, message):
    monkeypatch.setattr("fastcards.bridge._dds._call", None)
    with pytest.raises(fc.CardsError, match=message):
        bridge.tricks(deals, "N", "NT")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bridge.tricks(COMPETITIVE, "NT", "S"), "declarer"),
        (lambda: bridge.tricks(COMPETITIVE, "S", "W"), "strain"),
        (lambda: bridge.tricks(COMPETITIVE, "S", "S", threads=0), "threads"),
        (lambda: bridge.lead_tricks(COMPETITIVE, "S", None), "strain"),
        (lambda: bridge.trick_table(bridge.Deal("As")), "one size"),
        (lambda: bridge.par(COMPETITIVE), "needs a Board"),
        (lambda: bridge.par(bridge.Board.from_masks(endings(1, 2)[0])), "13 cards"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(fc.CardsError, match=message):
        call()


def test_without_endplay_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    monkeypatch.delitem(sys.modules, "fastcards.bridge._dds", raising=False)
    monkeypatch.delitem(vars(bridge), "_dds", raising=False)
    assert bridge.score("4S", 10) == 420
    with pytest.raises(ImportError, match=r"fastcards\[solver\]"):
        bridge.tricks(COMPETITIVE, "N", "S")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    bridge.tricks(endings(201, 1), "N", "NT")
    assert ("/201" in screen.getvalue()) == is_terminal


def test_a_thread_may_solve_after_the_main_one_has_ended():
    source = f"""
import threading
from fastcards.bridge import Deal, tricks
def late():
    threading.main_thread().join()
    print(tricks({ONE_SUIT_EACH!r}, "N", "S"))
tricks({ONE_SUIT_EACH!r}, "N", "S")
threading.Thread(target=late).start()
"""
    assert python("-c", source).stdout == "13\n"


@pytest.mark.parametrize(("threads", "cores", "used"), [(1, 2, 1), (None, 1, 1), (8, 2, 2)])
def test_the_solver_obeys_threads_and_the_usable_cores(monkeypatch, threads, cores, used):
    from fastcards.bridge import _dds

    sizes, workers = [], set()
    monkeypatch.setattr(_dds, "usable_cores", lambda: cores)
    monkeypatch.setattr(_dds.library, "SetMaxThreads", sizes.append)
    together = threading.Barrier(used, timeout=60)

    def solve(position, thread):
        workers.add((thread, threading.get_ident()))
        return together.wait()

    monkeypatch.setattr(_dds.Position, "tricks", solve)
    _dds._keep_memory_for.cache_clear()
    for _ in range(2):
        workers.clear()
        bridge.tricks(endings(8, 1), "N", "S", threads=threads)
        assert sorted(number for number, _ in workers) == list(range(used))
    _dds._keep_memory_for.cache_clear()
    assert sizes == [used]


def test_a_small_stack_for_threads_does_not_crash_the_solver():
    source = f"""
        import threading
        from fastcards.bridge import Board, Deal, _dds, par
        threading.stack_size(65536)
        caller = threading.Thread(target=lambda: print(par(Board({COMPETITIVE!r}))))
        caller.start()
        caller.join()
        print(threading.stack_size())
    """
    assert script(source).stdout == f"{bridge.par(bridge.Board(COMPETITIVE))}\n65536\n"


@pytest.mark.parametrize("allowed", [0, 1, 2])
def test_too_few_threads_are_an_error_and_one_worker_is_enough(monkeypatch, allowed):
    permits, start = [True] * allowed, threading.Thread.start

    def start_if_allowed(thread):
        if not permits:
            raise RuntimeError("can't start new thread")
        permits.pop()
        start(thread)

    with monkeypatch.context() as patch:
        patch.setattr(_double_dummy, "progress_bar", lambda *_, **__: nullcontext(int))
        patch.setattr(threading.Thread, "start", start_if_allowed)
        with nullcontext() if allowed == 2 else pytest.raises(RuntimeError, match="new thread"):
            assert bridge.tricks([ONE_SUIT_EACH, COMPETITIVE], "N", "S")[0] == 13
    assert bridge.tricks(ONE_SUIT_EACH, "N", "S") == 13


def test_an_error_in_a_worker_reaches_the_caller(monkeypatch):
    monkeypatch.setattr("endplay._dds.SolveBoard", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bridge.tricks([ONE_SUIT_EACH] * 3, "N", "S")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")
def test_ctrl_c_drops_the_rest_of_a_batch_and_does_not_let_a_fork_in_early():
    source = f"""
        import os, signal, threading
        from fastcards.bridge import Deal, _dds, tricks
        heard, solved = threading.Semaphore(0), []
        main = threading.get_ident()

        def on_signal(*_):
            heard.release()
            raise KeyboardInterrupt

        def interrupt():
            signal.pthread_kill(main, signal.SIGINT)
            while not heard.acquire(timeout=1):  # It came just before a wait began.
                signal.pthread_kill(main, signal.SIGINT)

        def solve(job, thread):
            threading.Event().wait(0.05)
            interrupt()
            forking.wait()
            threading.Event().wait(0.05)
            interrupt()
            threading.Event().wait(0.05)
            solved.append(job)

        signal.signal(signal.SIGINT, on_signal)
        forking = threading.Event()
        os.register_at_fork(before=forking.set)
        try:
            _dds._call(solve, ["first", "second"], 1)
        except KeyboardInterrupt:
            if os.fork():
                os.wait()
        print(solved, tricks({ONE_SUIT_EACH!r}, "N", "S"), flush=True)
    """
    assert script(source).stdout == "['first'] 13\n" * 2
