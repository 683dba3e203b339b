"""`step`: one forward pass of the caller's choosing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tensor_cast.batch import Sequences, Step
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import record_of
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.result import Result
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.results.step_figures import OpFigures, StepFigures, use_figures
from tensor_cast.serving.bottleneck import Use
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.placement_warnings import as_sentences, placement_warnings
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.questions import StepSpec
from tensor_cast.spec.scenario import Scenario, as_scenario
from tensor_cast.timeline.phases import Phase

MOST_GROUPS = 10_000


def step(
    model: str | Scenario,
    *,
    batch_size: int | Sequence[int] = 1,
    query_len: int | Sequence[int] = 1,
    context_len: int | Sequence[int] = 0,
    decode: bool = False,
    **fields: Any,
) -> "StepResult":
    """`batch_size` requests of one attention rank each add `query_len` tokens to `context_len` cached ones.

    Lists give a mixed batch. A query of one token runs the decode kernels, as do all with `decode`.
    """
    given = {"batch_size": batch_size, "query_len": query_len, "context_len": context_len}
    lists = {name: list(each) if isinstance(each, list | tuple) else [each] for name, each in given.items()}
    count = max(map(len, lists.values()))
    for name, values in lists.items():
        least = int(name != "context_len")
        if len(values) not in (1, count) or not 0 < count <= MOST_GROUPS:
            raise InputError(f"`{name}` takes one number, or one for each of up to {MOST_GROUPS:,} groups")
        if not all(type(value) is int and least <= value <= MAX_COUNT for value in values):
            raise InputError(f"`{name}` takes whole numbers from {least} up, not {given[name]!r:.60}")
    groups = [Sequences(*each) for each in zip(*(v * (count // len(v)) for v in lists.values()), strict=True)]
    if sum(group.count * group.query_len for group in groups) > MAX_COUNT:
        raise InputError(f"`batch_size` times `query_len` is at most {MAX_COUNT:,} tokens")
    scenario = as_scenario(model, fields)
    if is_pipeline(scenario):
        raise InputError("a diffusion pipeline has several kinds of step; `simulate` with --ops lists them")
    scenario.refuse_given(
        Scenario.names_outside(StepSpec), "one step has no load, price, drafts, pictures or second pool"
    )
    placed = PlacedScenario.of(scenario)
    if not placed.deployment.generates and (decode or any(group.context_len for group in groups)):
        raise InputError(f"{scenario.model} keeps no cache, so it has no `context_len` and no `decode`")
    decodes = [placed.deployment.generates and (decode or group.query_len == 1) for group in groups]
    phases = (
        tuple(g for g, own in zip(groups, decodes, strict=True) if own == each) for each in (False, True)
    )
    return StepResult(scenario, placed, Step(*phases))


@dataclass(frozen=True, eq=False)
class StepResult(Result):
    scenario: Scenario
    placed: PlacedScenario
    batch: Step

    @property
    def deployment(self) -> Deployment:
        return self.placed.deployment

    @property
    def groups(self) -> tuple[Sequences, ...]:
        return self.batch.prefill + self.batch.decode

    @property
    def phase(self) -> str:
        if self.batch.prefill and self.batch.decode:
            return "mixed"
        return "decode" if self.batch.decode else "prefill"

    @property
    def time_ms(self) -> float:
        return self.deployment.steps.time_us(self.batch) / 1e3

    @cached_property
    def shortfall_bytes(self) -> float:
        """Activations beyond those that the engine has set aside come out of the KV pool."""
        memory = self.deployment.memory
        held = sum(g.count * memory.held_bytes(g.context_len + g.query_len) for g in self.groups)
        activations = float(memory.stage.activation_bytes(self.batch))
        return float(max(0, held + max(0, activations - memory.activations_bytes) - memory.spare_bytes))

    @property
    def status(self) -> str:
        return "does_not_fit" if self.shortfall_bytes else "ok"

    @property
    def warnings(self) -> tuple[str, ...]:
        pool, own = self.deployment, []
        if (context := pool.model.max_context) and any(
            g.context_len + g.query_len > context for g in self.groups
        ):
            own.append(f"This step is past the model's context of {context:,} tokens.")
        if pool.engine.limits and self.batch.tokens > pool.max_num_batched_tokens:
            own.append(
                "The engine would split this step: max_num_batched_tokens is "
                f"{pool.max_num_batched_tokens:,}."
            )
        if pool.engine.limits and self.batch.sequences > pool.max_num_seqs:
            own.append(f"The engine would split this step: max_num_seqs is {pool.max_num_seqs:,}.")
        return (*as_sentences(placement_warnings(self.placed)), *own)

    @property
    def message(self) -> str:
        if not self.shortfall_bytes:
            return " ".join(self.warnings)
        return " ".join(
            [f"This step does not fit, by {self.shortfall_bytes / GIB:.2f} GiB a device.", *self.warnings]
        )

    def to_record(self) -> Record:
        pool = self.deployment
        counts, query_lens, context_lens = (
            sizes[0] if len(sizes) == 1 else ",".join(map(str, sizes))
            for sizes in zip(*self.groups, strict=True)
        )
        figures = [
            StepFigures(
                batch_size=counts,
                query_len=query_lens,
                context_len=context_lens,
                phase=self.phase,
                time_ms=self.time_ms,
            ),
            *use_figures([(1, Use.of(pool, self.batch))]),
            Layout.of_serving(pool.layout),
            EngineSettings(name=pool.engine.name),
            Formats(weights=pool.replica.weights),
            MemoryFigures(shortfall_gib=self.shortfall_bytes / GIB),
            Evidence.of_kernels(pool.replica.basis),
        ]
        outcome = {"status": self.status, "message": self.message}
        return self.scenario.to_record() | outcome | record_of(figures) | {"format_version": RECORD_VERSION}

    def operators(self) -> list[Record]:
        """Slowest first. A last row has the rest of the step, so that the shares add up to 1."""
        time_us = 1e3 * self.time_ms
        ops = sorted(self.phases[self.phase].operators, key=lambda op: -op.count * op.time_us)
        rows = [record_of([OpFigures.of(op, time_us)]) for op in ops]
        rest_us = time_us - sum(op.count * op.time_us for op in ops)
        rest = OpFigures(
            name="engine, less overlap", count=1, time_us=rest_us, bound="host", share=rest_us / time_us
        )
        return [*rows, dict.fromkeys(rows[0]) | record_of([rest])]

    def at(self, **changes: Any) -> "StepResult":
        """The same step and layout under other settings."""
        scenario = self.placed.with_its_layout(**changes)
        return StepResult(scenario, PlacedScenario.of(scenario), self.batch)

    @cached_property
    def phases(self) -> dict[str, Phase]:
        name = self.phase if self.deployment.generates else "forward"
        return {self.phase: self.deployment.steps.phase(name, self.batch, admits=False)}
