"""Every call runs in a thread with a small stack. An overflow would kill the process, so the calls
run in an interpreter of their own."""

from helpers import SMALL_STACK, by_backend, script

CALLS = """
    import copy, pickle, sys, threading
    import numpy as np
    import fastcards as fc
    from fastcards import audit, blackjack, bridge, bulk, combos, poker

    stack_bytes, rows, folder = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
    rng = fc.Rng(0)

    def piles():
        deck = fc.Deck(rng=rng)
        for _ in range(100):  # enough for the generator to work ahead
            deck.reset()
            deck.deal(5)
        for _ in range(100):
            fc.deal([13] * 4, rng=rng)
        for method in ("fisher-yates", "draw", "sort"):
            deck.shuffle(method=method)
        deck.sort()
        shoe = fc.Shoe(8, rng=rng)
        blackjack.total(shoe.deal(2)), blackjack.true_count(shoe)
        fc.shuffle(list(range(1000)), rng=rng)
        return list(pickle.loads(pickle.dumps(shoe))), list(copy.deepcopy(deck))

    def generators():
        return rng.below(2**70), rng.spawn(2)[1].to_state(), fc.Hand("AsKs").mask

    def arrays():
        masks = bulk.deals(rows, rng=rng, threads=2)
        for hands in (32, 52):
            bulk.deals(rows, [1] * hands, rng=rng)
        bulk.from_codes(bulk.to_codes(masks)), bulk.suit_lengths(masks), bulk.one_hot(masks)
        return [
            bulk.shuffles(count, packs=packs, top=top, rng=rng, threads=2).tobytes()
            for count, packs in ((rows, 1), (rows, 8), (2, 20), (1, 1260))
            for top in (None, 5)
        ]

    def subsets():
        hands = combos.Combinations(fc.DeckType.STANDARD.cards, 5)
        return hands.index(hands[99]), poker.evaluate_many(hands.masks(0, 500)).tolist()

    def dealers():
        dealer = fc.Dealer([fc.Seat(13, points=(15, 17), shape="balanced"), fc.Seat(13)])
        return dealer.count(), dealer.deal(rng), dealer.deals(rows, rng, 2).tolist()

    def showdowns():
        return [
            poker.evaluate("AhKhQhJhTh2c3d").description,
            poker.equity(["AhKh", "QsQd"], board="2c3d4h").wins,
            poker.equity(["TT+", "AK", "76s"], trials=rows, rng=rng, threads=2).wins,
        ]

    def files():
        bridge.write_pbn(folder + "/a.pbn", [bridge.Deal(*fc.deal([13] * 4, rng=rng))])
        return [bridge.points(deal.north) for deal in bridge.read_pbn(folder + "/a.pbn")]

    def audits():
        return audit.shuffles(bulk.shuffles(rows, rng=rng)).trials

    def job(rng, n):
        return rng.below(n)

    def simulations():
        return fc.simulate(job, 10, rng=rng)

    def run_all(results):
        global rng
        rng = fc.Rng(0)
        for kind in (
            piles, generators, arrays, subsets, dealers, showdowns, files, audits, simulations
        ):
            print(kind.__name__, file=sys.stderr, flush=True)
            results.append(kind())

    # The small thread goes first, so that it also does the imports that calls put off.
    small, usual = [], []
    threading.stack_size(stack_bytes)
    thread = threading.Thread(target=run_all, args=[small])
    thread.start()
    thread.join()
    run_all(usual)
    assert small == usual
"""


def test_a_call_of_each_kind_runs_in_a_small_thread(tmp_path):
    script(CALLS, SMALL_STACK, by_backend(3000, 40), tmp_path)
