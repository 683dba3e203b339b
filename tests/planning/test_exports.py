"""`make conformance` has the planners themselves act on these."""

import json

import pytest
import yaml

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
SMALL = {"device": "H100", "max_model_len": 1100, "max_num_seqs": 16}


def test_dynamos_profile_gives_back_whole_batches_and_their_times(tmp_path):
    tc.export(MODEL, to="dynamo", output=tmp_path / "profile", device="H100", num_devices=4, tp=2)
    prefill, decode = (
        json.loads((tmp_path / f"profile/{name}_raw_data.json").read_text()) for name in ("prefill", "decode")
    )
    assert "predicted" in prefill["source"].lower()
    length, ttft_ms = prefill["prefill_isl"][12], prefill["prefill_ttft"][12]
    alone = tc.simulate(MODEL, device="H100", num_devices=2, tp=2, input_len=length).to_record()
    assert ttft_ms == pytest.approx(alone["latency/ttft_ms"], rel=0.02)
    assert prefill["prefill_thpt_per_gpu"][12] == pytest.approx(length / ttft_ms * 1e3 / 2)
    # 36 layers hold a key and a value of 4 heads of 128 on each device, at 2 bytes.
    assert decode["max_kv_tokens"] == pytest.approx(
        alone["memory/kv_pool_gib"] * 2**30 / (36 * 2 * 4 * 128 * 2), rel=1e-3
    )
    columns = (decode[key] for key in ("x_kv_usage", "y_context_length", "z_itl", "z_thpt_per_gpu"))
    for usage, context, itl_ms, tokens_per_s in zip(*columns, strict=True):
        batch = usage * decode["max_kv_tokens"] / context
        assert 0 < usage <= 1
        assert batch == pytest.approx(round(batch)) == tokens_per_s * 2 * itl_ms / 1e3


def test_dynamo_is_left_to_divide_by_the_acceptance_length():
    """A step costs the same however many of its drafts are accepted, and gives that many more tokens."""
    fields = {"to": "dynamo", "device": "H100", "speculative_method": "eagle3", "speculative_tokens": 3}
    one, three = (tc.export(MODEL, **fields, acceptance_length=n)["decode_raw_data.json"] for n in (1, 3))
    assert three["z_itl"] == pytest.approx(one["z_itl"], rel=0.01)
    assert three["z_thpt_per_gpu"][0] == pytest.approx(3 * 1e3 / three["z_itl"][0])  # of a batch of one
    assert "speculative_nextn to 3" in three["description"]


@pytest.mark.parametrize("attention_dp", [1, 2])
def test_dynamos_profile_of_experts_says_what_the_planner_makes_of_it(attention_dp):
    files = tc.export(
        "Qwen/Qwen3-30B-A3B", to="dynamo", device="H100", num_devices=2, attention_dp=attention_dp
    )
    assert ["IGNORES" in each["description"] for each in files.values()] == [attention_dp > 1] * 2
    decode = files["decode_raw_data.json"]
    assert decode["x_kv_usage"][0] * decode["max_kv_tokens"] / decode["y_context_length"][0] == pytest.approx(
        8
    )


def test_a_measured_profile_is_not_overwritten(tmp_path):
    (tmp_path / "prefill_raw_data.json").write_text("{}")
    with pytest.raises(tc.InputError, match="did not write"):
        tc.export(MODEL, to="dynamo", output=tmp_path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["{}"]


def test_aibrix_has_outputs_down_and_inputs_across_in_seconds():
    profile = tc.export(MODEL, to="aibrix", price_per_hour=3, max_ttft_ms=200, name="h100", **SMALL)
    assert (profile["gpu"], profile["cost"], profile["slos"]) == ("h100", 3, {"percentile": 0, "ttft": 0.2})
    outputs, inputs = profile["indexes"]
    row, column = outputs.index(64), inputs.index(512)
    found = tc.capacity(MODEL, input_len=512, output_len=64, max_ttft_ms=200, **SMALL)
    assert profile["tputs"][row][column] == pytest.approx(found["request_rate"], rel=0.07)
    assert 0.02 < profile["ttft"][row][column] <= 0.2
    assert profile["tputs"][row][inputs.index(2048)] == 0
    assert profile["e2e"][row][inputs.index(2048)] == 86_400  # which is refused, and never instant


def test_aibrix_has_a_lone_requests_latency_where_no_rate_keeps_the_limits():
    profile = tc.export(MODEL, to="aibrix", price_per_hour=3, max_ttft_ms=1, **SMALL | {"max_model_len": 150})
    alone = tc.simulate(MODEL, device="H100", input_len=128, output_len=16).to_record()
    assert profile["tputs"][0][0] == 0
    assert profile["e2e"][0][0] == pytest.approx(alone["latency/e2e_s"], rel=0.05)


@pytest.mark.parametrize(
    ("fields", "model", "is_skipped"),
    [
        ({"weights": "fp8", "kv_dtype": "fp8"}, f"{MODEL}+fp8-weights+fp8-kv", False),
        ({"weights": "bf16", "device": "MI325X"}, MODEL, True),
    ],
)
def test_llm_d_is_told_of_what_it_has_no_column_or_device_for(fields, model, is_skipped):
    table = tc.export(MODEL, to="llm-d", **SMALL | fields)
    assert {row["model_hf_repo"] for row in table["benchmarks"]} == {model}
    assert ("SKIPS" in table["_metadata"]["description"]) == is_skipped


def test_llm_d_has_rising_rates_in_milliseconds():
    table = tc.export("qwen3-8b", to="llm-d", **SMALL)
    assert table["_metadata"]["confidence_level"] == "estimated"
    rows = table["benchmarks"]
    assert {(row["model_hf_repo"], row["prompt_tokens"], row["output_tokens"]) for row in rows} == {
        (MODEL, 512, 256)
    }
    assert len({row["requests_per_second"] for row in rows}) == len(rows) > 4
    for row in rows:
        assert row["e2e_mean"] == pytest.approx(row["ttft_mean"] + 255 * row["itl_mean"], rel=0.01)
        assert row["ttft_p90"] <= row["ttft_p95"] <= row["ttft_p99"]


@pytest.mark.parametrize(("engine", "image"), [("vllm", None), ("sglang", None), ("trtllm", "ours/trtllm:1")])
def test_a_manifest_asks_for_its_devices_and_reads_back(engine, image, tmp_path):
    fields = {
        "device": "H100",
        "num_devices": 6,
        "tp": 2,
        "kv_dtype": "fp8",
        "engine": engine,
        "concurrency": 60,
    }
    text = tc.export(MODEL, to="kubernetes", output=tmp_path / "chat.yaml", image=image, **fields)
    deployment, service, *_ = yaml.safe_load_all(text)
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    assert (deployment["spec"]["replicas"], container["resources"]["limits"]["nvidia.com/gpu"]) == (3, 2)
    assert {"startupProbe", "readinessProbe", "livenessProbe"} <= container.keys()
    assert service["spec"]["selector"] == deployment["spec"]["template"]["metadata"]["labels"]
    again = tc.simulate(tc.Scenario.from_command(tmp_path / "chat.yaml")).to_record()
    assert again["latency/tpot_ms"] == pytest.approx(
        tc.simulate(MODEL, **fields).to_record()["latency/tpot_ms"]
    )


def pod(**fields):
    text = tc.export(MODEL, to="kubernetes", **{"device": "H100"} | fields)
    return text.replace("\n# ", " "), next(yaml.safe_load_all(text))["spec"]["template"]["spec"]


@pytest.mark.parametrize(("engine", "flag"), [("vllm", "--lora-modules"), ("sglang", "--lora-paths")])
def test_a_manifest_loads_its_adapters(engine, flag):
    text, spec = pod(engine=engine, lora_adapters=2)
    [container] = spec["containers"]
    listed = container["args"][container["args"].index(flag) + 1 :][:2]
    assert listed == ["adapter-0=/adapters/adapter-0", "adapter-1=/adapters/adapter-1"]
    assert {"name": "adapters", "mountPath": "/adapters"} in container["volumeMounts"]
    assert f"PersistentVolumeClaim named {spec['volumes'][-1]['persistentVolumeClaim']['claimName']}" in text


def test_a_manifest_has_the_launch_notes_and_doubts_an_older_image():
    assert "tokens will be refused" in pod(device="L4")[0]
    text, _ = pod(image="vllm/vllm-openai:v0.10.2")
    assert "NOT against 0.10.2" in text
    assert "give --engine-version 0.10.2" in text


def test_a_tpu_pod_asks_for_chips_of_which_a_host_has_four():
    [container] = pod(device="TPU_V7", num_devices=4, tp=4, image="ours:1")[1]["containers"]
    assert container["resources"]["limits"] == {"google.com/tpu": 4}
    assert "--tensor-parallel-size 8" in " ".join(container["args"])
    with pytest.raises(tc.InputError, match="spans hosts"):
        pod(device="TPU_V5P", num_devices=8, tp=8, image="ours:1")


def test_a_manifest_is_of_the_best_plan(tcast):
    text = tcast(
        "export", MODEL, "--device", "H100", "--to", "kubernetes", "--request-rate", 60, "--max-tpot-ms", 20
    ).out
    best = tc.plan(MODEL, device="H100", request_rate=60, max_tpot_ms=20, disaggregate=False)[0]
    assert next(yaml.safe_load_all(text))["spec"]["replicas"] == best["layout/replicas"] > 1


def test_a_caller_can_tell_an_impossible_batch():
    pool = tc.simulate(MODEL, device="H100").deployment
    assert pool.max_batch(16_000) == pool.kv_capacity_tokens // 16_000
    assert pool.max_batch(16) == 1024


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"to": "ray"}, "must be one of"),
        ({"to": "aibrix"}, "price_per_hour"),
        ({"to": "dynamo", "max_ttft_ms": 100}, "no place"),
        ({"to": "kubernetes", "name": "Chat Bot"}, "small letters"),
        ({"to": "kubernetes", "num_devices": 16, "tp": 16}, "spans hosts"),
    ],
)
def test_what_cannot_be_exported_is_refused(options, message):
    with pytest.raises(tc.InputError, match=message):
        tc.export(MODEL, device="H100", **options)
