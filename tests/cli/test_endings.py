"""However a command ends, it leaves no traceback and no half-written file."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from tensor_cast.cli.main import main
from tensor_cast.cli.parser import LISTED
from tensor_cast.errors import InputError
from tensor_cast.files.text import append_whole
from tensor_cast.sweeps.sweep_runner import MOST_ROWS_PER_TASK

MODEL = "Qwen/Qwen3-8B"
TCAST = [sys.executable, "-m", "tensor_cast.cli.main"]
JOBS = {
    "simulate": f"{MODEL} --device H100",
    "capacity": f"{MODEL} --device H100 --num-requests 100 --output-len 16",
    "advise": f"{MODEL} --device H100 --num-requests 20 --output-len 9",
    "plan": f"{MODEL} --device H100 --no-disaggregate --max-tpot-ms 10",
    "sweep": f"--model {MODEL} --vary device=H100,T4",
    "replay": f"{MODEL} --device H100",
    "fleet": str(Path(__file__).parents[1] / "release/format_2/fleet.yaml"),
    "workload": "../log.csv",
    "step": f"{MODEL} --device H100",
    "train": f"{MODEL} --device B200",
    "export": f"{MODEL} --device H100 --to kubernetes",
    "mock": f"{MODEL} --device H100 --port 0 --duration-s 0.01 --tokenizer ../tokenizer.json",
    "devices": "",
    "models": "qwen3",
    "inspect": "../a.safetensors --stats",
    "cache": "",
    "bench": "--input ../a.safetensors",
    "profile": f"../trace.json --model {MODEL} --device H100 --query-len 9",
    "validate": "../gemm.csv",
    "calibrate": "../gemm.csv --device A100",
}


@pytest.fixture(params=[name for name in LISTED if name not in ("serve", "probe")])  # which need a peer
def job(request, tmp_path, monkeypatch):
    """The words of a small job, to be run in an empty folder."""
    save_file({name: np.ones((1, 2, 8, 16), "f4") for name in "qkv"}, tmp_path / "a.safetensors")
    rows = (
        f"A100,bf16,{m},{n},{n},{9 + m * n * n / 5e7}" for n in (512, 1024, 4096) for m in (1, 64, 512, 4096)
    )
    (tmp_path / "gemm.csv").write_text("\n".join(["device,dtype,m,n,k,latency_us", *rows]))
    (tmp_path / "log.csv").write_text("session_id,arrival_s,input_len,output_len\na,0,90,9\na,5,120,9")
    (tmp_path / "trace.json").write_text('[{"ph": "X", "cat": "kernel", "name": "gemm", "ts": 0, "dur": 9}]')
    Tokenizer(WordLevel({"a": 0}, "a")).save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    return [request.param, *JOBS[request.param].split()]


@contextmanager
def files_limited_to(size_bytes):
    """Like a full disk, which also takes the first part of a write."""
    limits, bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Python would keep a truncated .pyc
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = bytecode


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_keeps_the_earlier_file_and_adds_none(tcast, job):
    for name in ["out.yaml"] if job[0] in ("calibrate", "export") else ["out.xlsx", "out.json"]:
        tcast(*job, "--output", name)
        before = {path: path.read_bytes() for path in Path().iterdir()}
        with files_limited_to(20):
            assert "cannot write" in tcast(*job, "--output", name, status=2).err
        assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_output_fits_80_columns_and_a_closed_pipe_ends_it(tcast, job):
    lines = tcast(*job).out.replace(os.environ["TCAST_CACHE_DIR"], "").splitlines()
    assert max(map(len, lines)) <= 80 or job[0] == "export"  # which prints a file
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, redirect_stdout(pipe):
        tcast(*job, status=141)


def test_an_unwritable_output_is_refused_before_the_work(tcast, job, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    assert "permission denied" in tcast(*job, "--format", "csv", "--output", "out", status=2).err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["cache", "--help"])
def test_python_has_nothing_to_add_as_it_exits(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*TCAST, words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "tcast: error: No space left on device\n")


def test_a_row_is_appended_whole_or_not_at_all(tmp_path):
    with files_limited_to(10):
        append_whole(tmp_path / "t.csv", "1,234\n")
        with pytest.raises(InputError, match="cannot write"):
            append_whole(tmp_path / "t.csv", "5,678\n")
    assert (tmp_path / "t.csv").read_text() == "1,234\n"


def test_a_bug_does_not_pass_for_a_model_that_does_not_fit(monkeypatch, capsys):
    monkeypatch.setattr("tensor_cast.cli.cache_command.stored_files", lambda: 1 / 0)
    assert main(["cache"]) == 70
    assert "ZeroDivisionError" in capsys.readouterr().err


def interrupted(arguments, ready):
    """Ctrl-C goes to the whole process group. Its workers hold standard error open until they are gone."""
    with subprocess.Popen(
        [*TCAST, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not ready(run.pid) and run.poll() is None:
            time.sleep(0.005)
        os.killpg(run.pid, signal.SIGINT)
        errors = run.stderr.read()
    assert run.returncode == 130, errors
    return errors


VALUES = ",".join(map(str, range(1, 41)))
SWEEP = ["sweep", "--model", MODEL, "--vary", f"concurrency={VALUES}", "--vary", f"input_len={VALUES}"]


def test_ctrl_c_keeps_the_finished_rows_and_writes_no_half_file(tcast, tmp_path):
    output, partial = tmp_path / "out.csv", tmp_path / "out.csv.partial"
    arguments = [*SWEEP, "--output", str(output)]

    def is_past_the_first_append(_):
        """An append that is interrupted is undone, and the first one takes the file with it."""
        return partial.exists() and partial.read_bytes().count(b"\n") > MOST_ROWS_PER_TASK

    errors = interrupted([*arguments, "--jobs", "2"], is_past_the_first_append)
    assert errors == f"Finished rows are kept in {partial}; run the same command to resume.\n"
    assert not output.exists()
    assert "Resuming" in tcast(*arguments).err
    assert len(output.read_text().splitlines()) == 1 + 1600
    assert not partial.exists()


def test_ctrl_c_is_silent_while_workers_start():
    psutil = pytest.importorskip("psutil")

    def a_worker_is_importing(pid):
        return any(
            "spawn_main" in " ".join(child.cmdline()) and sum(child.cpu_times()) > 0.05
            for child in psutil.Process(pid).children()
        )

    assert interrupted([*SWEEP, "--jobs", "2"], a_worker_is_importing) == ""


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("child", ["spawn_main", "capture.worker"])
def test_a_command_that_is_ended_leaves_no_worker_or_tracer(write_model, tmp_path, ending, child):
    psutil = pytest.importorskip("psutil")
    empty_cache = {"TCAST_CACHE_DIR": str(tmp_path)} if child == "capture.worker" else {}
    untraced = ["--model", write_model()] if empty_cache else []
    with subprocess.Popen([*TCAST, *SWEEP, *untraced, "--jobs", "2"], env=os.environ | empty_cache) as run:
        command = psutil.Process(run.pid)
        while not any(
            child in str(each.cmdline()) and sum(each.cpu_times()) > 0.3 for each in command.children()
        ):
            assert run.poll() is None
            time.sleep(0.01)
        children = command.children()
        run.send_signal(ending)
    assert run.returncode == (143 if ending == signal.SIGTERM else -ending)
    _, alive = psutil.wait_procs(children, timeout=4)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
