"""For PyInstaller to freeze. It reaches the modules that fastcards imports only on first use."""

import pickle
import sys
from importlib.util import find_spec

import fastcards as fc

assert sys.frozen
assert fc.backend() != "python"
assert fc.poker.evaluate("As Ks Qs Js Ts") > fc.poker.evaluate("2c 2d 2h 2s 3c")
assert fc.Dealer([fc.Seat(1, has="As")]).count() == 1
assert fc.bridge.points("As Kd") == 7
assert all(getattr(fc, name) is not None for name in fc.__all__)
assert pickle.loads(pickle.dumps(fc.Deck(rng=1))).deal(5) == fc.Deck(rng=1).deal(5)
if find_spec("endplay"):
    assert fc.bridge.tricks(fc.bridge.Deal("As", "Ks", "Qs", "Js"), "N", "NT") == 1
print(f"frozen on {fc.backend()}")
