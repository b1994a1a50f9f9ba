"""Carries what a user's subclass of Seat or Dealer has added through a copy or a pickle."""

from __future__ import annotations

from typing import Any


def added_state(instance: object, our_slots: tuple[str, ...]) -> tuple[dict[str, Any], ...]:
    """The items to put at the end of a state: a dict of the added attributes, if there are any."""
    plain: Any = object.__getstate__(instance)
    in_dict, in_slots = plain if isinstance(plain, tuple) else (plain, {})
    added = dict(in_dict or {})
    added.update({name: value for name, value in in_slots.items() if name not in our_slots})
    return (added,) if added else ()


def restore_added(instance: object, added: dict[str, Any] | None = None) -> None:
    """Takes the items that `added_state` gave."""
    for name, value in (added or {}).items():
        object.__setattr__(instance, name, value)
