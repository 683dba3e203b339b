import json
import math
import re

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.cli.main import main

MODEL = "Qwen/Qwen3-8B"
TOKEN_BYTES = 36 * 2 * 1024 * 2


def deploy(**fields):
    return tc.deploy(MODEL, **{"device": "RTX_4090", "weights": "q4_k_m"} | fields)


def test_it_is_the_default_on_apple_devices_and_takes_other_engines_formats():
    result = tc.simulate(MODEL, device="M4_MAX_40", weights="int4", kv_dtype="fp8")
    record = result.to_record()
    assert [record[key] for key in ("engine/name", "precision/weights", "precision/kv_dtype")] == [
        *("llamacpp", "q4_k_m", "q8_0")
    ]
    assert "taken as q4_k_m" in result.message


def test_slots_share_a_cache_unless_their_number_is_given():
    shared, apart = deploy(max_model_len=5000), deploy(max_model_len=5000, max_num_seqs=3)
    assert (shared.max_num_seqs, shared.memory.kv_pool_bytes) == (4, 5120 * TOKEN_BYTES)
    assert (apart.kv_capacity_tokens, apart.memory.kv_pool_bytes) == (3 * 5120, 3 * 5120 * TOKEN_BYTES)
    assert deploy(engine_version="b5000").max_num_seqs == 1
    assert deploy(engine_version="1.0.0").max_num_seqs == 4
    crowded = tc.simulate(MODEL, device="RTX_4090", weights="q8_0", max_model_len=2048, concurrency=4)
    assert "would fail them" in crowded.message


def test_the_longest_context_is_the_last_that_fits():
    fields = {"device": "RTX_3070", "n_gpu_layers": 99}
    longest = deploy(**fields).longest_context
    assert longest < (7.55 - 4.3 - 0.5) * 2**30 / TOKEN_BYTES
    assert deploy(**fields, max_model_len=longest).fits
    with pytest.raises(tc.InputError, match=f"a max_model_len of at most {longest:,}"):
        deploy(**fields, max_model_len=longest + 1)
    assert deploy(**fields, kv_dtype="q8_0").longest_context == pytest.approx(longest * 32 / 17, rel=0.03)


def test_a_prompt_is_priced_in_its_micro_batches():
    pool = deploy(n_ubatch=128)
    passes_ms = sum(pool.prefill_ms(128, start) for start in range(0, 1024, 128))
    assert pool.prefill_ms(1024) == pytest.approx(passes_ms, rel=0.1)  # each of those also ran the head
    assert pool.prefill_ms(1024) > deploy(n_ubatch=1024).prefill_ms(1024)


def test_a_cpu_scores_a_pass_of_under_64_tokens_as_it_does_decodes(cpu, tmp_path):
    """At a depth of 400, `llama-bench` reads 64 tokens over six times as fast as 63."""
    factors = [{"when": ["engine=llamacpp"], "timing": {"slowdowns": {"decode_scores": 30}}}]
    (path := tmp_path / "slow.yaml").write_text(yaml.safe_dump({"schema_version": 2, "factors": factors}))
    usual, slow = (deploy(device=cpu, max_model_len=2048, engine_profile=each) for each in (None, str(path)))
    slower = [n for n in (63, 64, 512, 575, 576) if slow.prefill_ms(n, 400) > usual.prefill_ms(n, 400)]
    assert slower == [63, 512 + 63]


def test_cards_take_turns_on_a_token_and_overlap_on_a_long_prompt():
    one, four = deploy(), deploy(num_devices=4)
    assert four.layout.pp == 4
    for batch in (1, 4):
        assert 1 < four.decode_ms(batch, 100) / one.decode_ms(batch, 100) < 1.1
    assert 0.25 < four.prefill_ms(8192) / one.prefill_ms(8192) < 0.5


def test_the_report_gives_both_speeds_and_the_context(tcast):
    line = f"simulate {MODEL} --device RTX_4090 --weights q4_k_m --input-len 512 --output-len 128"
    shown, pool = " ".join(tcast(*line.split()).out.split()), deploy()
    assert f"a prompt is read at {512e3 / pool.prefill_ms(512):,.0f} tokens/s" in shown
    assert f"generated at {1e3 / pool.decode_ms(1, 512 + 64):,.0f} tokens/s" in shown
    assert "up to 40,960 tokens fit" in shown


@pytest.mark.parametrize(
    ("flags", "fields"),
    [
        ("-c 8192 -np 4 -b 1024 -ub 256", {"max_model_len": 2048, "max_num_seqs": 4, "n_ubatch": 256}),
        ("-c 8192 --parallel 4 -kvu", {"max_model_len": 8192, "kv_unified": True}),
        ("--ctx-size 8192 -fa", {"max_model_len": 8192, "max_num_seqs": None, "flash_attention": True}),
        ("-fa off -ctk q8_0 --jinja -t 8", {"flash_attention": False, "kv_dtype": "q8_0", "v_dtype": "fp16"}),
        ("-ngl 20", {"n_gpu_layers": 20, "n_cpu_moe": 0}),
        ("-ngl auto --temp 0.6 --no-mmap", {"n_gpu_layers": None, "n_cpu_moe": None}),
        ("-ot .ffn_.*_exps.=CPU", {"n_gpu_layers": 999, "n_cpu_moe": 999}),
        ("-ts 3,1", {"num_devices": 2, "pp": 2, "tensor_split": "3,1"}),
        ("-ts 1,1", {"n_gpu_layers": 999, "n_cpu_moe": 0}),
        ("-c 0", {"max_model_len": 40960}),
        ("--fit off -np 2", {"max_model_len": 20480}),
        ("-dev none", {"n_gpu_layers": 0, "unmodelled": "--device none, which is taken as --n-gpu-layers 0"}),
        ("-ot blk.1.ffn=CUDA0 -ot exps=CPU", {"unmodelled": "each --override-tensor but the last"}),
        ("-fitt 4096", {"unmodelled": "--fit-target"}),
        ("-sm row -nkvo", {"unmodelled": "--split-mode row, which is taken as layer, --no-kv-offload"}),
    ],
)
def test_launch_lines(flags, fields):
    scenario = tc.Scenario.from_command(f"./llama-server -m models/Qwen3-30B-A3B-Q5_K_M.gguf {flags}")
    expected = {"engine": "llamacpp", "model": "Qwen/Qwen3-30B-A3B", "weights": "q5_k_m", "unmodelled": None}
    assert {name: getattr(scenario, name) for name in expected | fields} == expected | fields


def test_variables_are_read_as_their_flags():
    variables = "LLAMA_ARG_OVERRIDE_TENSOR=exps=CPU LLAMA_ARG_KV_OFFLOAD=0 LLAMA_ARG_SWA_FULL=0"
    scenario = tc.Scenario.from_command(f"{variables} llama-server -hf ggml-org/gpt-oss-20b-GGUF")
    assert (scenario.n_cpu_moe, scenario.unmodelled) == (999, "--no-kv-offload")


def test_a_file_that_is_not_here_is_known_by_its_name(models):
    def read(name, **fields):
        return tc.Scenario.from_command(f"llama-server -m /models/{name}.gguf", **fields)

    assert read("Meta-Llama-3.1-8B-Instruct-Q5_K_M").model == "meta-llama/Llama-3.1-8B-Instruct"
    assert read("Qwen_Qwen3-8B-Q8_0").model == read("Qwen3-8B.i1-Q4_0").model == "Qwen/Qwen3-8B"
    assert "the type of its file's weights" in read("model", model="Qwen/Qwen3-8B").unmodelled
    assert not read("model", model="Qwen/Qwen3-8B", weights="q4_0").unmodelled
    with_file = read("Qwen3-8B-UD-Q4_K_XL", model=str(models["dense"]))
    assert (with_file.weights, with_file.unmodelled) == (None, None)


@pytest.mark.parametrize(
    ("model", "experts", "layers", "host_mib", "n_gpu_layers", "is_warned_of"),
    [
        ("Qwen3-8B", 0, "18/37", 2427, 18, False),
        ("Qwen3-30B-A3B", 128, "49/49", 167, None, False),
        ("Qwen3-30B-A3B", 128, "49/49", 15000, None, True),
    ],
)
def test_a_log_gives_what_is_on_the_host(
    model, experts, layers, host_mib, n_gpu_layers, is_warned_of, tmp_path
):
    (tmp_path / "server.log").write_text(
        f"srv    load_model: loading model '/models/{model}-Q4_K_M.gguf'\n"
        f"print_info: n_expert              = {experts}\n"
        f"load_tensors: offloaded {layers} layers to GPU\n"
        f"load_tensors:   CPU_Mapped model buffer size = {host_mib}.00 MiB\n"
        "load_tensors:        CUDA0 model buffer size = 2362.00 MiB\n"
        "llama_context: n_ctx         = 4096\n"
        "llama_context: n_batch       = 2048\n"
    )
    scenario = tc.Scenario.from_command(tmp_path / "server.log", device="RTX_4090")
    assert (scenario.n_gpu_layers, bool(scenario.unmodelled)) == (n_gpu_layers, is_warned_of)


def test_a_run_of_llama_bench_without_devices_has_no_layer_on_one(tmp_path):
    (tmp_path / "steps.csv").write_text(
        "gpu_info,model_filename,model_type,n_gpu_layers,devices,n_prompt,n_gen,n_depth,avg_ns\n"
        "RTX 4090,a.gguf,qwen3 8B Q4_0,99,none,0,8,0,800000000\n"
    )
    (scores,) = tc.validate(tmp_path / "steps.csv", model="Qwen/Qwen3-8B", device="RTX_4090")
    assert scores["n_gpu_layers"] == 0


def test_a_line_spreads_over_the_devices_given_and_names_a_model_that_it_cannot_find():
    line = "LLAMA_ARG_CTX_SIZE=4096 llama-server -hf ggml-org/gpt-oss-20b-GGUF"
    scenario = tc.Scenario.from_command(line, device="RTX_3090", num_devices=2)
    assert (scenario.model, scenario.weights, scenario.pp) == ("openai/gpt-oss-20b", None, 2)
    assert scenario.max_model_len == 4096
    with pytest.raises(tc.InputError, match=r"mine\.gguf, which is not on this machine"):
        tc.Scenario.from_command("llama-server -m mine.gguf")


def test_a_plan_has_the_slots_that_its_load_uses_and_its_command_reads_back(tcast, tmp_path):
    line = "plan openai/gpt-oss-120b --device RTX_3090 --num-devices 2 --engine llamacpp --max-tpot-ms 150"
    (tmp_path / "run.sh").write_text(
        re.search(r"(?s)# These.*(?=# the benchmark)", tcast(*line.split()).out)[0]
    )
    best = json.loads(tcast(*line.split(), "--format", "json").out)[0]
    assert best["engine/max_num_seqs"] == math.ceil(best["concurrency"] / best["layout/replicas"])
    again = tc.simulate(tc.Scenario.from_command(tmp_path / "run.sh")).to_record()
    for key in ("latency/tpot_ms", "engine/n_cpu_moe", "memory/kv_pool_gib", "memory/weights_gib"):
        assert again[key] == best[key]


def test_a_calibration_learns_a_slower_machine(tmp_path):
    """Its memory is 1.3 times as slow as the profile says, and the file is not here."""
    slow = deploy(set={"memory/bandwidth_gb_s": 1008 / 1.3})
    shared = {
        "model_filename": "/elsewhere/a.gguf",
        "model_type": "qwen3 8B Q4_K - Medium",
        "build_number": 9222,
    }
    results = [
        shared
        | {"n_prompt": 0, "n_gen": 128, "n_depth": depth, "avg_ns": 128e6 * slow.decode_ms(1, depth + 64)}
        for depth in (0, 1024, 4096, 8192, 16384)
    ]
    (path := tmp_path / "results.json").write_text(json.dumps(results))
    tc.calibrate(path, model=MODEL, device="RTX_4090", output=tmp_path / "mine.yaml")
    mine = deploy(engine_profile=str(tmp_path / "mine.yaml"))
    assert deploy().decode_ms(1, 2000) < 0.87 * slow.decode_ms(1, 2000)
    assert mine.decode_ms(1, 2000) == pytest.approx(slow.decode_ms(1, 2000), rel=0.03)


def test_a_calibration_finds_a_far_slower_kernel_and_carries_it_to_another_model(cpu, tmp_path):
    """Attention costs 300 µs for each token of context, which is 2 GFLOP/s on a CPU of 100."""
    start_ms = deploy(device=cpu).decode_ms(1, 1)
    shared = {"model_filename": "a.gguf", "model_type": "qwen3 8B Q4_K - Medium", "n_prompt": 0, "n_gen": 2}
    results = [
        shared | {"n_depth": depth, "flash_attn": True, "avg_ns": 2e6 * (start_ms + 0.3 * depth)}
        for depth in (0, 4096, 16384)
    ]
    (path := tmp_path / "results.json").write_text(json.dumps(results))
    tc.calibrate(path, model=MODEL, device=cpu, output=tmp_path / "mine.yaml")
    small = tc.deploy("Qwen/Qwen3-0.6B", device=cpu, weights="q4_k_m", engine_profile=tmp_path / "mine.yaml")
    token_ms = (small.decode_ms(1, 9000) - small.decode_ms(1, 1000)) / 8000
    assert token_ms == pytest.approx(0.3 * (28 * 16) / (36 * 32), rel=0.1)  # by layers and query heads


def test_a_pipeline_refuses_llama_cpps_types():
    with pytest.raises(tc.InputError, match="cannot run this model"):
        tc.simulate("black-forest-labs/FLUX.1-dev", device="RTX_4090", weights="q4_0").to_record()


def test_a_comparison_names_the_engine_of_each_device(capsys):
    main(["simulate", MODEL, "--device", "M4_MAX", "RTX_4090", "H100"])
    text = " ".join(capsys.readouterr().out.split())
    assert "on M4_MAX: llamacpp" in text
    assert "on RTX_4090, H100: vllm" in text


def test_a_manifest_starts_the_server_where_its_image_has_it(models, capsys):
    image = "ghcr.io/ggml-org/llama.cpp:server-cuda-b9222"
    main(["export", str(models["dense"]), "--device", "RTX_4090", "--to", "kubernetes", "--image", image])
    text = capsys.readouterr().out
    (container,) = next(yaml.safe_load_all(text))["spec"]["template"]["spec"]["containers"]
    assert container["command"] == ["/app/llama-server"]  # the ENTRYPOINT of llama.cpp's Dockerfiles
    assert "does not show which release" not in text


@pytest.mark.parametrize(
    ("build", "layers", "context"), [(5200, 0, 4096), (6500, 999, 4096), (9222, None, None)]
)
def test_an_image_brings_the_defaults_of_its_build(build, layers, context):
    line = f"docker run ghcr.io/ggml-org/llama.cpp:server-cuda-b{build} -m /models/Qwen3-8B-Q4_K_M.gguf"
    scenario = tc.Scenario.from_command(line, device="RTX_4090")
    assert (scenario.n_gpu_layers, scenario.max_model_len) == (layers, context)
