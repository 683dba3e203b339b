"""Have the planners' own readers load our exports, and real clients measure the mock.

    python benchmarks/serving_stacks.py [--env FOLDER] [--only readers|openai|guidellm|streams]

The first run installs the readers and the clients into an environment of their own.
"""

import argparse
import asyncio
import json
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

MODEL, DEVICE, TOKENIZER = "Qwen/Qwen3-8B", "A100", "HuggingFaceTB/SmolLM2-135M-Instruct"
PACKAGES = [
    "guidellm==0.8.1",
    "openai",
    "pulp",
    "jinja2",
    "msgspec",
    "kubernetes",
    "prometheus-client",
    "scikit-learn",
]
PLANNERS = ["llm-d-planner==0.3.3", "aibrix==0.8.0", "ai-dynamo==1.6.1", "ai-dynamo-runtime==1.6.1"]
PLANNERS += ["aisimulate==0.13.0.dev202610270000000085"]  # which Dynamo's planner imports
"""Without their dependencies, which conflict and are mostly not the readers'."""
TCAST = [sys.executable, "-m", "tensor_cast.cli.main"]
STREAMS = 256
GUIDELLM_LOADS = {
    "synchronous": 8,
    "constant,rate=4": 40,
    "concurrent,streams=8": 24,
    "concurrent,streams=32": 96,
}


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


@contextmanager
def mock() -> Iterator[str]:
    command = [*TCAST, "mock", MODEL, "--device", DEVICE, "--tokenizer", TOKENIZER, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            yield next(line for line in process.stderr if line.startswith("Listening")).split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


def readers(env: Path, folder: Path) -> None:
    import tensor_cast as tc

    tc.export(MODEL, to="dynamo", device=DEVICE, output=folder)
    tc.export(MODEL, to="llm-d", device=DEVICE, output=folder / "llm-d.json")
    tc.export(
        MODEL, to="aibrix", device=DEVICE, price_per_hour=2, max_ttft_ms=2000, output=folder / "aibrix.json"
    )
    print(run(env / "bin/python", __file__, "--read", folder), end="")


def read(folder: Path) -> None:
    """In the planners' environment."""
    from aibrix.gpu_optimizer.load_monitor.profile_reader import FileProfileReader
    from dynamo.planner.monitoring import perf_metrics
    from planner import Planner

    ours = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")}
    prefill, decode = ours["prefill_raw_data"], ours["decode_raw_data"]
    passes = perf_metrics._convert_prefill_profiling(str(folder))
    assert [each.scheduled_requests.sum_prefill_tokens for each in passes] == prefill["prefill_isl"]
    assert [round(1e3 * each.wall_time, 6) for each in passes] == [
        round(ms, 6) for ms in prefill["prefill_ttft"]
    ]
    steps = perf_metrics._convert_decode_profiling(str(folder))
    for step, tokens_per_s in zip(steps, decode["z_thpt_per_gpu"], strict=True):
        assert abs(step.scheduled_requests.num_decode_requests / step.wall_time / tokens_per_s - 1) < 1e-6
    print(f"Dynamo: {len(passes)} prompts and {len(steps)} batches read back")

    [profile] = FileProfileReader([str(folder / "aibrix.json")]).read()
    assert (profile.tputs, profile.indexes, profile.cost) == tuple(
        map(ours["aibrix"].get, ("tputs", "indexes", "cost"))
    )
    print(f"AIBrix: {sum(map(len, profile.tputs))} rates read back")

    planner = Planner()
    planner.load_benchmarks(folder / "llm-d.json")
    theirs = {
        (b.prompt_tokens, b.requests_per_second): b.ttft_p95
        for b in planner._benchmark_repo.get_all_benchmarks()
    }
    assert theirs == {
        (b["prompt_tokens"], b["requests_per_second"]): b["ttft_p95"] for b in ours["llm-d"]["benchmarks"]
    }
    print(f"llm-d: {len(theirs)} rows read back")


def openai(env: Path, _: Path) -> None:
    with mock() as url:
        print(run(env / "bin/python", __file__, "--ask", url), end="")


def ask(url: str) -> None:
    """In the clients' environment."""
    from openai import BadRequestError, OpenAI

    client, messages = OpenAI(base_url=f"{url}/v1", api_key="none"), [{"role": "user", "content": "Hello"}]
    *chunks, last = client.chat.completions.create(
        model=MODEL, messages=messages, max_tokens=8, stream=True, stream_options={"include_usage": True}
    )
    assert (
        "".join(chunk.choices[0].delta.content for chunk in chunks) == " the" * last.usage.completion_tokens
    )
    assert client.completions.create(model=MODEL, prompt="Hello", max_tokens=3).choices[0].text == " the" * 3
    try:
        client.completions.create(model=MODEL, prompt="Hello", max_tokens=10**6)
    except BadRequestError:
        print("openai: streams, completes, and is refused an over-long request")
    else:
        raise AssertionError("an over-long request was served")


def guidellm(env: Path, folder: Path) -> None:
    """`validate` sets `simulate`'s figures beside its file. A replay takes its very times of sending."""
    import tensor_cast as tc

    report = folder / "benchmarks.json"
    for load, count in GUIDELLM_LOADS.items():
        options = {
            "profile": f"kind={load}",
            "constraint": f"kind=max_requests,count={count}",
            "tokenizer": f"kind=huggingface_auto,model={TOKENIZER}",
            "data": "kind=synthetic_text,prompt_tokens=2000,output_tokens=64",
            "output": f"kind=json,path={report}",
        }
        with mock() as url:
            flags = (f"--{name}={value}" for name, value in options.items())
            run(env / "bin/guidellm", "run", f"--backend=kind=openai_http,target={url}", *flags)
        [row] = json.loads(run(*TCAST, "validate", report, "--device", DEVICE, "--format=json"))
        sent = json.loads(report.read_text())["benchmarks"][0]["requests"]["successful"]
        trace = [(each["request_start_time"], each["prompt_tokens"], each["output_tokens"]) for each in sent]
        replayed = tc.replay(MODEL, device=DEVICE, trace=trace).to_record()
        for name in ("ttft_ms", "tpot_ms"):
            error_pct = 100 * (replayed[f"latency/{name}"] / row[f"measured/{name}"] - 1)
            print(
                f"GuideLLM {load} {name}: simulate {row[f'error_pct/{name}']:+.1f}%, replay {error_pct:+.1f}%"
            )


def streams(*_: Path) -> None:
    """With a client that only drains its sockets, so that the lag is the mock's own."""

    async def drain(host: str, port: str, number: int) -> None:
        reader, writer = await asyncio.open_connection(host, port)
        body = json.dumps({"prompt": [number] * 128, "max_tokens": 512, "stream": True})
        head = (
            f"POST /v1/completions HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Length: "
            f"{len(body)}"
        )
        writer.write(f"{head}\r\n\r\n{body}".encode())
        assert b"[DONE]" in await reader.read()
        writer.close()

    async def drain_all(host: str, port: str) -> None:
        await asyncio.gather(*(drain(host, port, number) for number in range(STREAMS)))

    with mock() as url:
        asyncio.run(drain_all(*url.removeprefix("http://").split(":")))
        with urlopen(f"{url}/metrics") as reply:
            own = [line for line in reply.read().decode().splitlines() if line.startswith("tcast:")]
        print(f"{STREAMS} streams: {', '.join(own)}")


def main() -> None:
    checks = {check.__name__: check for check in (readers, openai, guidellm, streams)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", type=Path, default=Path("build/serving_stacks"))
    parser.add_argument("--only", choices=checks)
    for flag in ("--read", "--ask"):
        parser.add_argument(flag, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.read or args.ask:
        read(Path(args.read)) if args.read else ask(args.ask)
        return
    if not (args.env / "bin/guidellm").exists():
        run(sys.executable, "-m", "venv", args.env)
        run(args.env / "bin/pip", "install", "--no-deps", *PLANNERS)
        run(args.env / "bin/pip", "install", "torch==2.13.0", *PACKAGES)
    for name in [args.only] if args.only else checks:
        with tempfile.TemporaryDirectory() as folder:
            checks[name](args.env, Path(folder))


if __name__ == "__main__":
    main()
