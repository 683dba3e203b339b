"""tcast against the programs of llama.cpp. Their sizes are compared, and never their times."""

import json
import re
import shlex
import subprocess
import urllib.request

import gguf
import pytest

import tensor_cast as tc
from tensor_cast.formats import GGML_MIXES

pytestmark = pytest.mark.usefixtures("llama_cpp")


@pytest.fixture(scope="module")
def running(benchmarks):
    return benchmarks("llama_server").running


@pytest.mark.parametrize("mix", [mix for mix in GGML_MIXES if not mix.startswith("iq")])
def test_a_mix_has_the_size_that_llama_quantize_gives(mix, random_gguf, models, write_model):
    made = gguf.GGUFReader(random_gguf.quantized(models["dense"], mix))
    sizes = {"num_hidden_layers": 8, "intermediate_size": 768, "head_dim": 64, "vocab_size": 4096}
    record = tc.simulate(write_model(**sizes), device="RTX_4090", weights=mix, input_len=8).to_record()
    assert record["memory/file_gib"] * 2**30 == sum(tensor.n_bytes for tensor in made.tensors)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("dense", "-c 4096"),
        ("dense", "-c 32768 -np 2 -ctk q8_0 -ctv q4_0"),
        ("dense", "-c 6000 -np 3 -fa off -ub 256"),
        ("experts", "-c 2048 -np 1"),
        ("experts", "-c 16384 -np 8 -kvu -ctk q8_0 -ub 1024"),
    ],
)
def test_memory_is_as_the_server_logs_it(name, flags, random_gguf, models, running, cpu, tmp_path):
    line, log = f"llama-server -m {random_gguf.quantized(models[name], 'q4_k_m')} {flags}", tmp_path / "a.log"
    with running([*line.split(), "-lv", 4, "--no-warmup"], log):
        pass
    logged_gib = {
        kind: float(re.findall(rf"{kind} buffer size = +([\d.]+) MiB", log.read_text())[-1]) / 1024
        for kind in ("model", "KV", "compute")
    }
    for command in (line, log):
        scenario = tc.Scenario.from_command(command, device=cpu, input_len=8, output_len=8)
        record = tc.simulate(scenario).to_record()
        assert not scenario.unmodelled
        assert record["memory/weights_gib"] == pytest.approx(logged_gib["model"], rel=0.01)
        assert record["memory/kv_pool_gib"] == pytest.approx(logged_gib["KV"], rel=0.01)
        assert record["memory/activations_gib"] == pytest.approx(logged_gib["compute"], rel=0.15)
    (scores,) = tc.validate(log, device=cpu)
    assert scores["measured/kv_gib"] == logged_gib["KV"]
    assert scores["measured/weights_gib"] == logged_gib["model"]


def test_the_command_of_a_plan_starts_and_completes(random_gguf, models, running, cpu, tcast, tmp_path):
    model = random_gguf.quantized(models["experts"], "q8_0")
    load = ["--concurrency", 3, "--input-len", 100, "--output-len", 20, "--kv-dtype", "q8_0"]
    shown = tcast("plan", model, "--device", cpu, *load, "--max-tpot-ms", 1000).out
    command = shlex.split(re.search(r"^llama-server (.*\\\n)*.*", shown, re.M)[0].replace("\\\n", ""))
    with running(command, tmp_path / "a.log") as url:
        body = json.dumps({"prompt": "a b c", "max_tokens": 5, "ignore_eos": True, "temperature": 0})
        request = urllib.request.Request(f"{url}/v1/completions", body.encode())
        with urllib.request.urlopen(request) as reply, urllib.request.urlopen(f"{url}/props") as settings:
            assert json.load(reply)["usage"]["completion_tokens"] == 5
            assert json.load(settings)["total_slots"] == 3


@pytest.mark.parametrize("form", ["json", "jsonl", "csv"])
def test_results_of_llama_bench_are_scored_and_fitted(form, models, cpu, tmp_path):
    tests = ["-p", "8,40", "-n", "4", "-d", "0,16", "-r", "1", "-t", "1", "-o", form]
    printed = subprocess.run(["llama-bench", "-m", models["dense"], *tests], capture_output=True, check=True)
    (results := tmp_path / f"results.{form}").write_bytes(printed.stdout)
    rows = tc.validate(results, device=cpu)
    assert [row["max_model_len"] for row in rows] == [8, 40, 4, 24, 56, 20]
    assert {(row["engine"], row["flash_attention"]) for row in rows} == {("llamacpp", False)}
    pool = tc.deploy(str(models["dense"]), device=cpu, flash_attention=False)
    assert rows[5]["predicted/step_ms"] == pytest.approx(pool.decode_ms(1, 16 + 2))
    if form == "json":
        assert rows[5]["measured/step_ms"] == json.loads(printed.stdout)[5]["avg_ns"] / 4e6


def test_its_metrics_give_the_lengths_and_the_servers_own_tpot(models, running, cpu, tmp_path):
    line, dumps, timings = f"llama-server -m {models['dense']} -np 1 -c 512 --metrics", [], []
    with running(line.split(), tmp_path / "a.log") as url:
        for minute in range(4):
            with urllib.request.urlopen(f"{url}/metrics") as reply:
                dumps.append(f"# {1_800_000_000 + 60 * minute}\n{reply.read().decode()}")
            prompt = [400 + minute] * 40
            body = json.dumps({"prompt": prompt, "max_tokens": 9, "ignore_eos": True, "temperature": 0})
            with urllib.request.urlopen(f"{url}/v1/completions", body.encode()) as reply:
                timings.append(json.load(reply)["timings"])
    (path := tmp_path / "metrics.txt").write_text("".join(dumps))
    with pytest.raises(tc.InputError, match="output_len"):
        tc.describe_trace(path)
    record = tc.describe_trace(path, output_len=9).to_record()
    keys = ("requests/total", "input_len/mean", "throughput/requests_per_s")
    assert [record[key] for key in keys] == pytest.approx([3, 40, 1 / 60])
    [row] = tc.validate(path, from_command=line, device=cpu, output_len=9)
    decoding_ms = sum(each["predicted_ms"] for each in timings[:3])
    assert row["measured/tpot_ms"] == pytest.approx(decoding_ms / (3 * 8), abs=1 / 8)  # it counts whole ms
