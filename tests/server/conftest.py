import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx2
import pytest


@pytest.fixture(scope="session")
def serving():
    """Starts a command that listens, and gives a client of it."""

    @contextmanager
    def start(*words, **environment):
        command = [sys.executable, "-m", "tensor_cast.cli.main", *words, "--port", "0"]
        env = os.environ | {"HF_HUB_OFFLINE": "1"} | environment
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env
        ) as process:
            try:
                url = (
                    next(line for line in process.stderr if "http://" in line).split()[-1].partition("/?")[0]
                )
                with httpx2.Client(base_url=url, timeout=240, trust_env=False) as client:
                    client.process = process
                    yield client
            finally:
                process.send_signal(signal.SIGINT)

    return start
