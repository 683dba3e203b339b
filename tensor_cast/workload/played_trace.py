"""A trace as it is played: faster or slower, by some clients, or with its sessions begun at a rate."""

import os
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.load import ArrivalProcess
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import Draw
from tensor_cast.workload.prefixes import first_turns, summed_from_first_turn
from tensor_cast.workload.requests import Workload
from tensor_cast.workload.traces import TraceSource, read_trace


class Traffic(NamedTuple):
    """A trace, as it is played."""

    workload: Workload
    failed: int
    path: str | None
    columns: ColumnMap | None
    time_scale: float
    notes: tuple[str, ...]
    is_timed: bool
    trace_model: str | None = None
    needs_load: bool = False
    request_rate: float | None = None
    """At which its sessions begin, if that was given in place of times."""

    @classmethod
    def read(
        cls, source: TraceSource, columns: ColumnMap | None, time_scale: float, trace_model: str | None = None
    ) -> "Traffic":
        workload, failed, notes, is_timed, _, needs_load = read_trace(source, columns, trace_model)
        if time_scale != 1 and not is_timed:
            raise UnusedFieldError("time_scale", "the `trace` has no times; give it a `request_rate`")
        # More traffic is more sessions, and not people who think faster.
        start_s = (
            workload.arrival_s[first_turns(workload.parent)] if workload.has_sessions else workload.arrival_s
        )
        workload = workload._replace(arrival_s=start_s / time_scale + (workload.arrival_s - start_s))
        if workload.arrival_s.max() >= 1e9:
            raise InputError("the `trace` would last over 30 years; check its clock, and `time_scale`")
        path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        return cls(workload, failed, path, columns, time_scale, notes, is_timed, trace_model, needs_load)

    def under(self, scenario: Scenario) -> "Traffic":
        """A trace without times takes the scenario's clients, or has its sessions begin at its rate."""
        if self.is_timed:
            return self
        is_first = self.workload.parent < 0
        if scenario.request_rate is None:
            if self.needs_load and not {"concurrency", "load"} & scenario.model_fields_set:
                raise self._without_load()
            if scenario.concurrency <= is_first.sum():
                return self
            few = (
                f"Only {is_first.sum():,} of the {scenario.concurrency:,} clients have a session of the trace"
            )
            return self._replace(notes=(*self.notes, few))
        scenario.refuse_given(("concurrency",), "sessions begin at the `request_rate`; give one of the two")
        gaps = scenario.model_dump(include={"model", "seed", *ArrivalProcess.names()})
        firsts, start_s = first_turns(self.workload.parent), np.zeros(len(is_first))
        start_s[is_first] = (
            Draw(Scenario.from_fields(**gaps), MAX_COUNT)
            .sessions(int(is_first.sum()), scenario.request_rate)
            .arrival_s
        )
        arrival_s = start_s[firsts] + self.workload.arrival_s - self.workload.arrival_s[firsts]
        if arrival_s.max() >= 1e9:
            raise InputError("the `trace` would last over 30 years; raise `request_rate`")
        return self._replace(
            workload=self.workload._replace(arrival_s=arrival_s),
            notes=(
                *self.notes,
                f"The trace has no times, so {scenario.request_rate:g} sessions begin a second",
            ),
            is_timed=True,
            request_rate=scenario.request_rate,
        )

    def keeps_its_times(self, scenario: Scenario) -> bool:
        """Return whether requests are sent at given times, and not by clients that wait for their replies."""
        if self.request_rate:
            return scenario.request_rate is not None
        has_clients = scenario.load != "closed_loop" or "concurrency" in scenario.model_fields_set
        return self.is_timed and not has_clients

    def mean_load(self, has_clients: bool = False) -> dict[str, Any]:
        """As scenario fields. Clients that work through the trace set their own rate."""
        input_len, output_len = self.workload.input_len, self.workload.output_len
        return {
            "request_rate": None if has_clients else self._requests_per_s(),
            "input_len": round(input_len.mean()),
            "output_len": round(output_len.mean()),
            "max_model_len": int((input_len + output_len).max()),
        }

    def _requests_per_s(self) -> float:
        arrival_s, is_first = self.workload.arrival_s, self.workload.parent < 0
        if self.request_rate:
            return self.request_rate / float(is_first.mean())
        if not self.is_timed:
            raise self._without_load()
        if not arrival_s[is_first].any():
            raise InputError(
                f"the requests of {self.path} all arrive at once, so it has no rate to size for; "
                "`tcast workload` turns it into a `workload`, which takes any load"
            )
        last_s = (arrival_s + summed_from_first_turn(self.workload.parent, self.workload.think_s)).max()
        return len(arrival_s) / float(last_s)

    def _without_load(self) -> InputError:
        return InputError(
            f"{self.path or 'the trace'} does not say when its sessions begin; give a `request_rate` of new "
            "sessions a second, or a `concurrency` of clients that work through them"
        )

    def median_lengths(self, scenario: Scenario) -> dict[str, int]:
        """Return the lengths of a typical request among those that the scenario plays."""
        input_len, output_len = (
            int(np.quantile(lengths[: scenario.num_requests], 0.5, method="lower"))
            for lengths in (self.workload.input_len, self.workload.output_len)
        )
        longest = min(scenario.max_model_len or MAX_COUNT, scenario.max_input_len or MAX_COUNT)
        return {"input_len": min(input_len, longest), "output_len": output_len}
