"""`profile`: a trace of the PyTorch profiler, held against the prediction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from tensor_cast.batch import Step
from tensor_cast.calibration.profiling.comparison import PhaseComparison, StepPair
from tensor_cast.calibration.profiling.kernel_kinds import COPY, IDLE, UNKNOWN, kind_of
from tensor_cast.calibration.profiling.predicted_steps import PredictedStep
from tensor_cast.calibration.profiling.trace_events import ProfilerTrace, read_trace
from tensor_cast.calibration.profiling.traced_steps import (
    TracedStep,
    doubts_of_device,
    implied_fields,
    steps_of,
    with_context,
)
from tensor_cast.errors import InputError, UnusedFieldError, blaming, blaming_by_default
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.graph.ops import Experts, Linear
from tensor_cast.results.step_result import StepRequest, StepResult, placed_for_step, step_batch
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import REQUIRED, Topic, declare

MOST_UNKNOWN_SHARE = 0.05
LEAST_MATCHING_SHARE = 0.5
MOST_SHARE_OF_PEAK = 1.1
TOO_MANY_KERNELS_PER_PRODUCT = 2
"""Some products take a second kernel to add up their parts, but not all do."""


class ProfileRequest(StepRequest):
    LEFT_OUT: ClassVar[Mapping[str, str]] = {
        "device": "none, so give the one that was traced",
        "num_devices": "the trace's number of ranks",
        **dict.fromkeys(["batch_size", "query_len", "context_len"], "as in the trace's annotations"),
    }

    trace: str = declare(
        REQUIRED,
        Topic.COMMAND,
        "One rank's trace from the PyTorch profiler, as JSON that may be gzipped.",
        is_common=True,
        is_positional=True,
        is_file=True,
        metavar="TRACE",
    )
    on: Sequence[str] = declare(
        (), Topic.COMMAND, "Project the measured steps onto these devices.", is_common=True, metavar="DEVICE"
    )

    @property
    def gives_batch(self) -> bool:
        return self.is_given("batch_size") or self.is_given("query_len")

    def problems(self) -> Iterator[InputError]:
        if "device" not in self.fields and not self.from_command:
            yield InputError("give `device`: the one on which the trace was recorded")
        if self.decode and not self.gives_batch:
            yield UnusedFieldError("decode", "it describes a `batch_size` and a `query_len` that are given")


class ProfileResult(list[Record]):
    """A record for each kind of kernel in each phase of the trace, with its mean time in a step."""

    def __init__(self, step: StepResult, phases: list[PhaseComparison], notes: list[str]) -> None:
        self.step = step
        """The prediction of one of its steps, which says how the model was placed."""
        self.phases = phases
        self.warnings = tuple(dict.fromkeys(notes))
        super().__init__(self._record(phase, row) for phase in phases for row in phase.by_kind)

    def calls(self) -> list[Record]:
        """Return a record for each shape of product and of attention that the trace names."""
        return [self._record(phase, row) for phase in self.phases for row in phase.calls]

    def _record(self, phase: PhaseComparison, row: Record) -> Record:
        subject = {"model": self.step.scenario.model, "device": self.step.deployment.device.name}
        where = {"phase": phase.name, "steps": len(phase.steps)}
        return subject | where | row | {"message": " ".join(self.warnings), "format_version": RECORD_VERSION}


@takes(ProfileRequest)
def profile(trace: FilePath, **keywords: Any) -> ProfileResult:
    """Hold a trace of the PyTorch profiler against the prediction for this `model` and `device`.

    The batches come from the annotations of vLLM and SGLang, or else from the keywords of `step`.
    """
    return profile_of(ProfileRequest(trace=trace, **keywords))


def profile_of(request: ProfileRequest) -> ProfileResult:
    request.scenario()  # what is wrong with it is refused before a long trace is read
    with blaming_by_default("trace"):
        trace = read_trace(request.trace)
        notes = list(trace.notes)
        steps = steps_of(trace, notes)
    scenario, of_command = request.scenario_of_step(**implied_fields(trace, request.fields_over_command()))
    placed = placed_for_step(scenario)
    steps = list(_with_batches(steps, request, placed, notes))
    with blaming("on"):
        others = [PlacedScenario.of(placed.with_its_layout(device=name, set=None)) for name in request.on]

    @cache
    def predicted(where: PlacedScenario, batch: Step) -> PredictedStep:
        return PredictedStep(where.deployment, batch, trace.rank)

    by_phase = defaultdict[str, list[StepPair]](list)
    for step in steps:
        assert step.batch
        elsewhere = {other.deployment.device.name: predicted(other, step.batch) for other in others}
        phase = StepResult(scenario, placed, step.batch).phase
        by_phase[phase].append(StepPair(step, predicted(placed, step.batch), elsewhere))
    experts = next(
        (op.experts // op.ep for op, _ in placed.deployment.replica.stages[0].graph.ops(Experts)), 0
    )
    kinds = [COPY if work.is_copy else kind_of(work.name, work.operator, experts) for work in trace.works]
    phases = [PhaseComparison(name, pairs, trace.works, kinds) for name, pairs in by_phase.items()]
    phases.sort(key=lambda phase: -phase.span_ms * len(phase.steps))

    typical = StepResult(scenario, placed, phases[0].typical.predicted.batch)
    notes += [*of_command, *_doubts_of_setup(trace, placed), *_doubts_of_kernels(phases)]
    notes += typical.warnings if typical.status == "ok" else [typical.message]
    for other in others:
        if (there := StepResult(other.scenario, other, typical.batch)).status != "ok":
            notes.append(f"{other.deployment.device.name}: {there.message}")
    return ProfileResult(typical, phases, notes)


def _with_batches(
    steps: list[TracedStep], request: ProfileRequest, placed: PlacedScenario, notes: list[str]
) -> Iterator[TracedStep]:
    if request.gives_batch:
        given = step_batch(placed, request.groups, request.decode)
        if other := next((s for s in steps if s.batch and round(s.batch.tokens) != given.tokens), None):
            notes.append(
                f"The batch that was given stands for every step, although one is named {other.name}."
            )
        yield from (step._replace(batch=given) for step in steps)
        return
    known = [step for step in steps if step.batch]
    if not known:
        raise InputError(
            f"{request.trace} does not say what batch it ran; give `batch_size`, `query_len` and "
            "`context_len`, as to `tcast step`"
        )
    if unknown := [step.name for step in steps if not step.batch]:
        notes.append(f"{len(unknown):,} steps do not say their batch, and are left out; one is {unknown[0]}.")
    has_context = request.is_given("context_len")
    if has_context and (len(request.context_len) > 1 or all(step.has_contexts for step in known)):
        raise UnusedFieldError(
            "context_len", "the trace gives the batches, and takes at most one missing length"
        )
    decodes = any(step.batch and step.batch.decode for step in known)
    for step in known:
        assert step.batch
        if step.has_contexts:
            yield step
        elif has_context and bool(step.batch.decode) == decodes:
            yield step._replace(batch=with_context(step.batch, request.context_len[0]))
        elif step.batch.decode:
            raise InputError(
                f"the annotations of {request.trace} do not say how many tokens a decoding request has "
                "cached; give their mean as `context_len`"
            )
        else:
            notes.append("The trace does not say what its prompts had cached, so that is taken as 0.")
            yield step


def _doubts_of_setup(trace: ProfilerTrace, placed: PlacedScenario) -> Iterator[str]:
    pool = placed.deployment
    yield from doubts_of_device(trace, pool.device)
    if trace.world_size > 1 and trace.world_size != pool.num_devices:
        yield f"The trace is of one of {trace.world_size} ranks, and `num_devices` is {pool.num_devices}."


def _doubts_of_kernels(phases: Sequence[PhaseComparison]) -> Iterator[str]:
    ours = {
        (round(rows), round(op.weights[0].columns))
        for op, _ in phases[0].typical.predicted.stage.graph.ops(Linear)
        for matrices in [[weight.rows for weight in op.weights[: op.matrices]]]
        for rows in (sum(matrices), *matrices)
    }
    products = [(op.product, time_us) for phase in phases for op, time_us in phase.products_us if op.product]
    # A vocabulary may be padded, so a width that is within a percent of ours is ours.
    matching_us = sum(
        time_us
        for product, time_us in products
        if any(k == product.k and abs(n / product.n - 1) < 0.01 for n, k in ours)
    )
    if matching_us < LEAST_MATCHING_SHARE * sum(time_us for _, time_us in products):
        yield "Most products in the trace have shapes that this layout lacks; check `model` and `tp`."
    for phase in phases:
        times_ms = {row["kind"]: row["measured_ms"] for row in phase.by_kind if row["kind"] != IDLE}
        if times_ms[UNKNOWN] > MOST_UNKNOWN_SHARE * sum(times_ms.values()):
            yield (
                f"{times_ms[UNKNOWN] / sum(times_ms.values()):.0%} of the kernel time of a {phase.name} "
                "step is unknown, so the other kinds may lack some of theirs."
            )
        yield from _doubts_of_count(phase)
        for row in phase.by_kind:
            if (row["share_of_peak"] or 0) > MOST_SHARE_OF_PEAK:
                yield (
                    f"The {row['kind']} kernels of a {phase.name} step beat their roofline, so the model, "
                    "its formats, the batch or the device may not be those that were traced."
                )


def _doubts_of_count(phase: PhaseComparison) -> Iterator[str]:
    """Kernels in a graph have no shapes, so only their number can tell another model or several passes."""
    traced, predicted, _ = phase.typical
    found = sum(phase.kinds[work] == "linear" for work in traced.kernels.work.tolist())
    expected = round(sum(op.count for op in predicted.operators if op.category == "linear"))
    if found >= TOO_MANY_KERNELS_PER_PRODUCT * expected > 0:
        yield (
            f"A {phase.name} step has {found:,} linear kernels where this model has {expected:,} products, "
            "so it may be of another model or hold several passes. Check `model`, or record one pass in "
            "each step of the profiler's schedule."
        )
