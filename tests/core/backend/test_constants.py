"""The numbers that Python shares with C are the same in both."""

import re
import subprocess
import sysconfig

import pytest
from helpers import ROOT

from fastcards._core.backend import constants, frozen, records
from fastcards._dealer.backend import frozen as dealer_frozen
from fastcards._dealer.backend import records as dealer_records
from fastcards._tricks.backend import records as tricks_records
from fastcards.poker._backend import frozen as poker_frozen
from fastcards.poker._backend.records import MAX_PLAYERS

pytestmark = pytest.mark.once

HEADERS = [
    "glue/types.h",
    "fastcards.h",
    "dice.h",
    "masks/masks.h",
    "dealer/dealer.h",
    "poker/poker.h",
    "dealer/redeal.h",
    "tricks/tricks.h",
]

# A constant is FC_NAME in the core and PY_NAME in the glue, unless it is listed here.
IN_C = {
    "MASK_BYTES": "sizeof(fc_hand)",
    "RANK_BITS": "fc_lowest(fc_card_of(0, 1))",
    "RANK_MASK": "fc_rank(255)",
    "NO_JOKERS": " | ".join(f"fc_hand_suit(UINT64_MAX, {suit})" for suit in range(4)),
    "MAX_SIDES_FOR_TWO_DICE": "FC_TWO_DICE",
    "MAX_SIDES_FOR_THREE_DICE": "FC_THREE_DICE",
    "MAX_SIDES_FOR_FOUR_DICE": "FC_FOUR_DICE",
}
IN_PYTHON_ALONE = {
    "ROUNDS",
    "SUIT_SHIFTS",
    "SPADES_TO_CLUBS",
    "BRIDGE_HAND",
    "ROWS_PER_GENERATOR",
    "WORD_BITS",
    "VERSION",
    "MAX_SEATS",
    "WHOLE",
    "AT_END",
    "DIE_BITS",
    "CANDIDATES_PER_ROW",
    "DEFAULT_TRIALS",
    "LAST_RESORT_PURPOSE",
    "LAST_RESORT_ATTEMPTS",
    "BOUND_ONE",
    "BOUND_E",
    "BOUND_SERIES_TERMS",
}


def test_each_constant_has_the_value_that_the_compiler_gives_it(tmp_path):
    modules = (
        constants,
        frozen,
        records,
        dealer_frozen,
        dealer_records,
        tricks_records,
        poker_frozen,
    )
    ours = {"MAX_PLAYERS": MAX_PLAYERS} | {
        name: value
        for module in modules
        for name, value in vars(module).items()
        if name.isupper() and name not in IN_PYTHON_ALONE
    }
    in_glue = set(re.findall(r"\bPY_(\w+)", (ROOT / "csrc/glue/types.h").read_text()))
    lines = [f'#include "{header}"' for header in HEADERS] + ["int main(void) {"]
    for name in ours:
        expression = IN_C.get(name, f"PY_{name}" if name in in_glue else f"FC_{name}")
        lines.append(f'printf("{name} %lld\\n", (long long)({expression}));')
    (tmp_path / "constants.c").write_text("\n".join([*lines, "}"]))
    includes = [f"-I{ROOT}/csrc", f"-I{sysconfig.get_path('include')}"]
    subprocess.run(["cc", *includes, "constants.c", "-o", "constants"], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "constants"], text=True).splitlines()
    assert {name: int(value) for name, value in map(str.split, printed)} == ours
