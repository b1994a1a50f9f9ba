"""How the bytes of a file become numbered lines."""

import io

import pytest
from helpers import script

import fastcards as fc
from fastcards._core.support.files import numbered_lines

pytestmark = pytest.mark.once

GAME = '[Board "1"]\n[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 -"]\n\n'
FRAMES = [
    '[Event "{}"]\n' + GAME,
    GAME * 500 + '[Site "{}"]',
    "# {}\nproduce 3\ncondition hcp(north)>=15 && shape(north, any 4333+any 4432)\n",
    "pn|{},a,b,c|st||md|3SAKQJHT98D765C432,ST98H765D432CAKQJ,,|rh||ah|Board 1|sv|o|mb|1N|pg||\n",
]
WESTERN = ["St Anne’s", "“Höhe” – …", "Søren Kjær", "ÉTÉ", "€", "n°1", "½"]


def text_of(data, encoding=None):
    return "".join(line for _, line in numbered_lines(io.BytesIO(data), encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_need_no_name(encoding):
    others = [] if encoding == "cp1252" else ["♠", "1♠ 2♥ 3♦ 4♣", "Żółć", "北京"]
    for text in (frame.format(words) for frame in FRAMES for words in WESTERN + others):
        assert text_of(text.encode(encoding)) == text


def test_lines_end_only_at_line_ends():
    lines = numbered_lines(io.BytesIO("a\r\n\rb\f\u2028c\n\ufeffd".encode()))
    assert list(lines) == [(1, "a\n"), (2, "\n"), (3, "b\f\u2028c\n"), (4, "d")]


def test_another_encoding_is_given_by_name():
    assert text_of("Żółć".encode("cp1250"), "cp1250") == "Żółć"
    with pytest.raises(fc.ParseError, match="line 2 is not utf-8 text"):
        text_of(b"a\n\xe9\n", "utf-8")
    with pytest.raises(fc.ParseError, match="give its encoding"):
        text_of("Ťažký ťah".encode("cp1250"))


@pytest.mark.parametrize("name", ["klingon", "", "hex", "a\0", 8])
def test_a_bad_name_is_refused(name):
    with pytest.raises(fc.BadValueError, match="a name such as utf-8"):
        text_of(b"a", name)


def test_an_endless_file_is_refused(monkeypatch):
    class Endless:
        def read(self, size):
            return b"\n" * size

    monkeypatch.setattr("fastcards._core.support.files.MAX_FILE", 3_000_000)
    with pytest.raises(fc.ParseError, match="limit of 3,000,000 bytes"):
        next(numbered_lines(Endless()))


def test_utf8_does_not_load_the_library():
    script(
        "import io, sys; from fastcards._core.support.files import numbered_lines\n"
        "assert list(numbered_lines(io.BytesIO(b'\\xc3\\xa9')))\n"
        "assert 'charset_normalizer' not in sys.modules"
    )
