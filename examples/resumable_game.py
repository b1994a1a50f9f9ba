"""Higher or lower, one turn a run: `resumable_game.py game.json higher`."""

import json
import sys
from pathlib import Path

import fastcards as fc

path, guess = Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else None
if path.exists():
    saved = json.loads(path.read_text())
    deck, shown, score = fc.Deck.from_state(saved["deck"]), fc.Card(saved["shown"]), saved["score"]
else:
    deck = fc.Deck(rng=fc.Rng(rounds=20))
    shown, score = deck.draw(), 0

if guess in ("higher", "lower"):
    if not deck:
        deck.reset()
    before, shown = shown, deck.draw()
    score += shown.rank > before.rank if guess == "higher" else shown.rank < before.rank

# The state reveals every card to come: keep it where the player cannot read it.
path.write_text(json.dumps({"deck": deck.to_state(), "shown": str(shown), "score": score}))
print(f"The {shown:name} is showing, and your score is {score}. Higher or lower?")
