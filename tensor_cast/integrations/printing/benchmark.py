"""The benchmark that checks a planned deployment's figures."""

import math
from collections.abc import Iterator
from typing import Any

from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.quoting import ShellCommand
from tensor_cast.results.traffic_figures import LoadState, ReplaySettings
from tensor_cast.serving.steady_state import WAVES
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import MeanRequest, has_long_tails


def benchmark(
    scenario: Scenario, record: Record, server: ShellCommand, port: str, tokenizer: str | None
) -> ShellCommand:
    """One client for every engine, since it defines the figures. It draws lengths around a mean."""
    ratio, request = scenario.length_range_ratio, MeanRequest.of(scenario)
    input_len, output_len = round(request.input_len), round(request.output_len)
    prefix_len = min(round(request.cached_len), math.ceil(scenario.input_len * ratio) - 1)
    limited = scenario.load in ("closed_loop", "static_batch")
    clients = scenario.concurrency if limited else math.ceil(record[LoadState.running] or 1)
    waves = 1 if scenario.load == "static_batch" else WAVES
    burstiness = "inf" if scenario.arrivals == "constant" else scenario.burstiness
    sized = scenario.images and scenario.height and scenario.width
    # A result file keeps only the mean lengths, and `validate` needs these too.
    unsaved = {
        "prefix_len": prefix_len,
        "length_range_ratio": ratio < 1 and ratio,
        "num_warmups": scenario.num_warmups,
        "images": scenario.images,
        "height": scenario.height,
        "width": scenario.width,
        "arrivals": scenario.arrivals == "constant" and "constant",
    }
    flags = {
        "--model": server.value_of("model"),
        "--tokenizer": tokenizer,
        "--served-model-name": _first(server.value_of("served-model-name")),
        "--port": port,
        "--backend": scenario.images and "openai-chat",
        "--endpoint": scenario.images and "/v1/chat/completions",
        "--dataset-name": "random-mm" if scenario.images else "random",
        "--random-input-len": input_len - prefix_len,
        "--random-prefix-len": prefix_len or None,
        "--random-output-len": output_len,
        "--random-range-ratio": math.floor((1 - ratio) / (1 + ratio) * 1e4) / 1e4 or None,
        "--random-mm-base-items-per-request": scenario.images,
        "--random-mm-limit-mm-per-prompt": scenario.images and {"image": scenario.images, "video": 0},
        "--random-mm-bucket-config": f"{{({scenario.height}, {scenario.width}, 1): 1.0}}" if sized else None,
        "--max-concurrency": limited and scenario.concurrency,
        "--request-rate": scenario.request_rate,
        "--burstiness": burstiness != 1 and burstiness,
        "--num-prompts": scenario.num_requests or waves * clients,
        "--num-warmups": scenario.num_warmups,
        "--ignore-eos": True,
        "--temperature": "0",
        "--save-result": True,
        "--metadata": [f"{name}={value}" for name, value in unsaved.items() if value] or None,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    key = _first(server.value_of("api-key")) or server.environment.get(server.table.row("api-key").variable)
    return ShellCommand(
        ["vllm", "bench", "serve"],
        flags,
        "the benchmark, whose result file `tcast validate` reads",
        {"OPENAI_API_KEY": key} if key else {},
    )


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def benchmark_notes(scenario: Scenario, record: Record) -> Iterator[str]:
    if scenario.speculative_tokens:
        yield "Random prompts will not give the acceptance rate assumed; benchmark on your own."
    if scenario.has_sessions:
        yield "vllm bench serve has no sessions; check the figures with a client that has, such as AIPerf."
    elif has_long_tails(scenario) or scenario.num_prefixes > 1:
        yield "The benchmark has neither long tails nor several prefixes, so its figures will be better."
    if trace := record.get(ReplaySettings.trace):
        yield f"Check the figures by playing {trace} against the servers."
