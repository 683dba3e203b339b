"""Have real clients measure the mock.

    python benchmarks/mock_clients.py [--env FOLDER] [--only openai|guidellm|streams]

The first run installs the clients into an environment of their own.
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
PACKAGES = ["torch==2.13.0", "guidellm==0.8.1", "openai"]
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
def mock(*flags: str) -> Iterator[str]:
    command = [*TCAST, "mock", MODEL, "--device", DEVICE, "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            yield next(line for line in process.stderr if line.startswith("Listening")).split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


def openai(env: Path, _: Path) -> None:
    with mock("--tokenizer", TOKENIZER) as url:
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
        with mock("--tokenizer", TOKENIZER) as url:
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

    with mock("--tokenizer", TOKENIZER) as url:
        asyncio.run(drain_all(*url.removeprefix("http://").split(":")))
        with urlopen(f"{url}/metrics") as reply:
            own = [line for line in reply.read().decode().splitlines() if line.startswith("tcast:")]
        print(f"{STREAMS} streams: {', '.join(own)}")


def main() -> None:
    checks = {check.__name__: check for check in (openai, guidellm, streams)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", type=Path, default=Path("build/mock_clients"))
    parser.add_argument("--only", choices=checks)
    parser.add_argument("--ask", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.ask:
        ask(args.ask)
        return
    if not (args.env / "bin/guidellm").exists():
        run(sys.executable, "-m", "venv", args.env)
        run(args.env / "bin/pip", "install", *PACKAGES)
    for name in [args.only] if args.only else checks:
        with tempfile.TemporaryDirectory() as folder:
            checks[name](args.env, Path(folder))


if __name__ == "__main__":
    main()
