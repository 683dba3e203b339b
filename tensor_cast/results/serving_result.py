"""The answer to a question about serving."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.result import Result
from tensor_cast.results.serving_record import summarize
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.placement_warnings import as_sentences, placement_warnings
from tensor_cast.serving.deployment.shortfall import remedies
from tensor_cast.serving.load_warnings import load_warnings
from tensor_cast.serving.metrics import LATENCIES
from tensor_cast.serving.served import ServedLoad, serve
from tensor_cast.spec.load import ArrivalProcess
from tensor_cast.spec.remedy import Remedy
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.phases import Phase

LARGEST_UNSCHEDULED_RUNG = 4096
SESSION_RUNGS = (0.25, 0.5, 1, 1.5, 2)


@dataclass(frozen=True, eq=False, repr=False)
class ServingResult(Result):
    """A load that has been served. Only `at` and the ladder simulate anything further."""

    scenario: Scenario
    served: ServedLoad

    @classmethod
    def of(cls, scenario: Scenario) -> "ServingResult":
        return cls(scenario, serve(PlacedScenario.of(scenario)))

    @property
    def placed(self) -> PlacedScenario:
        return self.served.placed

    @property
    def deployment(self) -> Deployment:
        return self.placed.deployment

    @property
    def status(self) -> str:
        return "ok" if self.served.has_finished_any else "does_not_fit"

    @property
    def message(self) -> str:
        return self.placed.shortfall or " ".join(self.warnings)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        if self.scenario.disaggregated or self.deployment.fits:
            return ()
        return tuple(remedies(self.scenario, self.deployment))

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        return as_sentences(
            [*placement_warnings(self.placed, self.served.running), *load_warnings(self.served)]
        )

    @cached_property
    def phases(self) -> dict[str, Phase]:
        return {
            key: self.placed.pool_of(key).steps.phase(key if self.deployment.generates else "forward", step)
            for key, step in self.served.steps.items()
        }

    def to_record(self) -> Record:
        return self._whole_record(summarize(self.served))

    def percentile(self, metric: str, percent: float) -> float | None:
        """Of ttft_ms, tpot_ms, itl_ms or e2e_s, over the requests that finished."""
        if metric not in LATENCIES or not 0 <= percent <= 100:
            raise InputError(
                f"ask for one of {', '.join(LATENCIES)} at 0 to 100, not {metric!r} at {percent}"
            )
        return self.served.run.figure(metric, percent) if self.served.run else None

    def at(self, **changes: Any) -> "ServingResult":
        return ServingResult.of(self.placed.with_its_layout(**changes))

    def ladder(self) -> list["ServingResult"]:
        """Return doubling concurrencies, and the one asked for, up to the most that run at once."""
        return list(self.rungs())

    def rungs(self) -> Iterator["ServingResult"]:
        if self.status != "ok":
            return
        if self.scenario.has_sessions:
            yield from self._session_rungs()
            return
        unset = dict.fromkeys([*ArrivalProcess.names(), *Scenario.names("sizes_the_run")])
        load = "static_batch" if self.scenario.load == "static_batch" else "closed_loop"
        for concurrency in self._concurrencies():
            result = self.at(**unset | {"load": load, "concurrency": concurrency})
            if result.status == "ok":
                yield result

    def _concurrencies(self) -> list[int]:
        deployment, most = self.deployment, self.placed.max_concurrency
        if deployment.generates and deployment.engine.limits:
            most = min(most, deployment.max_num_seqs * deployment.ranks)
            rungs = {*(2**power for power in range(most.bit_length())), most}
        else:  # the activations grow with the batch, so the top is found by trying
            rungs = {2**power for power in range(min(most, LARGEST_UNSCHEDULED_RUNG).bit_length())}
        return sorted(rung for rung in {*rungs, self.scenario.concurrency} if 0 < rung <= most)

    def _session_rungs(self) -> Iterator["ServingResult"]:
        """Around the load asked for, since memory does not say how many sessions are too many."""
        rate, clients = self.scenario.request_rate, self.scenario.concurrency
        loads = [rate * factor if rate else math.ceil(clients * factor) for factor in SESSION_RUNGS]
        most = (self.scenario.num_requests or math.inf) / (self.scenario.turns or 1)
        for load in dict.fromkeys(each for each in loads if rate or each <= max(most, clients)):
            is_own = load == (rate or clients)
            yield self if is_own else self.at(**{"request_rate" if rate else "concurrency": load})

    def __reduce__(self) -> tuple[Any, ...]:
        """The compiled simulator cannot be pickled, so a copy repeats the run, with the same figures."""
        return _served_again, (self.scenario, self.placed)

    def __repr__(self) -> str:
        figures = {
            name: self.served.run and self.served.run.figure(name) for name in ("ttft_ms", "tpot_ms", "e2e_s")
        }
        shown = [f"{name}={figure:.4g}" for name, figure in figures.items() if figure]
        return f"{type(self).__name__}({', '.join([repr(self.deployment), self.status, *shown])})"


def _served_again(scenario: Scenario, placed: PlacedScenario) -> ServingResult:
    return ServingResult(scenario, serve(placed))
