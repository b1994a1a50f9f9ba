"""The example scripts that come with Debian's `dealer`, run by it and by fastcards."""

from dealer_examples import DEALS_FOR_DEALER

from .records import Entry, Race, Table

DEALS = 100_000

# The two on which fastcards gains least, one that prints every deal, and a typical one.
# test_scripts.py runs all the examples, once each.
TIMED = ["1c", "test_dealer", "notrump", "weaktwo"]


def example(name: str, their_deals: int) -> Race:
    setup = f"from dealer_examples import example_text, run_dealer; text = example_text({name!r})"
    ours = f"fc.bridge.Script(text).run(1, 1, produce={DEALS}, generate=10**15)"
    return Race(
        f"`Descr.{name}`",
        Entry("dealer", f"run_dealer(text, {their_deals})", setup, jobs=their_deals),
        Entry("fastcards", ours, setup, jobs=DEALS, goal=12),
    )


TABLE = Table(
    name="scripts",
    title="Dealer scripts",
    method=(
        f"The time for each deal that fits, on one thread. fastcards reads the script and produces"
        f" {DEALS:,} deals, with all that the script prints. `dealer` takes seconds for"
        " so many, so it is timed on fewer, from 1,000 to 20,000."
    ),
    races=[example(name, DEALS_FOR_DEALER[name]) for name in TIMED],
)
