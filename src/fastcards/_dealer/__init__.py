"""Deals under conditions, each equally likely. docs/internals/dealer.md has a worked example.

A Dealer is made in this order:

    seat          reads what the user asks of each hand
    where         moves what a `where` implies into the seats, and keeps the rest as tests
    problem       deals the known cards, notes what each seat still needs, refuses the impossible
    table         counts the deals that follow from each choice of cards
    plan          chooses which conditions to count, and compiles the counts into forks and moves
    filter        tries candidates until one passes, if there are tests
    last_resort   deals card by card, if a plan that leaves out lacks uses up its budget

A backend then walks the plan once for each attempt at a deal. `exact` serves `Dealer.count` and
`Dealer.distribution` alone.
"""
