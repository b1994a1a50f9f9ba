"""How pydantic 2 reads, writes and describes cards. Only pydantic's own calls import this.

The classes are passed in, because they lie in the layers above.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import (
    CoreSchema,
    PydanticCustomError,
    PydanticSerializationUnexpectedValue,
    core_schema,
)

from .checks import short_repr
from .errors import BadTypeError, BadValueError, CardsError

_KINDS_WITH_SECRETS = ("Deck", "Shoe")


def for_card(cls: type, texts: Sequence[str]) -> CoreSchema:
    """A card is read from any text for it, and written as one of `texts`."""
    return _schema(
        cls,
        read=cls,
        write=str,
        accepted=_described(core_schema.str_schema(), "One card", "As"),
        written=core_schema.literal_schema(list(texts)),
    )


def for_collection(cls: type, base: type, texts: Sequence[str]) -> CoreSchema:
    """Cards are read from text or a list, and written as a list. `base` is their common class."""
    if _has_secrets(cls):
        return _for_deck(cls)

    def read(value: object) -> object:
        if _has_secrets(type(value)):
            raise BadTypeError(f"a {cls.__name__} cannot keep the state of a {short_repr(value)}")
        # Not every iterable: a JSON object would be read as its keys.
        if not isinstance(value, (str, list, tuple, set, frozenset, base)):
            raise BadTypeError(f"text or a list of cards is needed, not {short_repr(value)}")
        return cls(value)

    text = core_schema.str_schema()
    text_or_list = core_schema.union_schema([core_schema.list_schema(text), text])
    return _schema(
        cls,
        read=read,
        write=_write_cards,
        accepted=_described(text_or_list, "Cards, as a list or as one text", ["As", "Td"], "As Td"),
        written=core_schema.list_schema(core_schema.literal_schema(list(texts))),
    )


def _for_deck(cls: Any) -> CoreSchema:
    """A deck is read from its saved state. It is written only by a serializer of the user's."""

    def read(value: object) -> object:
        if not isinstance(value, dict):
            raise BadTypeError(
                f"a {cls.__name__} or the result of its to_state() is needed, "
                f"not {short_repr(value)}"
            )
        return cls.from_state(value)

    state = core_schema.dict_schema(core_schema.str_schema())
    return _schema(cls, read=read, write=_write_cards, accepted=state, written=state)


def _has_secrets(cls: type) -> bool:
    """Whether this is a class of deck, whose order and generator players must not see."""
    return getattr(cls, "_kind", None) in _KINDS_WITH_SECRETS


def _write_cards(cards: Any) -> list[str]:
    if _has_secrets(type(cards)):
        raise BadValueError(
            f"a {short_repr(cards)} is not written as JSON, which would reveal the cards to come; "
            "leave it out with Field(exclude=True), "
            "or store it with PlainSerializer(fastcards.Deck.to_state, return_type=dict)"
        )
    return [str(card) for card in cards]


def _described(schema: Any, description: str, *examples: object) -> Any:
    updates = {"description": description, "examples": list(examples)}
    return schema | {"metadata": {"pydantic_js_updates": updates}}


def _schema(
    cls: type,
    read: Callable[[Any], object],
    write: Callable[[Any], object],
    accepted: CoreSchema,
    written: CoreSchema,
) -> CoreSchema:
    """An instance passes as it is, and `read` takes all else. The last two describe the JSON."""

    def validate(value: object) -> object:
        if isinstance(value, cls):
            return value
        try:
            return read(value)
        except CardsError as error:  # pydantic would let those that are TypeErrors through.
            raise PydanticCustomError("cards", "{reason}", {"reason": str(error)}) from None

    def serialize(value: object) -> object:
        if not isinstance(value, cls):  # This makes a union try its next member.
            raise PydanticSerializationUnexpectedValue(
                f"a {cls.__name__} is needed, not {short_repr(value)}"
            )
        return write(value)

    lax = core_schema.no_info_plain_validator_function(validate, json_schema_input_schema=accepted)
    return core_schema.lax_or_strict_schema(
        lax_schema=lax,
        strict_schema=core_schema.json_or_python_schema(lax, core_schema.is_instance_schema(cls)),
        serialization=core_schema.plain_serializer_function_ser_schema(
            serialize, return_schema=written, when_used="json"
        ),
    )
