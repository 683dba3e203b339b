"""Warns where a comparison has a device behind one that it matches or beats on paper."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from tensor_cast.cost.dominance import is_no_worse
from tensor_cast.results.result import Result
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.timeline.phases import Phase

TOLERATED_RATIO = 1.02


def order_warnings(results: Sequence[Result]) -> Iterator[str]:
    served = [result for result in results if isinstance(result, ServingResult)]
    for better, lesser in permutations(served, 2):
        layout = better.deployment.replica.layout
        if layout != lesser.deployment.replica.layout:
            continue
        for name in sorted(better.phases.keys() & lesser.phases.keys()):
            if warning := order_warning(better.phases[name], lesser.phases[name], layout.devices_per_replica):
                yield warning
                break


def order_warning(better: Phase, lesser: Phase, ranks: int) -> str | None:
    """Both are priced on the same step, since each device may have come to another batch."""
    if better.device == lesser.device or not is_no_worse(better.device, lesser.device, ranks):
        return None
    ours_us, theirs_us = (
        sum(stage.time_us(lesser.step) for stage in each.stages) for each in (better, lesser)
    )
    if ours_us <= TOLERATED_RATIO * theirs_us:
        return None
    bases = [each.stages[0].pricer.kernels.basis for each in (better, lesser)]
    if all(basis.kind == "measured" for basis in bases) and better.device.vendor == lesser.device.vendor:
        cause = "Timings of the kernels on both show that."
    else:
        cause = "They were not both timed with the same kernels, so do not rely on that order."
    return (
        f"{better.device.name} is no worse than {lesser.device.name} on paper, yet its kernels take "
        f"{ours_us / theirs_us - 1:.0%} longer in a {better.name} step. {cause}"
    )
