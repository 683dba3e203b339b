import json
import os
import subprocess
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import launch
from tensor_cast.integrations.printing.quoting import ShellCommand
from tensor_cast.launch.unsettled import variable

MOE = {"model": "Qwen/Qwen3-30B-A3B", "device": "H100", "num_devices": 8, "tp": 2, "attention_dp": 2, "ep": 4}
DENSE = {"model": "Qwen/Qwen3-8B", "device": "H100"}


def launched(base=MOE, **fields):
    return launch(tc.simulate(**base | fields).to_record())


def commands(base=MOE, **fields):
    return launched(base, **fields).commands


def test_vllm_multiplies_its_degrees():
    server = commands(weights="fp8", kv_dtype="fp8", max_num_batched_tokens=2048, memory_fraction=0.9)[0]
    assert server.comment == "2 servers, each on 4 × H100"
    assert server.text(width=999).splitlines() == [
        "export CUDA_VISIBLE_DEVICES=0,1,2,3",
        "vllm serve Qwen/Qwen3-30B-A3B --port 8001 --tensor-parallel-size 2 --data-parallel-size 2 "
        "--enable-expert-parallel --quantization fp8_per_channel --kv-cache-dtype fp8 "
        "--gpu-memory-utilization 0.9 --max-model-len 40960 --max-num-batched-tokens 2048 "
        "--max-num-seqs 1024",
    ]


def test_models_are_named_as_an_engine_can_load_them(write_model):
    server = commands(DENSE, model="qwen3-8b", draft_model="QWEN3-0.6b", speculative_tokens=2)[0]
    assert server.program[2] == "Qwen/Qwen3-8B"
    assert server.flags["--speculative-config"]["model"] == "Qwen/Qwen3-0.6B"
    config = Path(write_model(), "config.json")
    assert commands(DENSE, model=str(config))[0].program[2] == str(config.parent)
    alone = config.rename(config.with_name("alone.json"))
    assert commands(DENSE, model=str(alone))[0].program[2] == variable("CHECKPOINT")


def test_a_format_that_needs_its_own_checkpoint_does_not_start_the_plain_one():
    (server, _), notes, _ = launched(weights="int4")
    assert "Qwen3" not in server.text()
    assert any("int4 weights" in note for note in notes)


def test_the_longest_request_is_the_context_or_what_the_pool_holds():
    assert commands(DENSE)[0].flags["--max-model-len"] == 40960
    assert commands(DENSE, max_model_len=2000)[0].flags["--max-model-len"] == 2000
    record = tc.simulate("Qwen/Qwen3-8B", device="L4").to_record()
    (server, _), notes, _ = launch(record)
    assert 0.7 < server.flags["--max-model-len"] / record["memory/kv_capacity_tokens"] < 0.81
    assert any("will be refused" in note for note in notes)


def test_sglang_divides_its_tensor_parallel_group():
    flags = commands(engine="sglang", max_num_batched_tokens=4096, max_num_seqs=1000)[0].flags
    names = ["--tp-size", "--attn-dp-size", "--ep-size", "--chunked-prefill-size", "--max-running-requests"]
    assert [flags[name] for name in names] == [4, 2, 4, 4096, 2000]
    assert flags["--cuda-graph-max-bs-decode"] == 512


def test_sglang_is_left_its_own_reserve_which_grows_with_the_budget():
    text = commands(DENSE, engine="sglang")[0].text()
    assert text.startswith("sglang serve")
    assert "--mem-fraction-static" not in text
    assert "--max-running-requests" not in text
    usual, large = (
        tc.simulate(**DENSE, engine="sglang", max_num_batched_tokens=budget).to_record()["memory/kv_pool_gib"]
        for budget in (8192, 16384)
    )
    assert usual - large == pytest.approx(8192 * 1.5 / 1024, abs=0.1)  # 1.5 MiB for each token


def test_trtllm_gets_its_options_in_a_file(tmp_path):
    server = commands(engine="trtllm", tp=1, attention_dp=4, kv_dtype="fp8", max_num_seqs=48)[0]
    script = server._replace(program=["true"]).text()
    subprocess.run(["sh", "-c", script], cwd=tmp_path, check=True)
    assert json.loads((tmp_path / server.flags["--extra_llm_api_options"]).read_text()) == {
        "enable_attention_dp": True,
        "enable_chunked_prefill": True,
        "cuda_graph_config": {"enable_padding": True, "max_batch_size": 48},
        "kv_cache_config": {"dtype": "fp8"},
    }


def test_overlapped_experts_get_the_small_budget_of_the_low_latency_kernels():
    flags = commands(micro_batches=2)[0].flags
    assert (flags["--all2all-backend"], flags["--max-num-batched-tokens"]) == ("deepep_low_latency", 256)
    flags = commands(micro_batches=3)[0].flags
    assert (flags["--enable-dbo"], flags["--ubatch-size"]) == (False, 3)


def test_pools_have_their_own_ports_devices_and_side_channels():
    (prefill, decode, benchmark), notes, _ = launched(DENSE, prefill_devices=1, decode_devices=2)
    assert [int(each.flags["--port"]) for each in (prefill, decode, benchmark)] == [8100, 8200, 8000]
    assert [each.environment["CUDA_VISIBLE_DEVICES"] for each in (prefill, decode)] == ["0", "1,2"]
    assert len({each.environment["VLLM_NIXL_SIDE_CHANNEL_PORT"] for each in (prefill, decode)}) == 2
    assert decode.environment["VLLM_NIXL_SIDE_CHANNEL_HOST"] == variable("HOST_ADDRESS")
    assert "fewest in flight" in notes[0]


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
@pytest.mark.parametrize(("device", "hosts"), [("H100", 2), ("GB200", 4)])
def test_a_server_that_spans_hosts_has_a_command_for_the_first_and_the_others(engine, device, hosts):
    first, second, _ = commands(DENSE, engine=engine, device=device, num_devices=16, tp=8, pp=2)
    assert [(each.flags["--nnodes"], each.flags["--node-rank"]) for each in (first, second)] == [
        (hosts, "0"),
        (hosts, "1"),
    ]


def test_a_reserve_comes_off_the_memory_fraction():
    fields = {"set": {"memory/capacity_gib": 80}, "memory_fraction": 0.9, "reserved_memory_gb": 20}
    assert commands(**fields)[0].flags["--gpu-memory-utilization"] == 0.65
    assert "--gpu-memory-utilization" not in commands()[0].text()


def test_the_benchmark_shares_a_prefix_and_draws_the_same_lengths():
    load = {"input_len": 4000, "output_len": 1000, "concurrency": 16}
    benchmark = commands(prefix_cache_hit_rate=0.256, **load)[-1]
    flags = benchmark.flags
    assert (flags["--random-prefix-len"], flags["--random-input-len"]) == (1024, 2976)
    assert (flags["--max-concurrency"], flags["--num-prompts"]) == (16, 160)
    assert "--temperature 0 --save-result" in benchmark.text(width=999)
    flags = commands(length_range_ratio=0.6, **load)[-1].flags
    # 2,400 to 4,000 is 3,200 give or take a quarter.
    assert (flags["--random-input-len"], flags["--random-output-len"]) == (3200, 800)
    assert flags["--random-range-ratio"] == 0.25


def test_a_shell_gets_the_words_as_they_are_and_stops_at_an_unset_variable():
    name, config = "my $HOME/it's `a` model; 2", {"model": 'a"b'}
    text = ShellCommand(["printf", "%s\\n", name, variable("HEAD") + ":1"], {"--config": config}).text(
        width=10
    )
    run = {"args": ["sh", "-c", text], "capture_output": True, "text": True}
    printed = subprocess.run(**run, env=os.environ | {"HEAD": "a b"}, check=True).stdout
    assert printed.splitlines() == [name, "a b:1", "--config", '{"model": "a\\"b"}']
    assert "HEAD" in subprocess.run(**run, check=False).stderr


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (DENSE | {"engine": "trtllm", "device": "MI300X"}, "NVIDIA"),
        (DENSE | {"engine": "trtllm", "kv_dtype": "int8"}, "int8"),
        (DENSE | {"engine": "trtllm", "num_devices": 2, "micro_batches": 2}, "overlap"),
        (DENSE | {"engine": "sglang", "kv_dtype": "int8"}, "Ascend"),
        (DENSE | {"engine": "sglang", "num_devices": 2, "micro_batches": 2}, "overlap"),
        (DENSE | {"num_devices": 4, "tp": 2, "pp": 2, "micro_batches": 2}, "pipeline"),
        (DENSE | {"kv_dtype": "fp32"}, "fp32"),
        (MOE | {"ep": 2}, "part of a stage"),
        (MOE | {"engine": "trtllm"}, "mix tp"),
        (MOE | {"engine": "sglang", "micro_batches": 3}, "other than 2"),
        (MOE | {"micro_batches": 2, "max_num_batched_tokens": 8192}, "over 512"),
        (MOE | {"engine": "sglang", "draft_model": "qwen3-0.6b", "speculative_tokens": 2}, "draft model"),
    ],
)
def test_what_an_engine_refuses_is_not_simulated_or_planned(fields, reason):
    for command in (tc.simulate, tc.plan):
        with pytest.raises(tc.InputError, match=f"cannot .*{reason}"):
            command(**fields)


def test_a_plan_passes_over_what_one_engine_refuses():
    plans = tc.plan("Qwen/Qwen3-8B", device="MI300X", engine=["trtllm", "vllm"], concurrency=4)
    assert {plan["engine"] for plan in plans} == {"vllm"}
    assert "trtllm cannot" in plans.skipped[0]


def test_an_encoder_decoder_that_vllm_lacks_runs_eagerly(hub):
    record = tc.simulate("google-t5/t5-small", device="H100", input_len=100).to_record()
    assert (record["engine/name"], launch(record).commands) == ("eager", [])
    with pytest.raises(tc.InputError, match="encoder-decoder"):
        tc.simulate("google-t5/t5-small", device="H100", engine="vllm")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "These settings are for vLLM 0.36.0."),
        ({"engine_version": "0.36.1"}, "These settings are for vLLM 0.36.0."),
        ({"engine_version": "0.10.2"}, "checked against vLLM 0.36.0, and NOT against 0.10.2"),
        ({"engine": "sglang", "engine_version": "0.5.9"}, "SGLang 1.0.1, and NOT against 0.5.9"),
        ({"engine": "trtllm"}, "TensorRT-LLM 1.2.1. They follow its documentation, and were NOT checked"),
    ],
)
def test_the_output_itself_names_the_release_that_it_is_for(fields, said):
    image = "ours:1" if fields.get("engine") == "trtllm" else None
    for text in (
        launched(DENSE, **fields).script(),
        tc.export(**DENSE, **fields, to="kubernetes", image=image),
    ):
        assert said in text.replace("\n# ", " ")


@pytest.mark.parametrize(
    ("version", "method", "config"),
    [
        (
            "1.0",
            "eagle3",
            {"decoding_type": "Eagle", "max_draft_len": 2, "speculative_model_dir": "DRAFT_CHECKPOINT"},
        ),
        (
            "1.3",
            "eagle3",
            {"decoding_type": "Eagle3", "max_draft_len": 2, "speculative_model": "DRAFT_CHECKPOINT"},
        ),
        (None, "mtp", {"decoding_type": "MTP", "num_nextn_predict_layers": 2}),
        ("main", "mtp", {"decoding_type": "MTP", "max_draft_len": 2}),
    ],
)
def test_trtllm_gets_the_speculation_keys_of_its_release(version, method, config):
    base = {"model": "deepseek-ai/DeepSeek-V3", "device": "B200", "num_devices": 8, "engine": "trtllm"}
    started = launched(base, engine_version=version, speculative_method=method, speculative_tokens=2)
    assert started.commands[0].files["trtllm_server.yaml"]["speculative_config"] == config
    assert tc.Scenario.from_command(started.script()).speculative_method == method


def test_vllm_counts_two_devices_to_a_tpu_v7_chip():
    started = launched(DENSE, device="TPU_V7", num_devices=4, tp=4)
    assert started.commands[0].flags["--tensor-parallel-size"] == 8
    read = tc.Scenario.from_command("vllm serve Qwen/Qwen3-8B -tp 8", device="TPU_V7")
    assert (read.tp, read.num_devices, read.unmodelled) == (4, 4, None)
    assert (
        "part of a TPU_V7 chip"
        in tc.Scenario.from_command("vllm serve Qwen/Qwen3-8B", device="TPU_V7").unmodelled
    )
