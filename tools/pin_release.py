"""Records what a release offers in tests/compat/data/release-X.Y, where the tests hold it.

    PYTHONPATH=RELEASE/src python tools/pin_release.py

RELEASE is a built checkout of the release. Its records are made once, and never edited.
"""

import base64
import json
import pickle
import re
import sys
from pathlib import Path

from pin_header import header_program

import fastcards as fc

COMPAT = Path(__file__).resolve().parents[1] / "tests/compat"
sys.path.append(str(COMPAT))

import surface  # noqa: E402

# An instance of each class but the errors: how to make it, and what to ask of it, as `it`.
INSTANCES = {
    "fc.Card('Th')": "it.code",
    "fc.Rank.QUEEN": "it.name",
    "fc.HEARTS": "it.name",
    "fc.DeckType.PINOCHLE": "it.name",
    "fc.Hand('As Kd 2c')": "it.mask",
    "fc.CardList('As 2c', capacity=9, unique=True)": "[str(it), it.capacity, it.unique]",
    "fc.Rng(7, rounds=12)": "[it.rounds, it.below(10**9)]",
    "fc.Deck('skat', rng=7)": "[str(it.deal(5)), it.reset(), str(it.deal(5))]",
    "fc.Shoe(2, 0.5, 3, rng=7)": "[str(it.burned), str(it.deal(5)), it.reset(), str(it.deal(5))]",
    "fc.Seat(5, has='As', lacks=fc.CLUBS, points=(9, 12), lengths={fc.HEARTS: 2})": (
        "fc.Dealer([it], 'skat').count()"
    ),
    "fc.Seat(shape='balanced')": "fc.Dealer([it]).count()",
    "fc.Dealer([fc.Seat(5, points=(9, 12)), fc.Seat(3, lacks='As')], 'skat', budget=9)": (
        "[it.count(), [hand.mask for hand in it.deal(7)]]"
    ),
    "fc.ParseError('message', 'token', 3)": "[str(it), it.token, it.position]",
    "fc.audit.Finding('name', 1.5, 0.25, True, 'Fine.')": (
        "[it.name, it.statistic, it.p_value, it.passed, it.sentence]"
    ),
    "fc.audit.shuffles(fc.bulk.shuffles(5000, fc.Hand('2c 3c 4c 5c'), rng=7), cards=4)": (
        "[it.passed, it.trials, it.trials_needed, it.false_alarm, [t.p_value for t in it.tests],"
        " it.plot().axes[0].images[0].get_array().tolist()]"
    ),
    "fc.blackjack.total('As 6d')": "[it.value, it.soft, it.bust]",
    "fc.blackjack.HI_LO": "list(it.values())",
    "fc.bridge.Deal(*fc.deal(rng=7))": "it.to_pbn()",
    "fc.combos.Combinations('As Kd Qh 2c', 2)": "[hand.mask for hand in it]",
    "fc.poker.Category.FLUSH": "it.name",
    "fc.poker.evaluate('As Ks Qs Js 9s 2d 2c')": "[int(it), str(it.best), it.description]",
    "fc.poker.equity(['AhKh', 'QsQd'], 'Kd 9h 4c 2s')": (
        "[it.players, it.equity, it.wins, it.ties, it.trials, it.exact, it.stderr]"
    ),
    "fc.poker.Range('QQ:0.5, AKs')": "[len(it), it['QsQd'], it['AsKs']]",
    "fc.poker.hand_equities('AKs', 'QQ', 'Kd 9h 4c 2s')": "[it['AhKh'], len(it)]",
    "fc.poker.evaluate('Ah 2h Kd Qd', '3c 4c 8s', game='omaha_hi_lo')": "[int(it), int(it.low)]",
    "fc.Order('9TJQKA', trump='hearts', high_trumps='Jh Jd')": "it.winner('9h Ah Jd Ac')",
    "fc.conditions.hand(1)": "it.points.of(fc.deal(rng=7))",
    "fc.conditions.hand(0).losers + 2 * fc.conditions.hand(1).count(fc.SPADES)": (
        "it.of(fc.deal(rng=7))"
    ),
    "fc.conditions.hand(0).shape('5M4m') | (fc.conditions.hand(2).points >= 12)": (
        "it.holds(fc.bulk.deals(9, rng=7)).tolist()"
    ),
    "fc.Dealer([fc.Seat(has='AKxxx.Qx..'), fc.Seat()], where=fc.conditions.hand(1).losers <= 6)": (
        "[hand.mask for hand in it.deal(7)]"
    ),
    "fc.bridge.Board(fc.bridge.Deal(*fc.deal(rng=7)), 7, dealer='E', tags={'Site': 'Home'})": (
        "[it.to_pbn(), it.number, it.dealer, it.vulnerable, dict(it.tags)]"
    ),
    "fc.bridge.Script('condition hcp(north) > 15 produce 2 action printoneline')": "it.run(7)",
    "fc.Points({fc.HEARTS: 1, 'Qs': 13, fc.Rank.TEN: 0.5, 'Th': 2})": "it.table",
    "fc.Pile({'skip': 2, ('red', 7): 3, 5: 1}, rng=7)": "[it.deal(4), it.reset(), it.deal(4)]",
    "fc.Pile.stacked(['top', 'bottom'])": "[it.draw(), it.reset(), it.deal(2), it.rng]",
    "fc.svg(['As', None])": "['ace of spades' in it, 'face-down card' in it]",
    "fc.Seat(5, has=fc.Rank.ACE, lacks=fc.Rank.KING)": "fc.Dealer([it]).count()",
    "fc.conditions.hand(0).weigh(fc.Points({fc.SPADES: 1, 'As': 5}))": "it.of(fc.deal(rng=7))",
    "fc.poker.evaluate('9s 9h 9d 2c JK', wild='2 JK')": "[int(it), str(it.best), it.description]",
    "fc.poker.evaluate('Qd Qc 5s', partial=True)": "[int(it), str(it.best), it.ranks]",
    "fc.bridge.trick_table(fc.deal(rng=7))": "{seat: dict(row) for seat, row in it.items()}",
    "fc.bridge.par(fc.bridge.Board(fc.bridge.Deal(*fc.deal(rng=7)), 7))": (
        "[it.score, [(bid.contract, bid.declarer, bid.tricks) for bid in it.contracts]]"
    ),
    "fc.bridge.Script('seed 5 produce 2 action printoneline(rnd(100))')": "it.run()",
    "fc.poker.holding('Kc Qc', 'Kh 9c 4c')": "[int(it), str(it)]",
    "fc.poker.Range('AAKKds:0.5, AhKhJsTs')": "[str(it), it.masks.tolist()]",
    "fc.poker.Range('AhKhJsTs2c:0.25')": "str(it)",
    "fc.poker.Range('TT+, AQs:0.5').breakdown('Kh 9h 4c')": "str(it)",
    "fc.combos.SuitClasses(2, 3)": "[len(it), it.index(['As Kd', '2s 7h Kh']), str(it[999_999])]",
    "fc.blackjack.Rules(hit_soft_17=True, double_on=(10, 11), natural_pays=1.2)": (
        "[it.hit_soft_17, it.double_on, it.split_hands, it.natural_pays]"
    ),
    "fc.blackjack.strategy(fc.Deck(packs=2), fc.blackjack.Rules(surrender=True))": "str(it)",
}


def pickled(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode("ascii")


def pickle_definitions(api: dict[str, dict]) -> dict[str, str]:
    """Each class, function and method. An inherited method is kept under its parent alone."""
    pickles = {}
    for path, entry in api.items():
        if entry["kind"] not in ("class", "function"):
            continue
        owner, _, name = path.rpartition(".")
        value = surface.evaluate(path)
        parents = [base for base in api.get(owner, {}).get("bases", []) if base in api]
        if all(getattr(surface.evaluate(parent), name, None) != value for parent in parents):
            pickles[path] = pickled(value)
    return pickles


def pickle_instances() -> dict[str, dict]:
    """An instance of each class, with a question and the answer that this release gives."""
    classes = {
        value: path for path, value in surface.public_objects().items() if isinstance(value, type)
    }
    questions = dict(INSTANCES)
    for cls, path in classes.items():
        if issubclass(cls, Exception):
            questions[f"{path}('message')"] = "str(it)"

    records = {}
    for expression, question in questions.items():
        instance = surface.evaluate(expression)
        records[expression] = {
            "class": classes.get(type(instance)),
            "pickle": pickled(instance),
            "question": question,
            "answer": repr(surface.evaluate(question, it=instance)),
        }
    missing = set(classes.values()) - {record["class"] for record in records.values()}
    if missing:
        sys.exit(f"Add an instance of each of these to INSTANCES: {sorted(missing)}")
    return records


def as_json(entries: dict) -> str:
    """JSON with one entry a line."""
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main() -> None:
    checkout = Path(fc.__file__).parents[2]
    major, minor = fc.__version__.split(".")[:2]
    folder = COMPAT / "data" / f"release-{major}.{minor}"
    if folder.exists():
        sys.exit(f"{folder} is already there, and a release is pinned only once")

    api = surface.describe_api()
    c_manual = (checkout / "docs/c-core.md").read_text("utf-8")
    files = {
        "api.json": as_json(api),
        "command-line.json": as_json(surface.describe_commands(surface.command_line_parser())),
        "pickled-definitions.json": as_json(pickle_definitions(api)),
        "pickled-instances.json": as_json(pickle_instances()),
        "header.c": header_program(checkout / "csrc"),
        "compile-line.txt": re.findall(r"^\$ (cc .*\n)", c_manual, re.MULTILINE)[0],
    }
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    print(f"Pinned fastcards {fc.__version__} from {checkout} in {folder}")


if __name__ == "__main__":
    main()
