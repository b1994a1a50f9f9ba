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


ROWS = 500_000
SLOW_ROWS = 2_000  # for what is written a board at a time
DEALER_SETUP = "from dealer_examples import run_dealer_as_written"


def ours(arguments: str, rows: int, goal: float = 0, text: str = '""') -> Entry:
    """`text` is an expression for the standard input."""
    statement = f"fastcards_command(*{arguments.split()}, text=text)"
    setup = f"{SETUP}, boards_as_pbn\ntext = {text}"
    return Entry(f"`fastcards {arguments}`", statement, setup, jobs=rows, goal=goal)


def dealer(action: str) -> Entry:
    rows = ROWS // 10
    statement = f"run_dealer_as_written('produce {rows} action {action}')"
    return Entry(f"`dealer`, with `{action}`", statement, DEALER_SETUP, jobs=rows)


def each_format(formats: str, rows: int, goal: float = 0) -> list[Entry]:
    """`deal` and `run`, in formats that both have."""
    return [
        ours(f"{command} -n {rows} --format {name}", rows, goal, repr("condition 1"))
        for command in ("deal", "run -")
        for name in formats.split()
    ]


WRITING = [
    Race(
        "Cards on a line, for each row",
        dealer("printoneline"),
        *(
            ours(f"{command} -n {ROWS} --format {name}", ROWS, goal=0 if name == "npy" else 3)
            for command in ("shuffle", "deal")
            for name in ("text", "jsonl", "npy")
        ),
        ours(f"run - -n {ROWS}", ROWS, 3, repr("action printoneline")),
    ),
    Race(
        "Bridge files, for each board",
        dealer("printpbn"),
        *each_format("pbn lin", ROWS, goal=3),
        *each_format("diagram html", SLOW_ROWS),
        *(
            ours(f"boards - --format {name}", SLOW_ROWS, text=f"boards_as_pbn({SLOW_ROWS})")
            for name in ("pbn", "lin", "diagram", "html")
        ),
    ),
]

TABLE = Table(
    name="processes",
    title="The command line",
    method=(
        "A whole process against `python -c pass`, in a new virtual environment, with bytecode"
        " cached. A script's time includes building its `Dealer`. Rows are written to a pipe,"
        " and timed against Debian's `dealer`."
    ),
    races=[
        Race(
            SHUFFLE,
            Entry(BARE_PYTHON.who, "python('pass')", SETUP),
            Entry("`fastcards shuffle`", "fastcards_command('shuffle')", SETUP, goal=0.25),
        ),
        boards("40 boards, North 15-17", STRONG_NORTH),
        boards("40 boards, North 15-17 balanced, South 5+ spades", TRANSFER_SCRIPT),
        *WRITING,
    ],
)
