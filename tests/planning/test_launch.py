import json
import shutil
import subprocess

import pytest

import tensor_cast as tc
from tensor_cast.planning.launch import Command, launch

MOE = {"model": "Qwen/Qwen3-30B-A3B", "device": "H100", "num_devices": 8, "tp": 2, "attention_dp": 2, "ep": 4}


def commands(**fields):
    return launch(tc.simulate(**MOE | fields).to_record()).commands


def test_vllm_multiplies_its_degrees():
    server = commands(weights="fp8", kv_dtype="fp8", max_num_batched_tokens=2048, memory_fraction=0.9)[0]
    assert server.comment == "2 servers, each on 4 × H100"
    assert " ".join(server.parts()) == (
        "vllm serve Qwen/Qwen3-30B-A3B --tensor-parallel-size 2 --data-parallel-size 2 "
        "--enable-expert-parallel --quantization fp8_per_channel --kv-cache-dtype fp8 "
        "--gpu-memory-utilization 0.9 --max-model-len 1280 --max-num-batched-tokens 2048 --max-num-seqs 1024"
    )


def test_sglang_divides_its_tensor_parallel_group():
    flags = commands(engine="sglang", max_num_batched_tokens=4096, max_num_seqs=100)[0].flags
    names = ["--tp-size", "--attn-dp-size", "--ep-size", "--chunked-prefill-size", "--max-running-requests"]
    assert [flags[name] for name in names] == [4, 2, 4, 4096, 200]


def test_trtllm_gets_its_options_in_a_file(tmp_path):
    server = commands(engine="trtllm", tp=1, attention_dp=4, kv_dtype="fp8")[0]
    subprocess.run(["sh", "-c", server.prelude], cwd=tmp_path, check=True)
    options = json.loads((tmp_path / server.flags["--extra_llm_api_options"]).read_text())
    assert options == {"enable_attention_dp": True, "kv_cache_config": {"dtype": "fp8"}}


def test_a_reserve_comes_off_the_memory_fraction():
    fields = {"set": {"memory/capacity_gib": 80}, "memory_fraction": 0.9, "reserved_memory_gb": 20}
    assert commands(**fields)[0].flags["--gpu-memory-utilization"] == 0.65


def test_vllm_is_not_told_to_take_all_memory():
    assert "--gpu-memory-utilization" not in commands()[0].text()


@pytest.mark.parametrize(("device", "noted"), [("H100", False), ("MI300X", True)])
def test_pools_whose_cache_cannot_grow_are_noted(device, noted):
    record = tc.simulate("Qwen/Qwen3-8B", device=device, prefill_devices=1, decode_devices=1).to_record()
    assert any("92%" in note for note in launch(record).notes) == noted


def test_the_benchmark_shares_a_prefix_and_draws_the_same_lengths():
    load = {"input_len": 4000, "output_len": 1000, "concurrency": 16}
    flags = commands(prefix_cache_hit_rate=0.256, **load)[-1].flags
    assert (flags["--random-prefix-len"], flags["--random-input-len"]) == (1024, 2976)
    assert (flags["--max-concurrency"], flags["--num-prompts"]) == (16, 160)
    flags = commands(length_range_ratio=0.6, **load)[-1].flags
    # 2,400 to 4,000 is 3,200 give or take a quarter.
    assert (flags["--random-input-len"], flags["--random-output-len"]) == (3200, 800)
    assert flags["--random-range-ratio"] == 0.25


def test_a_format_that_needs_its_own_checkpoint_is_noted():
    assert any(
        "int4 weights" in note for note in launch(tc.simulate(**MOE, weights="int4").to_record()).notes
    )


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_shell_gets_the_words_as_they_are():
    name, config = "my $HOME/it's `a` model; 2", {"model": 'a"b'}
    text = Command("", ["printf", "%s\\n", name], {"--config": config}).text(width=10)
    printed = subprocess.run(["sh", "-c", text], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [name, "--config", '{"model": "a\\"b"}']
