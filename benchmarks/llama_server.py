"""Starts and loads llama.cpp's server on the loopback address, for what needs the real engine."""

import json
import random
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean


@contextmanager
def running(command: Sequence[object], log: Path) -> Iterator[str]:
    """Yield its URL once it is ready. The last port on a command line counts, so ours goes last."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    words = [*map(str, command), "--host", "127.0.0.1", "--port", str(port), "--threads", "1"]
    url = f"http://127.0.0.1:{port}"
    with log.open("w") as output, subprocess.Popen(words, stdout=output, stderr=subprocess.STDOUT) as server:
        try:
            while not _is_ready(url):
                if server.poll() is not None:
                    raise RuntimeError(f"llama-server ended:\n{log.read_text(errors='replace')[-2000:]}")
                time.sleep(0.05)
            yield url
        finally:
            server.terminate()


def _is_ready(url: str) -> bool:
    with suppress(OSError), urllib.request.urlopen(f"{url}/health", timeout=5):
        return True
    return False


def measured(
    url: str, arrivals_s: Sequence[float], concurrency: int, input_len: int, output_len: int
) -> dict[str, float]:
    """Return the mean TTFT and TPOT. A request is sent once it has arrived and a client is free."""
    start = time.perf_counter()

    def send(arrival_s: float) -> tuple[float, float]:
        time.sleep(max(0, start + arrival_s - time.perf_counter()))
        return _timed_ms(url, input_len, output_len)

    with ThreadPoolExecutor(concurrency) as clients:
        ttfts_ms, tpots_ms = zip(*clients.map(send, arrivals_s), strict=True)
    return {"ttft_ms": fmean(ttfts_ms), "tpot_ms": fmean(tpots_ms)}


def _timed_ms(url: str, input_len: int, output_len: int) -> tuple[float, float]:
    """Random tokens share no prefix."""
    prompt = random.choices(range(300, 4000), k=input_len)
    body = {"prompt": prompt, "max_tokens": output_len, "ignore_eos": True, "temperature": 0, "stream": True}
    sent = time.perf_counter()
    with urllib.request.urlopen(f"{url}/v1/completions", json.dumps(body).encode(), timeout=600) as reply:
        first, *_, last = (time.perf_counter() for line in reply if line.startswith(b"data:"))
    return 1e3 * (first - sent), 1e3 * (last - first) / (output_len - 1)
