"""The command line, from the start of its process to the end."""

from .conditions import TRANSFER_SCRIPT
from .records import Entry, Key, Race, Table

SHUFFLE = "One shuffled deck"
BARE_PYTHON = Key(SHUFFLE, "`python -c pass`")
SETUP = "from clean_python import fastcards_command, python"

STRONG_NORTH = "hcp(north) >= 15 and hcp(north) <= 17"


def boards(job: str, condition: str) -> Race:
    script = f"produce 40 condition {condition} action printall"
    command = f"fastcards_command('run', '-', text={script!r})"
    return Race(job, Entry("`fastcards run`", command, SETUP, goal=0.1), yardstick=BARE_PYTHON)


TABLE = Table(
    name="processes",
    title="The command line",
    method=(
        "A whole process against `python -c pass`, in a new virtual environment, with bytecode"
        " cached. A script's time includes building its `Dealer`."
    ),
    races=[
        Race(
            SHUFFLE,
            Entry(BARE_PYTHON.who, "python('pass')", SETUP),
            Entry("`fastcards shuffle`", "fastcards_command('shuffle')", SETUP, goal=0.25),
        ),
        boards("40 boards, North 15-17", STRONG_NORTH),
        boards("40 boards, North 15-17 balanced, South 5+ spades", TRANSFER_SCRIPT),
    ],
)
