"""The answer for a training run."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from tensor_cast.cost import Kernels
from tensor_cast.cost.host import USUAL_HOST_GB_S
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.graph.graph import Graph
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.cost_figures import Costs, Energy, Power
from tensor_cast.results.figures import HIGH, LOW, record_of
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.result import Result
from tensor_cast.results.setup_figures import Layout, ModelSize
from tensor_cast.results.training_figures import Training
from tensor_cast.serving.power import Activity, PowerShares
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.remedy import Remedy, would_fit
from tensor_cast.spec.training_scenario import SearchedLayout, TrainingScenario
from tensor_cast.timeline.inspection import Span, Timeline
from tensor_cast.timeline.phases import Phase
from tensor_cast.timeline.replica import about_unknown, unknown_operators
from tensor_cast.timeline.stage import Stage
from tensor_cast.training import schedule, training_memory
from tensor_cast.training.framework_settings import settings_of
from tensor_cast.training.layout_search import PricedLayout, search_with_idle_devices
from tensor_cast.training.remedies import changes_that_fit
from tensor_cast.training.run import Setup, TrainingLayout
from tensor_cast.training.step_time import StepTiming
from tensor_cast.training.work import COLUMNS
from tensor_cast.uncertainty.accuracy import Range

MOST_PASSES_DRAWN = 50_000
_OF_THE_WHOLE_RUN = (Training.days, Energy.total_kwh, Costs.total, Costs.per_million_tokens)
VOUCHED_FOR = {
    "vendor": "a device of this vendor",
    "one_pass": "a model that does not generate",
    "what_if": "a device with these figures",
    "offload_optimizer": "an offloaded optimiser",
    "through_the_host": "devices without peer-to-peer",
}
"""Traits that need measured runs before a step's time gets a range."""


class TrainingRequest(CommandRequest):
    KINDS = (TrainingScenario,)


def train(model: str | TrainingScenario | None = None, **fields: Any) -> "TrainingResult":
    """Predict the time and memory of a training step. Keywords are the fields of training.

    Degrees that are left out are searched, and `alternatives()` gives the next best layouts.
    """
    return TrainingResult.of(TrainingScenario.from_fields(**TrainingRequest(model=model, **fields).fields))


@dataclass(frozen=True, eq=False, repr=False)
class TrainingResult(Result):
    scenario: TrainingScenario
    found: PricedLayout
    others: tuple[PricedLayout, ...] = ()
    tighter: PricedLayout | None = None

    @classmethod
    def of(cls, scenario: TrainingScenario) -> Self:
        return cls(scenario, *search_with_idle_devices(Setup.of(scenario)))

    def at(self, **changes: Any) -> Self:
        chosen = self.found.run.choice._asdict() | {"global_batch": self.scenario.batch}
        return self.of(self._setup.scenario.replace(**chosen | changes))

    def alternatives(self) -> list["TrainingResult"]:
        """The next best layouts, each with its degrees given."""
        pinned = {"global_batch": self.scenario.batch}
        return [
            TrainingResult(self._setup.scenario.replace(**pinned, **each.run.choice._asdict()), each)
            for each in self.others
        ]

    @property
    def status(self) -> str:
        return "does_not_fit" if self.found.shortfall_bytes else "ok"

    @cached_property
    def message(self) -> str:
        if self.status == "ok":
            return " ".join(self.warnings)
        scenario, peak = self.scenario, self.found.peak
        if not training_memory.shortfall_bytes(self.found.run, self.found.reserved_bytes):
            return (
                f"The offloaded optimiser takes {training_memory.host_bytes(self.found.run) / GIB:.0f} GiB "
                f"of each host, which is more than {training_memory.HOST_SHARE:.0%} of its "
                f"{self._setup.device.host.memory_gib:g} GiB. Use more hosts, or set host/memory_gib to "
                "yours."
            )
        parts = ", ".join(f"{name} {size / GIB:.1f}" for name, size in peak._asdict().items())
        is_searched = not all(getattr(scenario, name) for name in SearchedLayout.names())
        return (
            f"{scenario.model} does not fit on {scenario.num_devices:,} × "
            f"{self._setup.device.name}{', even at best,' * is_searched} by "
            f"{self.found.shortfall_bytes / GIB:.2f} GiB a device: at the peak, in GiB, {parts}, runtime "
            f"{self._runtime_bytes / GIB:.1f}. "
            f"{'That is within the error of the estimate. ' * self._may_fit}"
            + would_fit(self.remedies, "Try shorter sequences, or a device with more memory.")
        )

    @cached_property
    def remedies(self) -> tuple[Remedy, ...]:
        return () if self.status == "ok" else tuple(changes_that_fit(self._setup))

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        return tuple(f"{warning}." for warning in self._warnings())

    @cached_property
    def phases(self) -> dict[str, Phase]:
        """The passes of one micro-batch through every stage."""
        if self.status != "ok":
            return {}
        run, timing = self.found.run, self.found.timing
        step, factors = run.stages[0][0][0].step, timing.factors
        slowdowns = {str(term): factor for term, factor in factors.items()} | {
            "communication": factors["collective"]
        }
        phases = {}
        for name, part in (
            ("forward", "forward"),
            *([("reference", "reference")] if self.scenario.objective == "dpo" else []),
            ("recompute", run.choice.recompute),
            ("backward", "backward"),
        ):
            blocks = tuple(block.kernels(part) for block in run.program.blocks)
            stage = Stage(
                Graph(blocks, run.program.calls),
                self._setup.pricer,
                multistream=False,
                constants={"sampled": step.tokens},
                slowdowns=slowdowns,
            )
            if any(block.ops for block in blocks):
                phases[name] = Phase(name, (stage,), step, float(stage.time_us(step)), runs=run.micro_batches)
        return phases

    def timelines(self) -> dict[str, Timeline]:
        """A step's pipeline, and then the kernels of each pass."""
        return {f"{self._setup.device.name} step": self.pipeline()} | super().timelines()

    def pipeline(self) -> Timeline:
        """A long step is drawn with fewer micro-batches in its steady part."""
        run, (forward_us, backward_us) = self.found.run, self.found.timing.passes_us
        pp, count = run.choice.pp, run.micro_batches
        if 2 * count * len(run.stages) > MOST_PASSES_DRAWN:
            count = schedule.simulated_micro_batches(pp, count)
        spans = []
        for (stage, index, is_backward), end_us in schedule.ends_us(
            forward_us, backward_us, pp, count
        ).items():
            kind, duration_us = (
                ("backward", backward_us[stage]) if is_backward else ("forward", forward_us[stage])
            )
            name = f"{kind} {index + 1}" + f" of stage {stage}" * (len(run.stages) > pp)
            spans.append(Span(stage % pp, kind, name, end_us - duration_us, duration_us))
        start_us = max(span.start_us + span.duration_us for span in spans)
        rest_us = self.found.timing.closing_us
        spans += [Span(rank, "optimizer", "gradients and optimizer", start_us, rest_us) for rank in range(pp)]
        return Timeline(sorted(spans, key=lambda span: span.start_us), [])

    def settings(self) -> str:
        """The framework's settings for this layout."""
        return settings_of(self.found.run)

    def figures(self) -> Record:
        """A run that does not fit has the step that it would take with enough memory, but no days or cost."""
        times = self._times()
        times |= dict.fromkeys(_OF_THE_WHOLE_RUN if self.status != "ok" else ())
        memory = MemoryFigures(
            peak_gib=sum(self.found.peak) / GIB, reserved_peak_gib=self.found.reserved_bytes / GIB
        )
        return times | record_of([memory])

    def to_record(self) -> Record:
        run, setup, figures = self.found.run, self._setup, self.figures()
        total, trained = setup.parameters
        choices: Record = setup.choices | ({} if setup.options.lora_rank else {"lora_targets": None})
        parts: Record = {f"{name}_gib": size / GIB for name, size in self.found.peak._asdict().items()}
        others = [
            MemoryFigures(
                **parts,
                runtime_gib=self._runtime_bytes / GIB,
                host_gib=training_memory.host_bytes(run) / GIB if setup.offloaded else None,
                total_gib=setup.device.memory.capacity_bytes / GIB,
                shortfall_gib=self.found.shortfall_bytes / GIB,
            ),
            Costs(per_hour=self._cost_per_hour),
            Layout(
                **run.choice._asdict(),
                dp=run.dp,
                idle_devices=self._idle_devices,
                micro_batches=run.micro_batches,
                global_batch=self.scenario.batch,
            ),
            Training(**choices, precision=setup.precision, settings=self.settings()),
            ModelSize(total=total, trained=trained),
        ]
        evidence = [
            Evidence.of_kernels(self._kernels.basis),
            Evidence.of_errors(self._errors),
            Evidence(made_up_device=setup.device.made_up, not_validated=self._why_not_validated),
        ]
        return self._whole_record(
            figures | record_of(others) | _ranges(figures, self._errors) | record_of(evidence)
        )

    def __repr__(self) -> str:
        where = f"{self.scenario.num_devices} × {self._setup.device.name}, {self.found.run.mesh}"
        return (
            f"TrainingResult({self.scenario.model!r} on {where}, {self.status}, "
            f"step_s={self.found.step_us / 1e6:.4g})"
        )

    @property
    def _setup(self) -> Setup:
        return self.found.run.setup

    @cached_property
    def _kernels(self) -> Kernels:
        """The search's kernels have priced other layouts too, and gathered notes on them."""
        choice = self.found.run.choice
        setup = replace(self._setup, shares_kernels=False)
        _ = StepTiming(TrainingLayout(setup, choice), self.found.timing.factors).step
        return setup.pricer.kernels

    @property
    def _runtime_bytes(self) -> float:
        """What a device needs beyond what is allocated."""
        return (
            self.found.reserved_bytes - sum(self.found.peak) + training_memory.context_bytes(self.found.run)
        )

    @property
    def _idle_devices(self) -> int:
        return self.scenario.num_devices - self._setup.scenario.num_devices

    @property
    def _cost_per_hour(self) -> float | None:
        return self.scenario.price_per_hour and self.scenario.price_per_hour * self.scenario.num_devices

    @cached_property
    def _errors(self) -> dict[str, Range | None]:
        """Memory does not depend on how fast a device is."""
        ranges = self._setup.profile.accuracy.ranges(self.found.run.traits)
        step = None if self._why_not_validated else ranges["step"]
        return {"step": step, "memory": ranges["memory"], "reserved": ranges["reserved"]}

    @property
    def _may_fit(self) -> bool:
        lowest_gib = _ranges(self.figures(), self._errors)[LOW + MemoryFigures.reserved_peak_gib]
        return lowest_gib is not None and not training_memory.shortfall_bytes(
            self.found.run, lowest_gib * GIB
        )

    @property
    def _why_not_validated(self) -> str | None:
        if self._setup.device.made_up:
            return "the device is made up"
        unmeasured = sorted(self._setup.traits - set(self._setup.profile.measured))
        subjects = (VOUCHED_FOR.get(trait.partition("=")[0]) for trait in unmeasured)
        return next(
            (f"too few published training runs measure {subject}" for subject in subjects if subject), None
        )

    def _times(self) -> Record:
        scenario, run, device, time = (
            self.scenario,
            self.found.run,
            self._setup.device,
            self.found.timing.step,
        )
        step_s, tokens = (
            self.found.step_us / 1e6,
            scenario.batch * scenario.sequences_per_sample * scenario.seq_len,
        )
        blocks = [each for stage in run.stages for each in stage]
        share = run.micro_batches / run.choice.pp
        totals: Any = (
            sum(count * (work.forward + work.backward) for work, count in blocks)
            + sum(count * work.reference for work, count in blocks if scenario.objective == "dpo"),
            sum(count * work.kept(run.choice.recompute).recompute for work, count in blocks),
        )
        model, redone = (dict(zip(COLUMNS, (share * each).tolist(), strict=True)) for each in totals)
        rates = device.compute.matrix_tflops
        plain_tflops = rates.bf16 or rates.fp16
        peak_tflops = getattr(rates, scenario.precision.removeprefix("mx")) or plain_tflops
        use = Activity(
            time_share=1,
            memory=(model["bytes"] + redone["bytes"]) / step_s / device.memory.bandwidth_gb_s / 1e9,
            compute=(model["flops"] + redone["flops"]) / step_s / plain_tflops / 1e12,
        )
        watts = PowerShares().mean_w(device, [use])
        used = self._setup.scenario.num_devices
        kw = watts and watts * used / 1e3
        hours = scenario.train_tokens and scenario.train_tokens / tokens * step_s / 3600
        per_hour = self._cost_per_hour
        speed = Training(
            step_s=step_s,
            tokens_per_s=tokens / step_s,
            tokens_per_s_per_device=tokens / step_s / scenario.num_devices,
            mfu=model["flops"] / step_s / peak_tflops / 1e12 * (used / scenario.num_devices),
            days=hours and hours / 24,
            flops_per_token=model["flops"] * used / tokens,
            **{f"{name}_s": time_us / 1e6 for name, time_us in time._asdict().items()},
        )
        cost = Costs(
            total=hours and per_hour and hours * per_hour,
            per_million_tokens=per_hour and per_hour * step_s / 3600 / tokens * 1e6,
        )
        return record_of([speed, cost, Energy(total_kwh=hours and kw and hours * kw), Power(mean_kw=kw)])

    def _warnings(self) -> Iterator[str]:
        scenario, run, setup = self.scenario, self.found.run, self._setup
        model = setup.model
        if setup.device.made_up:
            yield f"{setup.device.name} is made up; choose a real device with `tcast devices`"
        if self._idle_devices:
            yield (
                f"It leaves {self._idle_devices:,} of the {scenario.num_devices:,} devices idle, since no "
                "layout on all of them is faster; they still count in the cost"
            )
        if self.status == "ok" and not training_memory.has_room(run, self.found.reserved_bytes):
            yield "It only just fits: at the top of its range, the reserved memory would not"
        if setup.precision != scenario.precision:
            yield f"{setup.device.name} has no bf16, so the run is in fp16"
        if not setup.device.compute.matrix_tflops.bf16 and scenario.attention_kernel == "flash2":
            yield f"FlashAttention-2 does not run on {setup.device.name}"
        if setup.dtype == "fp16" and scenario.optimizer_dtype == "bf16":
            yield (
                "The optimiser's state would be in fp16, which is too narrow for it; choose "
                "`optimizer_dtype` fp32"
            )
        if self.tighter:
            chosen = self.tighter.run.choice._asdict()
            layout = ", ".join(f"{name} {value}" for name, value in chosen.items() if value != 1)
            yield (
                f"With {layout}, a step would take {self.tighter.step_us / 1e6:.3g} s, but that only just "
                f"fits, at {self.tighter.reserved_bytes / GIB:.1f} GiB reserved"
            )
        if gaps := setup.framework.lacks(run.traits):
            yield (
                f"The settings cannot give this run: {setup.choices['framework']} by itself has none for "
                f"{', or for '.join(gaps)}"
            )
        if setup.offloaded and not setup.device.host.bandwidth_gb_s:
            yield (
                f"The CPU is taken to step the optimiser at {USUAL_HOST_GB_S} GB/s for each device; set "
                "host/bandwidth_gb_s to yours"
            )
        if setup.offloaded and not setup.device.host.memory_gib:
            yield (
                f"The host is taken to have {training_memory.host_bytes(run) / GIB:.0f} GiB free for the "
                "optimiser; set host/memory_gib to yours"
            )
        elif scenario.offload_activations and not setup.device.host.memory_gib:
            yield "The host is taken to hold all that is offloaded; set host/memory_gib to yours"
        elif scenario.offload_activations and (share := training_memory.offloaded_share(run)) < 1:
            yield f"The host holds only {share:.0%} of what the layers save, and the rest stays on the device"
        if not model.trace.generates:
            yield "The loss is left out, which for a masked language model would add its logits"
        if not scenario.global_batch and scenario.num_devices > 1:
            yield (
                f"The global batch is taken to be {scenario.batch:,}; a larger one has less bubble and "
                "communication"
            )
        if run.sharding != run.choice.sharding and scenario.sharding and run.choice.pp > 1:
            yield (
                "A pipeline keeps a stage's weights and gradients whole during a step, so "
                f"{scenario.sharding} saves as zero1"
            )
        if run.sharding != run.choice.sharding and run.choice.pp == 1 and run.dp > 1:
            yield f"DeepSpeed shards what it offloads, so sharding {run.choice.sharding} runs as zero2"
        if model.max_context and scenario.seq_len > model.max_context:
            yield (
                f"A length of {scenario.seq_len:,} tokens is past the model's context of "
                f"{model.max_context:,}"
            )
        if model.has_experts:
            yield "Tokens are taken to spread evenly over the experts" + ", which get no adapters" * (
                scenario.method != "full"
            )
        if model.mtp_layers:
            yield "The multi-token-prediction layer is left out"
        if model.trace.idle_weights and model.trace.has_vision:
            yield "The vision tower is frozen, and sees no images"
        if model.weights not in ("fp32", "bf16", "fp16") and scenario.method == "lora":
            yield (
                f"The checkpoint's {model.weights} weights are taken to be converted to {scenario.precision}"
            )
        yield from (*model.trace.notes, *self._kernels.notes)
        yield from about_unknown(unknown_operators([model.trace.graph]))


def _ranges(figures: Record, errors: dict[str, Range | None]) -> Record:
    step, rate = errors["step"], errors["step"] and errors["step"].inverse
    by_key = dict.fromkeys([Training.step_s, *_OF_THE_WHOLE_RUN], step)
    by_key |= dict.fromkeys([Training.tokens_per_s, Training.tokens_per_s_per_device, Training.mfu], rate)
    ends: Record = {}
    for key, own in (
        by_key
        | {MemoryFigures.peak_gib: errors["memory"], MemoryFigures.reserved_peak_gib: errors["reserved"]}
    ).items():
        value = figures[key]
        ends[LOW + key] = value and own and value * math.exp(-own.below)
        ends[HIGH + key] = value and own and value * math.exp(own.above)
    # When memory runs short, PyTorch gives back what it has only cached.
    lows = [ends[LOW + MemoryFigures.peak_gib], ends[LOW + MemoryFigures.reserved_peak_gib]]
    return ends | {LOW + MemoryFigures.reserved_peak_gib: min(lows) if all(lows) else None}
