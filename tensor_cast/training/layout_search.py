"""The fastest ways to lay out a run that fit, among those that have the degrees given."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.passes.layout import divisors
from tensor_cast.spec.training_scenario import TrainingDegrees
from tensor_cast.training import training_memory
from tensor_cast.training.run import Choice, Setup, TrainingLayout, obstacle, stage_obstacle
from tensor_cast.training.step_time import StepTiming

SHOWN = 5
LARGEST_TP, DEEPEST_PIPELINE, LARGEST_CP, MOST_VIRTUAL_STAGES = 8, 64, 64, 8
LEAST_TOKENS_FOR_CP, MOST_TOKENS_IN_A_PASS = 4096, 65_536
"""On one rank. Unless they are given, no larger `cp` and no larger micro-batch is tried."""
WORTH_SHOWING = 1.2
"""A layout that takes more than so many times the best one's step is not followed further."""
WORTH_THE_RISK, WORTH_A_WARNING = 1.25, 1.1
"""A layout that only just fits is chosen if it is so many times faster, or else only mentioned."""
LEAST_SHARE_OF_KERNELS = 0.8
"""Of the time in a layout's kernels, what any other layout still needs."""


class PricedLayout(NamedTuple):
    run: TrainingLayout
    peak: training_memory.Peak
    reserved_bytes: float
    timing: StepTiming

    @property
    def shortfall_bytes(self) -> float:
        """Of the device's memory or, if that is enough, of the host's."""
        return training_memory.shortfall_bytes(
            self.run, self.reserved_bytes
        ) or training_memory.host_shortfall_bytes(self.run)

    @property
    def step_us(self) -> float:
        return sum(self.timing.step)


class LayoutRanking(NamedTuple):
    best: PricedLayout
    """If no layout fits, it is the one that needs least."""
    others: tuple[PricedLayout, ...] = ()
    """The next best, one for each mesh."""
    tighter: PricedLayout | None = None
    """A layout that is faster, and only just fits."""


def search_with_idle_devices(setup: Setup) -> LayoutRanking:
    """Where the mesh is left open, more devices never give a slower step, since some may stay idle."""
    scenario = setup.scenario
    if any(getattr(scenario, name) for name in (*TrainingDegrees.names(), "sharding")):
        return search(setup)
    chosen, refusal = None, None
    for count in _usual_counts(scenario.num_devices):
        if chosen and not _might_beat(chosen.best, count):
            break
        fewer = replace(setup, scenario=scenario.replace(num_devices=count, global_batch=scenario.batch))
        try:
            found = search(setup if count == scenario.num_devices else fewer)
        except InputError as error:  # the batch or the model does not divide among so many
            refusal = refusal or error
            continue
        fits = not found.best.shortfall_bytes
        if not chosen or (fits and (chosen.best.shortfall_bytes or found.best.step_us < chosen.best.step_us)):
            chosen = found
        if not fits and count.bit_count() == 1:  # it divides best, so nothing fits on fewer
            break
    if chosen is None or (refusal and chosen.best.shortfall_bytes and chosen.best.run.setup is not setup):
        raise refusal or AssertionError
    return chosen


def _usual_counts(most: int) -> list[int]:
    """Return `most`, and then the smaller numbers of devices that meshes are usually made of."""
    counts = {factor << power for factor in (1, 3, 5, 7) for power in range(most.bit_length())}
    return sorted({most} | {count for count in counts | set(range(1, 17)) if count < most}, reverse=True)


def _might_beat(found: PricedLayout, devices: int) -> bool:
    step, used = found.timing.step, found.run.setup.scenario.num_devices
    least_us = LEAST_SHARE_OF_KERNELS * (step.forward + step.backward) * used / devices
    is_paced_by_the_host = (
        found.run.choice.micro_batch * found.run.setup.scenario.seq_len < 4096 * found.run.choice.tp
    )
    return (
        bool(found.shortfall_bytes)
        or least_us < found.step_us
        or (is_paced_by_the_host and 4 * devices >= used)
    )


def search(setup: Setup, takes_any: bool = False) -> LayoutRanking:
    for name in TrainingDegrees.names():
        if (getattr(setup.scenario, name) or 1) > 1 and name not in setup.framework.degrees:
            raise InputError(
                f"{setup.choices['framework']} has no `{name}`; choose the `framework` megatron or fsdp"
            )
    state, hopeless = _Search(setup), list[Choice]()
    for stage in _stages(setup, state.reasons):
        if not any(stage.tp >= each.tp and stage.cp >= each.cp and stage.ep >= each.ep for each in hopeless):
            least_us = min((state.climb(line) for line in _lines(setup, stage, state.reasons)), default=0)
            if math.inf > least_us > state.to_beat_us:  # splitting further only adds communication
                hopeless.append(stage)
        if takes_any and state.best:
            break
    if not state.best and not state.smallest:
        raise InputError(state.reasons[0])
    best, *others = sorted(state.best.values(), key=lambda found: found.step_us)[:SHOWN] or state.smallest
    if state.tight and (not state.best or WORTH_THE_RISK * state.tight.step_us < best.step_us):
        return LayoutRanking(state.tight, (best, *others)[: SHOWN - 1] if state.best else ())
    tighter = state.tight and WORTH_A_WARNING * state.tight.step_us < best.step_us
    return LayoutRanking(best, tuple(others), state.tight if tighter else None)


class _Search:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._factors = setup, setup.profile.factors(setup.traits)
        self._gaps = _unavoidable_gaps(setup)
        self.best: dict[tuple[int, ...], PricedLayout] = {}
        self.smallest: list[PricedLayout] = []
        self.tight: PricedLayout | None = None
        self.reasons: list[str] = []
        self.to_beat_us = math.inf

    def climb(self, line: list[Choice]) -> float:
        """Ever larger micro-batches, each with the least recomputation that fits. Returns the least bound."""
        policies = [name for name, gaps in _gaps_by_policy(self._setup, line[0]) if gaps <= self._gaps]
        least_us = math.inf
        if not policies:
            return least_us
        key = line[0].tp, line[0].pp, line[0].cp, line[0].ep
        least_bytes = training_memory.least_bytes(run := TrainingLayout(self._setup, line[0]))
        if training_memory.shortfall_bytes(run, least_bytes) and (
            self.best or any(least_bytes > each.reserved_bytes for each in self.smallest)
        ):
            return math.inf
        for choice in line:
            while policies:
                run = TrainingLayout(self._setup, choice._replace(recompute=policies[0]))
                timing = StepTiming(run, self._factors)
                least_us = min(least_us, timing.least_us)
                if timing.least_us >= min(
                    self.to_beat_us, self.best[key].step_us if key in self.best else math.inf
                ):
                    break
                peak = training_memory.peak(run)
                found = PricedLayout(run, peak, training_memory.reserved_bytes(run, peak), timing)
                if not found.shortfall_bytes and training_memory.has_room(run, found.reserved_bytes):
                    self._keep(key, found)
                    break
                if not found.shortfall_bytes and (not self.tight or timing.least_us < self.tight.step_us):
                    self.tight = min(self.tight or found, found, key=lambda each: each.step_us)
                self.smallest = [min([*self.smallest, found], key=lambda each: each.reserved_bytes)]
                del policies[0]
        return least_us

    def _keep(self, key: tuple[int, ...], found: PricedLayout) -> None:
        self.best[key] = min(self.best.get(key, found), found, key=lambda each: each.step_us)
        times_us = sorted(each.step_us for each in self.best.values())
        self.to_beat_us = min([WORTH_SHOWING * times_us[0], *times_us[SHOWN - 1 : SHOWN]])


def _left_open(setup: Setup, name: str, usual: Any) -> list[Any]:
    given = getattr(setup.scenario, name)
    if name in TrainingDegrees.names() and name not in setup.framework.degrees:
        usual = [1]
    return [given] if given else list(usual)


def _gaps_by_policy(setup: Setup, choice: Choice) -> Iterator[tuple[str, set[str]]]:
    """Yield each way to recompute, with what the framework would then have no setting for."""
    for policy in _left_open(setup, "recompute", setup.framework.recomputes):
        yield (
            policy,
            set(setup.framework.lacks(TrainingLayout(setup, choice._replace(recompute=policy)).traits)),
        )


def _unavoidable_gaps(setup: Setup) -> set[str]:
    """The search offers no layout for which the framework lacks more settings than it must."""
    found = []
    for stage in _stages(setup, []):
        for line in _lines(setup, stage, []):
            for _, gaps in _gaps_by_policy(setup, line[0]):
                if not gaps:
                    return gaps
                found.append(gaps)
    return min(found, key=len, default=set())


def _stages(setup: Setup, reasons: list[str]) -> Iterator[Choice]:
    """The degrees within a pipeline stage, the least split first."""
    scenario = setup.scenario
    degrees = divisors(scenario.num_devices)
    tps = _left_open(setup, "tp", (tp for tp in degrees if tp <= LARGEST_TP))
    most_cp = max(1, min(LARGEST_CP, scenario.seq_len // LEAST_TOKENS_FOR_CP))
    cps = _left_open(setup, "cp", (cp for cp in degrees if cp <= most_cp and cp.bit_count() == 1))
    eps = _left_open(setup, "ep", degrees if setup.model.has_experts else [1])
    for tp, cp in sorted(product(tps, cps), key=math.prod):
        reasons += filter(None, [stage_obstacle(setup, tp, cp, eps[0])])
        allowed = [ep for ep in eps if not stage_obstacle(setup, tp, cp, ep)]
        # Experts are sliced only where there are too few to keep them whole.
        for ep in [ep for ep in allowed if ep % (tp * cp) == 0] or allowed[-1:]:
            yield Choice(tp=tp, cp=cp, ep=ep)


def _lines(setup: Setup, stage: Choice, reasons: list[str]) -> Iterator[list[Choice]]:
    """Choices that differ only in their micro-batch."""
    scenario = setup.scenario
    most = max(1, MOST_TOKENS_IN_A_PASS * stage.cp // (scenario.seq_len * scenario.sequences_per_sample))
    sizes = _left_open(setup, "micro_batch", (size for size in divisors(scenario.batch) if size <= most))
    sizes = [size for size in sizes if size.bit_count() == 1 or len(sizes) <= 4]
    for pp in _left_open(
        setup, "pp", (pp for pp in divisors(scenario.num_devices) if pp <= DEEPEST_PIPELINE)
    ):
        # The embedding and the head take about a layer each, so the stages may be two more than the layers.
        counts = range(2, MOST_VIRTUAL_STAGES + 1) if pp > 1 else ()
        even = [count for count in counts if -setup.layers % (pp * count) <= max(2, setup.layers // 16)]
        shardings = _left_open(setup, "sharding", ["zero1"] if pp > 1 else setup.framework.shardings)
        for count, sharding in product(_left_open(setup, "virtual_stages", [*even[::-1][:3], 1]), shardings):
            line = [
                stage._replace(pp=pp, virtual_stages=count, micro_batch=size, sharding=sharding)
                for size in sizes
            ]
            obstacles = [obstacle(setup, choice) for choice in line]
            reasons += filter(None, obstacles)
            if line := [choice for choice, reason in zip(line, obstacles, strict=True) if not reason]:
                yield line
