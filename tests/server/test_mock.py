"""The mock on a real socket. What is asserted is its simulated times, and never the wall clock's."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families
from starlette.testclient import TestClient

import tensor_cast as tc
from tensor_cast.integrations.mock.mock_server import Mock
from tensor_cast.integrations.mock.tokenizing import estimate, is_far_longer
from tensor_cast.serving.deployment.placed import PlacedScenario

MODEL = "Qwen/Qwen3-8B"
COMPLETIONS, CHAT = "/v1/completions", "/v1/chat/completions"


MOCK = ["mock", MODEL, "--device", "H100", "--format", "json"]


@pytest.fixture(scope="module")
def client(serving):
    with serving(
        *MOCK, "--max-model-len", "30000", "--time-scale", "10", "--enable-prompt-tokens-details"
    ) as client:
        yield client


def metric(client, name, **labels):
    samples = (
        each
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for each in family.samples
    )
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def test_it_listens_on_loopback_and_names_its_model(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/health").status_code == 200
    assert [(each["id"], each["max_model_len"]) for each in client.get("/v1/models").json()["data"]] == [
        (MODEL, 30000)
    ]


def test_a_stream_ends_with_its_usage(client):
    body = {"messages": [{"role": "user", "content": "Hello"}], "max_completion_tokens": 5, "stream": True}
    events = client.post(CHAT, json=body | {"stream_options": {"include_usage": True}}).text.split("\n\n")
    assert events[-2:] == ["data: [DONE]", ""]
    *chunks, last = (json.loads(each.removeprefix("data: ")) for each in events[:-2])
    assert "".join(each["choices"][0]["delta"]["content"] for each in chunks) == " the" * 5
    assert chunks[-1]["choices"][0]["finish_reason"] == "length"
    assert (last["choices"], last["usage"]["completion_tokens"]) == ([], 5)


def test_a_lone_request_takes_what_simulate_says_and_then_hits_the_cache(client):
    names = ["vllm:time_to_first_token_seconds_sum", "vllm:request_time_per_output_token_seconds_sum"]
    before = [metric(client, name) for name in names]
    body = {"prompt": list(range(20_485)), "max_tokens": 20}
    first = client.post(COMPLETIONS, json=body).json()["usage"]
    took_ms = [1e3 * (metric(client, name) - start) for name, start in zip(names, before, strict=True)]
    record = tc.simulate(MODEL, device="H100", input_len=20_485, output_len=20, num_requests=1).to_record()
    assert took_ms == pytest.approx([record["latency/ttft_ms"], record["latency/tpot_ms"]], rel=0.01)
    again = client.post(COMPLETIONS, json=body).json()["usage"]
    cached = [usage["prompt_tokens_details"]["cached_tokens"] for usage in (first, again)]
    assert cached == [0, 20_480]  # in whole blocks


def test_only_requests_with_one_salt_share_a_prefix(client):
    def cached(salt):
        body = {"prompt": [7] * 130, "max_tokens": 1, "cache_salt": salt}
        return client.post(COMPLETIONS, json=body).json()["usage"]["prompt_tokens_details"]["cached_tokens"]

    assert [cached(salt) for salt in ("a", "b", None, "a")] == [0, 0, 0, 128]  # two blocks of 64


def test_a_router_gets_the_tokens_of_a_request_that_does_not_run(client):
    before = metric(client, "vllm:prompt_tokens_total")
    [completion] = client.post(f"{COMPLETIONS}/render", json={"prompt": [4, 5, 6], "max_tokens": 2}).json()
    assert (completion["token_ids"], completion["sampling_params"]) == ([4, 5, 6], {"max_tokens": 2})
    chat = {"messages": [{"role": "user", "content": "Hello"}], "max_tokens": 1}
    rendered = client.post(f"{CHAT}/render", json=chat).json()
    assert metric(client, "vllm:prompt_tokens_total") == before
    assert len(rendered["token_ids"]) == client.post(CHAT, json=chat).json()["usage"]["prompt_tokens"]
    assert client.post(f"{CHAT}/render", json=chat | {"model": "other"}).status_code == 404


def test_histograms_have_vllms_bounds(client):
    """These are from vLLM 0.36's buckets.py."""
    families = {each.name: each for each in text_string_to_metric_families(client.get("/metrics").text)}

    def bounds(name):
        return [float(each.labels["le"]) for each in families[f"vllm:{name}"].samples if "le" in each.labels]

    assert bounds("time_to_first_token_seconds")[:5] == [0.001, 0.005, 0.01, 0.02, 0.04]
    assert bounds("inter_token_latency_seconds")[:4] == [0.01, 0.025, 0.05, 0.075]
    assert bounds("request_queue_time_seconds")[:4] == [0.3, 0.5, 0.8, 1]
    assert bounds("request_prompt_tokens")[-3:] == [10_000, 20_000, float("inf")]  # up to the context


@pytest.mark.parametrize("details", ["", "--enable-prompt-tokens-details"])
def test_it_is_the_server_of_its_command(details, serving):
    line = f"docker run vllm/vllm-openai:v0.30.0 {MODEL} --served-model-name chat --enable-lora {details}"
    with serving("mock", "--from-command", line, "--device", "H100") as client:
        assert client.get("/version").json() == {"version": "0.30.0"}
        models = client.get("/v1/models").json()["data"]
        assert [(each["id"], each["parent"]) for each in models] == [("chat", None), ("adapter-0", "chat")]
        usage = client.post(COMPLETIONS, json={"prompt": [1], "max_tokens": 1}).json()["usage"]
        assert ("prompt_tokens_details" in usage) == bool(details)


@pytest.fixture
def named():
    """A mock in this process, whose command names its model twice and has two adapters."""
    line = (
        f"vllm serve {MODEL} --served-model-name prod alias --enable-lora --max-loras 2 "
        """--lora-modules sql=/a '{"name": "chat", "path": "/b"}'"""
    )
    placed = PlacedScenario.of(tc.Scenario.from_command(line, device="H100"))
    with TestClient(Mock(placed, "prod", estimate, 100, reports_cached_tokens=True).app) as client:
        yield client


def test_it_answers_to_every_name_in_its_command(named):
    models = [(each["id"], each["parent"]) for each in named.get("/v1/models").json()["data"]]
    assert models == [("prod", None), ("alias", None), ("sql", "prod"), ("chat", "prod")]
    replies = [
        named.post(COMPLETIONS, json={"model": name, "prompt": [1], "max_tokens": 1})
        for name in ("alias", "sql", "chat", "adapter-0")
    ]
    assert [each.status_code for each in replies] == [200, 200, 200, 404]
    assert [each.json()["model"] for each in replies[:3]] == ["prod", "sql", "chat"]


def test_no_adapter_shares_the_base_models_prefixes(named):
    def cached(model):
        body = {"model": model, "prompt": [7] * 130, "max_tokens": 1}
        return named.post(COMPLETIONS, json=body).json()["usage"]["prompt_tokens_details"]["cached_tokens"]

    assert [cached(model) for model in ("prod", "sql", "chat", "alias", "sql")] == [0, 0, 0, 128, 128]


def test_a_client_that_hangs_up_frees_its_request(client):
    with client.stream(
        "POST", COMPLETIONS, json={"prompt": [1], "max_tokens": 29_000, "stream": True}
    ) as reply:
        lines = reply.iter_lines()
        next(lines)
        assert metric(client, "vllm:num_requests_running") == 1
        assert metric(client, "vllm:kv_cache_usage_perc") > 0
    while metric(client, "vllm:num_requests_running"):
        time.sleep(0.02)
    assert metric(client, "vllm:request_success_total", finished_reason="abort") == 1
    assert metric(client, "vllm:kv_cache_usage_perc") == 0


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        ('{"prompt": [1, 2], "max_tokens": 29999}', 400, "maximum context length is 30000"),
        ('{"prompt": "a", "model": "other"}', 404, "does not exist"),
        ('{"prompt": "a", "max_tokens": 0}', 400, "max_tokens"),
        ('{"prompt": "a", "cache_salt": ""}', 400, "cache_salt"),
        ('{"prompt": []}', 400, "not empty"),
        ("{", 400, "not valid JSON"),
        (" " * (16 * 2**20 + 1), 413, "at most"),
        ('{"prompt": "a", "tools": ' + "[" * 600 + "]" * 600 + "}", 400, "nested"),
        ('{"prompt": "a", "model": "\\ud800"}', 400, "surrogate"),
        ('{"prompt": "a", "prompt": "b"}', 400, "twice"),
        (json.dumps({"prompt": "a b " * 100_000}), 400, "30000 tokens. However, your prompt has 400000 char"),
    ],
    ids=range(11),
)
def test_errors_are_shaped_as_vllms(client, content, status, message):
    reply = client.post(COMPLETIONS, content=content)
    assert reply.status_code == reply.json()["error"]["code"] == status
    assert message in reply.json()["error"]["message"]


def test_a_huge_prompt_is_encoded_only_until_it_is_plainly_too_long():
    """A part of 65,536 characters has 16,384 of these words, so the fourth passes twice 30,000."""
    encoded = []

    def encode(text):
        encoded.append(len(text))
        return text.split()

    assert is_far_longer("the " * 4_000_000, 30_000, encode)
    assert encoded == [65_536] * 4
    assert not is_far_longer(("a" * 99 + " ") * 30_000, 30_000, encode)


def test_a_full_pool_preempts_and_a_mock_that_falls_behind_says_so(serving):
    """The pool holds the eight prompts, and not their outputs."""
    with serving(
        *MOCK, "--reserved-memory-gb", "58", "--max-model-len", "8000", "--time-scale", "20"
    ) as client:
        bodies = [{"prompt": [number] * 100, "max_tokens": 7000} for number in range(8)]
        with ThreadPoolExecutor(8) as threads:
            replies = threads.map(lambda body: client.post(COMPLETIONS, json=body).json(), bodies)
            while metric(client, "vllm:num_requests_running") < 8:
                time.sleep(0.02)
            for signal_number in (signal.SIGSTOP, signal.SIGCONT):
                client.process.send_signal(signal_number)
                time.sleep(0.2)
            assert [reply["usage"]["completion_tokens"] for reply in replies] == [7000] * 8
        client.process.send_signal(signal.SIGINT)
        out, err = client.process.communicate()
    [record] = json.loads(out)
    assert (record["requests/finished"], client.process.returncode) == (8, 0)
    assert record["requests/preemptions"] > 0
    assert record["mock/late_chunks"] > 0
    assert "behind" in err
