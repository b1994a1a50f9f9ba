"""Deals under conditions, each equally likely. docs/internals/dealer.md has a worked example.

A Dealer is made in this order, one module for each part:

    seat             reads what the user asks of each hand
    bounds           finds what a `where` implies about single seats
    narrowing        moves that into the seats, and keeps the rest of the `where` as tests
    needs            deals the known cards, and notes what each seat still needs
    feasibility      refuses what is plainly impossible
    planning         chooses which conditions to count, and which to meet by trying again
    steps            lays the deal out as steps, each giving one seat some of one pool of cards
    counting         counts the deals that follow from each choice; tallies follows one hand
    compiling        turns the counts into a plan, with an alias table at each fork
    last_resort      deals card by card, if a plan that leaves out lacks uses up its budget
    candidates       chooses between the plan and plain deals, if there are tests
    filtering        finds the first of each row's candidates that passes them
    partnerships     measures two partners as one hand, to test a candidate sooner

A backend then walks the plan once for each attempt at a deal.
"""

from .._support.public import PACKAGE, publish
from .dealer import Dealer
from .seat import Seat

__all__ = ["Dealer", "Seat"]

publish(PACKAGE, Dealer, Seat)
