"""Holds a device's ranges to those of a calibrated device that it matches or beats on paper.

A calibration narrows the ranges of other devices less than its own. Left at that, a plan would give the
better device more margin, and so need more of it.
"""

import math
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tensor_cast.cost.dominance import is_no_worse
from tensor_cast.errors import InputError
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.uncertainty.accuracy import Accuracy, Measure, Range, differences

Place = Callable[[Scenario], Deployment]


class OutdoneDevice(NamedTuple):
    name: str
    prefill_lead: float
    decode_lead: float
    """The logarithm of how many times as long its step takes."""


class BoundedAccuracy(Accuracy):
    outdone: tuple[OutdoneDevice, ...]

    def _range(self, measure: Measure, traits: Set[str]) -> Range:
        """At its worst, the device loses its lead and is as slow as the other at its worst."""
        errors, side = super()._range(measure, traits), "below" if measure == "throughput" else "above"
        others = {trait for trait in traits if not trait.startswith("device=")}
        for device in self.outdone:
            theirs = super()._range(measure, others | {f"device={device.name}"})
            lead = device.prefill_lead if measure.startswith("ttft") else device.decode_lead
            errors = errors._replace(**{side: min(getattr(errors, side), getattr(theirs, side) + lead)})
        return errors


def with_bounded_ranges(pool: Deployment, scenario: Scenario, place: Place) -> Deployment:
    if not (outdone := tuple(_outdone_devices(pool, scenario, place))):
        return pool
    return replace(pool, accuracy=BoundedAccuracy(**dict(pool.accuracy), outdone=outdone))


def _outdone_devices(pool: Deployment, scenario: Scenario, place: Place) -> Iterator[OutdoneDevice]:
    """Yield the calibrated devices of its family, which shares its kernels, that are no better."""
    measured = {
        trait.removeprefix("device=")
        for errors in pool.accuracy.own
        if "device" in differences(set(errors.when), pool.traits)
        for trait in errors.when
        if trait.startswith("device=")
    }
    if not measured or not pool.generates:
        return
    layout = {degree: getattr(pool.layout, degree) for degree in Degrees.names()}
    for name in sorted(measured):
        with suppress(InputError):  # its profile is not here, or it cannot be had in this layout
            other = place(scenario.replace(device=name, set=None, **layout))
            if is_no_worse(pool.device, other.device, pool.layout.devices_per_replica):
                tokens = min(scenario.input_len, pool.max_num_batched_tokens)
                prefill = other.prefill_ms(tokens) / pool.prefill_ms(tokens)
                decode = other.decode_ms(1, scenario.input_len) / pool.decode_ms(1, scenario.input_len)
                yield OutdoneDevice(name, math.log(max(1, prefill)), math.log(max(1, decode)))
