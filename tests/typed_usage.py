"""Calls as users write them. mypy checks this file; nothing runs it."""

import fastcards as fc

fc.Seat(lengths={fc.SPADES: (5, None), fc.HEARTS: 3})
fc.Seat(lengths={"spades": (5, None), "hearts": range(2, 4)})
by_suit = {fc.SPADES: 5}
by_name = {"spades": (5, 6)}
fc.Dealer([fc.Seat(lengths=by_suit), fc.Seat(lengths=by_name), fc.Seat(points=(15, None))])

# Strict mypy reports an ignore that is not needed, so these must stay errors.
fc.Seat(lengths={3: 5})  # type: ignore[type-var]
fc.Seat(lengths={fc.SPADES: "five"})  # type: ignore[dict-item]

uno = fc.Pile({("red", 0): 1, ("red", 1): 2})
colour: str = uno.draw()[0]
uno.put_top(uno.deal(2))
fc.Pile(["fool", "magician"]).put_top(0)  # type: ignore[arg-type]
