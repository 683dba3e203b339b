"""A command that was read is printed as a change to itself. A real shell runs what is printed."""

import json
import os
import pickle
import shlex
import subprocess
import sys
import zipfile

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import changed_command, launch
from tensor_cast.server.command_lines import command_lines

MODEL, MOE = "Qwen/Qwen3-8B", "Qwen/Qwen3-30B-A3B"
VLLM, SGLANG = f"vllm serve {MODEL}", f"sglang serve --model-path {MODEL}"
SECRET = "s3cr3t-value"
RECORDER = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"


def changed(command, given=None, **changes):
    scenario = tc.Scenario.from_command(command, **{"device": "H100"} | (given or {})).replace(**changes)
    return changed_command(scenario.command, scenario)


@pytest.fixture
def run(tmp_path):
    """Returns the arguments and the environment of each program that a script starts."""
    for program in ("vllm", "sglang", "trtllm-serve", "python3"):
        (tmp_path / program).write_text(f'#!/bin/sh\nexec "{sys.executable}" -Ic "{RECORDER}" "$@"\n')
        (tmp_path / program).chmod(0o700)

    def started(script, **variables):
        variables["PATH"] = f"{tmp_path}{os.pathsep}{os.defpath}"
        printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=variables, text=True)
        return list(map(json.loads, printed.splitlines()))

    return started


def test_an_unchanged_scenario_gives_the_same_words(run):
    line = (
        f"VLLM_LOGGING_LEVEL=debug CUDA_VISIBLE_DEVICES=2,3 {VLLM} -tp 2 --max-model-len 32K --port 9000 "
        "--kv_cache_dtype fp8_e5m2 --enable-auto-tool-choice --tool-call-parser hermes --middleware a "
        """--middleware b --served-model-name "it's" 'a $b `c`; d' -cc '{"mode": 3}' --cpu-offload-gb 2"""
    )
    assert run(changed(line).script()) == run(line)


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        (f"{VLLM} -tp 2 --seed 1", {"tp": 4, "num_devices": 4}, f"{VLLM} -tp 4 --seed 1"),
        (f"{VLLM} --enforce-eager --seed 1", {"enforce_eager": None}, f"{VLLM} --seed 1"),
        (f"{VLLM} --no-enforce-eager", {"enforce_eager": True}, f"{VLLM} --enforce-eager"),
        (f"{VLLM} --gpu-memory-util 0.9", {"memory_fraction": 0.8}, f"{VLLM} --gpu-memory-util 0.8"),
        (f"{VLLM} -q fp8 --seed 1", {"max_num_seqs": 8}, f"{VLLM} -q fp8 --seed 1 --max-num-seqs 8"),
        (f"{VLLM} -dp 2", {"num_devices": 4}, f"{VLLM} -dp 4"),
        (f"{VLLM} --revision abc", {"model": "qwen3-0.6b"}, "vllm serve Qwen/Qwen3-0.6B"),
        (
            f"""{VLLM} -cc '{{"mode": 3}}'""",
            {"max_cudagraph_capture_size": 0},
            f"""{VLLM} -cc '{{"mode": 3, "cudagraph_mode": "NONE"}}'""",
        ),
        (
            f"{VLLM} -cc.mode 3",
            {"max_cudagraph_capture_size": 0},
            f"{VLLM} -cc.mode 3 -cc.cudagraph_mode NONE",
        ),
        (
            f"""{VLLM} -sc '{{"model": "qwen3-0.6b", "num_speculative_tokens": 3, "max_model_len": 99}}'""",
            {"speculative_tokens": 2},
            f"""{VLLM} -sc '{{"model": "qwen3-0.6b", "num_speculative_tokens": 2, "max_model_len": 99}}'""",
        ),
        (
            f"""{VLLM} -sc '{{"model": "qwen3-0.6b", "num_speculative_tokens": 3, "max_model_len": 99}}'""",
            {"speculative_tokens": 0},
            VLLM,
        ),
        (  # the small budget was only the default of the kernels that go with attention DP
            f"vllm serve {MOE} -dp 2 -ep --all2all-backend deepep_low_latency",
            {"tp": 2, "attention_dp": 1},
            f"vllm serve {MOE} -ep --all2all-backend deepep_low_latency --tensor-parallel-size 2 "
            "--max-num-batched-tokens 256",
        ),
        (
            f"python3 -m sglang.launch_server --model {MODEL} --tp 2 --reasoning-parser qwen3",
            {"tp": 4, "num_devices": 4},
            f"python3 -m sglang.launch_server --model {MODEL} --tp 4 --reasoning-parser qwen3",
        ),
    ],
)
def test_only_what_was_planned_changes(before, changes, after, run):
    assert run(changed(before, **changes).script()) == run(after)


def test_a_config_file_is_written_again_under_another_name(run, tmp_path):
    options = (
        "{kv_cache_config: {free_gpu_memory_fraction: 0.8, event_buffer_max_size: 4}, print_iter_log: true}"
    )
    script = f"echo '{options}' > mine.yml; trtllm-serve {MODEL} --config mine.yml"
    [(words, _)] = run(changed(script, memory_fraction=0.7, kv_dtype="fp8").script())
    assert words == [MODEL, "--config", "trtllm_server.yaml"]
    assert yaml.safe_load((tmp_path / words[-1]).read_text()) == {
        "kv_cache_config": {"free_gpu_memory_fraction": 0.7, "event_buffer_max_size": 4, "dtype": "fp8"},
        "print_iter_log": True,
    }


def test_a_path_on_the_server_stays_unless_other_weights_are_needed():
    line, given = "vllm serve /models/ours", {"model": MODEL}
    script = changed(line, given, weights="fp8").script()
    assert "vllm serve /models/ours --quantization fp8" in script
    assert tc.Scenario.from_command(script).model == MODEL
    assert 'vllm serve "${CHECKPOINT:?}"' in changed(line, given, weights="int4").script()


def test_each_pool_gets_the_users_flags_and_its_own_devices_and_port(run):
    line = f"CUDA_VISIBLE_DEVICES=6,7 {VLLM} -tp 2 --port 9000 --tool-call-parser hermes"
    script = changed(line, num_devices=None, tp=1, prefill_devices=1, decode_devices=1).script()
    started = run(script, HOST_ADDRESS="127.0.0.1")
    assert [words[4:8] for words, _ in started] == [
        ["--port", port, "--tool-call-parser", "hermes"] for port in ("8100", "8200")
    ]
    assert [environment["CUDA_VISIBLE_DEVICES"] for _, environment in started] == ["0", "1"]


def test_what_a_script_would_run_or_look_up_is_left_to_a_variable(run, tmp_path):
    line = f"export LIBS=/a:$LIBS; {VLLM} -tp $TP --port $PORT --root-path $(touch {tmp_path}/ran)"
    started = changed(line, {"tp": 1})
    [(words, environment)] = run(started.script(), PORT="1 2", ROOT_PATH="/x")
    assert words[2:] == ["-tp", "1", "--port", "1 2", "--root-path", "/x"]
    assert environment["LIBS"] == "/a:"
    assert not (tmp_path / "ran").exists()
    assert "PORT, ROOT_PATH" in " ".join(started.notes)


def test_the_benchmark_asks_the_users_server(run):
    scenario = tc.Scenario.from_command(
        f"{SGLANG} --served-model-name chat --api-key {SECRET}", device="H100"
    )
    script = launch(tc.simulate(scenario).to_record(), scenario.command).script()
    words, environment = run(script, API_KEY="again")[-1]
    assert words[2:8] == ["--model", MODEL, "--served-model-name", "chat", "--port", "30000"]
    assert environment["OPENAI_API_KEY"] == "again"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"{VLLM} --api-key {SECRET}", "API_KEY"),
        (f"{VLLM} --api-key other {SECRET}", "API_KEY_2"),
        (f"{VLLM} --api_k={SECRET}", "API_K"),
        (f"{VLLM} --hf-token ${{TOKEN:-{SECRET}}}", "HF_TOKEN"),
        (f"source /site.sh; {VLLM} --hf-token ${{TOKEN:-{SECRET}}}", "HF_TOKEN"),
        *(
            (f"{name}={SECRET} {VLLM}", name)
            for name in ("HF_TOKEN", "PGPASSWORD", "MYSQL_PWD", "HFTOKEN", "HUB_APITOKEN", "DBPASS2")
        ),
        (f"ALERT_WEBHOOK_URL=https://chat.example/{SECRET} {VLLM}", "ALERT_WEBHOOK_URL"),
        (f"ALERTS=https://hooks.example/services/T0/{SECRET} {VLLM}", "ALERTS"),
        (f"OURS=q7Zk2LmX9aB4tR8wYc1Ne5-{SECRET} {VLLM}", "OURS"),
        (f"export OURS={SECRET}; {VLLM} --api-key $OURS", "OURS"),
        (f"docker run -e AWS_SECRET_ACCESS_KEY={SECRET} vllm/vllm-openai {MODEL}", "AWS_SECRET_ACCESS_KEY"),
        (f"HTTPS_PROXY=http://me:{SECRET}@proxy {VLLM}", "HTTPS_PROXY"),
        (f"{VLLM} --otlp-traces-endpoint 'https://a/b?token={SECRET}'", "OTLP_TRACES_ENDPOINT"),
        (f"""{VLLM} --kv-transfer-config '{{"a": {{"password": "{SECRET}"}}}}'""", "PASSWORD"),
        (f"echo 'api-key: {SECRET}' > a.yaml; {VLLM} --config a.yaml", "API_KEY"),
        (f"{SGLANG} --ssl-keyfile-password {SECRET}", "SSL_KEYFILE_PASSWORD"),
        (f"""{SGLANG} --watermark-config '{{"a": "{SECRET}"}}'""", "WATERMARK_CONFIG"),
    ],
)
def test_a_secret_is_printed_as_a_variable(line, name):
    scenario = tc.Scenario.from_command(line, device="H100")
    record = tc.simulate(scenario).to_record()
    started, manifest = launch(record, scenario.command), tc.export(scenario, to="kubernetes")
    assert f'"${{{name}:?}}"' in started.script()
    [container] = next(yaml.safe_load_all(manifest))["spec"]["template"]["spec"]["containers"]
    assert name in [each["name"] for each in container["env"] if "secretKeyRef" in each.get("valueFrom", ())]
    kept = [started, started.script(), manifest, record, scenario.command, pickle.dumps(scenario)]
    assert SECRET not in repr(kept)
    assert SECRET not in command_lines("plan", {"from_command": line})
    assert SECRET not in command_lines("plan", {"from_command": "a.sh", "files": {"a.sh": line}})


def test_what_only_sounds_like_a_secret_is_printed():
    line = f"{SGLANG} --ssl-keyfile /tls.key --bucket-time-to-first-token 1 --max-prefill-tokens 9"
    assert changed(line).commands[0].text(width=999) == line


@pytest.mark.parametrize(
    "flag",
    [
        "--revision 9c925d64d72725edaf899c6cb9c377fd0709d9c5",
        "--served-model-name Qwen2VLForConditionalGeneration",
        "--served-model-name Llama31Nemotron70BInstructHF",
        "--tokenizer Qwen/Qwen3-0.6B",
        "--otlp-traces-endpoint https://collector.example/v1/traces",
    ],
)
def test_a_long_name_or_a_hash_is_no_secret(flag):
    assert changed(f"{VLLM} {flag}").commands[0].text(width=999) == f"{VLLM} {flag}"


@pytest.mark.parametrize("file", ["plan.txt", "plan.html", "plan.xlsx", "plan.json"])
def test_a_plans_files_have_the_users_flags_and_not_their_key(file, tcast, tmp_path):
    line, path = f"{VLLM} --api-key {SECRET} --tool-call-parser hermes", tmp_path / file
    shown = tcast("plan", "--from-command", line, "--device", "H100", "--concurrency", 4, "--output", path)
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as book:
            content = b"".join(map(book.read, book.namelist()))
    assert SECRET not in f"{content}{shown.out}{shown.err}"
    assert b"hermes" in content or file in ("plan.xlsx", "plan.json")


def test_a_manifest_keeps_the_users_image_flags_and_variables(tcast):
    line = (
        "docker run -e 'NOTE=$(a) $$' -e CUDA_VISIBLE_DEVICES=7 ours/vllm:3 "
        f"--model {MODEL} --port 9000 --host 127.0.0.1 --tool-call-parser hermes --api-key {SECRET}"
    )
    text = tcast("export", "--from-command", line, "--device", "H100", "--tp", 2, "--to", "kubernetes").out
    deployment, service = yaml.safe_load_all(text)
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    assert " ".join([container["image"], *container["command"], *container["args"]]) == (
        f"ours/vllm:3 vllm serve {MODEL} --port 9000 --host 0.0.0.0 --tool-call-parser hermes "
        "--api-key $(API_KEY) --tensor-parallel-size 2"
    )
    assert [each for each in container["env"] if "value" in each] == [{"name": "NOTE", "value": "$$(a) $$$$"}]
    assert container["ports"][0]["containerPort"] == service["spec"]["ports"][0]["port"] == 9000


def test_a_helm_charts_switches_become_what_vllm_parses(run):
    values = f"""servingEngineSpec:
  modelSpec:
  - modelURL: {MODEL}
    vllmConfig: {{enablePrefixCaching: false, enableChunkedPrefill: true, enforceEager: false}}
"""
    [(words, _)] = run(changed(values).script())
    assert words == ["serve", MODEL, "--no-enable-prefix-caching", "--enable-chunked-prefill"]


def test_flags_that_cannot_be_carried_over_are_asked_for():
    started = changed(f"{VLLM} --tool-call-parser hermes", engine="sglang")
    assert "hermes" not in started.script()
    assert "is for another engine" in started.notes[-1]


def test_a_dynamo_worker_keeps_its_program_and_gets_no_port(run):
    line = f"python3 -m dynamo.vllm --model {MODEL} --dyn-tool-call-parser hermes"
    started = changed(line, max_num_seqs=8)
    assert run(started.script()) == run(f"{line} --max-num-seqs 8")
    assert "were not checked" in started.notes[-1]
    with pytest.raises(tc.InputError, match="serves no port"):
        tc.export(tc.Scenario.from_command(line, device="H100"), to="kubernetes")


def pod(**container):
    """Return a manifest whose container runs an old image of vLLM."""
    container = {"name": "server", "image": "vllm/vllm-openai:v0.10.2", "args": [MODEL]} | container
    return yaml.safe_dump({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [container]}})


def exported(command, **overrides):
    """Return the container of the manifest that is printed, and that manifest's comments."""
    text = tc.export(tc.Scenario.from_command(command, device="H100", **overrides), to="kubernetes")
    [container] = next(yaml.safe_load_all(text))["spec"]["template"]["spec"]["containers"]
    return container, " ".join(line[2:] for line in text.splitlines() if line.startswith("# "))


@pytest.mark.parametrize("model", [["--model", MODEL], [f"--model={MODEL}"]])
def test_a_model_that_an_entry_point_took_by_a_flag_goes_first(model, run):
    manifest = pod(args=["--seed", "1", *model])
    assert run(changed(manifest).script()) == run(f"{VLLM} --seed 1")
    container, _ = exported(manifest)
    assert [*container["command"], *container["args"]][:5] == ["vllm", "serve", MODEL, "--seed", "1"]


def test_the_module_that_needs_the_models_flag_keeps_it(run):
    line = f"python3 -m vllm.entrypoints.openai.api_server --model {MODEL}"
    assert run(changed(line).script()) == run(line)


@pytest.mark.parametrize(
    "line",
    [
        f"{VLLM} --download-dir ~/dl --chat-template ~/'my t.jinja' --root-path ~ --ssl-certfile ~root/a",
        f"{VLLM} --download-dir '~/dl' --chat-template \\~/t --root-path a=b=~/c --ssl-certfile a~/b",
        f"export HF_HOME=~/hf LIBS=~/a:~/b:$LIBS; NOTE='~/c' {VLLM}",
        f"""D=~/d; {VLLM} --download-dir "$D/x" --hf-overrides "{{\\"a\\": \\"$D\\"}}" """,
        f"{VLLM} --enable-lora --lora-modules sql=~/sql chat=/chat",
        "vllm serve ~/models/ours",
    ],
)
def test_a_tilde_is_expanded_where_it_was_before(line, run):
    def by_bash(script):
        return run(f"bash -ec {shlex.quote(script)}", HOME="/home/some one")

    assert by_bash(changed(line, {"model": MODEL}).script()) == by_bash(line)


def test_a_model_in_the_home_folder_is_found_and_benchmarked(write_model, tmp_path, monkeypatch, run):
    folder = write_model()
    monkeypatch.setenv("HOME", str(tmp_path))
    scenario = tc.Scenario.from_command("vllm serve ~/model", device="H100")
    assert scenario.model == "~/model"
    script = launch(tc.simulate(scenario).to_record(), scenario.command).script()
    (server, _), (benchmark, _) = run(script, HOME=str(tmp_path))
    assert (server[1], benchmark[3]) == (folder, folder)


def test_a_manifest_says_that_it_cannot_expand_a_tilde():
    container, notes = exported(f"{VLLM} --download-dir ~/dl")
    assert container["args"][:2] == ["--download-dir", "~/dl"]
    assert "does not expand ~" in notes


def test_a_manifest_takes_its_variables_from_where_the_users_did():
    env = [
        {"name": "KEY", "valueFrom": {"secretKeyRef": {"name": "ours", "key": "k"}}},
        {"name": "HF_TOKEN", "valueFrom": {"secretKeyRef": {"name": "hub", "key": "t", "optional": False}}},
        {"name": "VLLM_HOST_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
        {"name": "HF_HOME", "value": "/data"},
    ]
    env_from = [{"secretRef": {"name": "all"}}]
    args = [MODEL, "--api-key", "$(KEY)", "--served-model-name", "$(FROM_ALL)"]
    container, notes = exported(pod(args=args, env=env, envFrom=env_from))
    assert (container["env"], container["envFrom"]) == (env, env_from)
    assert container["args"][:4] == args[1:]
    assert "Make a Secret" not in notes


def test_a_config_maps_variables_stay_in_it():
    data = {"LEVEL": "debug", "DB_PASSWORD": SECRET, "CUDA_VISIBLE_DEVICES": "3"}
    config_map = yaml.safe_dump({"kind": "ConfigMap", "metadata": {"name": "ours"}, "data": data})
    env = [{"name": "VLLM_LOGGING_LEVEL", "valueFrom": {"configMapKeyRef": {"name": "ours", "key": "LEVEL"}}}]
    env_from = [{"configMapRef": {"name": "ours"}}]
    container, notes = exported(f"{pod(env=env, envFrom=env_from)}---\n{config_map}")
    assert (container["env"], container["envFrom"]) == (env, env_from)
    assert "Take CUDA_VISIBLE_DEVICES out" in notes
    assert "Make a Secret" not in notes
