"""What is timed: one module for each table of the results.

To add a row, add an Entry or a Race to its module. To add a table, write a module with a TABLE,
and list it below. records.py explains the records.
"""

from . import (
    blackjack,
    bulk,
    calls,
    central,
    compiled,
    conditions,
    games,
    hands,
    inside,
    loops,
    play,
    processes,
    redeals,
    scale,
    scripts,
    shoes,
    solver,
    study,
    surface,
    sweeps,
    whole_scripts,
)

# In the order of the page. Two are not here, because they are presented in ways of their own.
TABLES = [
    loops.TABLE,
    calls.TABLE,
    hands.TABLE,
    redeals.TABLE,
    play.TABLE,
    compiled.TABLE,
    inside.TABLE,
    shoes.TABLE,
    bulk.TABLE,
    scale.TABLE,
    games.TABLE,
    conditions.TABLE,
    sweeps.TABLE,
    study.TABLE,
    blackjack.TABLE,
    scripts.TABLE,
    solver.TABLE,
    processes.TABLE,
    whole_scripts.TABLE,
]

ALL = [case for table in [central.TABLE, *TABLES, surface.TABLE] for case in table.cases()]
