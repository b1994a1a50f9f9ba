"""The examples of Debian's `dealer` as they are written, in a whole process of each program."""

from dealer_examples import DEALS_FOR_DEALER

from .records import Entry, Race, Table

# `dealer` takes many seconds over these, which is too long to repeat.
LEFT_OUT = ["hm1dr2d", "test_dealer"]


def example(name: str) -> Race:
    setup = (
        "from clean_python import fastcards_command\n"
        "from dealer_examples import example_text, run_dealer_as_written\n"
        f"text = example_text({name!r})"
    )
    return Race(
        f"`Descr.{name}`, as written",
        Entry("`dealer`", "run_dealer_as_written(text)", setup),
        Entry("`fastcards run`", "fastcards_command('run', '-', '-s', '1', text=text)", setup),
    )


TABLE = Table(
    name="whole_scripts",
    title="Dealer scripts, as written",
    method=(
        "A whole process of each program, as in the table above, with the script's own `produce`"
        " and `generate`.\n`dealer` finishes first when a script asks for few deals. The examples"
        f" {' and '.join(f'`Descr.{name}`' for name in LEFT_OUT)}\nare left out, because it takes"
        " many seconds over them."
    ),
    races=[example(name) for name in sorted({*DEALS_FOR_DEALER, "evaluation"} - {*LEFT_OUT})],
)
