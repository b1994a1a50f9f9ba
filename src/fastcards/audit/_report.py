"""What an audit returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.support.checks import short_repr
from .._core.support.errors import BadValueError
from .._core.support.plots import pyplot
from ._statistics import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FALSE_ALARM = 0.001
_COLOR_LIMIT = 6
"""The standard deviations at which the plot's colours are strongest."""


@dataclass(frozen=True)
class Finding:
    """The result of one test."""

    name: str
    statistic: float
    p_value: float
    passed: bool
    sentence: str


@dataclass(frozen=True)
class Report:
    """A fair source fails with the chance `false_alarm`, over all the tests together."""

    trials: int
    trials_needed: int
    false_alarm: float
    tests: tuple[Finding, ...]
    _deviations: NDArray[np.float64] = field(compare=False)
    _column_name: str = field(compare=False)

    @property
    def passed(self) -> bool:
        """Whether there were enough trials to judge, and no test failed."""
        return self.trials >= self.trials_needed and all(test.passed for test in self.tests)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        if not self.tests:
            return f"TOO FEW TRIALS to judge: {self.trials:,}, of {self.trials_needed:,} needed"
        lines = [
            f"{'PASSED' if self.passed else 'FAILED'}: {self.trials:,} trials, "
            f"false-alarm rate {self.false_alarm:g} over {len(self.tests)} tests"
        ]
        lines += [
            f"{'ok' if test.passed else 'FAIL':4} {test.name:16} {test.statistic:10.1f}  "
            f"p={test.p_value:<8.2g} {test.sentence}"
            for test in self.tests
        ]
        return "\n".join(lines)

    __repr__ = __str__

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws how far each card's count in each place is from even, in standard deviations."""
        if axes is None:
            _, axes = pyplot().subplots(layout="constrained")
        image = axes.imshow(
            self._deviations, cmap="RdBu_r", vmin=-_COLOR_LIMIT, vmax=_COLOR_LIMIT, aspect="auto"
        )
        verdict = str(self).partition(", false-alarm rate")[0]
        axes.set(xlabel=self._column_name, ylabel="card", title=verdict)
        axes.locator_params(integer=True)
        figure: Any = axes.get_figure(root=True)
        figure.colorbar(image, ax=axes, label="standard deviations from even", extend="both")
        return figure  # type: ignore[no-any-return]


class Measured(NamedTuple):
    """A test that has been run but not yet judged. It has no result if it does not apply."""

    name: str
    result: Result | None
    if_passed: str
    if_failed: str


def judge(measured: list[Measured], false_alarm: float) -> tuple[Finding, ...]:
    """Shares the false-alarm rate evenly among the tests that apply (Bonferroni)."""
    applicable = sum(test.result is not None for test in measured)
    findings = []
    for test in measured:
        if test.result is None:
            continue
        statistic, p_value = test.result
        passed = p_value >= false_alarm / applicable
        sentence = test.if_passed if passed else test.if_failed
        findings.append(Finding(test.name, statistic, p_value, passed, sentence))
    return tuple(findings)


@dataclass
class BrokenRows:
    """Counts the rows that could not have come from any shuffle or deal."""

    count: int = 0
    first_row: int = 0

    def add(self, row_numbers: NDArray[np.intp]) -> None:
        if not self.count:
            self.first_row = int(row_numbers[0])
        self.count += len(row_numbers)

    def finding(self, fault: str) -> Finding:
        sentence = f"{self.count:,} rows {fault}; the first is row {self.first_row}."
        return Finding("whole rows", self.count, 0.0, False, sentence)


def check_false_alarm(rate: Any) -> float:
    if not (isinstance(rate, float) and 0 < rate < 1):
        raise BadValueError(f"false_alarm must be a number between 0 and 1, not {short_repr(rate)}")
    return rate
