"""A device that is no worse on paper is not slower, or a comparison of the two says why it is."""

from contextlib import suppress
from functools import cache
from itertools import permutations

import pytest

import tensor_cast as tc
from tensor_cast.batch import Sequences, Step
from tensor_cast.cost import Kernels
from tensor_cast.cost.dominance import is_no_worse
from tensor_cast.device.registry import all_devices, load_device
from tensor_cast.errors import InputError
from tensor_cast.planner.device_order import order_warning
from tensor_cast.timeline.phases import Phase

LLAMA_70B, DEEPSEEK = "meta-llama/Llama-3.3-70B-Instruct", "deepseek-ai/DeepSeek-V3"
DEPLOYMENTS = [
    ("meta-llama/Llama-3.1-8B-Instruct", 1),
    ("Qwen/Qwen3-30B-A3B", 1),
    (LLAMA_70B, 2),
    (LLAMA_70B, 8),
    (DEEPSEEK, 8),
]
STEPS = {
    "small decode": Step(decode=(Sequences(1, 1, 1024),)),
    "large decode": Step(decode=(Sequences(128, 1, 2048),)),
    "prefill": Step(prefill=(Sequences(2, 4096, 0),)),
}
# H20's kernels were timed apart from those of the other Hopper parts, with other libraries.
TIMED_APART = ("H20", "H20_141GB")


@cache
def ordered_pairs(ranks):
    devices = [each for each in all_devices().values() if not each.made_up and each.comm_grid.size >= ranks]
    return [
        (better, lesser) for better, lesser in permutations(devices, 2) if is_no_worse(better, lesser, ranks)
    ]


@pytest.fixture(scope="module")
def ratios(replica):
    """Yields each ordered pair's phases of each step, and the time of the better device over the lesser's."""

    @cache
    def phases(model, device, engine, tp):
        stages = replica(model, device, engine, tp=tp).stages
        return [Phase(name, stages, step, stages[0].time_us(step)) for name, step in STEPS.items()]

    def each(model, engine, tp):
        for pair in ordered_pairs(tp):
            for better, lesser in zip(
                *(phases(model, device.name, engine, tp) for device in pair), strict=True
            ):
                yield better, lesser, better.time_us / lesser.time_us

    return each


def has_the_only_consumer_kernels(lesser, better):
    """The smaller cards take the fits of RTX 4090, which was timed apart. A comparison tells the reversal."""
    return "RTX_4090" in lesser.device.lineage[1:] and "RTX_4090" not in better.device.lineage


def named(better, lesser):
    return f"{better.device.name} against {lesser.device.name} in a {better.name} step"


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
@pytest.mark.parametrize(("model", "tp"), DEPLOYMENTS)
def test_the_order_holds_within_an_architecture(ratios, model, tp, engine):
    for better, lesser, ratio in ratios(model, engine, tp):
        if has_the_only_consumer_kernels(lesser, better):
            continue
        if better.device.architecture and better.device.architecture == lesser.device.architecture:
            assert ratio <= (1.05 if lesser.device.name in TIMED_APART else 1.01), named(better, lesser)


@pytest.mark.parametrize(("model", "tp"), DEPLOYMENTS)
def test_the_order_holds_within_a_vendor_under_vllm(ratios, model, tp):
    for better, lesser, ratio in ratios(model, "vllm", tp):
        if has_the_only_consumer_kernels(lesser, better):
            continue
        is_estimated_apart = bool(better.device.efficiency) != bool(lesser.device.efficiency)
        if better.device.vendor == lesser.device.vendor and not is_estimated_apart:
            assert ratio <= (1.05 if lesser.device.name in TIMED_APART else 1.02), named(better, lesser)


@pytest.mark.parametrize(("model", "tp"), DEPLOYMENTS[1::3])
def test_whole_steps_keep_the_order_within_an_architecture_and_every_other_reversal_is_told(model, tp):
    """These hold the engine's fitted terms too."""

    @cache
    def deployed(name):
        with suppress(InputError):  # it does not fit, or the engine does not run there
            return tc.deploy(model, device=name, engine="vllm", num_devices=tp, tp=tp, max_model_len=8192)

    pools = [[deployed(device.name) for device in pair] for pair in ordered_pairs(tp)]
    compared = [(*pair, step) for pair in pools if all(pair) for step in STEPS.values()]
    assert len(compared) > 30
    for better, lesser, step in compared:
        ratio = sum(better.steps.stage_us(step)) / sum(lesser.steps.stage_us(step))
        if better.device.architecture and better.device.architecture == lesser.device.architecture:
            assert ratio <= (1.05 if lesser.device.name in TIMED_APART else 1.01), (better, lesser)
        assert bool(order_warning(better, lesser, step)) == (ratio > 1.02), (better, lesser)


@pytest.mark.parametrize(
    "names", [("MI355X", "MI325X"), ("MI325X", "MI300X"), ("GB200", "B200"), ("H200", "H100")]
)
def test_a_successor_is_no_worse_on_paper(names):
    better, lesser = map(load_device, names)
    assert is_no_worse(better, lesser, 8)
    assert not is_no_worse(lesser, better, 8)


def test_slower_links_count_only_where_they_are_used():
    h100 = load_device("H100")
    slow_links = load_device("H100", {"comm_grid/node/bandwidth_gb_s": 200})
    assert is_no_worse(slow_links, h100, 1)
    assert not is_no_worse(slow_links, h100, 2)


@pytest.mark.parametrize(
    ("model", "engine", "tp", "devices", "told"),
    [
        (DEEPSEEK, "sglang", 8, ("B200", "H200"), "Timings of the kernels on both show that"),
        ("Qwen/Qwen3-30B-A3B", "vllm", 1, ("MI300X", "H100"), "do not rely on that order"),
    ],
)
def test_a_comparison_says_what_a_reversal_rests_on(tcast, model, engine, tp, devices, told):
    streams = tcast(
        "simulate", model, "--engine", engine, "--num-devices", tp, "--tp", tp, "--device", *devices
    )
    text = " ".join((streams.out + streams.err).split())
    assert f"{devices[0]} is no worse than {devices[1]} on paper" in text
    assert told in text


@pytest.mark.parametrize(
    "question",
    [
        ("sweep", "--model", DEEPSEEK, "--vary", "device=H200,B200"),
        ("plan", DEEPSEEK, "--device", "H200", "B200", "--concurrency", 1, "--no-disaggregate", "--ep", 1),
    ],
)
def test_a_sweep_and_a_plan_tell_a_reversal_too(tcast, question):
    streams = tcast(*question, "--engine", "sglang", "--num-devices", 8, "--tp", 8)
    assert "B200 is no worse than H200 on paper" in " ".join((streams.out + streams.err).split())


def test_a_family_names_the_devices_that_were_timed():
    bases = {name: Kernels(load_device(name), "vllm").basis[:2] for name in ("GB200", "GB300", "VR200")}
    detail = "kernels measured on B200 and GB200"
    assert bases == {
        "GB200": ("measured", detail),
        "GB300": ("relative", detail),
        "VR200": ("datasheet", detail),
    }
