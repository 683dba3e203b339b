"""Start-up logs, as terminals, collectors and users' requests leave them."""

import json
import textwrap

import pytest

import tensor_cast as tc
from tensor_cast.launch.logs import StartupLog

MODEL = "Qwen/Qwen3-8B"
LOG = f"""INFO 05-01 10:00:01 [utils.py:233] non-default args: {{'model': '{MODEL}', 'port': 9000, \
'max_model_len': 8192, 'compilation_config': {{'mode': <Mode.NONE: 0>}}, 'tensor_parallel_size': 2, \
'enable_prefix_caching': False}}
INFO 05-01 10:00:09 [core.py:77] Initializing a V1 LLM engine (v0.19.1) with config: model='{MODEL}', \
speculative_config=SpeculativeConfig(method='ngram', model=None, num_spec_tokens=3), max_seq_len=8192, \
tensor_parallel_size=2, quantization=None, kv_cache_dtype=fp8
(Worker_TP0 pid=9) INFO 05-01 10:00:20 [runner.py:20] Model loading took 7.64 GiB and 3.1 seconds
(Worker_TP1 pid=10) INFO 05-01 10:00:20 [runner.py:20] Model loading took 7.70 GiB and 3.1 seconds
INFO 05-01 10:00:40 [worker.py:27] Available KV cache memory: 53.21 GiB
INFO 05-01 10:00:41 [utils.py:84] GPU KV cache size: 774,912 tokens
"""
MEASURED = {"weights_gib": 7.7, "kv_gib": 53.21, "kv_tokens": 774_912}
QUOTED = "INFO 05-01 10:01:00 [logger.py:4] Received request 1: prompt: " + repr(LOG.replace("2", "4"))
LINES = LOG.splitlines()
FORMS = {
    "clean": LOG,
    "wrapped at spaces": "\n".join(textwrap.fill(line, 100) for line in LINES),
    "wrapped in words": "\n".join(line[at : at + 80] for line in LINES for at in range(0, len(line), 80)),
    "no-break spaces": LOG.replace(" ", "\xa0"),
    "from a pod": "".join(f"[pod/llm-0/vllm] 2026-05-01T10:00:01.5Z {line}\n" for line in LINES),
    "from Docker": "\n".join(json.dumps({"log": f"{line}\n", "stream": "stdout"}) for line in LINES),
    "with a prompt that quotes a log": LOG + QUOTED,
    "started twice": LOG + LOG.replace("9000", "9001"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_log_reads_as_the_clean_one(form, tmp_path):
    (path := tmp_path / "server.log").write_text(FORMS[form])
    scenario = tc.Scenario.from_command(path, acceptance_length=2)
    names = ("model", "tp", "max_model_len", "kv_dtype", "engine_version", "speculative_tokens")
    assert [getattr(scenario, name) for name in names] == [MODEL, 2, 8192, "fp8", "0.19.1", 3]
    assert "--no-enable-prefix-caching" in scenario.unmodelled
    assert StartupLog.of(FORMS[form], "the log").measured() == MEASURED


def test_the_last_size_of_the_cache_is_final():
    log = LOG.replace("774,912", "700,000") + LINES[-1]
    assert StartupLog.of(log, "the log").measured() == {"weights_gib": 7.7, "kv_tokens": 774_912}


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (LOG.replace("53.21", "53,21"), "line 5: '53,21' is not a size"),
        (LOG.replace("774,912", "774.912"), "line 6: '774.912' is not a size"),
        (LOG.replace(", 'enable_prefix_caching': False}", ""), "line 1: the server's settings are cut off"),
        (LOG + LOG.replace("8192", "4096"), "starts that differ in max_"),
    ],
    ids=range(4),
)
def test_a_damaged_log_is_refused(tcast, tmp_path, log, cause):
    (path := tmp_path / "server.log").write_text(log)
    assert cause in tcast("validate", path, "--device", "H100", "--acceptance-length", 2, status=2).err


def test_the_resolved_config_alone_is_not_taken_for_all_flags(tmp_path):
    (path := tmp_path / "server.log").write_text("\n".join(LINES[1:]))
    scenario = tc.Scenario.from_command(path, acceptance_length=2)
    assert scenario.tp == 2
    assert "non-default args" in scenario.unmodelled
    path.write_text(LINES[1].partition("llel_size")[0])
    with pytest.raises(tc.InputError, match="line 1: the server's settings are cut off"):
        tc.Scenario.from_command(path, acceptance_length=2)


@pytest.mark.parametrize(("device", "status"), [("H100", 0), ("H200", 2)])
def test_the_log_of_a_smaller_device_is_not_fitted_as_overhead(tcast, tmp_path, device, status):
    """90% of an H200's 140 GiB leaves over 110 beside these weights, and the log shows 62."""
    (path := tmp_path / "server.log").write_text(
        f"INFO 05-01 10:00:01 [utils.py:233] non-default args: {{'model': '{MODEL}', "
        "'tensor_parallel_size': 2}\n"
        "INFO 05-01 10:00:40 [worker.py:27] Available KV cache memory: 62.00 GiB\n"
    )
    run = tcast("calibrate", path, "--device", device, "--output", tmp_path / "fit.yaml", status=status)
    assert ("another --device" in run.err) == bool(status)
