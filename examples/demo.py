"""A shuffled deck, a bridge deal, and ten million deals."""

import time

import fastcards as fc

print("A shuffled deck:", *fc.Deck().deal(52), end="\n\n")
print(fc.bridge.Deal(*fc.deal()), end="\n\n")

deals, n = fc.bulk.deals, 10_000_000 if fc.backend() != "python" else 10_000
start = time.perf_counter()
hands = deals(n)
seconds = time.perf_counter() - start
print(f"{len(hands):,} deals in {seconds:.3f} s: {n / seconds:,.0f} a second, on {fc.backend()}")
