"""The README's table of figures. Each row says what its figure leaves out."""

import cases
from cases import calls, central, conditions, whole_scripts
from cases.bulk import NUMPY_ROW
from cases.loops import PLAYOUT
from cases.records import Case, Key
from pages import duration, table
from results import Results
from tables import calls_slowest_first, ratio, set_up_of

CASES = {case.key: case for case in cases.ALL}
GAME_LOOP = CASES[Key(PLAYOUT.job, "fastcards")]
SHUFFLE = CASES[Key("Shuffle a deck", "fastcards")]
UNDER_CONDITIONS = CASES[Key(conditions.TRANSFER.job, conditions.OURS)]
WHOLE_DECK = central.job_name(packs=1, depth=52, way=central.ONE_DEAL)

Row = list[str]


def row(results: Results, name: str, case: Case, yardstick: str = "", remark: str = "") -> Row:
    speed = f"{ratio(results.speed(case))} {yardstick or case.yardstick.who}"
    return [name, duration(results.times[case.key]), speed + remark]


def game_loop(results: Results) -> Row:
    newer = [f"; {ratio(run.speed(GAME_LOOP))} on {run.python}" for run in results.on_newer_pythons]
    return row(results, "A game loop: deal and play 13 tricks", GAME_LOOP, remark="".join(newer))


def one_shuffle(results: Results) -> Row:
    taking_turns = results.speed(CASES[Key(SHUFFLE.key.job, calls.TAKING_TURNS)])
    remark = f" if the call repeats, and otherwise {ratio(taking_turns)}"
    return row(results, "`deck.shuffle()`", SHUFFLE, remark=remark)


def against_the_fallback(results: Results) -> Row:
    fallback = Key(WHOLE_DECK, central.FALLBACK)
    case = CASES[Key(WHOLE_DECK, central.SHORTCUTS)]._replace(yardstick=fallback)
    return row(results, "Shuffle and deal 52 cards", case, "our pure-Python fallback")


def slowest_call(results: Results) -> Row:
    timed = calls_slowest_first(results)
    slowest = timed[0].case
    name = f"The slowest of {len(timed)} calls: {slowest.key.job}"
    return row(results, name, slowest, "the same on built-ins")


def under_conditions(results: Results) -> Row:
    set_up = set_up_of(results, UNDER_CONDITIONS)
    remark = f", after {set_up.time} of set-up, which takes {set_up.level_at} deals to repay"
    return row(results, "Bridge deal under conditions", UNDER_CONDITIONS, remark=remark)


def whole_script(results: Results) -> Row:
    """The median time, and how often each program is the first to finish."""
    ours = [CASES[Key(race.job, "`fastcards run`")] for race in whole_scripts.EXAMPLES]
    times = sorted(results.times[case.key] for case in ours)
    losses = sum(results.times[case.key] > results.times[case.yardstick] for case in ours)
    outcome = f"`dealer` finishes first on {losses} of {len(ours)} of its examples"
    return ["A `dealer` script, as a whole process", duration(times[len(times) // 2]), outcome]


def headlines(results: Results) -> str:
    """A comparison with a program that was not installed has no row."""

    def plain(name: str, job: str, who: str) -> list[Row]:
        case = CASES[Key(job, who)]
        return [row(results, name, case)] if results.speed(case) else []

    in_bulk = f"fastcards, {results.backend}"
    has_dealer = results.speed(UNDER_CONDITIONS)
    rows = [
        game_loop(results),
        one_shuffle(results),
        against_the_fallback(results),
        slowest_call(results),
        *plain("Shuffle, in bulk", NUMPY_ROW.job, in_bulk),
        *plain("Bridge deal, in bulk", "Deal four hands", in_bulk),
        *([under_conditions(results), whole_script(results)] if has_dealer else []),
        *plain("Seven-card poker value, in bulk", "The value of seven cards", "`evaluate_many`"),
        *plain("Exact hold'em equity, hand against hand", "Exact, AhKh v QsQd", "fastcards"),
    ]
    return table(["One thread", "Each", "Speed"], rows)
