"""`profile`, on traces written by hand, on published ones, and on one that torch records here."""

import gzip
import json
import subprocess
import sys
import tracemalloc

import pytest

import tensor_cast as tc
from tensor_cast.calibration.profiling.annotations import annotated
from tensor_cast.calibration.profiling.kernel_kinds import Operator, kind_of
from tensor_cast.calibration.profiling.trace_events import read_trace

ON = {"model": "Qwen/Qwen3-8B", "device": "H100"}
FLAGS = ["--model", ON["model"], "--device", "H100"]
DECODE = "execute_8_context_0(sq0sk0sqsq0sqsk0)_generation_8(sq8sk8008sqsq8sqsk8008)"
UP = {"Input Dims": [[8, 4096], [4096, 24576]], "Input type": ["c10::BFloat16"] * 2}


def event(category, name, start_us, duration_us, **arguments):
    times = {"ts": start_us, "dur": duration_us}
    return {"ph": "X", "cat": category, "name": name, "pid": 0, "tid": 0, "args": arguments} | times


def step(at_us, name=DECODE):
    """Its kernels run after its annotation has ended, as they do when the host runs ahead."""
    kernels = [
        ("nvjet_tst_128x8", 1000, 5000),
        ("flash_fwd_splitkv_kernel", 6000, 900),
        ("triton_poi_fused_moe_forward_0", 7000, 400),
        ("a_kernel_of_ones_own", 7300, 200),  # on another stream, and half of it hidden
    ]
    events = [event("user_annotation", name, at_us, 100)] if name else []
    events.append(event("cpu_op", "aten::mm", at_us + 1, 5, **UP, **{"External id": at_us + 1}))
    for number, (kernel, start_us, duration_us) in enumerate(kernels, at_us + 1):
        events.append(event("cuda_runtime", "cudaLaunchKernel", number, 1, correlation=number))
        links = {"correlation": number, "External id": number}
        events.append(event("kernel", kernel, at_us + start_us, duration_us, **links))
    return events


@pytest.fixture
def write(tmp_path):
    def write(events, **header):
        path = tmp_path / "trace.json"
        path.write_text(json.dumps(header | {"traceEvents": events}))
        return path

    return write


def by_kind(records, key="measured_ms"):
    return {record["kind"]: record[key] for record in records}


def test_each_kind_has_its_mean_time_and_idle_is_when_no_stream_runs(write):
    records = tc.profile(write(step(0) + step(7000)), **ON)
    # 100 µs within each step, and 500 between the two.
    expected = {"linear": 5, "attention": 0.9, "elementwise": 0.4, "unknown": 0.2, "idle": 0.1 + 0.5 / 2}
    assert by_kind(records) == pytest.approx(expected)
    assert {(record["phase"], record["steps"]) for record in records} == {("decode", 2)}


def test_the_prediction_is_that_of_the_step_and_the_roofline_that_of_the_datasheet(write):
    records = tc.profile(write(step(0)), **ON)
    alone = tc.step(**ON, batch_size=8, context_len=1000)
    assert sum(by_kind(records, "predicted_ms").values()) == pytest.approx(alone.time_ms, rel=1e-4)
    kv_bytes = 8 * 1001 * 36 * 2 * 8 * 128 * 2
    assert by_kind(records, "roofline_ms")["attention"] == pytest.approx(kv_bytes / 3350e6, rel=0.01)
    [call] = records.calls()
    assert (call["shape"], call["measured_us"]) == ("8×4096 @ 4096×24576 bf16", 5000)
    assert call["roofline_us"] == pytest.approx(2 * 4096 * 24576 / 3350e3, rel=0.01)


def test_a_projection_scales_each_kind_as_the_model_does_and_leaves_the_host(write):
    path = write(step(0))
    here, there = tc.profile(path, **ON, on=["H200", "H100"]), tc.profile(path, **ON | {"device": "H200"})
    assert by_kind(here, "projected_ms/H100") == pytest.approx(by_kind(here))
    projected = by_kind(here, "projected_ms/H200")
    ratio = by_kind(there, "predicted_ms")["linear"] / by_kind(here, "predicted_ms")["linear"]
    assert 3350 / 4800 < ratio < 0.9
    assert (projected["linear"], projected["idle"]) == pytest.approx((5 * ratio, 0.1))


@pytest.mark.parametrize(
    ("name", "prefill", "decode"),
    [
        ("execute_context_2(600)_generation_5(10)", [(2, 300, 0)], [(5, 2, 0)]),
        ("execute_context_3(1020_1000200)_generation_0(0)", [(1, 1000, 0), (2, 10, 0)], []),
        # A chunk of 1,000 after 500 cached tokens, beside two prompts of 10.
        (
            "execute_1021_context_3(sq1020sk1520sqsq1000200sqsk1500200)_generation_1(sq1sk70sqsq1sqsk70)",
            [(1, 1000, 500), (2, 10, 0)],
            [(1, 1, 69)],
        ),
        ("step[DECODE bs=32]", [], [(32, 1, 0)]),
        ("step[EXTEND bs=15 toks=15360]", [(15, 1024, 0)], []),
    ],
)
def test_annotations_give_their_batches(name, prefill, decode):
    batch = annotated(name).batch
    assert (list(batch.prefill), list(batch.decode)) == (prefill, decode)


def test_what_the_annotations_leave_out_is_asked_for(write):
    whole = by_kind(tc.profile(write(step(0)), **ON), "predicted_ms")
    for name, missing in (("execute_context_0(0)_generation_8(8)", {}), ("", {"batch_size": 8})):
        path = write(step(0, name))
        with pytest.raises(tc.InputError, match="context_len"):
            tc.profile(path, **ON)
        assert by_kind(tc.profile(path, **ON, **missing, context_len=1000), "predicted_ms") == whole


def test_a_batched_product_is_told_by_its_shapes():
    def kind(*dims):
        return kind_of("sm90_xmma_gemm", Operator("aten::bmm", dims, ("float",) * 2), experts=8)

    assert (kind((8, 5, 64), (8, 64, 32)), kind((12, 5, 64), (12, 64, 5))) == ("experts", "attention")
    assert kind_of("sm90_xmma_gemm", Operator("aten::bmm")) == "linear"


def test_a_trace_of_another_device_or_model_says_so(write):
    path = write(step(0), deviceProperties=[{"name": "NVIDIA H100 80GB HBM3"}])
    assert not tc.profile(path, **ON).warnings
    warnings = tc.profile(path, model="Qwen/Qwen3-32B", device="A100")[0]["message"]
    assert all(words in warnings for words in ("recorded on NVIDIA H100", "shapes", "beat their roofline"))


def test_several_passes_in_one_step_are_told_by_their_number_of_products(write):
    def warnings(kernels):
        events = [event("kernel", "gemm", 100 * number, 90) for number in range(kernels)]
        return " ".join(tc.profile(write(events), **ON, batch_size=8).warnings)

    # 36 layers of four products, and the head. Each layer's may take a second kernel.
    assert "290 linear kernels where this model has 145" in warnings(2 * 145)
    assert not warnings(2 * 144 + 1)


def test_calibrate_says_that_a_trace_is_of_another_device_or_was_hardly_fitted(write, tcast):
    assert "Warning" not in tcast("calibrate", write(step(0)), *FLAGS).err
    slow = [*step(0), event("kernel", "gemm", 8000, 20_000)]
    said = tcast("calibrate", write(slow, deviceProperties=[{"name": "NVIDIA A100"}]), *FLAGS).err
    assert "recorded on NVIDIA A100" in said
    assert "still misses step_ms" in said


@pytest.mark.parametrize(
    "saved",
    [gzip.compress, lambda text: b"\xef\xbb\xbf" + text, lambda text: text.replace(b"own", b"\xe9")],
)
def test_a_trace_reads_the_same_however_it_is_saved(write, saved):
    path = write(step(0))
    plain = tc.profile(path, **ON)
    path.write_bytes(saved(path.read_bytes()))
    assert tc.profile(path, **ON) == plain


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-200], "cut short"),
        (lambda text: gzip.compress(text)[:-30], "cut short"),
        (lambda text: b"", "cut short"),
        (lambda text: b"arrival_s,input_len\n0,5", "not valid JSON"),
        (lambda text: b'{"model_type": "llama"}', "no traceEvents"),
        (lambda text: b'{"traceEvents": [{"ph": "X", "name": "Paint", "cat": "blink"}]}', "no kernels"),
        (lambda text: b"[1, 2]", "not the profiler's"),
        (lambda text: text.replace(b'"dur": 900', b'"dur": null'), "not the profiler's"),
        (lambda text: text.replace(b'"kernel"', b'"other"'), "ProfilerActivity.CUDA"),
    ],
)
def test_a_truncated_or_foreign_file_gets_one_clear_error(write, tcast, spoil, cause):
    path = write(step(0))
    path.write_bytes(spoil(path.read_bytes()))
    assert cause in tcast("profile", path, *FLAGS, status=2).err


def test_reading_takes_far_less_memory_than_the_file(write):
    stack = event("python_function", "model.py(1): forward" * 20, 0, 1)
    path = write([each for number in range(1000) for each in (*step(10_000 * number), *[stack] * 10)])
    tracemalloc.start()
    trace = read_trace(str(path))
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(trace.kernels.work) == 4000
    assert peak_bytes < path.stat().st_size / 4


def test_the_command_draws_both_timelines_and_imports_no_torch(write, tmp_path):
    tc.step(**ON)
    words = ["profile", str(write(step(0))), *FLAGS, "--output", str(page := tmp_path / "page.html")]
    code = f"import sys, tensor_cast.cli.main as cli; sys.exit(cli.main({words}) or 'torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
    text = page.read_text("utf-8")
    assert '"categoryarray":["predicted","measured"]' in text
    assert "Furthest from what the hardware allows are the attention kernels" in text


def test_a_trace_calibrates_as_the_table_of_its_steps_does(write, tmp_path):
    path, table, fitted = write(step(0) + step(7000)), tmp_path / "steps.csv", tmp_path / "fitted.yaml"
    table.write_text("timing,decode_requests,decode_kv_tokens,step_ms\nkernels,8,8000,6.5")
    assert tc.calibrate(path, **ON, output=fitted).profile == tc.calibrate(table, **ON).profile
    [before], [after] = tc.validate(path, **ON), tc.validate(path, **ON, engine_profile=str(fitted))
    assert abs(after["error_pct/step_ms"]) < abs(before["error_pct/step_ms"])


@pytest.mark.parametrize(
    ("name", "model", "device", "kernels_ms", "largest"),
    [
        ("vllm_gpt-oss-120b_b200_tp8_prefill", "openai/gpt-oss-120b", "B200", 10.9, "experts"),
        ("sglang_qwen3-8b_mi300x_prefill", "Qwen/Qwen3-8B", "MI300X", 492.8, "linear"),
        ("sglang_qwen3-8b_mi300x_decode", "Qwen/Qwen3-8B", "MI300X", 9.8, "linear"),
        ("vllm_gpt-oss-20b_mi300x_decode", "openai/gpt-oss-20b", "MI300X", 10.7, "experts"),
        ("vllm_gpt-oss-20b_mi300x_mixed", "openai/gpt-oss-20b", "MI300X", 156.0, "experts"),
    ],
)
def test_published_traces_are_placed(reference_data, name, model, device, kernels_ms, largest):
    records = tc.profile(reference_data / f"profiles/{name}.json.gz", model=model, device=device)
    times_ms = {kind: each for kind, each in by_kind(records).items() if kind not in ("idle", "copy")}
    assert sum(times_ms.values()) == pytest.approx(kernels_ms, abs=0.06)
    assert times_ms["unknown"] < 0.05 * kernels_ms
    assert max(times_ms, key=times_ms.get) == largest
    assert records[0]["phase"] == name.rpartition("_")[2]


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
def test_a_trace_of_this_cpu_is_placed(write_model, tmp_path, attention):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    folder, path = write_model(), tmp_path / "cpu.json"
    config = AutoConfig.from_pretrained(folder)
    model = AutoModelForCausalLM.from_config(config, dtype=torch.float32, attn_implementation=attention)
    with torch.no_grad(), torch.profiler.profile(record_shapes=True) as recorded:
        model(torch.zeros(1, 64, dtype=torch.long))
    recorded.export_chrome_trace(str(path))
    records = tc.profile(path, model=folder, device="A100", query_len=64)
    kernels = by_kind(records, "kernels")
    assert (kernels["linear"], kernels["unknown"]) == (4 * 7 + 1, 0)
    assert kernels["attention"] == 4 * (1 if attention == "sdpa" else 2)
    assert "64×256 @ 256×512 fp32" in [call["shape"] for call in records.calls()]
    assert "only a CPU's operators" in records.warnings[0]
