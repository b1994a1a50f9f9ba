"""A shuffled deck, a bridge deal, and ten million deals."""

import time

import fastcards as fc

print("A shuffled deck:", *fc.Deck().deal(52), end="\n\n")
print(fc.bridge.Deal(*fc.deal()), end="\n\n")

# One array is filled again and again, as a simulation would.
rows = 1_000_000 if fc.backend() != "python" else 1_000
hands, n = fc.bulk.deals(rows), 10 * rows
start = time.perf_counter()
for _ in range(10):
    fc.bulk.deals(rows, out=hands)
seconds = time.perf_counter() - start
print(f"{n:,} deals in {seconds:.3f} s: {n / seconds:,.0f} a second, on {fc.backend()}")
