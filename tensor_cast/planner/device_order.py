"""Warns where an answer has a device behind one that it matches or beats on paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations

from tensor_cast.batch import Sequences, Step
from tensor_cast.cost.dominance import is_no_worse
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.setup_figures import EngineSettings, Layout
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import usual_lengths
from tensor_cast.serving.deployment.placement import place
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import checked_device

TOLERATED_RATIO = 1.02


def order_warnings(comparisons: Iterable[Iterable[Record]], trust_remote_code: bool = False) -> list[str]:
    """Return at most one for each pair of devices.

    The records of a comparison answer one question, and the first of each device counts.
    """
    warnings: dict[tuple[str, str], str | None] = {}
    for better, lesser in _first_leads(comparisons):
        with suppress(InputError):  # the better device cannot be had in that layout, or under that engine
            pair = better["device"], lesser["device"]
            warnings[pair] = warnings.get(pair) or _warning(better, lesser, trust_remote_code)
    return list(filter(None, warnings.values()))


def order_warning(better: Deployment, lesser: Deployment, step: Step) -> str | None:
    """Compare one step of two deployments that differ in their device, of which the first is no worse."""
    ratio = better.steps.time_us(step) / lesser.steps.time_us(step)
    if ratio <= TOLERATED_RATIO:
        return None
    ours_us, theirs_us = (sum(each.replica.scaled({}).stage_us(step)) for each in (better, lesser))
    are_timed = all(each.replica.basis.kind == "measured" for each in (better, lesser))
    if ours_us <= theirs_us:
        cause = "That comes from the engine's fit to different runs on each, so do not rely on that order."
    elif are_timed and better.device.vendor == lesser.device.vendor:
        cause = "Timings of the kernels on both show that."
    else:
        cause = "They were not both timed with the same kernels, so do not rely on that order."
    return (
        f"{better.device.name} is no worse than {lesser.device.name} on paper, yet it takes {ratio - 1:.0%} "
        f"longer for the same {'prefill' if step.prefill else 'decode'} step. {cause}"
    )


def _first_leads(comparisons: Iterable[Iterable[Record]]) -> Iterator[tuple[Record, Record]]:
    """Yield pairs whose second is ahead in some figure, once for each two devices, model and engine."""
    seen = defaultdict[tuple[str, str], set[tuple[str, str]]](set)
    for records in comparisons:
        by_device: dict[str, Record] = {}
        for record in records:
            if record["status"] == "ok" and record.get(Latency.ttft_ms) and not record["prefill_devices"]:
                by_device.setdefault(record["device"], record)
        for pair in permutations(by_device, 2):
            behind, ahead = map(by_device.__getitem__, pair)
            done = seen[ahead["model"], ahead[EngineSettings.name]]
            if pair not in done and any(
                ours > TOLERATED_RATIO * theirs
                for ours, theirs in zip(_times(behind), _times(ahead), strict=True)
            ):
                done.add(pair)
                yield behind, ahead


def _times(record: Record) -> tuple[float, ...]:
    device_s = record["num_devices"] / record[Throughput.requests_per_s]
    return record[Latency.ttft_ms], record[Latency.tpot_ms] or 0, device_s


def _warning(better: Record, lesser: Record, trust_remote_code: bool) -> str | None:
    """Both get the lesser's layout and batch, since each device may have come to others."""
    layout = {name: lesser[Layout.key(name)] for name in Degrees.names()}
    theirs = Scenario.from_record(lesser | layout, trust_remote_code=trust_remote_code)
    ours = theirs.replace(device=better["device"])
    ranks = theirs.num_devices // lesser[Layout.replicas]
    if not is_no_worse(checked_device(ours), checked_device(theirs), ranks):
        return None
    pools = place(ours), place(theirs)
    input_len, output_len = usual_lengths(theirs, pools[1])
    running = lesser[Throughput.requests_per_s] * lesser[Latency.e2e_s] / pools[1].ranks
    batch = min(max(1, round(running)), pools[1].max_num_seqs)
    decodes = Sequences(batch, 1 + pools[1].steps.speculative_tokens, input_len + output_len // 2)
    prompt = Sequences(1, min(input_len, pools[1].max_num_batched_tokens), 0)
    steps = Step(decode=(decodes,)), Step(prefill=(prompt,))
    return next(filter(None, (order_warning(*pools, step) for step in steps)), None)
