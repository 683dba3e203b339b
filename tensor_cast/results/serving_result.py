"""The answer to one scenario."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tensor_cast.batch import Sequences, Step
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.results.result import Result
from tensor_cast.serving.bottleneck import Use, use_figures
from tensor_cast.serving.core.replicas import StepTotals
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.offload import cache_tokens
from tensor_cast.serving.deployment.placed import PlacedScenario, usual_lengths
from tensor_cast.serving.loads import EarlyStop, LoadRunner
from tensor_cast.serving.metrics import LATENCIES, Run
from tensor_cast.serving.power import PowerShares, activities
from tensor_cast.serving.session_load import SessionLoad
from tensor_cast.serving.slo_checks import (
    TOKEN_KINDS,
    SloCheck,
    class_figures,
    held_to,
    hit_rates,
    token_costs,
    token_figures,
    turn_figures,
)
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.timeline.phases import Phase
from tensor_cast.workload.draws import MeanRequest, longest_request
from tensor_cast.workload.requests import Workload

PERCENTILES = (50, 90, 95, 99)
LARGEST_UNSCHEDULED_RUNG = 4096
MOST_LOAD_GAIN = 3
QUEUED_SHARE = 0.2
"""Sessions come and go, so some always wait for room. They queue if that takes this share of their time."""
BUSY_LINK_SHARE = 0.7
SESSION_RUNGS = (0.25, 0.5, 1, 1.5, 2)
CACHE_BLIND = ("least_loaded", "round_robin", "random", "polled_load")


@dataclass(frozen=True, eq=False, repr=False)
class ServingResult(PlacedScenario, Result):
    """Of a load that goes through the scheduler."""

    give_up_on: EarlyStop | None = None

    @cached_property
    def load(self) -> LoadRunner:
        kind = SessionLoad if self.scenario.has_sessions else LoadRunner
        return kind(self.scenario, self.pools, give_up_on=self.give_up_on)

    @cached_property
    def run(self) -> Run | None:
        """None if the model does not fit."""
        return self.load.run() if self.fits else None

    @property
    def status(self) -> str:
        return "ok" if self.run and self.run.is_finished.any() else "does_not_fit"

    def to_record(self) -> Record:
        return self._record(self._figures())

    def percentile(self, metric: str, percent: float) -> float | None:
        """Of ttft_ms, tpot_ms, itl_ms or e2e_s, over the requests that finished."""
        if metric not in LATENCIES or not 0 <= percent <= 100:
            raise InputError(
                f"ask for one of {', '.join(LATENCIES)} at 0 to 100, not {metric!r} at {percent}"
            )
        return self.run.figure(metric, percent) if self.run else None

    def held_to(self, limits: Slo) -> SloCheck:
        return held_to(self.run, limits, self.scenario.classes)

    def classes(self) -> list[Record]:
        """A row for each class of its workload."""
        return (
            list(class_figures(self.run, self.scenario.classes)) if self.run and self.status == "ok" else []
        )

    def hit_rate_curve(self) -> list[Record]:
        """For one cache that all ranks share, at sizes around their own. Empty where nothing is shared."""
        run, pool = self.run, self.pool_of("prefill")
        if (
            not run
            or self.status != "ok"
            or not run.workloads[0].shares_tokens
            or not pool.memory.bytes_per_token
        ):
            return []
        own = pool.memory.kv_pool_bytes / pool.memory.bytes_per_token
        most = 2 + max(2, math.ceil(math.log2(cache_tokens(self.scenario, pool) / own)))
        sizes = [own * 2.0**power for power in range(-2, most + 1)]
        ranks = len(run.simulator.pools[0].ranks)
        rates = hit_rates(
            Workload.joined(run.workloads), [size * ranks for size in sizes], pool.memory.block_size, run
        )
        return [
            {
                "per_device_gib": size * pool.memory.bytes_per_token / GIB,
                "tokens": round(size * pool.ranks),
                "hit_rate": rate,
            }
            for size, rate in zip(sizes, rates, strict=True)
        ]

    @cached_property
    def has_sessions(self) -> bool:
        return self.scenario.has_sessions

    @cached_property
    def is_queued(self) -> bool:
        """More is asked for than the deployment runs at once, or finishes in time."""
        run = self.run
        if run is None:
            return False
        if not self._has_timed_arrivals:
            return self._full_pool_limit is not None and (
                not self.has_sessions or run.queued_share > QUEUED_SHARE
            )
        if run.long_run_rate:
            return run.is_overloaded
        # A short run can show that a rate is too high, but not that it is sustained.
        return bool(run.growing_ttft_s) or self._is_past_saturation

    @property
    def _is_past_saturation(self) -> bool:
        rate = self.scenario.request_rate
        return rate is not None and rate >= self.load.saturated_rate

    @property
    def is_paced(self) -> bool:
        """Its throughput is that of the arrivals, or of the pauses."""
        return (self._has_timed_arrivals or self.scenario.has_pauses) and not self.is_queued

    @cached_property
    def load_gain(self) -> float:
        """Percent of latency for each percent that steps are slower.

        At a fixed rate, slower steps hold more requests, which slows them again. That feedback is as strong
        as TPOT is above that of a request alone.
        """
        tpot_ms, pool = self.run and self.run.figure("tpot_ms"), self.deployment
        if not tpot_ms or not self.is_paced:
            return 1
        context = pool.prompt_len(usual_lengths(self.scenario, pool)[0])
        alone_ms = float(pool.decode_ms(1, context)) / pool.tokens_per_step
        return min(max(1, tpot_ms / alone_ms), MOST_LOAD_GAIN)

    @property
    def is_decode_pool_full(self) -> bool:
        return self._full_pool_limit is not None

    @cached_property
    def binding_pool(self) -> str | None:
        """Of two pools, the one that is nearer to its limit. The link counts with the prefill pool."""
        if self.run is None or self.prefill_deployment is None or not self.run.duration_s:
            return None
        if self.is_decode_pool_full:
            return "decode"
        prefill, decode = self.run.simulator.pools
        busy_us = max(
            prefill.totals.busy_us / len(prefill.instances), prefill.link_busy_us / len(prefill.ranks)
        )
        decode_share = self.run.total(decode.peak_running) / self.load.max_running
        return "prefill" if busy_us / self.run.simulator.now_us > decode_share else "decode"

    @cached_property
    def steps(self) -> dict[str, Step]:
        """The mean step that carries prompts and, for a model that generates, the mean one that does not."""
        if self.run is None:
            return {}
        first, last = self.run.simulator.pools[0].totals, self.run.simulator.pools[-1].totals
        query_len = 1 + self.deployment.steps.speculative_tokens
        steps = (
            {"prefill": _mean_prompt_step(first, query_len, self.pool_of("prefill"))} if first.chunks else {}
        )
        if last.decodes:  # weighted by their tokens
            decodes = Sequences(
                round(last.decodes_squared / last.decodes), query_len, last.decode_context / last.decodes
            )
            steps["decode"] = Step(decode=(decodes,))
        return steps

    def step_us(self, phase: str) -> float:
        return self.pool_of(phase).steps.time_us(self.steps[phase])

    def pool_of(self, phase: str) -> Deployment:
        return self.pools.get(phase, self.deployment)

    def at(self, **changes: Any) -> "ServingResult":
        return ServingResult.of(self._scenario_with(changes))

    def _scenario_with(self, changes: dict[str, Any]) -> Scenario:
        layout = {
            f"{role}_{field}".lstrip("_"): getattr(pool.layout, field)
            for role, pool in self.pools.items()
            for field in Degrees.names()
        }
        return self.scenario.replace(**layout | changes)

    def ladder(self) -> list["ServingResult"]:
        """Doubling concurrencies, and the one asked for, up to the largest that the engine runs at once."""
        return list(self.rungs())

    def rungs(self) -> Iterator["ServingResult"]:
        if self.status != "ok":
            return
        if self.scenario.has_sessions:
            yield from self._session_rungs()
            return
        deployment, is_scheduled = (
            self.deployment,
            self.deployment.generates and self.deployment.engine.limits,
        )
        top = min(
            self.max_concurrency, deployment.max_num_seqs * deployment.ranks if is_scheduled else UNLIMITED
        )
        # Without a scheduler the activations grow with the batch, so the top is found by trying.
        rungs = {
            2**power
            for power in range((top if is_scheduled else min(top, LARGEST_UNSCHEDULED_RUNG)).bit_length())
        }
        rungs |= {rung for rung in (top if is_scheduled else 0, self.scenario.concurrency) if 0 < rung <= top}
        load = "static_batch" if self.scenario.load == "static_batch" else "closed_loop"
        unset = dict.fromkeys(["request_rate", "num_requests", "batch_size", "burstiness", "arrivals"])
        unset |= dict.fromkeys(["steady_error", "num_warmups"])
        for rung in sorted(rungs):
            if (result := self.at(load=load, concurrency=rung, **unset)).status == "ok":
                yield result

    def _session_rungs(self) -> Iterator["ServingResult"]:
        """Around the load asked for, since memory does not say how many sessions are too many."""
        rate, clients = self.scenario.request_rate, self.scenario.concurrency
        loads = [rate * factor if rate else math.ceil(clients * factor) for factor in SESSION_RUNGS]
        most = (self.scenario.num_requests or math.inf) / (self.scenario.turns or 1)
        for load in dict.fromkeys(each for each in loads if rate or each <= max(most, clients)):
            is_own = load == (rate or clients)
            yield self if is_own else self.at(**{"request_rate" if rate else "concurrency": load})

    @cached_property
    def phases(self) -> dict[str, Phase]:
        return {
            key: self.pool_of(key).steps.phase(key if self.deployment.generates else "forward", step)
            for key, step in self.steps.items()
        }

    def __repr__(self) -> str:
        figures = {name: self.run and self.run.figure(name) for name in ("ttft_ms", "tpot_ms", "e2e_s")}
        shown = [f"{name}={figure:.4g}" for name, figure in figures.items() if figure]
        return f"{type(self).__name__}({', '.join([repr(self.deployment), self.status, *shown])})"

    def _load_traits(self) -> dict[str, bool]:
        return super()._load_traits() | {
            "paced": self.is_paced,
            "queued": self.is_queued,
            "sessions": self.has_sessions,
        }

    @property
    def _has_timed_arrivals(self) -> bool:
        return self.scenario.request_rate is not None

    @cached_property
    def _full_pool_limit(self) -> str | None:
        """What made requests wait for room among those that run."""
        ranks = self.run.simulator.pools[-1].ranks if self.run else []
        if any(rank.was_out_of_blocks for rank in ranks):
            return "the KV pool is full"
        if any(rank.was_at_max_num_seqs for rank in ranks):
            return f"max_num_seqs is {self.deployment.max_num_seqs:,}"
        if self.deployment.adapters and any(rank.was_at_max_loras for rank in ranks):
            return f"max_loras is {self.deployment.adapters.slots:,}"
        return None

    @property
    def running(self) -> float:
        """The most requests that a closed loop runs at once, or the mean of an open one."""
        run = self.run
        if run is None:
            return 0
        if not self._has_timed_arrivals and not self.has_sessions:
            return run.total(run.simulator.pools[-1].peak_running)
        waited_s = (run.figure("ttft_ms") or 0) / 1e3 if self.deployment.generates else 0
        return run.requests_per_s * ((run.figure("e2e_s") or 0) - waited_s)

    def _figures(self) -> Record:
        run = self.run if self.status == "ok" else None
        figures: Record = {
            f"latency/{metric}": run and run.figure(metric) for metric in ("ttft_ms", "tpot_ms", "e2e_s")
        }
        figures |= {
            "throughput/output_tokens_per_s": run.output_tokens_per_s
            if run and self.deployment.generates
            else None,
            "throughput/requests_per_s": run and run.requests_per_s,
            "load/running": run and self.running,
            "load/queued": run and self.is_queued,
            "load/binding_pool": self.binding_pool,
            "latency/itl_ms": run and run.figure("itl_ms"),
        }
        for metric in LATENCIES:
            name, unit = metric.split("_")
            figures |= {f"latency/{name}_p{p}_{unit}": run and run.figure(metric, p) for p in PERCENTILES}
        figures |= {
            "requests/preemptions": run and run.total(run.column("preemptions").sum()),
            "requests/prefix_cache_hit_rate": run and run.prefix_cache_hit_rate,
        }
        figures |= token_figures(run) | turn_figures(
            run if self.has_sessions else None, MeanRequest.of(self.scenario).turns
        )
        if run and self.costs_per_hour and self.deployment.generates:
            figures |= token_costs(run, self.pools, self.costs_per_hour, self.steps["prefill"])
        else:
            figures |= {f"token_cost/{kind}_per_million": None for kind in TOKEN_KINDS}
        figures |= self._use_and_power(run, figures["throughput/output_tokens_per_s"])
        for row in self.classes():
            figures |= {f"class/{row['class']}/{key}": value for key, value in row.items() if key != "class"}
        for phase in ("prefill", "decode"):
            step = self.steps.get(phase)
            exposed_us, hidden_us = (
                self.pool_of(phase).replica.communication_us(step) if step else (None, None)
            )
            figures |= {
                f"step/{phase}_ms": step and self.step_us(phase) / 1e3,
                f"communication/{phase}_exposed_ms": exposed_us and exposed_us / 1e3,
                f"communication/{phase}_hidden_ms": hidden_us and hidden_us / 1e3,
            }
        return figures

    def _use_and_power(self, run: Run | None, tokens_per_s: float | None) -> Record:
        uses: list[tuple[float, Use]] = []
        watts = None
        if run:
            by_pool = list(zip(self.pools.values(), activities(run, self.pools, self.steps), strict=True))
            uses = [
                (pool.num_devices * each.time_share, each.use)
                for pool, own in by_pool
                for each in own
                if each.use
            ]
            each_w = [PowerShares().mean_w(pool.device, own) for pool, own in by_pool]
            watts = sum(self._for_devices(each_w) or ()) or None
        return use_figures(uses) | {
            "power/mean_kw": watts and watts / 1e3,
            "energy/joules_per_output_token": watts / tokens_per_s if watts and tokens_per_s else None,
        }

    def _warnings(self) -> Iterator[str]:
        yield from super()._warnings()
        scenario, run = self.scenario, self.run
        if run is None:
            return
        if (refused := np.flatnonzero(~run.is_finished)).size:
            lengths = run.column("prompt_len") + run.column("output_len")
            named = ", ".join(f"{index + 1} ({lengths[index]:,} tokens)" for index in refused[:5])
            limit = "max_input_len" if scenario.max_input_len else "max_model_len"
            yield (
                f"{refused.size:,} of {lengths.size:,} requests can never fit the KV pool or {limit}, "
                f"and were refused: request {named}{' and more' if refused.size > 5 else ''}"
            )
        if run.is_unsettled:
            yield "These sessions last too long to reach a steady state here; the real load is heavier"
        is_endless = (
            run.long_run_rate and run.window is not None and (scenario.request_rate or scenario.has_sessions)
        )
        if (
            is_endless
            and not (run.is_overloaded and self.has_sessions)
            and run.uncertainty > 2 * self.load.steady_error
        ):
            yield f"This load is slow to settle, so a seed could move its means by {2 * run.uncertainty:.0%}"
        if self.is_queued and scenario.load != "max_throughput":
            yield self._queue_warning(run)
        if self.status == "ok":
            yield from self._traffic_warnings(run)

    def _traffic_warnings(self, run: Run) -> Iterator[str]:
        scenario, ranks = self.scenario, self.pool_of("prefill").ranks
        if self.has_sessions and ranks > 1 and scenario.routing in CACHE_BLIND:
            yield (
                f"{scenario.routing} routing moves a session among {ranks:,} caches, so its turns are "
                "computed "
                "again; routing session keeps it on one"
            )
        cache = run.simulator.pools[0].ranks[0].cache
        for name, tier in (("link to the host's memory", cache.host), ("storage", cache.disk)):
            if tier and (busy := tier.link.busy_us / run.simulator.now_us) > BUSY_LINK_SHARE:
                yield (
                    f"The {name} is busy {min(1, busy):.0%} of the time, so turns wait for their blocks and "
                    "hold memory meanwhile"
                )
        if scenario.kv_offload_gib and not run.workloads[0].shares_tokens:
            yield "No request reuses another's tokens, so KV offload has nothing to load"
        if not self.is_queued and self.deployment.adapters and run.queued_share > QUEUED_SHARE:
            yield (
                f"Requests wait for one of {self.deployment.adapters.slots:,} slots for adapters; raise "
                "max_loras"
            )
        longest = longest_request(scenario, self.deployment.model.max_context)
        if scenario.has_sessions:
            whole = Workload.joined(run.workloads)
            so_far = (whole.input_len + whole.output_len)[whole.parent]
            if (restarts := ((whole.parent >= 0) & (whole.input_len <= so_far)).mean()) >= 0.005:
                yield (
                    f"Sessions outgrow {longest:,} tokens, so {restarts:.1%} of the turns "
                    "start "
                    "again from a first prompt, as after compaction; a longer context would hold more"
                )
        if (
            scenario.workload
            and (cut := (run.column("prompt_len") >= longest - scenario.output_len).mean()) > 0.01
        ):
            yield f"{cut:.0%} of the workload's prompts are cut to the context of {longest:,} tokens"
        for row in self.classes():
            if row["limits_met"] is False:
                yield f"The class {row['class']} misses its limits"

    def _queue_warning(self, run: Run) -> str:
        scenario = self.scenario
        if self.has_sessions and not self._has_timed_arrivals:
            return f"Turns spend {run.queued_share:.0%} of their time in a queue, as {self._full_pool_limit}"
        if scenario.has_sessions and run.is_overloaded:
            return (
                f"{scenario.request_rate:g} sessions/s cannot be sustained, and TTFT grows for as long as "
                "the load lasts"
            )
        if not self._has_timed_arrivals:
            preemptions = run.total(run.column("preemptions").sum())
            if preemptions:
                return f"The KV pool cannot hold {scenario.concurrency:,} requests, so some are pre-empted"
            return (
                f"Only {self.running:,.0f} of {scenario.concurrency:,} requests run at once, as "
                f"{self._full_pool_limit}; the rest queue, which TTFT includes"
            )
        if self._is_past_saturation:
            return (
                f"{scenario.request_rate:g} {'sessions' if scenario.has_sessions else 'requests'}/s cannot "
                "be sustained: at most "
                f"{self.load.saturated_rate:.3g} finish, and TTFT grows for as long as the load lasts"
            )
        first_s, last_s = run.growing_ttft_s or (0, 0)
        return (
            f"The arrival rate is not sustained: median TTFT grows from {first_s:,.2f} s in the first "
            f"quarter of the requests to {last_s:,.2f} s in the last"
        )


def _mean_prompt_step(totals: StepTotals, query_len: int, pool: Deployment) -> Step:
    steps = totals.prompt_steps
    chunks, decodes = round(totals.chunks / steps), round(totals.mixed_decodes / steps)
    prefill = Sequences(
        chunks, round(totals.prompt_tokens / steps / chunks), round(totals.chunk_context / totals.chunks)
    )
    decode = (Sequences(decodes, query_len, totals.mixed_context / totals.mixed_decodes),) if decodes else ()
    return Step(
        (prefill,), decode, None, totals.mixed_rank_tokens / steps if pool.layout.attention_dp > 1 else None
    )
