"""Times each command through each interface, on a usual input and on one about ten times as large.

python benchmarks/every_command.py [WORD ...]

With words, only the jobs whose names hold one of them run, and the table is not written.
"""

import json
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import yaml
from doc_tables import write_table
from timing import IMPORT_TORCH, compile_sources, measure, tcast

from tensor_cast.fleets.fleet_plan import EXAMPLE

DENSE = {"model": "Qwen/Qwen3-32B", "device": "H200", "num_devices": 8}
THREE = {"model": "Qwen/Qwen3-32B", "device": ["H100", "H200", "MI300X"]}
LIMITS = {"max_ttft_ms": 2000, "max_tpot_ms": 50}
WIDE = {"model": "deepseek-ai/DeepSeek-V3", "device": "H200", "tp": 1}
POSITIONAL = {"sweep": "rows", "fleet": "source"}


class Job(NamedTuple):
    name: str
    command: str
    usual: dict[str, Any]
    larger: dict[str, Any]
    """The changes that make the larger input."""


def rows(count: int) -> list[dict[str, Any]]:
    """No two are alike."""
    return [
        {
            "device": ("A100", "H100", "H200")[row % 3],
            "num_devices": (2, 4, 8)[row // 3 % 3],
            "concurrency": 1 + row % 127,
            "input_len": 256 + 32 * (row % 101),
            "output_len": 128 + 64 * (row % 13),
        }
        for row in range(count)
    ]


def fleet(copies: int) -> dict[str, Any]:
    example = yaml.safe_load(EXAMPLE.read_text())
    services = [
        each | {"name": f"{each['name']} {copy}", "peak_rate": each["peak_rate"] * (1 + copy / 7)}
        for copy in range(copies)
        for each in example["services"]
    ]
    return example | {"services": services}


def jobs() -> Iterator[Job]:
    yield Job(
        "`simulate` on 8 and 80 devices",
        "simulate",
        DENSE | {"concurrency": 32},
        {"num_devices": 80, "concurrency": 320},
    )
    spread = {"num_devices": 2048, "concurrency": 8192, "attention_dp": 256, "ep": 256}
    narrow = {"num_devices": 8, "concurrency": 32, "attention_dp": 8, "ep": 8}
    yield Job("`simulate` DeepSeek-V3 at attention DP 8 and 256", "simulate", WIDE | narrow, spread)
    yield Job(
        "`step` of 32 and 320 sequences",
        "step",
        DENSE | {"batch_size": 32, "context_len": 512},
        {"batch_size": 320},
    )
    yield Job("`capacity` of 8 and 80 devices", "capacity", DENSE | LIMITS, {"num_devices": 80})
    yield Job("`advise` on 8 and 80 devices", "advise", DENSE | LIMITS, {"num_devices": 80})
    yield Job(
        "`plan` for 8 and 80 devices of three kinds",
        "plan",
        THREE | LIMITS | {"num_devices": 8},
        {"num_devices": 80},
    )
    at_p99 = THREE | LIMITS | {"request_rate": 40, "percentile": 99}
    yield Job("`plan` for 40 and 400 requests/s at p99", "plan", at_p99, {"request_rate": 400})
    replay = DENSE | {"concurrency": 64, "length_range_ratio": 0.8, "num_requests": 100_000}
    yield Job("`replay` of 100,000 and 1,000,000 requests", "replay", replay, {"num_requests": 1_000_000})
    yield Job(
        "`sweep` of 200 and 2,000 closed loops",
        "sweep",
        {"model": DENSE["model"], "rows": rows(200)},
        {"rows": rows(2000)},
    )
    train = DENSE | {"num_devices": 64, "seq_len": 8192, "global_batch": 1280}
    yield Job("`train` on 64 and 640 devices", "train", train, {"num_devices": 640})
    yield Job("`fleet` of 3 and 30 services", "fleet", {"source": fleet(1)}, {"source": fleet(10)})


def in_shell(command: str, fields: dict[str, Any], folder: Path) -> list[str]:
    words = tcast(command)
    for name, value in fields.items():
        if name == POSITIONAL.get(command):
            words.append(_written(json.dumps(value), folder, ".json" if name == "rows" else ".yaml"))
        elif name == "model" and command not in POSITIONAL:
            words.insert(len(tcast(command)), value)
        else:
            words += [f"--{name.replace('_', '-')}", *map(str, value if isinstance(value, list) else [value])]
    return words


def in_library(command: str, fields: dict[str, Any], folder: Path) -> list[str]:
    program = (
        f"import tensor_cast as tc\nanswer = tc.{command}(**{fields!r})\ngetattr(answer, 'to_record', dict)()"
    )
    return [sys.executable, _written(program, folder, ".py")]


def _written(text: str, folder: Path, suffix: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=suffix, dir=folder, delete=False) as file:
        file.write(text)
    return file.name


@contextmanager
def server() -> Iterator[str]:
    with subprocess.Popen(tcast("serve --port 0"), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stderr if "http://" in line).split()[-1]
        finally:
            process.send_signal(signal.SIGINT)


def over_http_s(url: str, command: str, fields: dict[str, Any]) -> float:
    body = json.dumps(fields).encode()
    started_s = time.perf_counter()
    request = Request(f"{url}/v1/{command}", body, {"Content-Type": "application/json"})
    build_opener(ProxyHandler({})).open(request).read()
    return time.perf_counter() - started_s


def main(folder: Path, words: list[str]) -> None:
    compile_sources()
    table = []
    with server() as url:
        over_http_s(url, "simulate", DENSE)
        for name, command, usual, changes in jobs():
            if any(word in name for word in words or [""]):
                commands = in_shell(command, usual, folder), in_library(command, usual, folder)
                torch, shell, library = measure(IMPORT_TORCH, *commands, repeats=2)
                [larger] = measure(in_shell(command, usual | changes, folder), repeats=1)
                times_s = (
                    shell.cpu_s,
                    library.cpu_s,
                    over_http_s(url, command, usual),
                    larger.cpu_s,
                    torch.cpu_s,
                )
                table.append(
                    [name, *(f"{time_s:.2f}" if time_s < 10 else f"{time_s:.0f}" for time_s in times_s)]
                )
                print(table[-1], flush=True)
    if not words:
        headings = ["Seconds", "Command", "Library", "HTTP API", "Larger, command", "`import torch`"]
        write_table("every command", headings, table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1:])
