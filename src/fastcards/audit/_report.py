"""What an audit returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._support.checks import short_repr
from .._support.errors import BadValueError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FALSE_ALARM = 0.001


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
        try:
            from matplotlib import pyplot
        except ImportError as error:
            raise ImportError("plots need Matplotlib: install fastcards[audit]") from error
        if axes is None:
            _, axes = pyplot.subplots(layout="constrained")
        image = axes.imshow(self._deviations, cmap="RdBu_r", vmin=-6, vmax=6, aspect="auto")
        axes.set(xlabel=self._column_name, ylabel="card", title=str(self).partition(", f")[0])
        axes.locator_params(integer=True)
        figure: Any = axes.get_figure(root=True)
        figure.colorbar(image, ax=axes, label="standard deviations from even", extend="both")
        return figure  # type: ignore[no-any-return]


Measured = tuple[str, tuple[float, float] | None, str, str]
"""A test's name, its statistic and p-value if it applies, and its sentences for pass and fail."""


def judge(measured: list[Measured], false_alarm: float) -> tuple[Finding, ...]:
    """Shares the false-alarm rate evenly among the tests (Bonferroni)."""
    applicable = [(name, result, good, bad) for name, result, good, bad in measured if result]
    return tuple(
        Finding(name, statistic, p, ok := p >= false_alarm / len(applicable), good if ok else bad)
        for name, (statistic, p), good, bad in applicable
    )


def broken_rows(count: int, first: int, fault: str) -> tuple[Finding, ...]:
    """The finding when some rows could not have come from any shuffle or deal."""
    sentence = f"{count:,} rows {fault}; the first is row {first}."
    return (Finding("whole rows", count, 0.0, False, sentence),)


def check_false_alarm(rate: Any) -> float:
    if not (isinstance(rate, float) and 0 < rate < 1):
        raise BadValueError(f"false_alarm must be a number between 0 and 1, not {short_repr(rate)}")
    return rate
