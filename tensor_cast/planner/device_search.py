"""Runs the searches of all devices and choices in rounds: single pools, disaggregation, then settings."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import product
from operator import attrgetter
from typing import NamedTuple, TypeAlias, TypeVar

from tensor_cast.device.registry import load_device
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError
from tensor_cast.planner.bounds import DeviceChoice, shapes_of
from tensor_cast.planner.candidates import disaggregated_pools, single_pools
from tensor_cast.planner.objective import Objective
from tensor_cast.planner.pipeline_search import search_pipeline
from tensor_cast.planner.points import Point, Searched, best_of_each_layout, best_score
from tensor_cast.planner.search import REFINED, refine
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import checked_device, served_model

Variants: TypeAlias = list[list[Scenario]]
"""For each combination of the user's choices, a scenario on each device."""

MOST_TRIED = 12
"""So many layouts of one pool are tried on a device. Disaggregated ones get so many between all devices."""
MOST_GAIN_OF_SETTINGS = 0.15
_HARDWARE = attrgetter("device", *Scenario.names("is_plan_choice"))
_T = TypeVar("_T")


class Pairing(NamedTuple):
    """Which prefill pools may be paired with which decode pools."""

    disaggregate: bool
    mix_vendors: bool


class SearchRunner(Runner):
    """A runner that goes on past a device which refuses the question, as for a format that it lacks."""

    def __init__(self, executor: Executor | None, progress: Progress | None) -> None:
        super().__init__(executor, progress)
        self.refusals: list[str] = []

    def attempt(self, task: Callable[[Scenario], _T], variants: Variants) -> list[_T]:
        """Return the task's results on the scenarios that allow it. If none does, raise the first reason."""
        scenarios = [each for variant in variants for each in variant]
        results = self.run([(partial(_or_reason, task, each), each) for each in scenarios])
        reasons = [
            (each.device, result)
            for each, result in zip(scenarios, results, strict=True)
            if isinstance(result, InputError)
        ]
        if len(reasons) == len(results):
            raise reasons[0][1]
        self.refusals = list(dict.fromkeys(f"Not tried on {device}: {why}" for device, why in reasons))
        return [result for result in results if not isinstance(result, InputError)]


def _or_reason(task: Callable[[Scenario], _T], scenario: Scenario) -> _T | InputError:
    try:
        return task(scenario)
    except InputError as error:
        return error


def search_devices(
    variants: Variants, objective: Objective, pairing: Pairing, runner: SearchRunner
) -> Searched:
    if is_pipeline(variants[0][0]):
        by_device = runner.attempt(partial(search_pipeline, objective=objective), variants)
        return Searched([point for points in by_device for point in points])
    # Each device is searched alone, then with each partner, and then has about two layouts refined.
    per_device = (
        1 + len(variants[0]) * pairing.disaggregate + 2 * (not objective.is_fixed_work(variants[0][0]))
    )
    runner.expected = max(runner.expected, per_device * sum(map(len, variants)))
    found = runner.attempt(partial(_search_single_pools, objective=objective), variants)
    searches = [searched for searched, _ in found]
    if pairing.disaggregate and objective.space.num_devices != 1:
        pairs = list(_device_pairs(variants, [hardware for _, hardware in found], pairing.mix_vendors))
        # Pools of one device come first, and give the many mixed ones more to beat.
        for is_mixed in (False, True):
            to_beat = best_score(_points_of(searches))
            searches += runner.run(
                [
                    (partial(_search_disaggregated, pair, objective, to_beat), pair.decode.scenario)
                    for pair in pairs
                    if is_mixed == (pair.prefill is not pair.decode)
                ]
            )
    points = _points_of(searches)
    if not objective.is_fixed_work(variants[0][0]):
        leaders = _worth_refining(points)
        points += runner.run([(partial(refine, point, objective), point.scenario) for point in leaders])
    return Searched(points, all(searched.is_complete for searched in searches))


def _points_of(searches: list[Searched]) -> list[Point]:
    return [point for searched in searches for point in searched.points]


def _search_single_pools(scenario: Scenario, objective: Objective) -> tuple[Searched, DeviceChoice]:
    checked_device(scenario)
    hardware = DeviceChoice(scenario, shapes_of(scenario, objective.goal, objective.space))
    candidates = single_pools(hardware, objective)
    pool = PlacedScenario.of(candidates[0].scenario).deployment
    if pool.engine.limits and (context := pool.model.max_context) and pool.max_model_len > context:
        raise InputError(
            f"requests of {pool.max_model_len:,} tokens are past the model's context of {context:,}, "
            "and the engine would refuse them; shorten them, or give a config with a longer context"
        )
    return objective.search(candidates, MOST_TRIED, 0), hardware


class _DevicePair(NamedTuple):
    prefill: DeviceChoice
    decode: DeviceChoice
    most_tried: int


def _device_pairs(variants: Variants, usable: list[DeviceChoice], mix_vendors: bool) -> Iterator[_DevicePair]:
    hardware = {each.scenario: each for each in usable}
    for variant in variants:
        for prefill, decode in product([each for each in variant if each in hardware], repeat=2):
            if _disaggregates(decode) and (mix_vendors or _vendor(prefill) == _vendor(decode)):
                most_tried = 2 if decode.has_sessions else max(2, MOST_TRIED // len(variant) ** 2)
                yield _DevicePair(hardware[prefill], hardware[decode], most_tried)


def _search_disaggregated(pair: _DevicePair, objective: Objective, to_beat: float) -> Searched:
    candidates = disaggregated_pools(pair.prefill, pair.decode, objective)
    return objective.search(candidates, pair.most_tried, to_beat) if candidates else Searched([])


def _worth_refining(points: list[Point]) -> list[Point]:
    """Return the layouts that other settings could make the best, and the best of each device and choice."""
    leaders = best_of_each_layout(points)
    least = (1 - MOST_GAIN_OF_SETTINGS) * best_score(points)
    firsts = {_HARDWARE(point.scenario): point for point in reversed(leaders)}
    near = [point for point in leaders if point.meets and point.score >= least] or leaders[:REFINED]
    return list({id(point): point for point in [*near, *firsts.values()]}.values())


def _vendor(scenario: Scenario) -> str:
    return load_device(scenario.device, scenario.set).vendor


def _disaggregates(scenario: Scenario) -> bool:
    profile = load_engine_profile(scenario.engine_profile)
    engine = profile.engine(scenario.engine, scenario.engine_version)
    return engine.disaggregates and served_model(scenario).task == "generation"
