"""Starts llama.cpp's server on the loopback address, for the tests and benchmarks that need the real one."""

import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path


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
