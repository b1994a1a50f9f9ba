"""Fuzzes a reader of outside data: `fuzz.py TARGET [libFuzzer's options]`. The targets are last."""

import io
import json
import pickletools
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import atheris

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.append(str(TESTS))

with atheris.instrument_imports(include=["fastcards"]):
    from samples import KINDS

    import fastcards as fc
    from fastcards._cli import orders as order_files
    from fastcards._core.support.saved_state import checksum
    from fastcards._core.text import grammar, reading, vocabulary
    from fastcards._dealer.conditions.program import value_for
    from fastcards.bridge import Board, Deal, read_lin, read_pbn, write_lin, write_pbn
    from fastcards.bridge._script.parsing import read_script
    from fastcards.poker import Range
    from fastcards.poker._ranges import read_player

SAMPLES = TESTS / "compat/data/format-1"
STATES = [json.loads(path.read_text())["state"] for path in sorted(SAMPLES.glob("*.json"))]

# Coverage cannot see into a regular expression, so high bytes stand for whole words.
WORDS = [
    *vocabulary.RANK_WORDS,
    *vocabulary.SUIT_WORDS,
    *"♣♦♥♠♧♢♡♤❤\ufe0f\ufeff\u00a0\u2013ＡｓİſK\U0001f0a1\U0001f0ac\U0001f0cf\ud800“”",
    *[" of ", " and ", "10", "low ", "high ", "red ", "black ", "joker", "Card(", "Hand(", "S:"],
    *["void", "North\n", "N:", "AKQ.", "...", "♠ A K ", "H52", " JK", "AKQ2 J1098 - 65432"],
]
VALUES = [None, True, False, 0, 1, -1, 2**32, 10**5000, 0.5, "", "As", "-1", [], {}, *STATES]


def as_text(data: bytes) -> str:
    return "".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data)


def text(data: bytes) -> None:
    typed = as_text(data)
    with suppress(fc.ParseError):
        reading.parse_ignoring_suits(typed)
    try:
        cards = fc.CardList(typed)
    except fc.ParseError as error:
        assert error.token and typed[error.position :].startswith(error.token)
        return
    assert grammar.scan(typed).codes == cards.codes(), "the short cut and the grammar differ"
    assert fc.CardList(f"\ufeff{typed}\r\n") == cards


PBN_DEAL = Deal.from_pbn("N:A... K... Q... J...")
PBN_TAG = f'[Deal "{PBN_DEAL.to_pbn()}"]'
PBN_WORDS = [
    *[PBN_TAG, "[Deal", '"N:2... 3... - -"', '"N:- - - -"', '"#"', '[Board "1"]', '[Note "1:a"]'],
    *['[Auction "N"]', '[Play "E"]', '[Dealer "E"]', "1S ", "AP ", "=1= ", "SK ", "- ", '"##a"'],
    *[
        "[Event ",
        "\n",
        "\r\n",
        "\n\n",
        "md|",
        "<html>",
        '[North "a"]',
        '[ATable "a\\2"]',
        *'[]{};%"\\“”\ufeff',
    ],
]


def pbn(data: bytes) -> None:
    typed = "".join(chr(byte) if byte < 128 else PBN_WORDS[byte % len(PBN_WORDS)] for byte in data)
    deals = read_both_ways(read_pbn, f"{typed}\n\n{PBN_TAG}\n")
    check_round_trips(deals)
    event = typed[:100] if typed.isprintable() and not typed.startswith("#") else "?"
    written = io.BytesIO()
    write_pbn(written, deals, event=event)
    assert list(read_pbn(io.BytesIO(written.getvalue()))) == deals


def read_both_ways(read: Callable[..., Iterator[Board]], typed: str) -> list[Board]:
    """The good boards. The text ends in one, which only an error may hide."""
    try:
        boards = list(read(io.StringIO(typed), errors="skip"))
    except fc.ParseError:
        return []
    with suppress(fc.ParseError):
        assert list(read(io.StringIO(typed))) == boards, "a good board was skipped"
        assert boards[-1:] == [PBN_DEAL], "the last board was passed over in silence"
    return boards


def check_round_trips(boards: list[Board]) -> None:
    """Whatever was read is the same boards after writing, unless LIN refuses its tags."""
    for write, read in (write_pbn, read_pbn), (write_lin, read_lin):
        written = io.BytesIO()
        try:
            write(written, boards)
        except fc.BadValueError as error:
            assert "LIN cannot hold" in str(error)
            return
        for old, new in zip(boards, read(io.BytesIO(written.getvalue())), strict=True):
            assert (old.number, old.dealer) == (new.number, new.dealer)
            assert old.vulnerable == new.vulnerable
            assert all(hand == again for hand, again in zip(old, new, strict=True) if hand)


LIN_DEAL = "md|1SQ,SJ,SA,SK|"
LIN_WORDS = [
    *[LIN_DEAL, "md|3SAKQJT98765432,HAKQJT98765432,DAKQJT98765432|", "md|", "qx|c2|", "vg|"],
    *["pn|", "a,b,c,d", "sv|b|", "ah|Board ", "mb|1S!|", "mb|ppp|", "mb|d|", "an|", "mc|1|"],
    *["pc|SA|", "pc|SK|", "pc|", "pg||", "https://a?lin=", "%7C", PBN_TAG, *'|||\n\r"♠\ufeff'],
    *["\nhttps://a?s=SA&n=SK", "&d=", "&a=1s(", "&p=sa", "&v=", "&sn=", ", "],
]


def lin(data: bytes) -> None:
    typed = "".join(chr(byte) if byte < 128 else LIN_WORDS[byte % len(LIN_WORDS)] for byte in data)
    check_round_trips(read_both_ways(read_lin, f"{typed}\n{LIN_DEAL}\n"))


def orders(data: bytes) -> None:
    """The audit command's reader may drop a header, but no other line, and only one column."""
    lines = [order_files.Line(*pair) for pair in enumerate(as_text(data).splitlines())]
    kept = list(order_files.without_labels(iter(lines), order_files._row_or_none))
    assert len(lines) - len(kept) in (0, 1)
    assert all(lines[number].text.endswith(text) for number, text in kept)
    saved = io.BytesIO(as_text(data).encode(errors="replace"))
    with suppress(fc.ParseError):
        assert len(set(map(len, order_files._text_rows(io.BufferedReader(saved))))) <= 1


RANGE_WORDS = [
    *["AA", "22", "AKs", "T9o", "JK", "AhKh", "AsTs", "A♥", "Kx", "15%", "random", "10", ", "],
    *[
        ":0.5",
        ":0",
        ":1e-9",
        "@50",
        "0.5(",
        "[50]",
        "[/50]",
        "(50%)",
        "{50:",
        "\n0.25;9.0\n",
        " 50%",
    ],
    *"+-!(){},,,\ufeff\u2013Ａ",
]


def poker_range(data: bytes) -> None:
    words = (chr(byte) if byte < 128 else RANGE_WORDS[byte % len(RANGE_WORDS)] for byte in data)
    typed = "".join(words)
    try:
        hands = Range(typed)
    except fc.CardsError:
        return
    assert Range(str(hands)) == hands
    assert all(len(hand) == 2 and 0 < weight <= 1 for hand, weight in hands.items())
    if hands and not read_player(typed).is_random:
        assert read_player(typed) == read_player(hands)


SCRIPT_WORDS = [
    *["hcp(north)", "losers(east,clubs)", "spades(south)", "hascard(west,TC)", "shape(north,"],
    *["any ", "4333", "5xxx", "x=", " x ", " and ", " or ", " not ", "==", "<=", "2147483647"],
    *[" condition ", " action ", " predeal ", " north ", "SAK", " pointcount ", " altcount "],
    *[" produce ", " dealer ", " vulnerable ", " ns ", "printes(", "print(", "printoneline"],
    *[
        "average ",
        "frequency(",
        ",0,9",
        '"a"',
        "\\n",
        "/*",
        "*/",
        "tricks",
        *"“”\ufeff\u2013\ud800",
    ],
]
SCRIPT_DEAL = Deal.from_pbn("N:AKT52.QJ3.K.T987 QJ9.AK2.AQJ2.AK2 876.T987.T987.QJ 43.654.6543.6543")


def script(data: bytes) -> None:
    words = (chr(byte) if byte < 128 else SCRIPT_WORDS[byte % len(SCRIPT_WORDS)] for byte in data)
    typed = "".join(words)
    try:
        program = read_script(typed)
    except fc.ParseError as error:
        assert typed[error.position :].startswith(error.token)
        assert str(error).startswith(("line ", "the text has "))
        return
    assert read_script(f"\ufeff{typed}\r\n") == program
    if program.condition is not None:
        assert value_for(program.condition, SCRIPT_DEAL) in (False, True)


def state(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    source.PickValueInList([json_state, packed_state])(source)


def json_state(source: atheris.FuzzedDataProvider) -> None:
    saved = json.loads(json.dumps(source.PickValueInList(STATES)))
    kind = getattr(fc, saved["type"])
    parts = [part for part in (saved.get("rng"), saved) if part]
    for _ in range(source.ConsumeIntInRange(1, 4)):
        part = source.PickValueInList(parts)
        name, way = source.PickValueInList(sorted(part)), source.ConsumeIntInRange(0, 4)
        if way == 0:
            del part[name]
        elif way == 1:
            part[name] = source.PickValueInList(VALUES)
        elif way == 2:
            part[name] = source.ConsumeInt(source.ConsumeIntInRange(1, 9))
        elif isinstance(old := part[name], str):
            kept = old[: source.ConsumeIntInRange(0, len(old))]
            part[name] = kept + as_text(source.ConsumeBytes(source.ConsumeIntInRange(0, 24)))
    try:
        for part in parts:
            part["checksum"] = checksum(part)
    except ValueError:
        pass  # JSON will not write the largest number, so the loader meets it unsealed.
    try:
        value = kind.from_state(saved)
    except fc.StateError:
        return
    assert kind.from_state(value.to_state()).to_state() == value.to_state()
    if isinstance(value, fc.Deck) and not (value.readonly or value.unique):
        value.reset()
        value.deal(len(value))


PACKED = {
    kind: next(
        argument
        for _, argument, _ in pickletools.genops(
            (SAMPLES.parent / f"format-2/{kind}.pickle").read_bytes()
        )
        if isinstance(argument, bytes)
    )
    for kind in KINDS
}
CHECKSUM_BYTES = 4


def packed_state(source: atheris.FuzzedDataProvider) -> None:
    """The bytes of a pickle of format 2 are refused, or give a value that can be saved again."""
    kind = source.PickValueInList(sorted(PACKED))
    cls = getattr(fc, kind)
    value = cls.__new__(cls)
    try:
        value.__setstate__((damaged(PACKED[kind], source), {}, None))
    except fc.StateError:
        return
    assert cls.from_state(value.to_state()).to_state() == value.to_state()


def damaged(packed: bytes, source: atheris.FuzzedDataProvider) -> bytes:
    """Most get a right checksum, so that the checks behind it are reached."""
    changed, is_resealed = bytearray(packed), source.ConsumeIntInRange(0, 7) < 7
    for _ in range(source.ConsumeIntInRange(1, 4)):
        at, count = source.ConsumeIntInRange(0, len(changed)), source.ConsumeIntInRange(0, 4)
        replaced = source.PickValueInList([count, count, count, 0, 1])
        changed[at : at + replaced] = source.ConsumeBytes(count)
    if is_resealed:
        body = changed[CHECKSUM_BYTES:]
        changed[:CHECKSUM_BYTES] = zlib.adler32(body).to_bytes(CHECKSUM_BYTES, "little")
    return bytes(changed)


if __name__ == "__main__":
    targets = {
        "text": text,
        "pbn": pbn,
        "lin": lin,
        "orders": orders,
        "range": poker_range,
        "script": script,
        "state": state,
    }
    warnings.filterwarnings("ignore", ".* is read as ")
    warnings.filterwarnings("ignore", ".*( is written |a diagram)")
    atheris.Setup([sys.argv[0], *sys.argv[2:]], targets[sys.argv[1]])
    atheris.Fuzz()
