"""Cuts a trace into steps, each with its batch and its kernels."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.batch import Sequences, Step
from tensor_cast.calibration.profiling.annotations import FAMILIES, annotated, is_of_sglang
from tensor_cast.calibration.profiling.trace_events import Annotation, KernelEvents, ProfilerTrace
from tensor_cast.device import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.spec.parallel import Degrees

NOTABLE_SHARE = 0.01


class TracedStep(NamedTuple):
    name: str
    batch: Step | None
    has_contexts: bool
    kernels: KernelEvents
    waited_us: float = 0
    """From its last kernel to the next step's first, unless the server may have had nothing to do."""

    @property
    def start_us(self) -> float:
        return float(self.kernels.start_us[0])

    @property
    def end_us(self) -> float:
        return float((self.kernels.start_us + self.kernels.duration_us).max())

    @property
    def span_us(self) -> float:
        return self.end_us - self.start_us + self.waited_us

    @property
    def idle_before_us(self) -> Any:
        """For each kernel, the time so far in which none ran on any stream."""
        starts_us = self.kernels.start_us - self.start_us
        ends_us = np.maximum.accumulate(starts_us + self.kernels.duration_us)
        return np.cumsum(np.maximum(0, starts_us - np.append(0, ends_us[:-1])))

    @property
    def idle_us(self) -> float:
        return float(self.idle_before_us[-1]) + self.waited_us


def steps_of(trace: ProfilerTrace, notes: list[str]) -> list[TracedStep]:
    """A kernel belongs to the last step that began before its launch. A trace without names is one step."""
    marks = _marks(trace)
    if not marks:
        return [TracedStep("", None, False, trace.kernels)]
    owners = np.searchsorted([mark.start_us for mark in marks], trace.kernels.launched_us, side="right") - 1
    order = np.argsort(owners, kind="stable")
    edges = np.searchsorted(owners, np.arange(len(marks) + 1), sorter=order)
    steps = []
    for mark, first, last in zip(marks, edges, edges[1:], strict=False):
        batch, has_contexts = annotated(mark.name)
        if last > first and (batch is None or batch.tokens):
            steps.append(TracedStep(mark.name, batch, has_contexts, trace.kernels.at(order[first:last])))
    if not steps:
        raise InputError(f"{trace.path} has no step that ran a kernel; record it while requests are running")
    outside = 1 - sum(step.kernels.duration_us.sum() for step in steps) / trace.kernels.duration_us.sum()
    if outside > NOTABLE_SHARE:
        notes.append(f"{outside:.0%} of the kernels' time lies outside the marked steps, and is left out.")
    return [*_with_waits(steps), steps[-1]]


def implied_fields(trace: ProfilerTrace, given: Mapping[str, Any]) -> Record:
    """Return what the trace shows of the deployment, for the fields that are not given."""
    fields: Record = {}
    if any(is_of_sglang(mark.name) for mark in trace.annotations):
        fields["engine"] = "sglang"
    elif trace.is_of_cpu and not any(mark.name.startswith("execute_") for mark in trace.annotations):
        fields["engine"] = "eager"
    if trace.world_size > 1 and "num_devices" not in given:
        fields["num_devices"] = trace.world_size
    if (
        trace.world_size == given.get("num_devices", trace.world_size) > 1
        and not given.keys() & Degrees.names()
    ):
        fields["tp"] = trace.world_size
    products = [product for work in trace.works if (product := work.operator.product) and product.batch == 1]
    # An engine's graphs hide most of its products, and those that are left may be wider than the rest.
    is_plain = not any(mark.name.startswith(("execute_", "step[")) for mark in trace.annotations)
    if is_plain and products and all(product.dtype == "fp32" for product in products):
        fields["weights"] = "fp32"
    return {name: value for name, value in fields.items() if name not in given}


def doubts_of_device(trace: ProfilerTrace, device: DeviceProfile) -> Iterator[str]:
    if trace.is_of_cpu and device.architecture != "cpu":
        yield (
            f"The trace has only a CPU's operators, and is held against {device.name}. For a GPU, "
            "record with ProfilerActivity.CUDA; for a CPU, `tcast bench` writes a profile."
        )
    elif not trace.is_of_cpu and trace.device_name and not _is_named(device, trace.device_name):
        yield f"The trace was recorded on {trace.device_name:.60}, and is held against {device.name}."


def with_context(batch: Step, context_len: int) -> Step:
    """The decodes take it or, in a step that has none, the prompts."""

    def cached(groups: tuple[Sequences, ...]) -> tuple[Sequences, ...]:
        return tuple(group._replace(context_len=context_len) for group in groups)

    return batch._replace(decode=cached(batch.decode)) if batch.decode else Step(cached(batch.prefill))


def _is_named(device: DeviceProfile, reported: str) -> bool:
    """It goes by the model's number, as in H100 or 4090."""
    numbers = [re.findall(r"[A-Z]*\d+[A-Z]*", name.upper())[:1] for name in device.lineage]
    words = re.findall(r"[A-Z\d]+", reported.upper())
    return not any(numbers) or any(number[0] in words for number in numbers if number)


def _marks(trace: ProfilerTrace) -> list[Annotation]:
    found = ([mark for mark in trace.annotations if family.match(mark.name)] for family in FAMILIES)
    return next(filter(None, found), [])


def _with_waits(steps: list[TracedStep]) -> Iterator[TracedStep]:
    """Yield all but the last. Before a step of prompts alone, a server may have waited for requests."""
    for step, following in pairwise(steps):
        had_work = following.batch is None or following.batch.decode
        yield step._replace(waited_us=max(0.0, following.start_us - step.end_us) if had_work else 0)
