import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.device.registry import load_device
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError

LLAMA, QWEN, EXPERTS = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-32B", "Qwen/Qwen3-30B-A3B"
ENGINES = [
    ("vllm", None), ("vllm", "0.6"), ("vllm", "0.10"), ("sglang", None), ("trtllm", None),
    ("trtllm", "0.12"), ("trtllm", "0.20"), ("trtllm", "1.0"), ("eager", None), ("compiled", None),
]  # fmt: skip


@pytest.mark.parametrize(
    "fields",
    [
        {"model": QWEN, "num_devices": 8},
        {"model": QWEN, "num_devices": 8, "pp": 4, "engine": "sglang"},
        {"model": EXPERTS, "num_devices": 4, "attention_dp": 4, "engine": "trtllm"},
        {"model": LLAMA, "engine": "eager"},
    ],
)
def test_step_time_never_falls_as_batch_or_context_grows(fields):
    served = tc.deploy(device="H100", **fields)
    sizes = np.unique(np.random.default_rng(0).integers(1, 2000, 300))[:, None]
    contexts = np.array([0, 1, 100, 1000, 4000, 30000])
    for times in (served.decode_ms(sizes, contexts), served.prefill_ms(sizes, contexts)):
        assert (np.diff(times, axis=0) >= -1e-9).all()
        assert (np.diff(times, axis=1) >= -1e-9).all()


@pytest.mark.parametrize("device", ["A100", "H200", "B200", "L40S", "MI300X"])
@pytest.mark.parametrize(("engine", "version"), ENGINES)
def test_no_engine_beats_the_roofline(device, engine, version):
    if (engine, device) == ("trtllm", "MI300X"):
        pytest.skip("it does not run there")
    served = tc.deploy(LLAMA, device=device, engine=engine, engine_version=version)
    profile = load_device(device)
    # 8.03e9 parameters, less the embedding's 0.525e9; 128 KiB of cache a token; the head runs once.
    for batch, context in [(1, 1), (64, 100_000)]:
        traffic = 2 * 7.505e9 + batch * context * 131072
        assert served.decode_ms(batch, context) > traffic / profile.memory.bandwidth_gb_s / 1e6
    assert served.prefill_ms(8192) > 2 * 6.98e9 * 8192 / profile.compute.matrix_tflops.bf16 / 1e9


def test_arrays_scalars_and_mixed_steps_agree():
    served = tc.deploy(QWEN, device="A100", num_devices=8)
    batches = [1, 3, 9, 257, 600]
    assert served.decode_ms(np.array(batches), 900) == pytest.approx(
        [served.decode_ms(n, 900) for n in batches]
    )
    assert served.step_ms([1] * 9, [900] * 9) == pytest.approx(served.decode_ms(9, 900))
    assert served.step_ms([2048], [64]) == pytest.approx(served.prefill_ms(2048, 64))
    apart = served.prefill_ms(2048) + served.decode_ms(2, 900)
    assert served.prefill_ms(2048) < served.step_ms([2048, 1, 1], [0, 900, 900]) < apart


def test_a_deployment_is_immutable_picklable_and_thread_safe():
    served = tc.deploy(QWEN, device="A100", num_devices=8)
    with pytest.raises(AttributeError):
        served.max_num_seqs = 1
    copy = pickle.loads(pickle.dumps(served))
    with ThreadPoolExecutor(8) as threads:
        times = list(threads.map(lambda n: copy.decode_ms(n, 77), range(1, 300)))
    assert times == [served.decode_ms(n, 77) for n in range(1, 300)]


@pytest.mark.parametrize("shape", [(0, 1), (1, -1), (float("nan"), 1), (1, [1, float("inf")]), ("many", 1)])
def test_a_senseless_step_is_refused(shape):
    with pytest.raises(InputError, match="and at most 1,000,000,000"):
        tc.deploy(LLAMA, device="H100").decode_ms(*shape)


def test_host_times_add_to_a_step(engine_profile):
    bare = tc.deploy(LLAMA, device="H100", engine_profile=engine_profile())
    slow = tc.deploy(LLAMA, device="H100", engine_profile=engine_profile(step_us=1000, sequence_us=10))
    assert slow.decode_ms(50, 100) - bare.decode_ms(50, 100) == pytest.approx(1.5)


def test_only_ungraphed_steps_wait_for_launches(engine_profile):
    served = tc.deploy(LLAMA, device="H100", engine_profile=engine_profile(launch_us=1000))
    assert served.prefill_ms(513) == pytest.approx(served.replica.stages[0].kernel_count)
    assert served.prefill_ms(512) < 30


def test_host_dispatch_dominates_a_short_prompt_on_a_fast_device():
    # InferenceX measured 48.9 ms; kernels alone take about 16.
    fields = {"device": "B200", "engine": "trtllm", "num_devices": 2, "tp": 2, "concurrency": 4}
    fields |= {"tuning": "vendor"}
    result = tc.simulate("openai/gpt-oss-120b", **fields, output_len=1024, length_range_ratio=0.8)
    assert result.to_record()["latency/ttft_ms"] == pytest.approx(48.9, rel=0.3)


def test_a_pipeline_runs_at_the_pace_of_its_slowest_stage():
    whole, staged = (tc.deploy(QWEN, device="H20", num_devices=n, tp=1, pp=n) for n in (1, 8))
    assert 5.5 < 8 * whole.decode_ms(16, 1000) / staged.decode_ms(8 * 16, 1000) < 7.6


@pytest.mark.parametrize(
    ("fields", "layout"),
    [
        ({"model": QWEN, "num_devices": 8}, "tp=8"),
        ({"model": QWEN, "num_devices": 8, "concurrency": 5000}, "tp=8"),
        ({"model": QWEN, "num_devices": 32}, "tp=8 replicas=4"),
        ({"model": QWEN, "num_devices": 6}, "tp=2 replicas=3"),
        ({"model": QWEN, "num_devices": 4, "tp": 1, "weights": "fp32"}, "tp=1 pp=2 replicas=2"),
        ({"model": "Qwen/Qwen3-235B-A22B-FP8", "num_devices": 8}, "tp=8 ep=8"),  # 1,536 / 8 cuts a block
        ({"model": "Qwen/Qwen3-0.6B", "num_devices": 8}, "tp=1 replicas=8"),
    ],
)
def test_the_layout_is_the_one_that_people_launch(fields, layout):
    assert str(tc.deploy(device="A100", **fields).layout) == layout


@pytest.mark.parametrize(
    ("version", "oldest_alike"),
    [(None, "0.36"), ("0.6.3", "0"), ("v0.10.1.1", "0.8"), ("vllm-0.19.0-rocm7", "0.16"), ("2", "0.36")],
)
def test_a_version_picks_its_entry(version, oldest_alike):
    assert load_engine_profile().engine("vllm", version).version == oldest_alike


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("engines: {}", "schema_version 1"),
        (
            "{schema_version: 1, engines: {vllm: {'0.14': {timing: {step_ms: 1}}}}}",
            "vllm/0.14/timing/step_ms",
        ),
        (
            "{schema_version: 1, engines: {vllm: {'0.14': {timing: {step_us: -1}}}}}",
            "greater than or equal to 0",
        ),
        ("{schema_version: 1, engines: {vlm: {'0': {}}}}", "vlm is not one of"),
    ],
)
def test_a_bad_engine_profile_is_refused_by_file_and_key(tmp_path, text, complaint):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml.*{complaint}"):
        tc.deploy(LLAMA, engine_profile=tmp_path / "mine.yaml")
