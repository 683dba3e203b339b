"""A scenario on its devices, before any load: whether it fits, its warnings, and that part of a record."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import LowRank
from tensor_cast.results.as_run import with_as_run
from tensor_cast.results.ranges import range_keys
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.offload import doubts_about_tiers, kv_tiers
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.shortfall import explain_shortfall
from tensor_cast.serving.deployment.unused import refuse_unused
from tensor_cast.serving.pools import requests_in_memory
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.speculation import DEFAULT_ACCEPTANCE_RATE
from tensor_cast.spec.subject import HOURS_PER_MONTH
from tensor_cast.uncertainty.accuracy import Measure, Range
from tensor_cast.workload.draws import MeanRequest

_SUREST_FIRST = ("measured", "relative", "datasheet")
LONG_CONTEXT = 32_768
POOLS_DIFFER, POOLS_DIFFER_MUCH = 1.2, 2
"""The first factor matters to a load that would fill the smaller pool, and the second to any."""
AMPLE_POOL_SHARE = 0.75
"""No version moves a pool with this share of the memory by even the first."""


@dataclass(frozen=True, eq=False, repr=False)
class PlacedScenario:
    scenario: Scenario
    deployment: Deployment
    """The decode pool, where there are two."""
    prefill_deployment: Deployment | None

    @classmethod
    def of(cls, scenario: Scenario, **others: Any) -> Self:
        *prefill, last = (place(scenario.pool(role), role) for role in scenario.roles)
        refuse_unused(scenario, last.model, last.engine)
        return cls(scenario, last, prefill[0] if prefill else None, **others)

    @property
    def num_devices(self) -> int:
        return self.scenario.num_devices

    @cached_property
    def fits(self) -> bool:
        return all(pool.fits for pool in self.pools.values())

    @property
    def status(self) -> str:
        return "ok" if self.fits else "does_not_fit"

    @property
    def message(self) -> str:
        """Why it does not fit, or else the warnings."""
        return self._shortfall or " ".join(self.warnings)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f"{warning.rstrip('.')}." for warning in self._warnings()))

    @property
    def max_concurrency(self) -> int:
        """Requests of full length that the memory holds, over the whole deployment."""
        deployment, memory = self.deployment, self.deployment.memory
        if deployment.model.task == "forward":
            prompt_len = deployment.prompt_len(self.scenario.input_len)
            batch = deployment.max_num_batched_tokens / prompt_len
            per_rank = batch * (1 + memory.spare_bytes / max(1, memory.activations_bytes))
        else:
            lengths = usual_lengths(self.scenario, deployment)
            per_rank = requests_in_memory(self.scenario, deployment, *lengths) * deployment.fits
        return math.floor(max(0, min(per_rank, UNLIMITED))) * deployment.ranks

    @property
    def pools(self) -> dict[str, Deployment]:
        if self.prefill_deployment is None:
            return {"": self.deployment}
        return {"prefill": self.prefill_deployment, "decode": self.deployment}

    @cached_property
    def traits(self) -> frozenset[str]:
        """Of its pools and its load."""
        own = (trait for trait, holds in self._load_traits().items() if holds)
        return frozenset(own).union(*(pool.traits for pool in self.pools.values()))

    @property
    def ranges(self) -> dict[Measure, Range]:
        """Those of the most similar runs, even where none resembles the question."""
        return self.deployment.accuracy.ranges(self.traits, self.load_gain)

    @property
    def load_gain(self) -> float:
        return 1

    @property
    def running(self) -> float:
        return 0

    def _load_traits(self) -> dict[str, bool]:
        input_len, _ = usual_lengths(self.scenario, self.deployment)
        return {"long_context": input_len > LONG_CONTEXT}

    @property
    def costs_per_hour(self) -> list[float] | None:
        """Of each pool."""
        scenario = self.scenario
        prices = [
            getattr(scenario, f"{name}_price_per_hour", None) or scenario.price_per_hour
            for name in self.pools
        ]
        return self._for_devices(prices)

    @cached_property
    def version_doubt(self) -> str | None:
        """Says so if the engine's version is assumed, and an older one would hold much more or much less."""
        scenario, pool = (
            self.scenario.pool("decode" if self.prefill_deployment else ""),
            self.deployment,
        )
        older = pool.engine.older_version_in_use
        is_ample = pool.memory.kv_pool_bytes > AMPLE_POOL_SHARE * pool.memory.total_bytes
        if scenario.engine_version or not older or is_ample or not pool.generates:
            return None
        layout = {name: getattr(pool.layout, name) for name in Degrees.names()}
        try:
            then = place(scenario.replace(**layout, engine_version=older), self.scenario.roles[-1])
        except InputError:
            return None
        now_gib, then_gib = (each.memory.kv_pool_bytes / GIB for each in (pool, then))
        assumed = f"The newest {pool.engine.name} is assumed, and with version {older}"
        if pool.fits != then.fits:
            return f"{assumed} it would {'fit' if then.fits else 'not fit'}; give your engine_version"
        ratio = max(now_gib, then_gib) / max(min(now_gib, then_gib), 1e-9)
        is_full_then = self.running * now_gib > self.max_concurrency * min(now_gib, then_gib)
        if pool.fits and ratio > (POOLS_DIFFER if is_full_then else POOLS_DIFFER_MUCH):
            return (
                f"{assumed} the KV pool would be {then_gib:.1f} GiB, not {now_gib:.1f}; give your "
                "engine_version"
            )
        return None

    @cached_property
    def _shortfall(self) -> str:
        return " ".join(
            explain_shortfall(self.scenario.pool(name), pool, name)
            for name, pool in self.pools.items()
            if not pool.fits
        )

    def _warnings(self) -> Iterator[str]:
        scenario, deployment = self.scenario, self.deployment
        engine, context = deployment.engine, deployment.model.max_context
        if scenario.unmodelled:
            yield (
                f"The figures leave out these settings of the engine, which may matter: {scenario.unmodelled}"
            )
        yield from filter(None, [self.version_doubt])
        if engine.name == "compiled" and not scenario.engine:
            yield (
                f"No engine that is modelled runs on {deployment.device.name}, so this is of compiled PyTorch"
            )
        for pool in self.pools.values():
            if pool.device.made_up:
                yield f"{pool.device.name} is made up; choose a real device with `tcast devices`"
            links = pool.device.comm_grid.levels[:1]
            if scenario.disable_p2p and pool.layout.devices_per_replica > 1 and links[0].topology != "pcie":
                yield (
                    "The figures leave out NCCL_P2P_DISABLE, which slows large collectives on "
                    f"{pool.device.name}"
                )
            yield from pool.replica.warnings
            yield from filter(None, [pool.doubt])
        encoder, longest = deployment.replica.encoder, deployment.max_model_len
        if encoder and not encoder.images:
            reads_text = encoder.encoded_len(scenario.input_len) == scenario.input_len
            if context and reads_text and scenario.input_len > context:
                yield f"An input of {scenario.input_len:,} tokens is past the model's context of {context:,}"
        unlimited = (
            bool(engine.limits)
            and engine.needs_max_model_len
            and deployment.fits
            and not scenario.max_model_len
        )
        if context and longest > context:
            yield f"A length of {longest:,} tokens is past the model's context of {context:,}"
        elif context and unlimited and deployment.memory.shortfall_bytes(context) > 0:
            yield (
                f"One request of the model's whole context ({context:,} tokens) would not fit: "
                "start the engine with a lower maximum length"
            )
        if scenario.max_model_len and longest > scenario.max_model_len:
            yield f"Requests of {longest:,} tokens are over max_model_len; the engine would refuse them"
        acceptance = scenario.acceptance_rate, scenario.acceptance_rates, scenario.acceptance_length
        if scenario.speculative_tokens and acceptance == (None, None, None):
            yield f"The acceptance rate is assumed to be {DEFAULT_ACCEPTANCE_RATE}; measure your own"
        if scenario.speculative_method == "eagle3" and not scenario.draft_model:
            yield (
                "The EAGLE-3 draft is assumed to be one dense layer as wide as the model; name yours as "
                "draft_model"
            )
        yield from doubts_about_tiers(scenario, next(iter(self.pools.values())))
        if scenario.weights in engine.fp8_cache_with and not scenario.kv_dtype:
            yield f"The KV cache is taken to be fp8, as in {engine.name}'s {scenario.weights} checkpoints"
        profile = load_engine_profile(scenario.engine_profile)
        if scenario.engine_profile and not profile.bears_on(engine, deployment.traits):
            yield (
                f"{scenario.engine_profile} says nothing of {engine.name} on {deployment.device.name}, "
                "which keeps its shipped timing"
            )
        asked = profile.engine(engine.name, scenario.engine_version)
        if asked.era != engine.era:
            yield f"{engine.name} {scenario.engine_version} cannot disaggregate; the current version is used"

    def _record(self, figures: Record) -> Record:
        """The whole row, around the latency and throughput `figures`."""
        scenario, deployment = self.scenario, self.deployment
        bases = [pool.replica.basis for pool in self.pools.values()]
        basis = max(reversed(bases), key=lambda basis: _SUREST_FIRST.index(basis.kind))
        doubt = deployment.accuracy.why_not_validated(self.traits)
        ranges = {} if doubt else self.ranges
        tokens_per_s = figures["throughput/output_tokens_per_s"]
        per_hour = sum(self.costs_per_hour or ()) or None
        power_w = sum(self._for_devices([pool.device.power_w for pool in self.pools.values()]) or ())
        record = scenario.to_record() | {"status": self.status, "message": self.message} | figures
        record |= {
            "throughput/output_tokens_per_s_per_device": _ratio(tokens_per_s, self.num_devices),
            "throughput/output_tokens_per_s_per_user": _ratio(1e3, figures["latency/tpot_ms"]),
            "cost/per_hour": per_hour,
            "cost/per_month": per_hour and per_hour * HOURS_PER_MONTH,
            "cost/per_million_output_tokens": _ratio(per_hour, tokens_per_s, 1e6 / 3600),
            "cost/per_million_requests": _ratio(per_hour, figures["throughput/requests_per_s"], 1e6 / 3600),
            "power/ceiling_kw": _ratio(power_w, 1e3),
            "parameters/total": deployment.model.total_parameters,
            "parameters/active": deployment.model.active_parameters,
            **_pool_record(scenario, deployment),
            "memory/max_concurrency": self.max_concurrency,
        }
        if self.prefill_deployment:
            prefill = _pool_record(scenario.pool("prefill"), self.prefill_deployment)
            record |= {f"prefill/{key}": value for key, value in prefill.items()}
        is_endless = bool(scenario.request_rate) and not scenario.num_requests
        record |= range_keys(record, ranges, is_endless and "paced" in self.traits)
        return with_as_run(record) | {
            "basis/kind": basis.kind,
            "basis/detail": basis.detail,
            "basis/made_up_device": any(pool.device.made_up for pool in self.pools.values()),
            "basis/kernel_error_pct": basis.median_error_pct,
            **{
                f"basis/{measure}_error_pct": round(100 * math.expm1(ranges[measure].median), 1)
                if ranges
                else None
                for measure in ("ttft", "tpot", "throughput")
            },
            "basis/not_validated": doubt,
            "basis/calibrated_runs": (own := deployment.accuracy.own_errors(self.traits)) and own.runs,
            "format_version": RECORD_VERSION,
        }

    def _for_devices(self, per_device: list[float | None]) -> list[float] | None:
        """A figure of each pool's device times their number, unless one is unknown."""
        pools = zip(per_device, self.pools.values(), strict=True)
        return None if None in per_device else [(each or 0) * pool.num_devices for each, pool in pools]


def _ratio(numerator: float | None, denominator: float | None, scale: float = 1) -> float | None:
    return numerator / denominator * scale if numerator and denominator else None


def usual_lengths(scenario: Scenario, deployment: Deployment) -> tuple[int, int]:
    """Those that are given or, of sessions and mixes, the mean ones."""
    if not scenario.has_sessions and len(scenario.classes) == 1:
        return scenario.input_len, scenario.output_len
    mean = MeanRequest.of(scenario, deployment.model.max_context)
    return round(mean.input_len), round(mean.output_len)


def _pool_record(scenario: Scenario, deployment: Deployment) -> Record:
    memory, (input_len, output_len) = deployment.memory, usual_lengths(scenario, deployment)
    added_tokens = [
        tier.capacity_tokens * deployment.layout.attention_dp for tier in kv_tiers(scenario, deployment)
    ]
    return {
        **{f"layout/{name}": getattr(deployment.layout, name) for name in (*Degrees.names(), "replicas")},
        "precision/weights": deployment.replica.weights,
        "precision/kv_dtype": deployment.replica.kv_dtype,
        "engine/name": deployment.engine.name,
        "engine/era": deployment.engine.era,
        "engine/max_num_batched_tokens": deployment.max_num_batched_tokens,
        "engine/max_num_seqs": deployment.max_num_seqs if deployment.max_num_seqs < UNLIMITED else None,
        "engine/memory_fraction": memory.fraction,
        "engine/max_model_len": deployment.max_model_len,
        "memory/total_gib": memory.total_bytes / GIB,
        "memory/weights_gib": memory.weights_bytes / GIB,
        "memory/activations_gib": memory.activations_bytes / GIB,
        "memory/runtime_gib": memory.runtime_bytes / GIB,
        "memory/reserved_gib": memory.reserved_bytes / GIB,
        "memory/kv_pool_gib": memory.kv_pool_bytes / GIB,
        "memory/state_pool_gib": memory.state_pool_bytes / GIB,
        "memory/shortfall_gib": max(0.0, deployment.shortfall_bytes) / GIB,
        "memory/kv_per_request_gib": memory.request_bytes(
            int(deployment.prompt_len(input_len)) + output_len * deployment.generates
        )
        / GIB,
        "memory/kv_capacity_tokens": deployment.kv_capacity_tokens,
        **dict(zip_longest(["memory/kv_offload_tokens", "memory/kv_disk_tokens"], added_tokens)),
        "memory/adapters_gib": deployment.adapters and _adapters_bytes(memory.stage.graph) / GIB,
        "engine/max_loras": deployment.adapters and deployment.adapters.slots,
        "engine/acceptance_length": deployment.tokens_per_step if scenario.speculative_tokens else None,
    }


def _adapters_bytes(graph: Graph) -> float:
    return sum(count * op.weights[0].bytes for op, count in graph.ops(LowRank))
