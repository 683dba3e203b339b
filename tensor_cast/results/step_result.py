"""`step`: one forward pass of the caller's choosing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, repeat
from typing import Annotated, Any

from pydantic import Field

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
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import MAX_COUNT, Count, FieldSection, Topic, declare
from tensor_cast.spec.questions import StepSpec
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.phases import Phase

MOST_GROUPS = 10_000
NOT_OF_A_STEP = "one step has no load, price, drafts, pictures or second pool"


class BatchOptions(FieldSection):
    batch_size: Sequence[Count] = declare(
        (1,),
        Topic.COMMAND,
        "The requests of one attention rank. Several numbers give a mixed batch.",
        is_common=True,
    )
    query_len: Sequence[Count] = declare(
        (1,), Topic.COMMAND, "The tokens that each request adds.", is_common=True
    )
    context_len: Sequence[Annotated[int, Field(ge=0, le=MAX_COUNT)]] = declare(
        (0,), Topic.COMMAND, "The tokens that each request has cached.", is_common=True
    )
    decode: bool = declare(
        False,
        Topic.COMMAND,
        "Run queries of several tokens with the decode kernels too, as speculative decoding does.",
        is_common=True,
    )

    @property
    def groups(self) -> list[Sequences]:
        """A single number holds for every group."""
        count = max(map(len, self._sizes.values()))
        columns = [sizes if len(sizes) == count else repeat(sizes[0]) for sizes in self._sizes.values()]
        return list(map(Sequences, *columns))

    @property
    def _sizes(self) -> dict[str, Sequence[int]]:
        return {"batch_size": self.batch_size, "query_len": self.query_len, "context_len": self.context_len}

    def problems(self) -> Iterator[InputError]:
        count = max(map(len, self._sizes.values()))
        for name, sizes in self._sizes.items():
            if len(sizes) not in (1, count) or len(sizes) > MOST_GROUPS:
                yield InputError(
                    f"`{name}` takes one number, or one for each of up to {MOST_GROUPS:,} groups"
                )
        if sum(group.count * group.query_len for group in self.groups) > MAX_COUNT:
            yield InputError(f"`batch_size` times `query_len` is at most {MAX_COUNT:,} tokens")


class StepRequest(BatchOptions, ScenarioRequest):
    WITHOUT = Scenario.names_outside(StepSpec)

    def scenario_of_step(self, **changes: Any) -> tuple[Scenario, tuple[str, ...]]:
        """Return it without what a launch command says of the time between steps, and notes on that."""
        scenario, notes = self.scenario(**changes), []
        if self.from_command:
            if drafts := scenario.speculative_tokens:
                notes.append(
                    f"The command's speculative decoding is left out; a `query_len` of {drafts + 1} with "
                    "`decode` is the pass that checks its tokens"
                )
            scenario = scenario.replace(**dict.fromkeys(set(self.WITHOUT) - self.fields.keys()))
        return scenario, tuple(notes)


@takes(StepRequest)
def step(model: str | Scenario | None = None, **keywords: Any) -> "StepResult":
    """Price one forward pass, in which `batch_size` requests each add `query_len` tokens to `context_len`.

    Lists give a mixed batch. A query of one token runs the decode kernels, as do all with `decode`.
    """
    request = StepRequest(model=model, **keywords)
    scenario, notes = request.scenario_of_step()
    return step_of(scenario, request.groups, request.decode, notes)


def step_of(
    scenario: Scenario, groups: Sequence[Sequences], decode: bool, notes: tuple[str, ...] = ()
) -> "StepResult":
    placed = placed_for_step(scenario)
    return StepResult(scenario, placed, step_batch(placed, groups, decode), notes)


def placed_for_step(scenario: Scenario) -> PlacedScenario:
    if is_pipeline(scenario):
        raise InputError("a diffusion pipeline has several kinds of step; `simulate` with --ops lists them")
    scenario.refuse_given(Scenario.names_outside(StepSpec), NOT_OF_A_STEP)
    return PlacedScenario.of(scenario)


def step_batch(placed: PlacedScenario, groups: Sequence[Sequences], decode: bool) -> Step:
    generates = placed.deployment.generates
    if not generates and (decode or any(group.context_len for group in groups)):
        raise InputError(
            f"{placed.scenario.model} keeps no cache, so it has no `context_len` and no `decode`"
        )

    def decodes(group: Sequences) -> bool:
        return generates and (decode or group.query_len == 1)

    return Step(tuple(filterfalse(decodes, groups)), tuple(filter(decodes, groups)))


@dataclass(frozen=True, eq=False)
class StepResult(Result):
    scenario: Scenario
    placed: PlacedScenario
    batch: Step
    notes: tuple[str, ...] = ()
    """What the step leaves out of the launch command that it was given."""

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
        return (*as_sentences(placement_warnings(self.placed, has_load=False)), *own)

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
