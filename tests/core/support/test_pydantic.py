"""Cards as fields of pydantic models, alone and under FastAPI."""

import json
import re
import subprocess
import sys
from typing import Annotated

import pytest
from helpers import ROOT
from pydantic import BaseModel, Field, PlainSerializer, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError

import fastcards as fc

once = pytest.mark.once


class Turn(BaseModel):
    card: fc.Card
    hand: fc.Hand
    pile: fc.CardList


WRITTEN = {"card": "As", "hand": ["2c", "Kh"], "pile": ["Ts", "9d", "Ts"]}
TYPED = {"card": " A♠", "hand": "KH, 2c", "pile": ["10s", "9♦", "ts"]}
OBJECTS = {"card": fc.Card("As"), "hand": fc.Hand("2c Kh"), "pile": fc.CardList("Ts 9d Ts")}
JUNK = [5, 1.5, True, None, 2**70, "Xx", "{x}", [5], [None], [["As"]], ["As Ks"], {"As": 1}, [{}]]
BAD_FIELDS = [{name: junk} for name in WRITTEN for junk in [*JUNK, "x" * 2_000_001]] + [
    {"card": ""},
    {"card": "As Ks"},
    {"card": ["As"]},
    {"hand": "As As"},
    {"hand": ["As", "A♠"]},
    {"pile": ["As"] * 65_537},
]


@pytest.mark.parametrize("fields", [WRITTEN, TYPED])
def test_round_trips(fields):
    for turn in Turn(**fields), Turn.model_validate_json(json.dumps(fields)):
        assert turn.model_dump() == OBJECTS
        assert list(map(type, turn.model_dump().values())) == [fc.Card, fc.Hand, fc.CardList]
        assert turn.model_dump(mode="json") == json.loads(turn.model_dump_json()) == WRITTEN
        assert Turn(**turn.model_dump()) == turn == turn.model_copy(deep=True)


@once
@pytest.mark.parametrize("name", WRITTEN)
def test_strict_mode_takes_instances_and_json(name):
    kind = type(OBJECTS[name])
    for annotation, strict in (kind, True), (Annotated[kind, Field(strict=True)], None):
        adapter = TypeAdapter(annotation)
        assert adapter.validate_python(OBJECTS[name], strict=strict) is OBJECTS[name]
        assert adapter.validate_json(json.dumps(TYPED[name]), strict=strict) == OBJECTS[name]
        with pytest.raises(ValidationError, match="instance of"):
            adapter.validate_python(WRITTEN[name], strict=strict)
        assert adapter.json_schema() == TypeAdapter(kind).json_schema()


@once
def test_json_schemas():
    read = Turn.model_json_schema()["properties"]
    assert read["card"]["type"] == "string"
    for name in "hand", "pile":
        assert [choice["type"] for choice in read[name]["anyOf"]] == ["array", "string"]
    written = Turn.model_json_schema(mode="serialization")["properties"]
    assert written["card"]["enum"] == [str(fc.Card.from_code(code)) for code in range(64)]
    for name in "hand", "pile":
        assert written[name]["items"]["enum"] == written["card"]["enum"]


@once
@pytest.mark.filterwarnings("error")
def test_unions_keys_lengths_defaults_and_subclasses():
    class Meld(fc.Hand):
        pass

    class Table(BaseModel):
        moves: list[fc.Card | fc.Hand | int | None]
        scores: dict[fc.Card, int]
        odds: dict[Annotated[fc.Hand, PlainSerializer(str)], float]
        meld: Meld
        hole: fc.CardList = Field(fc.CardList("Ks As"), min_length=2, max_length=2)

    fields = {
        "moves": ["As", ["2c", "3c"], 7, None],
        "scores": {"Qs": 13},
        "odds": {"Ks As": 0.5},
        "meld": ["7c"],
        "hole": ["2c", "2d"],
    }
    table = Table(**fields)
    assert table.moves == [fc.Card("As"), fc.Hand("2c 3c"), 7, None] and type(table.meld) is Meld
    assert json.loads(table.model_dump_json()) == fields
    assert Table.model_json_schema()["properties"]["hole"]["default"] == ["Ks", "As"]
    with pytest.raises(ValidationError, match="at most 2"):
        Table(**fields | {"hole": "2c 3c 4c"})


@once
def test_bad_input_is_a_validation_error():
    for bad in BAD_FIELDS:
        with pytest.raises(ValidationError) as from_python:
            Turn(**WRITTEN | bad)
        with pytest.raises(ValidationError) as from_json:
            Turn.model_validate_json(json.dumps(WRITTEN | bad), strict=True)
        for caught in from_python, from_json:
            [error] = caught.value.errors()
            assert (error["type"], error["loc"]) == ("cards", tuple(bad))
            assert len(error["msg"]) < 300
    for junk in b"As", object(), "\ud800", ["\ud800"], float("nan"):
        with pytest.raises(ValidationError, match="3 validation errors"):
            Turn(card=junk, hand=junk, pile=junk)


@pytest.mark.parametrize("kind", [fc.Deck, fc.Shoe])
def test_a_deck_neither_loses_nor_leaks_its_state(kind):
    deck = kind(rng=1)
    deck.deal(3)
    for annotation in kind, fc.CardList, fc.CardList | None, fc.Hand | fc.CardList:
        adapter = TypeAdapter(annotation)
        assert adapter.validate_python(deck) is deck
        with pytest.raises(PydanticSerializationError):
            adapter.dump_json(deck)
    with pytest.raises(ValidationError, match="cannot keep the state"):
        TypeAdapter(fc.Hand).validate_python(deck)
    for bad in "As Ks", ["As"], fc.CardList("As"), {}, deck.to_state() | {"cards": "As"}:
        with pytest.raises(ValidationError):
            TypeAdapter(kind).validate_python(bad)
    stored = TypeAdapter(Annotated[kind, PlainSerializer(fc.Deck.to_state, return_type=dict)])
    assert stored.validate_json(stored.dump_json(deck)).to_state() == deck.to_state()


@pytest.fixture
def app():
    from fastapi import FastAPI

    app = FastAPI()

    @app.post("/turns/{led}")
    def play(led: fc.Card, turn: Turn) -> Turn:
        return turn

    return app


@once
def test_fastapi_answers_bad_cards_with_422(app):
    from fastapi.testclient import TestClient

    with TestClient(app) as client:
        assert client.post("/turns/As", json=TYPED).json() == WRITTEN
        assert client.post("/turns/14", json=TYPED).status_code == 422
        assert "Turn-Output" in client.get("/openapi.json").json()["components"]["schemas"]
        for bad in BAD_FIELDS:
            assert client.post("/turns/As", json=WRITTEN | bad).status_code == 422


@once
def test_the_manual_s_handler_answers_input_that_cannot_be_repeated(app):
    from fastapi.exceptions import RequestValidationError
    from fastapi.responses import JSONResponse
    from fastapi.testclient import TestClient

    [handler] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/servers.md").read_text("utf-8"), re.S
    )
    exec(
        handler,
        {
            "app": app,
            "RequestValidationError": RequestValidationError,
            "JSONResponse": JSONResponse,
        },
    )
    for junk in float("nan"), "\ud800":
        body, headers = json.dumps(WRITTEN | {"hand": junk}), {"content-type": "application/json"}
        assert TestClient(app).post("/turns/As", content=body, headers=headers).status_code == 422


@once
def test_importing_fastcards_does_not_load_pydantic():
    program = "import sys, fastcards; print([name for name in sys.modules if 'pydantic' in name])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
