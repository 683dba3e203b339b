"""What the mock replies, for vLLM's own schemas to read."""

from collections.abc import Iterator

from prometheus_client.parser import text_string_to_metric_families
from starlette.testclient import TestClient

import tensor_cast as tc
from conformance.cases import Case
from tensor_cast.integrations.mock.mock_server import Mock
from tensor_cast.integrations.mock.tokenizing import estimate
from tensor_cast.serving.deployment.placed import PlacedScenario

HISTOGRAMS = {
    "time_to_first_token": "vllm:time_to_first_token_seconds",
    "inter_token_latency": "vllm:request_time_per_output_token_seconds",
    "request_latency": "vllm:e2e_request_latency_seconds",
    "request_tokens": "vllm:request_prompt_tokens",
}
"""One metric from each of vLLM's families of bounds."""


def cases() -> Iterator[Case]:
    scenario = tc.Scenario(model="Qwen/Qwen3-8B", device="H100", lora_adapters=1)
    mock = Mock(PlacedScenario.of(scenario), "chat", estimate, reports_cached_tokens=True)
    body = {"prompt": "Hello", "messages": [{"role": "user", "content": "Hello"}], "max_tokens": 2}
    with TestClient(mock.app) as client:
        replies = {path: client.get(path).json() for path in ("/v1/models", "/version")}
        for path in ("/v1/completions", "/v1/completions/render", "/v1/chat/completions/render"):
            replies[path] = client.post(path, json=body).json()
        metrics = {each.name: each for each in text_string_to_metric_families(client.get("/metrics").text)}
    bounds = {
        family: [float(each.labels["le"]) for each in metrics[name].samples if "le" in each.labels]
        for family, name in HISTOGRAMS.items()
    }
    yield {"name": "the mock's replies", "replies": replies, "bounds": bounds}
