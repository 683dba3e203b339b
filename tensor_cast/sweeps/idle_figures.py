"""Refuses a sweep that varies a figure of the device which cannot bear on its answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.sweeps.sheets import SweepCase

MOST_PROBED = 16
_FACTORS = (1e-3, 0.03, 30)
"""A profile may refuse the first as a slip of units."""


class FigureAxis:
    """A flat line is an answer where another limit binds, and a mistake where the figure is never read.

    The two are told apart by trying values far outside the sweep, once no row has differed.
    """

    def __init__(self, column: str, values: Sequence[Any]) -> None:
        self.column, self._values = column, values
        self._bears = len(set(map(repr, values))) < 2
        self._answers: dict[int, int] = {}
        self._probed: list[tuple[SweepCase, int]] = []

    def see(self, row: int, varied: Record, case: SweepCase, record: Record) -> None:
        if self._bears:
            return
        others = hash((row, repr([value for name, value in varied.items() if name != self.column])))
        answer, is_first = _answer(record), others not in self._answers
        self._bears = self._answers.setdefault(others, answer) != answer
        if is_first and record["status"] == "ok" and len(self._probed) < MOST_PROBED:
            self._probed.append((case, answer))

    def refuse_if_idle(self, run: Callable[[SweepCase], Record]) -> None:
        if self._bears or not self._probed:
            return
        path = self.column.removeprefix("set/")
        for case, answer in self._probed:
            assert case.scenario
            for value in self._extremes():
                with suppress(InputError):
                    record = run(
                        case._replace(scenario=case.scenario.replace(set=case.scenario.set | {path: value}))
                    )
                    if record["status"] != "error" and _answer(record) != answer:
                        return
        raise InputError(
            f"`vary` {self.column} would have no effect: no row uses that figure of the device, in its "
            "formats, its layout and its task",
            "vary",
        )

    def _extremes(self) -> list[float]:
        numbers = [value for value in self._values if type(value) in (int, float)]
        if not numbers:
            return []
        extremes = [max(numbers) * factor for factor in _FACTORS]
        return [max(1, round(each)) for each in extremes] if isinstance(max(numbers), int) else extremes


def _answer(record: Record) -> int:
    """The basis names what was changed, whether or not it counts."""
    figures = {
        key: value
        for key, value in record.items()
        if "/" in key and not key.startswith(("set/", Evidence.prefix))
    }
    return hash((record["status"], repr(figures)))
