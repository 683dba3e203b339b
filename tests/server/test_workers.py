"""The server's workers, as processes: their memory, their files, and their ends."""

import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

FIELDS = {"model": "Qwen/Qwen3-8B", "device": "H100"}
# It runs for hours and reports no progress, so a worker never notices its server by writing to it.
SILENT = FIELDS | {"concurrency": 1, "output_len": 30_000, "num_requests": 1_000_000}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's data")


@pytest.fixture(scope="module")
def client(serving, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serving("serve", "--jobs", "1", "--max-memory-gib", "0.5", TMPDIR=str(folder)) as client:
        client.folder = folder
        yield client


def wait_until(condition):
    """The deadline only keeps a failure from hanging the tests."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers(client):
    return set(psutil.Process(client.process.pid).children())


def uploads(folder):
    """A folder may vanish while it is searched."""
    try:
        return list(Path(folder).glob("*/*/secret.txt"))
    except FileNotFoundError:
        return uploads(folder)


@contextmanager
def busy(client, folder):
    body = SILENT | {"files": {"secret.txt": "mine"}}
    with client.stream("POST", "/v1/simulate", json=body, headers={"accept": "application/x-ndjson"}):
        wait_until(lambda: uploads(folder))
        yield


@on_linux
def test_a_worker_that_has_grown_is_replaced_and_one_that_has_not_is_kept(client):
    """A worker keeps its last reply, and one of 70 MiB is more than an eighth of 512 MiB."""
    assert client.post("/v1/simulate", json=FIELDS).status_code == 200
    before = workers(client)
    assert client.post("/v1/simulate", json=FIELDS | {"concurrency": 2}).status_code == 200
    assert workers(client) == before
    large = FIELDS | {"rows": [{"remark": "x" * 2**20}], "vary": {"seed": list(range(70))}}
    assert len(client.post("/v1/sweep", json=large).content) > 70 * 2**20
    assert len(before - workers(client)) == 1


@on_linux
def test_a_question_past_the_limit_of_memory_is_told_so(client):
    """Twenty million requests take 160 MB in each of several columns."""
    huge = FIELDS | {"num_requests": 20_000_000}
    [row] = client.post("/v1/sweep", json=huge).json()
    assert (row["status"], "more memory" in row["message"]) == ("error", True)
    reply = client.post("/v1/simulate", json=huge)
    assert reply.status_code == 422
    assert "limit of 0.5 GiB of memory" in reply.json()["error"]["message"]


def test_a_worker_that_died_while_idle_fails_no_request(client):
    assert client.post("/v1/simulate", json=FIELDS).status_code == 200
    for worker in workers(client):
        worker.kill()
    assert client.post("/v1/simulate", json=FIELDS).status_code == 200
    assert client.get("/v1/models").status_code == 200


def test_the_page_opens_while_every_worker_is_busy_and_a_cancelled_upload_is_removed(client):
    with busy(client, client.folder):
        for path in ("/", "/app.js", "/openapi.json", "/page/declarations", "/v1/devices", "/v1/models"):
            assert client.get(path).status_code == 200
        assert uploads(client.folder)  # so the question is still being worked on
    wait_until(lambda: not uploads(client.folder))


def test_a_killed_server_leaves_no_worker_and_no_file(serving, tmp_path):
    with serving("serve", "--jobs", "1", TMPDIR=str(tmp_path)) as client, busy(client, tmp_path):
        left = workers(client)
        client.process.kill()
        wait_until(lambda: all(map(has_ended, left)))
    assert (len(left), list(tmp_path.iterdir())) == (2, [])
