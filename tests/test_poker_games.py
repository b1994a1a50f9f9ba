"""The games other than hold'em: their names, rules and errors."""

import pytest

import fastcards as fc
from fastcards.poker._games import game_named


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("holdem", "holdem"),
        ("Hold'em", "holdem"),
        (" hold \N{RIGHT SINGLE QUOTATION MARK}em\n", "holdem"),
        ("short-deck", "short_deck"),
        ("Omaha Hi/Lo", "omaha_hi_lo"),
        ("DEUCE TO SEVEN", "deuce_to_seven"),
    ],
)
def test_a_game_is_named_as_people_write_it(text, name):
    assert game_named(text).name == name


def test_an_unknown_game_is_told_the_known_ones():
    with pytest.raises(fc.BadValueError, match="deuce_to_seven"):
        game_named("badugi")
