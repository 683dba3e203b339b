"""What the process that calls the library sees of tracing."""

import gc
import logging
import os
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import torch

import tensor_cast as tc
from tensor_cast.capture.worker import Worker, shared


def test_a_first_trace_imports_and_changes_nothing_in_the_caller(write_model, tmp_path):
    program = """
import gc, logging, sys, tensor_cast as tc
assert tc.simulate(sys.argv[1], device="H100").to_record()["status"] == "ok"
assert not {"torch", "transformers"} & set(sys.modules)
assert gc.isenabled() and not logging.root.handlers and logging.root.level == logging.WARNING
"""
    environment = os.environ | {"TCAST_CACHE_DIR": str(tmp_path / "cache")}
    done = subprocess.run(
        [sys.executable, "-c", program, write_model()], env=environment, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert len(list((tmp_path / "cache").iterdir())) == 1


def test_threads_get_the_answers_that_one_thread_gets(write_model):
    cases = [
        {"model": write_model(f"m{layers}", num_hidden_layers=layers, vocab_size=1088), "concurrency": users}
        for users in (1, 7, 50)
        for layers in (2, 3, 5)
    ]

    def record(case):
        return tc.simulate(device="H100", **case).to_record()

    interval_s = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(9) as threads:
            together = list(threads.map(record, cases))
    finally:
        sys.setswitchinterval(interval_s)
    assert len({found["parameters/total"] for found in together}) == 3
    assert together == [record(case) for case in cases]


def test_another_thread_runs_a_module_as_usual_while_it_is_traced():
    inner, x = torch.nn.Linear(4, 4), torch.ones(2, 4)
    compiled = torch.compile(lambda x: x + 1, backend="eager")

    def observe():
        switches = torch.is_grad_enabled(), torch.get_default_dtype(), gc.isenabled(), list(warnings.filters)
        values = inner(x).tolist(), compiled(x).tolist(), torch.get_rng_state().tolist()
        return switches, values, torch.nn.Module.__call__, list(vars(inner)), list(logging.root.handlers)

    seen = []

    class Pausing(torch.nn.Sequential):
        def forward(self, x):
            with ThreadPoolExecutor(1) as other:
                seen.append(other.submit(observe).result())
            self.remembered = super().forward(x)
            return self.remembered

    module = Pausing(inner)
    observe()
    before = observe()
    assert tc.simulate_module(module, x).to_record()["work/flops"] >= 2 * 2 * 4 * 4
    assert seen == [before] == [observe()]
    assert not hasattr(module, "remembered")


def test_a_trace_leaves_the_callers_buffers_lists_and_cache_alone():
    class Stateful(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.norm, self.seen, self.lock = torch.nn.BatchNorm1d(4), [], threading.Lock()
            self.register_buffer("scale", torch.ones(()))

        def forward(self, x, cache):
            self.seen.append(x)
            cache.rows = torch.cat([cache.rows, self.norm(x) * self.scale.mul_(0.5)])
            return cache.rows @ cache.rows.T

    class Cache:
        def __init__(self):
            self.rows = torch.ones(3, 4)

    module, cache = Stateful(), Cache()
    first, second = (tc.simulate_module(module, (torch.ones(2, 4), cache)).operators for _ in range(2))
    assert first == second
    assert first[-1]["flops"] == 2 * 5 * 5 * 4
    assert (module.seen, module.scale.item(), module.norm.num_batches_tracked.item()) == ([], 1, 0)
    assert cache.rows.tolist() == [[1] * 4] * 3


def test_a_compiled_result_is_of_the_latest_call_and_says_what_it_leaves_out():
    def broken(x):
        y = x @ x
        torch._dynamo.graph_break()
        return y + 1

    torch.compile(lambda x: x @ x, backend="tensor_cast")(torch.ones(4, 4))
    assert tc.compiled_result().time_ms == tc.compiled_result().time_ms > 0
    skipped = torch.compile(torch.nn.LSTM(4, 4), backend="tensor_cast")
    for _ in range(2):  # torch looks at its code only the first time
        torch.compile(lambda x: x @ x, backend="tensor_cast")(torch.ones(4, 4))
        skipped(torch.ones(4, 4))
        with pytest.raises(tc.InputError, match="no graph has run"):
            tc.compiled_result()
    torch.compile(lambda x: x @ x.T, backend="tensor_cast")(torch.ones(4, 4))
    assert "torch" not in tc.compiled_result().message
    torch.compile(broken, backend="tensor_cast")(torch.ones(4, 4))
    assert "left to Python" in tc.compiled_result().message


def test_a_fork_does_not_inherit_another_threads_trace():
    with ThreadPoolExecutor(1) as other:
        other.submit(shared.lock.acquire).result()
        if not (child := os.fork()):
            os._exit(0 if shared.lock.acquire(blocking=False) else 1)
        other.submit(shared.lock.release).result()
    assert os.waitpid(child, 0)[1] == 0


def test_a_worker_that_dies_is_reported_and_replaced():
    with closing(Worker()) as worker:
        first = worker.call("os:getpid")
        assert worker.call("builtins:print", "noise") is None
        with pytest.raises(tc.InputError, match="ZeroDivisionError"):
            worker.call("operator:truediv", 1, 0)
        assert worker.call("os:getpid") == first
        with pytest.raises(tc.InputError, match="ended with status 3"):
            worker.call("os:_exit", 3)
        second = worker.call("os:getpid")
        os.kill(second, 9)  # as when it has been idle
        assert worker.call("os:getpid") not in (first, second)
