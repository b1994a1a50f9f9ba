"""Deals under conditions, each equally likely. docs/internals/dealer.md has a worked example.

A Dealer is made in this order, one module for each part:

    seat             reads what the user asks of each hand
    needs            deals the known cards, and notes what each seat still needs
    feasibility      refuses what is plainly impossible
    planning         chooses which conditions to count, and which to meet by trying again
    steps            lays the deal out as steps, each giving one seat some of one pool of cards
    counting         counts the deals that follow from each choice; tallies follows one hand
    compiling        turns the counts into a plan, with an alias table at each fork
    last_resort      deals card by card, if a plan that leaves out lacks uses up its budget

A backend then walks the plan once for each attempt at a deal.
"""

from .._support.public import PACKAGE, publish
from .dealer import Dealer
from .seat import Seat

__all__ = ["Dealer", "Seat"]

publish(PACKAGE, Dealer, Seat)
