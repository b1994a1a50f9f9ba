"""Scripts as they are written, in a whole process of each program.

They are the examples of Debian's `dealer`, and our own longer ones in lessons/.
"""

from pathlib import Path

from dealer_examples import DEALS_FOR_DEALER

from .processes import BARE_PYTHON
from .records import Entry, Race, Table

# `dealer` takes many seconds over these, which is too long to repeat.
LEFT_OUT = ["hm1dr2d", "test_dealer"]
LESSONS = sorted((Path(__file__).parents[1] / "lessons").glob("*.txt"))

IMPORTS = (
    "from clean_python import fastcards_command\n"
    "from dealer_examples import example_text, run_dealer_as_written\n"
)


def as_written(name: str, setup: str) -> Race:
    return Race(
        f"`{name}`, as written",
        Entry("`dealer`", "run_dealer_as_written(text)", setup),
        Entry("`fastcards run`", "fastcards_command('run', '-', '-s', '1', text=text)", setup),
    )


def example(name: str) -> Race:
    return as_written(f"Descr.{name}", f"{IMPORTS}text = example_text({name!r})")


def lesson_setup(path: Path) -> str:
    return f"{IMPORTS}text = {path.read_text('utf-8')!r}"


def forty_boards(path: Path) -> Race:
    command = "fastcards_command('run', '-', '-s', '1', '-p', '40', text=text)"
    entry = Entry("`fastcards run`", command, lesson_setup(path), goal=0.1)
    return Race(f"`{path.name}`, 40 boards", entry, yardstick=BARE_PYTHON)


EXAMPLES = [example(name) for name in sorted({*DEALS_FOR_DEALER, "evaluation"} - {*LEFT_OUT})]

TABLE = Table(
    name="whole_scripts",
    title="Dealer scripts, as written",
    method=(
        "A whole process of each program, as in the table above, with the script's own `produce`"
        " and `generate`.\n`dealer` finishes first when a script asks for few deals. The examples"
        f" {' and '.join(f'`Descr.{name}`' for name in LEFT_OUT)}\nare left out, because it takes"
        " many seconds over them. The `.txt` files are the teaching scripts in"
        " `benchmarks/lessons`.\nThe speed of 40 boards is against `python -c pass`."
    ),
    races=[
        *EXAMPLES,
        *(as_written(path.name, lesson_setup(path)) for path in LESSONS),
        *map(forty_boards, LESSONS),
    ],
)
