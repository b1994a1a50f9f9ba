"""Finds the deals on which a term divides by zero.

Terms are worked out for many deals at once, on both sides of every choice, so a division cannot
itself raise an error. It gives 0, and a second term says whether a result depends on that 0.
"""

from __future__ import annotations

from collections.abc import Iterable

from .terms import (
    DIVISIONS,
    FALSE,
    Term,
    all_of,
    any_of,
    apply,
    conjuncts,
    constant,
    in_order,
    truth,
)


def any_by_zero(*roots: Term) -> Term | None:
    """Whether any of the roots depends on a division by zero. None if that cannot happen."""
    if not any(root.divides for root in roots):
        return None
    faults = _faults(roots)
    fault = any_of(faults[root] for root in roots)
    return None if fault is FALSE else fault


def or_by_zero(condition: Term) -> Term:
    """The condition, widened to the deals on which it divides by zero, so that they are met."""
    parts = conjuncts(condition)
    faults = _faults(parts)
    return all_of([any_of([part, faults[part]]) for part in parts])


def _faults(roots: Iterable[Term]) -> dict[Term, Term]:
    """For each part of the roots, whether its value depends on a division by zero."""
    faults: dict[Term, Term] = {}
    for term in in_order(*roots):
        of_operands = [faults[operand] for operand in term.operands]
        fault = any_of(of_operands)
        if term.kind in DIVISIONS:
            divisor = term.operands[1]
            if divisor.limits.least <= 0 <= divisor.limits.most:
                fault = any_of([fault, apply("==", divisor, constant(0))])
        elif term.kind == "?" and fault is not FALSE:
            of_test, *of_branches = of_operands
            fault = any_of([of_test, truth(apply("?", term.operands[0], *of_branches))])
        elif term.kind in ("and", "or") and fault is not FALSE:
            # One sound operand can settle the result: a false one for and, a true one for or.
            for operand, its_fault in zip(term.operands, of_operands, strict=True):
                leaves_it_open = operand if term.kind == "and" else apply("not", operand)
                fault = apply("and", fault, any_of([its_fault, leaves_it_open]))
        faults[term] = fault
    return faults
