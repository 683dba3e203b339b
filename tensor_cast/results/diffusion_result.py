"""The answer for a diffusion pipeline."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from tensor_cast.batch import Step
from tensor_cast.capture import TracedModel, load_model
from tensor_cast.cost import Kernels
from tensor_cast.cost.lookup import changed_speeds
from tensor_cast.device import DeviceProfile
from tensor_cast.diffusion.pipeline_phases import COMPONENTS, Phases
from tensor_cast.diffusion.request import Request, make_request, sequence_layouts
from tensor_cast.diffusion.runtime import Runtime, shipped_runtime
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.models.source import networks
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.quantize import Precision, choose_precision
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.cost_figures import Costs, Power
from tensor_cast.results.figures import FigureGroup, record_of
from tensor_cast.results.memory_figures import Denoiser, MemoryFigures, OutputStage, TextEncoder, Vae
from tensor_cast.results.ranges import range_keys
from tensor_cast.results.result import Result
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout, ModelSize, PictureRequest
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import Communication, StepFigures
from tensor_cast.spec.remedy import Remedy, would_fit
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.subject import HOURS_PER_MONTH
from tensor_cast.timeline.phases import Phase
from tensor_cast.timeline.replica import about_unknown, checked_device, unknown_operators

# The CUDA context, and NCCL's buffers, as engines' start-up logs show them.
_RUNTIME_GIB, _COLLECTIVES_GIB = 0.25, 1.85
_LARGEST_RUNG = 16
_GROUPS: dict[str, type[FigureGroup]] = {"text_encoder": TextEncoder, "denoiser": Denoiser, "vae": Vae}


@dataclass(frozen=True, eq=False, repr=False)
class DiffusionResult(Result):
    scenario: Scenario
    model: TracedModel
    device: DeviceProfile
    request: Request
    layout: Mesh
    runtime: Runtime

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        device = checked_device(scenario)
        model = load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code)
        request, layout = make_request(model, scenario), sequence_layouts(model, scenario)[0]
        return cls(scenario, model, device, request, layout, shipped_runtime())

    def at(self, **changes: Any) -> Self:
        return self.of(
            self.scenario.replace(**{"ulysses": self.layout.ulysses, "ring": self.layout.ring} | changes)
        )

    def ladder(self) -> list[Self]:
        """Doubling batches, and the one asked for, while they fit."""
        sizes = sorted({2**power for power in range(_LARGEST_RUNG.bit_length())} | {self.request.batch_size})
        return [rung for rung in (self.at(batch_size=size) for size in sizes) if rung.status == "ok"]

    @property
    def status(self) -> str:
        return "does_not_fit" if self.shortfall_bytes else "ok"

    @property
    def message(self) -> str:
        if not self.shortfall_bytes:
            return " ".join(self.warnings)
        return (
            f"{self.model.id} does not fit on {self.device.name}: each device is short by "
            f"{self.shortfall_bytes / GIB:.2f} GiB. {would_fit(self.remedies, self._what_else_to_try())}"
        )

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        return tuple(f"{warning}." for warning in self._warnings())

    @cached_property
    def shortfall_bytes(self) -> float:
        return max(0, sum(self._memory_bytes.values()) - self.device.memory.capacity_bytes)

    @cached_property
    def e2e_s(self) -> float:
        return sum(self._component_s.values()) + self._output_s

    @property
    def phases(self) -> dict[str, Phase]:
        passes = self.passes if self.status == "ok" else ()
        return {phase.name: replace(phase, name=phase.name.replace(":", " ")) for phase in passes}

    @cached_property
    def passes(self) -> list[Phase]:
        """Whether or not it fits."""
        return list(self._phases)

    def to_record(self) -> Record:
        scenario, layout, device = self.scenario, self.layout, self.device
        times = record_of(self._times())
        if self.status != "ok":
            times = dict.fromkeys(times)
        doubt, errors = self._why_not_validated, self.runtime.errors
        ranges = range_keys(times, {} if doubt else {"e2e": errors, "throughput": errors.inverse})
        per_hour = scenario.price_per_hour and scenario.price_per_hour * scenario.num_devices
        made_per_hour, parameters = times[Throughput.outputs_per_hour], self.model.total_parameters
        others = [
            Costs(
                per_hour=per_hour,
                per_month=per_hour and per_hour * HOURS_PER_MONTH,
                per_output=per_hour and made_per_hour and per_hour / made_per_hour,
            ),
            Power(ceiling_kw=device.power_w and device.power_w * scenario.num_devices / 1e3),
            ModelSize(total=parameters, active=parameters - self._resting_parameters),
            PictureRequest(**{name: getattr(self.request, name) for name in PictureRequest.figures}),
            Layout(ulysses=layout.ulysses, ring=layout.ring, cfg=layout.cfg, replicas=layout.replicas),
            Formats(weights=self._precision.weights),
            EngineSettings(name=self.engine),
            MemoryFigures(
                total_gib=device.memory.capacity_bytes / GIB, shortfall_gib=self.shortfall_bytes / GIB
            ),
            MemoryFigures(**{f"{name}_gib": size / GIB for name, size in self._memory_bytes.items()}),  # type: ignore[arg-type]
            *(
                group(
                    weights_gib=self._weights_bytes[name] / GIB,
                    activations_gib=self._activation_bytes[name] / GIB,
                )
                for name, group in _GROUPS.items()
            ),
            Evidence.of_kernels(self._kernels.basis),
            Evidence.of_errors({"e2e": None if doubt else errors}),
            Evidence(made_up_device=device.made_up, not_validated=doubt),
        ]
        return self._whole_record(times | ranges | record_of(others))

    def __repr__(self) -> str:
        return (
            f"DiffusionResult({self.model.id!r} on {self.device.name}, {self.status}, e2e_s={self.e2e_s:.4g})"
        )

    @property
    def _why_not_validated(self) -> str | None:
        scenario = self.scenario
        unmeasured = {
            "this device": self.device.known_as not in self.runtime.devices or self.device.made_up,
            "a device whose figures were changed": changed_speeds(self.device),
            "step caching": scenario.cache_step_range,
            "cfg_parallel": scenario.cfg_parallel,
            "quantised weights": self._precision.weights not in ("bf16", "fp16", "fp32"),
        }
        return next(
            (f"no published pipeline run measures {what}" for what, holds in unmeasured.items() if holds),
            None,
        )

    def _times(self) -> list[FigureGroup]:
        steps = self.request.steps
        exposed_us = hidden_us = 0.0
        for phase in self.passes:
            if phase.component == "denoiser":
                exposed, hidden = phase.communication_us
                exposed_us += phase.runs * exposed
                hidden_us += phase.runs * hidden
        per_s = self.layout.replicas * self.request.batch_size / self.e2e_s
        # The figures of tokens are blank, so that a sheet of pipelines and language models has the same
        # columns.
        return [
            Latency(ttft_ms=None, tpot_ms=None, e2e_s=self.e2e_s),
            Throughput(
                output_tokens_per_s=None,
                output_tokens_per_s_per_device=None,
                output_tokens_per_s_per_user=None,
                requests_per_s=per_s,
                outputs_per_hour=3600 * per_s,
            ),
            Costs(per_million_output_tokens=None),
            MemoryFigures(kv_pool_gib=None, kv_per_request_gib=None),
            StepFigures(denoise_ms=self._component_s["denoiser"] / steps * 1e3),
            *(group(time_s=self._component_s[name]) for name, group in _GROUPS.items()),
            OutputStage(time_s=self._output_s),
            Communication(
                denoise_exposed_ms=exposed_us / steps / 1e3, denoise_hidden_ms=hidden_us / steps / 1e3
            ),
        ]

    @property
    def _output_s(self) -> float:
        return self.request.megapixels * self.runtime.output_ms_per_megapixel / 1e3

    @property
    def engine(self) -> str:
        return self.scenario.engine or "eager"

    @cached_property
    def _precision(self) -> Precision:
        return choose_precision(self.model.quantization, self.scenario.weights, None, serving=False)

    @cached_property
    def _kernels(self) -> Kernels:
        return _kernels_for(
            self.device, self.engine, self.model, self._precision, replace(self.layout, replicas=1)
        )

    @cached_property
    def _phases(self) -> Phases:
        settings = self._precision, self._kernels, self.engine, self.scenario.enable_multistream, self.runtime
        return Phases(self.model, self.request, self.layout, *settings)

    @cached_property
    def _component_s(self) -> dict[str, float]:
        times = dict.fromkeys(COMPONENTS, 0.0)
        for phase in self.passes:
            times[phase.component] += phase.runs * phase.time_us / 1e6
        return times

    @cached_property
    def _weights_bytes(self) -> dict[str, float]:
        return {component: self._phases.weights_bytes(component) for component in COMPONENTS}

    @cached_property
    def _activation_bytes(self) -> dict[str, float]:
        peaks = dict.fromkeys(COMPONENTS, 0.0)
        for phase in self.passes:
            peaks[phase.component] = max(
                peaks[phase.component], float(phase.stages[0].activation_bytes(Step()))
            )
        return peaks

    @cached_property
    def _memory_bytes(self) -> dict[str, float]:
        is_split = self.layout.replicas < self.scenario.num_devices
        return {
            "weights": sum(self._weights_bytes.values()),
            "activations": max(self._activation_bytes.values()),
            "step_cache": self._phases.step_cache_bytes(),
            "runtime": (_RUNTIME_GIB + _COLLECTIVES_GIB * is_split) * GIB,
            "reserved": self.scenario.reserved_memory_gb * GIB,
        }

    @property
    def _resting_parameters(self) -> int:
        """Of a second denoiser: each step runs only one."""
        second = self.model.parts.get("transformer_2")
        return second.total_parameters if second else 0

    @cached_property
    def remedies(self) -> tuple[Remedy, ...]:
        if not self.shortfall_bytes:
            return ()
        changes: dict[str, dict[str, Any]] = {"a batch of 1": {"batch_size": 1}}
        for count in (2, 4, 8):
            if self.scenario.num_devices < count <= self.device.comm_grid.size:
                changes[f"{count} devices sharing the sequence"] = {"num_devices": count, "ulysses": None}
        changes |= {f"{name} weights": {"weights": name} for name in ("fp8", "int4")}
        for text, change in changes.items():
            try:
                if not self.at(**change).shortfall_bytes:
                    return (Remedy(text, change),)
            except InputError:
                continue
        return ()

    def _what_else_to_try(self) -> str:
        if self._memory_bytes["activations"] > self.shortfall_bytes:
            return "Try a smaller size, or a device with more memory."
        return "Every device holds all the weights, so more devices do not help; try a larger one."

    def _warnings(self) -> Iterator[str]:
        if self.device.made_up:
            yield f"{self.device.name} is made up; choose a real device with `tcast devices`"
        elif self.device.vendor != "NVIDIA":
            share = self.runtime.attention_share_elsewhere
            yield f"No pipeline was measured on this vendor; attention is taken to reach {share:.0%} of peak"
        source = self.model.source
        if missing := [name for name in networks(source.config) if name not in source.components]:
            yield f"The pipeline has no config for {', '.join(missing)}, whose time and memory are left out"
        _ = self.e2e_s  # pricing gathers the kernels' notes
        yield from self._kernels.notes
        yield from about_unknown(unknown_operators(phase.stages[0].graph for phase in self.passes))


@lru_cache(maxsize=256)
def _kernels_for(device: DeviceProfile, engine: str, *_: object) -> Kernels:
    """They gather notes on what they price, so only results that run the same kernels share them."""
    return Kernels(device, engine)
